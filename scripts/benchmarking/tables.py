"""Results as Markdown tables."""

from collections.abc import Sequence
from statistics import geometric_mean, median

from .measurement import Result, Samples

LEGEND = """\
Times are medians in milliseconds, with half the range of the samples. Speed is polyjvm's as a multiple of the other
VM's, so more is better. Memory is polyjvm's peak resident size as a share of java's, so less is better."""


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = [[row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def with_spread(seconds: Sequence[float]) -> str:
    middle = median(seconds)
    spread = f" ±{(max(seconds) - min(seconds)) / 2 / middle:3.0%}" if len(seconds) > 1 else ""
    return f"{middle * 1000:.{0 if middle >= 0.1 else 1}f}{spread}"


def ratios(result: Result) -> dict[str, float]:
    best = result.best_interpreter
    return {
        **({"speed: best -Xint, CPU": best.cpu / result.polyjvm.cpu} if best else {}),
        "speed: java, CPU": result.java.cpu / result.polyjvm.cpu,
        "speed: java, wall": result.java.wall / result.polyjvm.wall,
        "memory": result.polyjvm.peak_megabytes / result.java.peak_megabytes,
    }


def mean_ratios(results: Sequence[Result]) -> dict[str, float]:
    return {name: geometric_mean(ratios(result)[name] for result in results) for name in ratios(results[0])}


def measured(result: Result) -> dict[str, str]:
    return {
        **{f"{name} CPU": with_spread(samples.cpu_seconds) for name, samples in result.samples.items()},
        "java wall": with_spread(result.java.wall_seconds),
        "polyjvm wall": with_spread(result.polyjvm.wall_seconds),
        "java MB": f"{result.java.peak_megabytes:.0f}",
        "polyjvm MB": f"{result.polyjvm.peak_megabytes:.0f}",
    }


def suite_tables(suite: str, results: Sequence[Result]) -> str:
    """The measurements, and then the ratios between them."""
    measurements = [[result.program, *measured(result).values()] for result in results]
    rows = {**{result.program: ratios(result) for result in results}, "geometric mean": mean_ratios(results)}
    comparisons = [[name, *(f"{ratio:.2f}" for ratio in row.values())] for name, row in rows.items()]
    return "\n\n".join([table([[suite, *measured(results[0])], *measurements]),
                        table([[suite, *ratios(results[0])], *comparisons])])


def compile_table(costs: dict[str, Samples]) -> str:
    rows = [[name, f"{cost.cpu:.1f}", f"{cost.wall:.1f}", f"{cost.peak_megabytes:.0f}"] for name, cost in costs.items()]
    return table([["compile", "CPU s", "wall s", "peak MB"], *rows])
