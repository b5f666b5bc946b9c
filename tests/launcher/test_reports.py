"""--disassemble and --explain."""

import re
import subprocess

from fixture import JAVA_HOME, LauncherCase, classes


class Disassembly(LauncherCase):
    def test_agrees_with_javap(self) -> None:
        for name in ["java.lang.Character", "java.math.BigDecimal", "java.util.stream.Collectors", "Watched"]:
            ours = "\n".join(self.lines("-cp", classes(), "--disassemble", name))
            theirs = subprocess.run([JAVA_HOME / "bin" / "javap", "-v", "-p", "-cp", classes(), name], check=True,
                                    capture_output=True, encoding="utf-8", errors="replace").stdout
            theirs = theirs.replace("iinc_w", "wide iinc")
            with self.subTest(name):
                self.assertEqual(re.findall(r"(?m)^ +(#\d+) (?!REF_)(\w+)", ours),
                                 re.findall(r"(?m)^ +(#\d+) = (\w+)", theirs))
                instruction = r"((?:wide )?[a-z]\w+)(?: +(#?-?\d+|[a-z]+$))?"
                code = re.findall(rf"(?m)^ +(\d+) {instruction}", ours)
                self.assertGreater(len(code), 100)
                self.assertEqual(code, re.findall(rf"(?m)^ +(\d+): {instruction}", theirs))
                self.assertEqual(re.findall(r"(?m)^ +case (-?\d+): (\d+)$", ours),
                                 re.findall(r"(?m)^ +(-?\d+): (\d+)$", theirs))

    def test_a_file_needs_no_jdk(self) -> None:
        self.assertEqual(self.lines("--disassemble", classes() / "Watched.class", env={"JAVA_HOME": "/nowhere"}),
                         self.lines("-cp", classes(), "--disassemble=Watched"))

    def test_ops_follow_the_translation_mode(self) -> None:
        def ops_of_mix(mode: str) -> list[str]:
            text = "\n".join(self.lines("-cp", classes(), "--disassemble", "Watched", "--format=ops",
                                        f"--translation={mode}"))
            return re.findall(r"(?m)^ +\d+ (\w+).* a=", text.split("method static mix:")[1].split("\n\n")[0])

        self.assertEqual(ops_of_mix("baseline"), ["to_float", "add", "to_double", "return_value"])
        self.assertEqual(ops_of_mix("literal"),
                         ["move", "to_float", "move", "add", "to_double", "move", "move", "return_value"])

    def test_refusals(self) -> None:
        self.write("Short.class", (classes() / "Watched.class").read_bytes()[:300])
        self.assert_refused(["runcated"], "--disassemble", "Short.class")
        self.assert_refused(["cannot read Absent.class"], "--disassemble", "Absent.class")
        self.assert_refused(["ClassNotFoundException", "Absent"], "--disassemble", "Absent")
        self.assert_refused(["no class file"], "--disassemble", "[I")
        self.assert_refused(["needs a value"], "--disassemble")
        self.assert_refused(["dot", "text, ops"], "--disassemble", "Watched", "--format=dot")
        self.assert_refused(["--format goes with"], "--format=dot", "Watched")
        self.assert_refused(["run no program"], "--explain", "Watched", "Watched")
        self.assert_refused(["one class"], "--explain", "Watched", "--disassemble", "Watched")


class Explanation(LauncherCase):
    def explain(self, name: str, *options: str) -> str:
        return "\n".join(self.lines("-cp", classes(), "--explain", name, *options))

    def test_shows_fields_without_running_the_class(self) -> None:
        text = self.explain("Watched$Loud")
        self.assertNotIn("initialised", text)
        self.assertRegex(text, r"instance of 24 bytes\n.*header.*\n +8 +8 bytes +double .*weight\n +16 +1 byte +byte")
        self.assertRegex(text, r"static fields.*\n.*8 bytes +long Watched\$Loud.total")

    def test_every_policy_explains_every_kind_of_class(self) -> None:
        for policy in self.policies("dispatch"):
            for name in ["java.util.AbstractList", "java.util.List", "java.util.ArrayList", "[I"]:
                with self.subTest(policy=policy, name=name):
                    self.assertIn(f"the policy {policy} keeps", self.explain(name, f"--dispatch={policy}"))

    def test_tells_where_each_slot_comes_from(self) -> None:
        self.assertRegex(self.explain("Watched$Large"), r"itable of Watched\$Sized\n +0 +new +int Watched\$Large.size")
        self.assertRegex(self.explain("Watched$Larger"), r"Sized\n +0 +inherited +int Watched\$Large.size")
        text = self.explain("java.util.AbstractList")
        self.assertRegex(text, r"overridden +int java.util.AbstractList.hashCode\(\), for java.lang.Object")
        self.assertRegex(text, r"new +\(a call throws\), for java.lang.Object java.util.AbstractList.get\(int\)")

    def test_every_edge_of_the_drawing_joins_two_cells(self) -> None:
        text = self.explain("java.util.ArrayList", "--format=dot")
        nodes = dict(re.findall(r'(?ms)^  (\w+|"[^"]+") \[label=<(.*?)>\]$', text))
        edges = re.findall(r'(?m)^  (\w+):(\w+):e -> ("[^"]+"):(\w+):w$', text)
        self.assertGreater(len(edges), 50)
        for table, entry, owner, method in edges:
            name = re.findall(rf'port="{entry}"[^>]*>\d+: (\S+)', nodes[table])[0]
            self.assertRegex(nodes[owner], rf'port="{method}"[^>]*>[^<]*\.{re.escape(name)}\(')
