"""Charts. Each takes arrays and a title, and shows itself with alt text."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter
from numpy.typing import ArrayLike

from helpers.plots.figures import Drawing, new_figure, shown
from helpers.plots.style import BLUE, COLOURS, GREY, ORANGE

_DASHES = ("-", "--", "-.", ":")
_BESIDE: dict[str, Any] = {"loc": "center left", "bbox_to_anchor": (1.02, 0.5)}


@shown
def lines(
    curves: Mapping[str, ArrayLike], x: ArrayLike | None = None, *, title: str, x_label: str,
    y_label: str, log: bool = False, percent: bool = False, dots: ArrayLike | None = None,
) -> Drawing:  # fmt: skip
    """Named curves over `x`, which counts from 1 if left out. `dots` are (x, y) pairs to mark."""
    figure = new_figure(title)
    axes = figure.subplots()
    _draw_curves(axes, curves, x)
    if dots is not None:
        axes.plot(*np.transpose(np.asarray(dots)), "o:", color=ORANGE)
    axes.set(xlabel=x_label, ylabel=y_label)
    if log:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axes.yaxis.set_minor_formatter(NullFormatter())
    if percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure, f"{title}. A line chart of {y_label} against {x_label}: {', '.join(curves)}."


def draw_history(record: Mapping[str, Sequence[float]], *, title: str) -> Drawing:
    """Loss and any accuracy by epoch, from a dictionary laid out as Keras's `History.history`."""
    names = (name.removeprefix("val_") for name in record)
    measures = ["loss", *dict.fromkeys(name for name in names if name.endswith("accuracy"))]
    figure = new_figure(title, height=3.2)
    panels = figure.subplots(1, len(measures), squeeze=False)[0]
    for axes, measure in zip(panels, measures, strict=True):
        keys = {"training": measure, "validation": f"val_{measure}"}
        _draw_curves(axes, {name: record[key] for name, key in keys.items() if key in record})
        axes.set(xlabel="epoch", ylabel=measure)
        if measure != "loss":
            axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure, f"{title}. Line charts of {' and '.join(measures)} against epoch."


history = shown(draw_history)


@shown
def bars(
    panels: Mapping[str, ArrayLike], *, title: str, x_label: str, y_label: str = "",
    columns: int = 2,
) -> Drawing:  # fmt: skip
    """One bar chart for each named row of numbers. With a `y_label` they share a scale."""
    rows = -(-len(panels) // columns)
    figure = new_figure(title, height=1.9 + 1.1 * rows, panels_by_hand=True)
    figure.subplots_adjust(0.09, 0.17 / rows**0.5, 0.98, 1 - 0.2 / rows**0.5, 0.2, 0.45)
    grid = figure.subplots(rows, columns, sharex=True, sharey=bool(y_label), squeeze=False)
    for axes, (name, values) in zip(grid.flat, panels.items(), strict=False):
        heights = np.asarray(values)
        width = 300 / columns / len(heights)
        axes.vlines(range(len(heights)), 0, heights, colors=BLUE, linewidth=width)
        axes.axhline(0, color=GREY, linewidth=0.8)
        axes.set_title(name, fontsize=10, pad=2, y=1)
    axes.set_xticks(range(0, len(heights), 1 if columns * len(heights) <= 24 else columns))
    figure.supxlabel(x_label, fontsize=10)
    figure.supylabel(y_label, fontsize=10)
    return figure, f"{title}. Bar charts over {x_label}: {', '.join(panels)}."


@shown
def histograms(panels: Mapping[str, ArrayLike], *, title: str, x_label: str) -> Drawing:
    """How each named set of numbers is spread."""
    figure = new_figure(title, height=3)
    grid = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)[0]
    for axes, (name, values) in zip(grid, panels.items(), strict=True):
        counts, edges = np.histogram(np.asarray(values), bins=40)
        axes.stairs(counts / counts.sum(), edges, fill=True)
        axes.set(title=name, xlabel=x_label)
        axes.xaxis.set_major_locator(MaxNLocator(5))
    grid[0].set_ylabel("share of values")
    grid[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure, f"{title}. Histograms of {x_label}: {', '.join(panels)}."


@shown
def scores(
    results: Mapping[str, Sequence[float]],
    *,
    title: str,
    notes: Mapping[str, str] | None = None,
    x_label: str = "validation accuracy",
) -> Drawing:
    """Each experiment's mean validation accuracy, with a bar from its worst run to its best."""
    figure = new_figure(title, height=1.3 + 0.38 * len(results))
    axes = figure.subplots()
    summaries = []
    for row, (name, runs) in enumerate(results.items()):
        mean = float(np.mean(runs))
        axes.plot([min(runs), max(runs)], [row, row], "|-", color=BLUE, markersize=9)
        axes.plot(mean, row, "o", color=BLUE)
        summary = f"{mean:.1%}  {(notes or {}).get(name, '')}".strip()
        axes.text(1.02, row, summary, transform=axes.get_yaxis_transform(), va="center")
        summaries.append(f"{name}: {summary}")
    axes.set_yticks(range(len(results)), list(results))
    if any(len(runs) > 1 for runs in results.values()):
        x_label += " (dot: mean; bar: worst run to best)"
    axes.set(xlabel=x_label, ylim=(len(results) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(4))
    axes.grid(axis="x", alpha=0.3)
    return figure, f"{title}. {'; '.join(summaries)}."


@shown
def race(results: Mapping[str, tuple[float, float]], *, title: str) -> Drawing:
    """Named (seconds, accuracy) pairs, joined in order."""
    figure = new_figure(title, height=4)
    axes = figure.subplots()
    points = np.array(list(results.values()))
    axes.plot(*points.T, ":", color=GREY)
    # As complex numbers, in roughly the proportions of the chart.
    places = points / (points[:, 0].max(), np.ptp(points[:, 1]) or 1) @ (1.5, 1j)
    for index, (name, point) in enumerate(results.items()):
        colour, marker = COLOURS[index % len(COLOURS)], "osD^vP*"[index % 7]
        axes.plot(*point, marker, color=colour, markersize=9, label=f"{index + 1}. {name}")
        # Each number stands on the side away from the points that crowd it.
        apart = places[index] - places[places != places[index]]
        side = np.angle(np.sum(apart / abs(apart) ** 3))
        offset = 12 * np.cos(side), 12 * np.sin(side)
        number = str(index + 1)
        axes.annotate(number, point, offset, textcoords="offset points", ha="center", va="center")
    axes.margins(0.12)
    axes.set(xlabel="seconds to build and train", ylabel="validation accuracy", xlim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(**_BESIDE)
    told = "; ".join(f"{name}: {y:.1%} in {x:.0f} s" for name, (x, y) in results.items())
    return figure, f"{title}. {told}."


@shown
def confusion(counts: np.ndarray, names: Sequence[str], *, title: str) -> Drawing:
    """A confusion matrix. Past 15 classes the counts are left out, and past 65 the names."""
    side = float(np.clip(2.5 + 0.35 * len(names), 4, 10))
    figure = new_figure(title, width=max(side + 0.5, 6.5), height=side)
    axes = figure.subplots()
    # The square root keeps rare mistakes visible beside a full diagonal.
    shades = np.sqrt(counts)
    axes.imshow(shades, cmap="Blues", vmin=0)
    if len(names) <= 65:
        short = [name[:20] for name in names]
        axes.set_xticks(range(len(names)), short, rotation=45, ha="right", fontsize=9)
        axes.set_yticks(range(len(names)), short, fontsize=9)
    if len(names) <= 15:
        for row, column in zip(*np.nonzero(counts), strict=True):
            colour = "white" if shades[row, column] > 0.6 * shades.max() else "black"
            axes.text(column, row, counts[row, column], ha="center", va="center", color=colour)
    axes.set(xlabel="the model's answer", ylabel="true class")
    return figure, f"{title}. {np.trace(counts):,} of {counts.sum():,} lie on the diagonal."


def _draw_curves(axes: Axes, curves: Mapping[str, ArrayLike], x: ArrayLike | None = None) -> None:
    for index, (name, curve) in enumerate(curves.items()):
        y = np.asarray(curve)
        along = np.arange(1, len(y) + 1) if x is None else x
        marker = "." if len(y) <= 25 else ""
        axes.plot(along, y, linestyle=_DASHES[index % 4], marker=marker, label=name)
    if x is None:
        axes.xaxis.set_major_locator(MaxNLocator(nbins=6, integer=True, min_n_ticks=1))
    if len(curves) > 2:  # so many curves leave no corner free
        axes.legend(**_BESIDE)
    elif len(curves) == 2:
        axes.legend()
