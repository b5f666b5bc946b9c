"""Checks that the programs and the output in docs/dispatch.md are current. With UPDATE=1, makes them so."""

import os
import re
import subprocess
from pathlib import Path

from fixture import ENVIRONMENT, JAVA_HOME, LAUNCHER, TIMEOUT, LauncherCase, javac

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs" / "dispatch.md"


class Lessons(LauncherCase):
    maxDiff = None

    def source(self, block: re.Match[str]) -> str:
        return f"```java\n// {block[1]}\n{(ROOT / block[1]).read_text()}```"

    def session(self, block: re.Match[str]) -> str:
        if not set(re.findall(r"--dispatch=(\w+)", block[1])) <= set(self.policies("dispatch")):
            return block[0]
        result = subprocess.run(["sh", "-c", f'polyjvm() {{ "$0" "$@"; }}; {block[1]}', LAUNCHER], cwd=self.folder,
                                env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                                timeout=TIMEOUT, check=True)
        return f"```console\n$ {block[1]}\n{result.stdout}```"

    def test_the_page_is_current(self) -> None:
        if 'JAVA_VERSION="17' not in (JAVA_HOME / "release").read_text() or "itable" not in self.policies("dispatch"):
            self.skipTest("the page shows JDK 17 and itable")
        javac(self.folder, sorted(ROOT.glob("examples/lessons/*.java")))
        written = PAGE.read_text(encoding="utf-8")
        current, sources = re.subn(r"(?s)```java\n// (\S+)\n.*?```", self.source, written)
        current, sessions = re.subn(r"(?s)```console\n\$ ([^\n]+)\n.*?```", self.session, current)
        self.assertEqual((sources, sessions), (written.count("```java"), written.count("```console")))
        if os.environ.get("UPDATE"):
            PAGE.write_text(current, encoding="utf-8")
        else:
            self.assertEqual(written, current, "run this test with UPDATE=1, and check the text around what changes")
