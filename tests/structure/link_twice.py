#!/usr/bin/env python3
"""Checks that two translation units that include every header link together, as they do if all of it is inline.

Usage: link_twice.py INCLUDE_ROOT COMPILER [OPTION ...]
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from include_graph import IncludeGraph


def main(root: Path, compiler: list[str]) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "all.cpp").write_text("".join(f"#include <{header}>\n" for header in IncludeGraph.read(root).own))
        (folder / "main.cpp").write_text("int main() {}\n")
        subprocess.run([*compiler, "-I", str(root.resolve()), "-c", "all.cpp"], cwd=folder, check=True)
        # The second unit would compile to the same object, so the first stands in for it.
        subprocess.run([*compiler, "main.cpp", "all.o", "all.o", "-lz", "-pthread"], cwd=folder, check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
