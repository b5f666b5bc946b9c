"""The VMs that are compared."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.jdk import find_jdk, install_jdk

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


def interpreters(jdk25: Path | None, cache: Path) -> list[Contender]:
    """HotSpot's interpreters. For each program, the faster is the baseline."""
    found = [find_jdk(17, cache), find_jdk(25, cache, jdk25) or install_jdk(25, cache)]
    return [Contender(f"{jdk.feature} -Xint", [jdk.tool("java"), *INTERPRETER_OPTIONS[jdk.feature]], jdk.version)
            for jdk in found if jdk]


def baseline_warning(found: Sequence[Contender]) -> str:
    if len(found) == len(INTERPRETER_OPTIONS):
        return ""
    return (f"WARNING: HotSpot's best interpreter is the faster of 17's and 25's, but this run has "
            f"{'only ' + found[0].name if found else 'neither'}, which flatters polyjvm. See --jdk25.")
