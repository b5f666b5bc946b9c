"""The VMs that are compared."""

import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import HarnessError
from harness.jdk import Jdk

POLYJVM = "polyjvm"
JAVA = "java"

# JDK 17's interpreter touches 20 stack pages on every call, which would make it a soft target. Ten is the least that
# it accepts.
INTERPRETER_OPTIONS = {17: ["-Xint", "-XX:StackShadowPages=10"], 25: ["-Xint"]}


@dataclass(frozen=True)
class Contender:
    name: str
    command: Sequence[str]
    jdk_version: str


def find_jdk(feature: int, homes: Sequence[Path]) -> Jdk | None:
    for home in homes:
        with contextlib.suppress(HarnessError):
            if (jdk := Jdk.at(home)).feature == feature:
                return jdk
    return None


def install_jdk25(home: Path) -> Jdk | None:
    if micromamba := shutil.which("micromamba"):
        print(f"installing JDK 25 from conda-forge in {home}", file=sys.stderr)
        subprocess.run([micromamba, "create", "--yes", "--quiet", "--prefix", str(home), "--override-channels",
                        "--channel", "conda-forge", "openjdk=25"], stdout=sys.stderr)
    return find_jdk(25, [home])


def interpreters(jdk25: Path | None, cache: Path) -> list[Contender]:
    """HotSpot's interpreters. For each program, the faster is the baseline."""
    if not jdk25 and (variable := os.environ.get("POLYJVM_JDK25")):
        jdk25 = Path(variable)
    if jdk25 and Jdk.at(jdk25).feature != 25:
        raise HarnessError(f"{jdk25} is not a JDK 25")
    private_copy = cache.absolute() / "jdk25"
    homes = [*filter(None, [jdk25]), Jdk.default().home, *sorted(Path("/usr/lib/jvm").glob("*")), private_copy]
    found = [find_jdk(17, homes), find_jdk(25, homes) or install_jdk25(private_copy)]
    return [Contender(f"{jdk.feature} -Xint", [jdk.tool("java"), *INTERPRETER_OPTIONS[jdk.feature]], jdk.version)
            for jdk in found if jdk]


def baseline_warning(found: Sequence[Contender]) -> str:
    if len(found) == len(INTERPRETER_OPTIONS):
        return ""
    return (f"WARNING: HotSpot's best interpreter is the faster of 17's and 25's, but this run has "
            f"{'only ' + found[0].name if found else 'neither'}, which flatters polyjvm. See --jdk25.")
