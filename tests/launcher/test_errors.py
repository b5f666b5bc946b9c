"""Each mistake gives a short message that names its cause, and a status of 1."""

from fixture import AWKWARD, LauncherCase, classes


class Errors(LauncherCase):
    def test_nothing_to_run(self) -> None:
        result = self.launch()
        self.assertEqual(result.returncode, 1)
        self.assertIn("Usage:", result.stderr)

    def test_missing_jdk(self) -> None:
        self.assert_refused([str(self.folder)], "Main", env={"JAVA_HOME": str(self.folder)})
        self.assert_refused(["JAVA_HOME"], "Main", env={"JAVA_HOME": "", "PATH": str(self.folder)})

    def test_unknown_option(self) -> None:
        self.assert_refused(["--frobnicate"], "--frobnicate", "Main")

    def test_unknown_policy(self) -> None:
        for axis in ("dispatch", "loop"):
            self.assert_refused(["guesswork", *self.policies(axis)], f"--{axis}=guesswork", "Main")

    def test_bad_values(self) -> None:
        self.assert_refused(["-Xmx12q"], "-Xmx12q", "Main")
        self.assert_refused(["--add-opens"], "--add-opens")
        self.assert_refused([AWKWARD], f"@{AWKWARD}")

    def test_missing_main_class(self) -> None:
        self.assert_refused(["main class", "demo.Absent"], "demo.Absent")

    def test_missing_main_method(self) -> None:
        self.assert_refused(["Main method", "NoMain"], "-cp", classes(), "NoMain")

    def test_bad_jar(self) -> None:
        self.assert_refused(["absent.jar"], "-jar", "absent.jar")
        self.assert_refused(["text.jar"], "-jar", self.write("text.jar", "no zip"))
        self.assert_refused(["main manifest attribute"], "-jar", self.jar("plain.jar", ["Probe"]))

    def test_missing_module(self) -> None:
        result = self.launch("-m", "absent/p.Main")
        self.assertEqual(result.returncode, 1)
        self.assertIn("Module absent not found", result.stdout + result.stderr)

    def test_truncated_class_file(self) -> None:
        self.write("Probe.class", (classes() / "Probe.class").read_bytes()[:200])
        self.assert_refused(["Probe", "ClassFormatError", "Truncated"], "Probe")

    def test_class_file_that_is_too_new(self) -> None:
        content = bytearray((classes() / "Probe.class").read_bytes())
        content[7] = 200
        self.write("Probe.class", bytes(content))
        self.assert_refused(["Probe", "UnsupportedClassVersionError", "200.0"], "Probe")
