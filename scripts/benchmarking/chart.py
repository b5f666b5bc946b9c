"""Results as a bar chart, with one panel for each suite."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import geometric_mean

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .measurement import Result

TITLES = {"tuning": "Programs", "held_out": "Programs kept out of tuning", "apps": "Applications, from cold",
          "startup": "Start-up"}
COLOURS = {"polyjvm": "#1769aa", "java, with its JIT": "#b8bec6"}


def speeds(result: Result) -> tuple[str, dict[str, float]]:
    """The baseline's name, and the speed of each VM as a multiple of it."""
    best = result.best_interpreter
    if result.suite == "startup" or not best:
        return "java (wall time)", {"polyjvm": result.java.wall / result.polyjvm.wall}
    multiples = [best.cpu / result.polyjvm.cpu, best.cpu / result.java.cpu]
    return "HotSpot's best interpreter (CPU time)", dict(zip(COLOURS, multiples))


def draw_panel(axes: Axes, suite: str, results: Sequence[Result]) -> None:
    baseline, vms = speeds(results[0])
    thickness = 0.8 / len(vms)
    rows = range(len(results) + 1)
    for index, vm in enumerate(vms):
        values = [speeds(result)[1][vm] for result in results]
        bars = axes.barh([row - 0.4 + (index + 0.5) * thickness for row in rows], [*values, geometric_mean(values)],
                         thickness, color=COLOURS[vm], label=vm)
        axes.bar_label(bars, fmt="%.1f×", padding=2, fontsize=7)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_yticks(rows, [*(result.program for result in results), "geometric mean"])
    axes.get_yticklabels()[-1].set_fontweight("bold")
    axes.invert_yaxis()
    axes.margins(x=0.08, y=0.02)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(f"{TITLES.get(suite, suite)}: speed relative to {baseline}", loc="left", fontsize=9)


def draw(suites: Mapping[str, Sequence[Result]], folder: Path) -> None:
    """Writes chart.svg and chart.png."""
    heights = [len(results) + 1 for results in suites.values()]
    with rc_context({"font.size": 8, "svg.fonttype": "none"}):
        figure = Figure(figsize=(8, 0.27 * sum(heights) + 0.6 * len(heights)), layout="constrained")
        panels = figure.subplots(len(heights), squeeze=False, gridspec_kw={"height_ratios": heights})[:, 0]
        for axes, (suite, results) in zip(panels, suites.items()):
            draw_panel(axes, suite, results)
        panels[0].legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        for name in ("chart.svg", "chart.png"):
            figure.savefig(folder / name, dpi=130)
