"""The dispatch microbenchmarks' results, and their plots."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from harness import HarnessError

AGGREGATES = ("_mean", "_median", "_stddev", "_cv")
KINDS = ["virtual", "interface"]
SWEEPS = {"in_turn": "receiver classes, in turn", "at_random": "receiver classes, at random",
          "depth": "depth of the hierarchy", "methods": "methods in a class", "interfaces": "interfaces of a class"}
MARKERS = "os^vD<>"


@dataclass(frozen=True)
class Point:
    policy: str
    loop: str  # empty for the look-up alone
    kind: str
    sweep: str
    value: int
    ns: float
    table_bytes: float
    link_ns: float


Row = tuple[str, str, Callable[[Point], float]]  # the axis's label, the kind of call, and what to plot


def read(runs: Sequence[Mapping[str, Any]]) -> list[Point]:
    """Of several repetitions the fastest counts, because whatever else the machine does only adds time."""
    best: dict[str, Point] = {}
    for run in runs:
        if run.get("error_occurred"):
            raise HarnessError(f"{run['name']}: {run['error_message']}")
        if run["run_type"] != "iteration":
            continue
        _, policy, *loop, kind, label = run["name"].split("/")
        sweep, value = label.split(":")
        point = Point(policy, "".join(loop), kind, sweep, int(value), run["cpu_time"], run.get("table_bytes", 0),
                      run.get("link_ns", 0))
        best[run["name"]] = min(point, best.get(run["name"], point), key=lambda each: each.ns)
    return list(best.values())


def draw_panel(axes: Axes, points: Sequence[Point], policies: Sequence[str], height: Callable[[Point], float]) -> None:
    for number, policy in enumerate(policies):
        line = [point for point in points if point.policy == policy and height(point) > 0]
        axes.plot([point.value for point in line], [height(point) for point in line], label=policy, linewidth=1,
                  color=f"C{number % 10}", linestyle="-" if number < 10 else "--", markersize=3,
                  marker=MARKERS[number % len(MARKERS)])
    if any(height(point) > 0 for point in points):
        axes.set_xscale("log", base=2)
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:,g}")
            axis.set_minor_formatter(NullFormatter())
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)


def draw_figure(path: Path, title: str, points: Sequence[Point], policies: Sequence[str], rows: Sequence[Row]) -> None:
    if not points:
        return
    figure = Figure(figsize=(13, 6), layout="constrained")
    grid = figure.subplots(len(rows), len(SWEEPS), sharex="col", sharey="row")
    for panels, (label, kind, height) in zip(grid, rows):
        panels[0].set_ylabel(label)
        for axes, sweep in zip(panels, SWEEPS):
            draw_panel(axes, [each for each in points if (each.kind, each.sweep) == (kind, sweep)], policies, height)
    for axes, name in zip(grid[-1], SWEEPS.values()):
        axes.set_xlabel(name)
    grid[0][-1].legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    figure.suptitle(title)
    for suffix in (".svg", ".png"):
        figure.savefig(path.with_suffix(suffix), dpi=110)


def draw(points: Sequence[Point], folder: Path) -> None:
    policies = list(dict.fromkeys(point.policy for point in points))
    look_ups = [point for point in points if not point.loop]
    times: list[Row] = [(f"invoke{kind}, ns", kind, lambda point: point.ns) for kind in KINDS]
    with rc_context({"font.size": 8, "svg.fonttype": "none"}):
        draw_figure(folder / "look_up", "The look-up alone", look_ups, policies, times)
        draw_figure(folder / "tables", "The cost of the tables", look_ups, policies,
                    [("bytes in all", "interface", lambda point: point.table_bytes),
                     ("ns to link a class", "interface", lambda point: point.link_ns)])
        for loop, _ in Counter(point.loop for point in points if point.loop).most_common(1):
            draw_figure(folder / "call", f"A loop's turn with one call, under {loop}",
                        [point for point in points if point.loop == loop], policies, times)
