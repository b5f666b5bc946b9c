"""What the launcher's tests share: the launcher that LAUNCHER names, and Java classes in an awkwardly named folder."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

LAUNCHER = str(Path(os.environ["LAUNCHER"]).absolute())
JAVA_HOME = Path(os.environ.get("JAVA_HOME") or Path(shutil.which("javac") or "/bin/javac").resolve().parents[1])
RELEASE = int(re.findall(r'^JAVA_VERSION="(\d+)', (JAVA_HOME / "release").read_text(), re.MULTILINE)[0])
TIMEOUT = 600
AWKWARD = "café 漢字"
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if name not in {"CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}}
ENVIRONMENT["LC_ALL"] = "C.UTF-8"

Word = str | Path
_scratch = tempfile.TemporaryDirectory(prefix=f"polyjvm {AWKWARD} ")


def javac(target: Path, sources: Sequence[Path]) -> Path:
    subprocess.run([JAVA_HOME / "bin" / "javac", "--release", "17", "-d", target, *sources],
                   check=True, env=ENVIRONMENT)
    return target


@cache
def classes() -> Path:
    return javac(Path(_scratch.name, "classes"), sorted(Path(__file__).parent.glob("java/*.java")))


class LauncherCase(unittest.TestCase):
    """Each test runs the launcher in an empty folder of its own."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=_scratch.name))

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def jar(self, name: str, class_names: Sequence[str], manifest: str = "") -> Path:
        path = self.write(name, b"")
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\n{manifest}\n")
            for each in class_names:
                archive.write(classes() / f"{each}.class", f"{each}.class")
        return path

    def launch(self, *words: Word, env: Mapping[str, str] = {}, stdin: str = "",
               through: Sequence[str] = ()) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([*through, LAUNCHER, *words], cwd=self.folder, env={**ENVIRONMENT, **env}, input=stdin,
                              capture_output=True, encoding="utf-8", timeout=TIMEOUT)

    def lines(self, *words: Word, env: Mapping[str, str] = {}, through: Sequence[str] = ()) -> list[str]:
        """The output of a run that must succeed."""
        result = self.launch(*words, env=env, through=through)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.splitlines()

    def probe(self, options: Sequence[Word], *arguments: str, env: Mapping[str, str] = {}) -> list[str]:
        return self.lines(*options, "-cp", classes(), "Probe", *arguments, env=env)

    def assert_refused(self, causes: Sequence[str], *words: Word, env: Mapping[str, str] = {}) -> None:
        """The launcher must fail with a short message that holds each of `causes`."""
        result = self.launch(*words, env=env)
        self.assertEqual((result.returncode, result.stdout), (1, ""), result.stderr)
        self.assertLessEqual(len(result.stderr.splitlines()), 4, result.stderr)
        for cause in causes:
            self.assertIn(cause, result.stderr)

    def policies(self, axis: str) -> list[str]:
        return [line.split()[1] for line in self.lines("--list-policies") if line.split()[0] == axis]
