#!/usr/bin/env python3
"""Checks that every header compiles when it is the only one of the project's to be included.

Usage: headers_alone.py INCLUDE_ROOT CACHE COMPILER [OPTION ...]

Most of the time would go on parsing the standard library, Boost and range-v3, so those are precompiled. The price is
that a missing include of one of theirs goes unseen. A header that passed is not tried again until its input changes.
"""

import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from include_graph import IncludeGraph


def precompile(names: set[str], compiler: list[str], folder: Path) -> Path:
    """A header for -include. Both g++ and Clang then use the .gch file beside it."""
    header = folder / "external.hpp"
    header.write_text("".join(f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n" for name in sorted(names)))
    subprocess.run([*compiler, "-x", "c++-header", str(header), "-o", f"{header}.gch"], check=True)
    return header


def main(root: Path, cache: Path, compiler: list[str]) -> int:
    graph = IncludeGraph.read(root)
    cache.mkdir(parents=True, exist_ok=True)

    def stamp_of(header: str) -> Path:
        inputs = [(root / name).read_bytes() for name in sorted(graph.closure(header))]
        return cache / hashlib.sha256(repr((compiler, header, inputs)).encode()).hexdigest()

    def compiles(header: str, precompiled: Path) -> bool:
        command = [*compiler, "-fsyntax-only", "-include", str(precompiled), "-I", str(root), "-x", "c++", "-"]
        result = subprocess.run(command, input=f"#include <{header}>\n", capture_output=True, text=True)
        if result.returncode == 0:
            pending[header].touch()
        else:
            print(f"{header} does not compile alone:", *result.stderr.splitlines()[:12], sep="\n  ", flush=True)
        return result.returncode == 0

    pending = {header: stamp for header in graph.own if not (stamp := stamp_of(header)).exists()}
    if not pending:
        return 0
    with TemporaryDirectory() as folder, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        precompiled = precompile(graph.external, compiler, Path(folder))
        results = list(pool.map(lambda header: compiles(header, precompiled), pending))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
