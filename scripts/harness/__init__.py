"""What the conformance runner and the benchmarks share: JDKs, Java programs and child processes."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEFAULT_LAUNCHER = ROOT / "build" / "examples" / "polyjvm"
DEFAULT_CACHE = ROOT / "build" / "java"


class HarnessError(Exception):
    """A fault in the set-up, with a message meant for the user."""
