#!/usr/bin/env python3
"""Chooses the fused ops, from the samples that benchmarks/fusion/record_runs.cpp takes of several programs.

Prints include/polyjvm/interpreter/ops/fused_list.hpp. Each round adds the run of ops that saves the most dispatches,
given those chosen before. A run that helps many programs a little ranks above one that helps a single program a lot.
"""

import argparse
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

Ops = tuple[str, ...]

LONGEST = 3  # longer runs help only the programs that they were chosen from
BREADTH = 0.5  # each program's saving counts with this exponent
NEVER_FUSED = re.compile(r"always_trap|serve_trap|count$|shortcut$|forward")
SPELLINGS = [
    (r"polyjvm::dispatch::.*>, ", "Dispatch, "),
    (r"polyjvm::(interpreter::)?(ops::|value_type::)?", ""),
    ("form::slot", "var"),
    ("form::accumulator", "acc"),
    ("form::immediate", "imm"),
]
HEADER = """\
// The fused ops, most useful first. Written by scripts/choose_fusions.py; see docs/performance.md.
#pragma once

#include "polyjvm/interpreter/ops/fused.hpp"
#include "polyjvm/interpreter/ops/list.hpp"

namespace polyjvm::interpreter::ops {

template <class Dispatch>
using fused_ops = type_list<%s>;

}  // namespace polyjvm::interpreter::ops"""


@dataclass
class Run:
    """Ops that ran one after another, with their share of their program's runs."""

    program: Path
    ops: Ops
    weight: float
    savings: dict[Ops, int] = field(default_factory=dict)


def spelling(function_name: str) -> str:
    text = function_name[function_name.index("Op = ") + 5:-1]
    for pattern, replacement in SPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text


def read_runs(program: Path) -> list[Run]:
    rows = [line.split("\t") for line in program.read_text(errors="replace").splitlines() if line.startswith("run\t")]
    names = {name: spelling(name) for name in {name for row in rows for name in row[2:]}}
    total = sum(int(row[1]) * len(row[2:]) for row in rows)
    return [Run(program, tuple(names[name] for name in row[2:]), int(row[1]) / total)
            for row in rows if int(row[1]) * len(row[2:]) > total / 20000]


def fewest_dispatches(ops: Ops, chosen: set[Ops]) -> list[int]:
    """For each prefix."""
    fewest = [0]
    for end in range(1, len(ops) + 1):
        starts = [start for start in range(max(0, end - LONGEST), end - 1) if ops[start:end] in chosen]
        fewest.append(1 + min(fewest[start] for start in [*starts, end - 1]))
    return fewest


def savings_in(ops: Ops, chosen: set[Ops], mirrored: set[Ops]) -> dict[Ops, int]:
    """The dispatches that each further fused op would save in this run."""
    before = fewest_dispatches(ops, chosen)
    after = fewest_dispatches(ops[::-1], mirrored)[::-1]
    savings: Counter[Ops] = Counter()
    for start in range(len(ops)):
        for end in range(start + 2, min(len(ops), start + LONGEST) + 1):
            if NEVER_FUSED.match(ops[start]) or NEVER_FUSED.match(ops[end - 1]):
                break
            savings[ops[start:end]] += max(0, before[-1] - (before[start] + 1 + after[end]))
    return savings


def choose(runs: list[Run], count: int) -> list[Ops]:
    chosen: list[Ops] = []
    gains: dict[Ops, dict[Path, float]] = defaultdict(lambda: defaultdict(float))
    scores: dict[Ops, float] = {}
    changed = runs
    while len(chosen) < count:
        known, mirrored = set(chosen), {ops[::-1] for ops in chosen}
        touched = set()
        for run in changed:
            former, run.savings = run.savings, savings_in(run.ops, known, mirrored)
            for ops, saving in run.savings.items():
                if saving != former.get(ops, 0):
                    gains[ops][run.program] += (saving - former.get(ops, 0)) * run.weight
                    touched.add(ops)
        for ops in touched:
            scores[ops] = sum(max(0, gain) ** BREADTH for gain in gains[ops].values())
        chosen.append(max(scores, key=lambda ops: (scores[ops], ops)))
        changed = [run for run in runs if chosen[-1] in run.savings]
    return chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="+", type=Path, help="for each program, what record_runs wrote")
    parser.add_argument("--count", type=int, default=200)
    arguments = parser.parse_args()
    runs = [run for program in arguments.samples for run in read_runs(program)]
    print(HEADER % ",\n".join(f"fused<{', '.join(ops)}>" for ops in choose(runs, arguments.count)))


if __name__ == "__main__":
    main()
