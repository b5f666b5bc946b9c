"""Installed JDKs."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from . import HarnessError


@dataclass(frozen=True)
class Jdk:
    home: Path
    version: str

    @staticmethod
    def at(home: Path) -> "Jdk":
        # A conda environment keeps the JDK proper in lib/jvm.
        for candidate in (home, home / "lib" / "jvm"):
            release = candidate / "release"
            found = release.is_file() and re.search(r'^JAVA_VERSION="(.*)"', release.read_text(), re.MULTILINE)
            if found and (candidate / "bin" / "java").exists():
                return Jdk(candidate.resolve(), found[1])
        raise HarnessError(f"{home} is not a JDK")

    @staticmethod
    def default() -> "Jdk":
        """The JDK that the launcher uses: JAVA_HOME, or else the one that `java` on PATH belongs to."""
        if home := os.environ.get("JAVA_HOME"):
            return Jdk.at(Path(home))
        if java := shutil.which("java"):
            return Jdk.at(Path(java).resolve().parents[1])
        raise HarnessError("no JDK found: set JAVA_HOME or put java on PATH")

    @property
    def feature(self) -> int:
        """The release number, such as 17."""
        return int(re.split(r"\D", self.version)[0])

    def tool(self, name: str) -> str:
        return str(self.home / "bin" / name)
