"""How time and memory grow with the work, and how well two threads use two cores."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from harness import ROOT
from harness.jdk import Jdk
from harness.programs import Group, Program

from .contenders import POLYJVM, Contender
from .measurement import Samples, measure, run_checked
from .tables import table, with_spread

GROUP = Group(ROOT / "benchmarks" / "scaling")

# A program with its first arguments, and the smaller of the two sizes that follow them.
WORKLOADS = {
    "live entries of a map": (["LiveMap"], 300_000),
    "live nodes of a list": (["LiveList"], 1_000_000),
    "loaded classes": (["Classes", "kept"], 10_000),
    "threads": (["Threads"], 500),
    "gigabytes of garbage in -Xmx32m": (["Garbage"], 2),
    "dropped classes": (["Classes", "dropped"], 10_000),
    "dropped hidden classes": (["Classes", "hidden"], 10_000),
}

# One run of a parallel program says more about the machine's other work than about the VM.
PARALLEL_REPETITION_FACTOR = 3


@dataclass(frozen=True)
class Growth:
    n: int
    at_n: Samples
    at_10n: Samples


@dataclass(frozen=True)
class Scaling:
    growth: dict[str, Growth]
    two_thread_speed_ups: dict[str, list[float]]
    median_two_thread_speed_up: dict[str, float]


def run(launcher: Contender, cache: Path, repetitions: int) -> Scaling:
    jdk = Jdk.default()
    classes = GROUP.compile(jdk, cache)

    def arguments(name: str, *rest: str) -> list[str]:
        return [*Program(GROUP, GROUP.folder / f"{name}.java").arguments(classes), *rest]

    def samples(words: Sequence[str], size: int) -> Samples:
        print("scaling:", *words, size, file=sys.stderr)
        sized = arguments(*words, str(size))
        expected = run_checked([jdk.tool("java"), *sized]).stdout
        return measure([launcher], sized, repetitions, False, expected)[POLYJVM]

    growth = {name: Growth(n, samples(words, n), samples(words, 10 * n)) for name, (words, n) in WORKLOADS.items()}
    print("scaling: Parallel", file=sys.stderr)
    vms = {POLYJVM: launcher.command, "java -Xint": [jdk.tool("java"), "-Xint"]}
    speed_ups: dict[str, list[float]] = {name: [] for name in vms}
    for _ in range(PARALLEL_REPETITION_FACTOR * repetitions):
        for name, command in vms.items():
            speed_ups[name].append(float(run_checked([*command, *arguments("Parallel")]).stdout))
    return Scaling(growth, speed_ups, {name: median(values) for name, values in speed_ups.items()})


def growth_row(growth: Growth) -> dict[str, str]:
    small, large = growth.at_n, growth.at_10n
    return {
        "n": f"{growth.n:,}",
        "CPU ms at n": with_spread(small.cpu_seconds),
        "at 10n": with_spread(large.cpu_seconds),
        "CPU ratio": f"{large.cpu / small.cpu:.1f}",
        "wall ratio": f"{large.wall / small.wall:.1f}",
        "peak MB at n": f"{small.peak_megabytes:.0f}",
        "MB at 10n": f"{large.peak_megabytes:.0f}",
        "memory ratio": f"{large.peak_megabytes / small.peak_megabytes:.1f}",
    }


def tables(scaling: Scaling) -> str:
    rows = {name: growth_row(growth) for name, growth in scaling.growth.items()}
    growth = [["scaling", *rows["threads"]], *([name, *row.values()] for name, row in rows.items())]
    speed_ups = [[name, *(f"{value:.2f}" for value in (median(values), min(values), max(values)))]
                 for name, values in scaling.two_thread_speed_ups.items()]
    return f"{table(growth)}\n\n{table([['speed-up of two threads', 'median', 'least', 'most'], *speed_ups])}"
