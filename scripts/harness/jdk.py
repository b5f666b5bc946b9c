"""Installed JDKs."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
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


def private_home(feature: int, cache: Path) -> Path:
    return cache.absolute() / f"jdk{feature}"


def find_jdk(feature: int, cache: Path, chosen: Path | None = None) -> Jdk | None:
    """A JDK of this release: the one chosen here or by POLYJVM_JDK<release>, or else any that is installed."""
    if home := chosen or os.environ.get(f"POLYJVM_JDK{feature}"):
        if (jdk := Jdk.at(Path(home))).feature != feature:
            raise HarnessError(f"{home} is not a JDK {feature}")
        return jdk
    for candidate in [Jdk.default().home, *sorted(Path("/usr/lib/jvm").glob("*")), private_home(feature, cache)]:
        with contextlib.suppress(HarnessError):
            if (jdk := Jdk.at(candidate)).feature == feature:
                return jdk
    return None


def install_jdk(feature: int, cache: Path) -> Jdk | None:
    if micromamba := shutil.which("micromamba"):
        home = private_home(feature, cache)
        print(f"installing JDK {feature} from conda-forge in {home}", file=sys.stderr)
        subprocess.run([micromamba, "create", "--yes", "--quiet", "--prefix", str(home), "--override-channels",
                        "--channel", "conda-forge", f"openjdk={feature}"], stdout=sys.stderr)
    return find_jdk(feature, cache)
