#!/usr/bin/env python3
"""Checks the examples of embedding, and that each C++ snippet of docs/embedding.md is a part of one.

Usage: examples.py snippets
       examples.py sql_host PROGRAM CLASS_FOLDER
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
H2 = Path("/usr/share/java/h2.jar")
SKIPPED = 77


def without_spaces(code: str) -> str:
    return "".join(code.split())


def snippets() -> str | int:
    tour = without_spaces((ROOT / "examples/embedding/tour.cpp").read_text())
    blocks = re.findall(r"```cpp\n(.*?)```", (ROOT / "docs/embedding.md").read_text(), re.DOTALL)
    parts = [part for block in blocks for part in block.split("\n\n")]
    strays = [f"This is not in tour.cpp:\n{part}" for part in parts if without_spaces(part) not in tour]
    if not parts:
        return "There are no snippets."
    return "\n".join(strays) or 0


def sql_host(program: str, classes: str) -> str | int:
    if not H2.exists():
        return SKIPPED
    output = subprocess.check_output([program, str(H2), classes], encoding="utf-8")
    return 0 if output == (ROOT / "examples/embedding/sql_host.txt").read_text(encoding="utf-8") else output


if __name__ == "__main__":
    sys.exit(snippets() if sys.argv[1] == "snippets" else sql_host(*sys.argv[2:]))
