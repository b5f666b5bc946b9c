"""--trace, beyond what docs/dispatch.md shows of it."""

import re
from pathlib import Path

from fixture import LauncherCase, classes


class Trace(LauncherCase):
    def trace(self, action: str, *options: str) -> str:
        result = self.launch(*options, "-cp", classes(), "Watched", action)
        self.assertEqual(result.returncode, 0, result.stderr)
        return re.sub(" +", " ", result.stderr)

    def assert_in_order(self, trace: str, *pieces: str) -> None:
        self.assertRegex(trace, "(?s)" + ".*".join(map(re.escape, pieces)))

    def test_values_have_their_types(self) -> None:
        for mode in ["literal", "optimised"]:
            self.assert_in_order(
                self.trace("values", "--trace=Watched.mix", f"--translation={mode}"),
                '0 lload_0 locals [1099511627776L, 1.5f, "a\\u000aé\\ud800", int[2][]#1, int.class, null, -, -]',
                "3 fadd", "stack [1099511627776.0f, 1.5f]", "null, 1099511627776.0] stack []", "pop Watched.mix")

    def test_exceptions_pop_frames(self) -> None:
        trace = self.trace("exceptions", "--trace=Watched.fail,Watched.exceptions,*$Broken")
        self.assert_in_order(
            trace, "push int Watched.fail(Watched$Sized)\n[main] 0 aload_0 locals [null] stack []\n[main] 1 invokeint",
            "pop Watched.fail, throwing NullPointerException#1", "catch NullPointerException#1 in Watched.exc",
            "stack [NullPointerException#1]", "initialise Watched$Broken, for getstatic at Watched.exceptions:",
            "pop Watched$Broken.<clinit>, throwing NumberFormatException", "failed to initialise Watched$Broken")
        self.assertEqual(trace.count("] push "), trace.count("] pop "))
        self.assertEqual(trace.count("] catch "), 2)

    def test_an_object_keeps_its_number_when_it_moves(self) -> None:
        self.assert_in_order(self.trace("moves", "--trace=Watched.moves", "--gc-stress=16"),
                             "stack [Watched$Small#1]", "stack [Watched$Large#2]", "returning Watched$Small#1")

    def test_lines_name_their_thread(self) -> None:
        self.assert_in_order(self.trace("threads", "--trace"), "[main] push void Watched.threads()",
                             "[other] push double Watched.mix(", "[main] pop Watched.threads")

    def test_patterns(self) -> None:
        def pushed(option: str) -> list[str]:
            return re.findall(r"push (?:native )?\S+ (\S+)\(", self.trace("moves", option))

        constructors = ["Watched$Small.<init>", "Watched$Large.<init>"]
        self.assertEqual(pushed("--trace"), ["Watched.main", "Watched.moves", *constructors])
        self.assertEqual(pushed("--trace=Watched"), ["Watched.main", "Watched.moves"])
        self.assertEqual(pushed("--trace=W*$*.<init>"), constructors)
        self.assertEqual(pushed("--trace=*.moves,java.lang.*.gc"),
                         ["Watched.moves", "java.lang.System.gc", "java.lang.Runtime.gc"])
        self.assertEqual(self.trace("moves", "--trace=Watch,*moves*moves"), "")

    def test_the_default_leaves_out_the_compiler_of_a_source_file(self) -> None:
        result = self.launch("--trace", "--translation=baseline", Path(__file__).parent / "java/Watched.java", "values")
        self.assertEqual(re.findall(r"push \S+ (\S+)\(", result.stderr),
                         ["Watched.main", "Watched.values", "Watched.mix"])

    def test_the_boot_can_be_traced(self) -> None:
        self.assert_in_order(self.trace("values", "--trace=java.lang.Thread,java.lang.Class.<clinit>"),
                             "[unnamed] load java.lang.Class", "push void java.lang.Thread.<init>", "[main] pop")

    def test_every_policy_reports_steps(self) -> None:
        for policy in self.policies("dispatch"):
            with self.subTest(policy):
                self.assert_in_order(self.trace("calls", "--trace=Watched.measure", f"--dispatch={policy}")[:4000],
                                     "resolved int Watched$Sized.size()\n[main] receiver Watched$Small\n[main] policy ",
                                     "selected int Watched$Small.size()")
