#!/usr/bin/env python3
"""Checks that a folder includes only folders in lower rows, and that no headers include each other in a circle.

Usage: layers.py INCLUDE_ROOT
"""

import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from include_graph import IncludeGraph

# From the bottom up.
ROWS = [
    ["support"],
    ["classfile", "loop"],
    ["model", "verify"],
    ["heap", "dispatch"],
    ["runtime"],
    ["interpreter"],
    ["native", "observe"],
    ["jdk"],
    ["embed"],
    ["vm.hpp", "core.hpp"],
    ["launch.hpp", "launcher", "testing"],
    ["polyjvm.hpp"],
]
ROW_OF = {part: row for row, parts in enumerate(ROWS) for part in parts}


def part_of(header: str) -> str:
    return Path(header).parts[1]


def may_include(part: str, other: str) -> bool:
    # A top-level header is the face of its row, so it may include the rest of that row.
    if part.endswith(".hpp"):
        return ROW_OF[other] <= ROW_OF[part]
    return other == part or ROW_OF[other] < ROW_OF[part]


def violations(graph: IncludeGraph) -> Iterator[str]:
    if unplaced := set(map(part_of, graph.own)) - ROW_OF.keys():
        yield f"no row holds {', '.join(sorted(unplaced))}"
        return
    for header, included in graph.own.items():
        for other in sorted(included):
            if other not in graph.own:
                yield f"{header} includes {other}, which does not exist"
            elif not may_include(part_of(header), part_of(other)):
                yield f"{header} includes {other}, which is not in a lower row"
    try:
        TopologicalSorter(graph.own).prepare()
    except CycleError as error:
        yield f"a circle of includes: {' -> '.join(reversed(error.args[1]))}"


if __name__ == "__main__":
    sys.exit("\n".join(violations(IncludeGraph.read(Path(sys.argv[1])))) or 0)
