"""Charts and galleries. Each takes arrays and a title, and shows itself with alt text."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter
from numpy.typing import ArrayLike

from helpers.figures import Drawing, new_figure, shown
from helpers.style import BLUE, COLOURS, GREY, ORANGE

DIGITS = tuple("0123456789")
MOST_PICTURES = 60
_DASHES = ("-", "--", "-.", ":")
_BESIDE: dict[str, Any] = {"loc": "center left", "bbox_to_anchor": (1.02, 0.5)}


@shown
def images(
    pictures: Sequence[np.ndarray] | np.ndarray, captions: Sequence[object] = (), *, title: str,
    columns: int = 10, size: float = 0.9, signed: bool = False,
) -> Drawing:  # fmt: skip
    """A gallery of the first 60 pictures. `signed` draws positive red and negative blue."""
    pictures = pictures[:MOST_PICTURES]
    columns = max(1, min(columns, len(pictures)))
    rows = max(1, -(-len(pictures) // columns))
    lines_of_text = max((str(caption).count("\n") + 1 for caption in captions), default=0)
    tallness = max((picture.shape[0] / max(picture.shape) for picture in pictures), default=1)
    width, row_height = max(columns * size, 7), size * tallness + 0.17 * lines_of_text
    height = rows * row_height + 0.45
    figure = new_figure(title, width, height, panels_by_hand=True)
    # One set of axes, measured in inches: one for each of sixty pictures takes over a second.
    axes = figure.add_axes((0, 0, 1, 1))
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        middle = width / 2 + (column - (columns - 1) / 2) * size
        bottom = height - 0.37 - (row + 1) * row_height
        tall, wide = np.multiply(picture.shape, (size - 0.08) / max(picture.shape))
        reach = np.abs(picture).max() or 1
        axes.imshow(
            picture,
            "RdBu_r" if signed else "gray",
            vmin=-reach if signed else 0,
            vmax=reach,
            extent=(middle - wide / 2, middle + wide / 2, bottom, bottom + tall),
            interpolation="antialiased" if max(picture.shape) > 100 * size else "nearest",
        )
        if index < len(captions):
            caption = str(captions[index])
            axes.text(middle, bottom + tall + 0.03, caption, ha="center", va="bottom", size=9)
    axes.set(xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    labelled = "; ".join(str(caption).replace("\n", ", ") for caption in captions[:20])
    return figure, f"{title}. {len(pictures)} pictures. {labelled}"


@shown
def pixels(picture: np.ndarray, caption: str, *, title: str) -> Drawing:
    """One picture, with its rows and columns numbered and a colour bar."""
    figure = new_figure(title)
    axes = figure.subplots()
    figure.colorbar(axes.imshow(picture), axes.inset_axes((1.05, 0, 0.05, 1)), label="pixel value")
    axes.set(title=caption, xlabel="column", ylabel="row")
    return figure, f"{title}. One picture, {caption}."


def mistakes(
    pictures: np.ndarray, labels: np.ndarray, probabilities: np.ndarray,
    names: Sequence[str] = DIGITS, count: int = 16,
) -> None:  # fmt: skip
    """The wrong answers that the model was surest of."""
    said, confidence = probabilities.argmax(axis=1), probabilities.max(axis=1)
    wrong = np.flatnonzero(said != labels)
    if len(wrong) == 0:
        print("No mistakes to show.")
        return
    worst = wrong[np.argsort(-confidence[wrong], kind="stable")][:count]
    captions = [
        f"label {names[labels[i]][:10]}\nsaid {names[said[i]][:10]}\n{confidence[i]:.0%}"
        for i in worst
    ]
    title = f"The most confident of {len(wrong):,} mistakes in {len(labels):,} images"
    images(pictures[worst], captions, title=title, columns=8, size=1.15)


def guesses(
    pictures: np.ndarray, probabilities: np.ndarray, names: Sequence[str] = DIGITS, *, title: str
) -> None:
    """Each picture under the model's top three guesses."""
    captions = [
        "\n".join(f"{names[k][:11]}: {row[k]:.0%}" for k in np.argsort(-row)[:3])
        for row in probabilities[:MOST_PICTURES]
    ]
    wordy = max(map(len, names)) > 4
    images(pictures, captions, title=title, columns=6 if wordy else 10, size=1.4 if wordy else 0.9)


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


@shown
def history(record: Mapping[str, Sequence[float]], *, title: str) -> Drawing:
    """Loss and accuracy by epoch, from a dictionary laid out as Keras's `History.history`."""
    figure = new_figure(title, width=8.5)
    for axes, measure in zip(figure.subplots(1, 2), ("loss", "accuracy"), strict=True):
        keys = {"training": measure, "validation": f"val_{measure}"}
        _draw_curves(axes, {name: record[key] for name, key in keys.items() if key in record})
        axes.set(xlabel="epoch", ylabel=measure)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure, f"{title}. Line charts of loss and of accuracy against epoch."


@shown
def bars(
    panels: Mapping[str, ArrayLike], *, title: str, x_label: str, y_label: str = "",
    columns: int = 2,
) -> Drawing:  # fmt: skip
    """One bar chart for each named row of numbers. With a `y_label` they share a scale."""
    rows = -(-len(panels) // columns)
    figure = new_figure(title, width=8.5, height=1.9 + 1.1 * rows, panels_by_hand=True)
    figure.subplots_adjust(0.09, 0.17 / rows**0.5, 0.98, 1 - 0.2 / rows**0.5, 0.2, 0.45)
    grid = figure.subplots(rows, columns, sharex=True, sharey=bool(y_label), squeeze=False)
    for axes, (name, values) in zip(grid.flat, panels.items(), strict=False):
        heights = np.asarray(values)
        axes.vlines(range(len(heights)), 0, heights, colors=BLUE, linewidth=26 / columns)
        axes.axhline(0, color=GREY, linewidth=0.8)
        axes.set_title(name, fontsize=10, pad=2, y=1)
    axes.set_xticks(range(0, len(heights), 1 if columns <= 2 else 5))
    figure.supxlabel(x_label, fontsize=10)
    figure.supylabel(y_label, fontsize=10)
    return figure, f"{title}. Bar charts over {x_label}: {', '.join(panels)}."


@shown
def histograms(panels: Mapping[str, ArrayLike], *, title: str, x_label: str) -> Drawing:
    """How each named set of numbers is spread."""
    figure = new_figure(title, width=8.5, height=3)
    grid = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)[0]
    for axes, (name, values) in zip(grid, panels.items(), strict=True):
        counts, edges = np.histogram(values, bins=40)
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
    figure = new_figure(title, width=8, height=1.3 + 0.38 * len(results))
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
    axes.grid(axis="x", alpha=0.3)
    return figure, f"{title}. {'; '.join(summaries)}."


@shown
def race(results: Mapping[str, tuple[float, float]], *, title: str) -> Drawing:
    """Named (seconds, accuracy) pairs, joined in order."""
    figure = new_figure(title, width=8.5, height=4)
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
        axes.xaxis.set_major_locator(MaxNLocator(nbins=6, integer=True))
    if len(curves) > 2:  # so many curves leave no corner free
        axes.legend(**_BESIDE)
    elif len(curves) == 2:
        axes.legend()
