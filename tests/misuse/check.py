#!/usr/bin/env python3
"""Checks that each C++ file here fails to compile, with one short error that says what its first line expects.

Usage: check.py COMPILER [OPTION ...]
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

MOST_LINES = 30


def complaints(compiler: list[str]) -> Iterator[str]:
    sources = sorted(Path(__file__).parent.glob("*.cpp"))
    if not sources:
        yield "there is nothing to compile"
    for source in sources:
        expected = source.read_text().splitlines()[0].removeprefix("// error: ")
        output = subprocess.run([*compiler, "-fsyntax-only", str(source)], capture_output=True, text=True).stderr
        errors = [line for line in output.splitlines() if " error: " in line]
        if len(errors) != 1 or expected not in errors[0] or len(output.splitlines()) > MOST_LINES:
            yield f"{source.name} should give one short error with '{expected}', but gives:\n{output}"


if __name__ == "__main__":
    sys.exit("\n".join(complaints(sys.argv[1:])) or 0)
