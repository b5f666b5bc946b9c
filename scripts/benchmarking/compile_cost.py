"""What it costs a user to compile a VM."""

import os
import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import ROOT, HarnessError

from .measurement import Samples, run_for_memory


def build_once(source: str, *extra: str) -> Samples:
    with TemporaryDirectory() as folder:
        command = [*shlex.split(os.environ.get("CXX", "g++")), "-std=c++20", "-O2", "-I", str(ROOT / "include"),
                   str(ROOT / source), *extra, "-lz", "-pthread", "-o", f"{folder}/vm"]
        outcome, megabytes = run_for_memory(command)
    return Samples(megabytes, [outcome.cpu_seconds], [outcome.wall_seconds])


def measure(launcher: Path) -> dict[str, Samples]:
    """Compiles and links each example once. The core is the library that the launcher was built with."""
    core = launcher.absolute().parent / "core" / "libpolyjvm-core.a"
    if not core.exists():
        raise HarnessError(f"the compile suite needs {core}")
    return {
        "minimal.cpp, from the headers alone": build_once("examples/minimal.cpp"),
        "custom_policy.cpp, against the compiled core":
            build_once("examples/custom_policy.cpp", "-DPOLYJVM_SEPARATE_CORE", str(core)),
    }
