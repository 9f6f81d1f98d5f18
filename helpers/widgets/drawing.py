"""Each widget's still picture. A function here paints a figure, and returns its alt text."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from helpers.plots import style
from helpers.widgets.bits import ELEVEN, BitSwitches
from helpers.widgets.boundary import MOST_NEURONS, MOST_STEPS, BendingBoundary
from helpers.widgets.filters import FIRST_KERNEL, FilterEditor
from helpers.widgets.pad import SIZE, DrawingPad, example
from helpers.widgets.rate import GOOD_RATE, LARGE_RATE, SMALL_RATE, LearningRateSlider
from helpers.widgets.responder import Json


def draw_paths(widget: LearningRateSlider, figure: Figure) -> str:
    figure.set_size_inches(7, 3)
    figure.suptitle("The learning rate decides whether gradient descent arrives")
    panels = figure.subplots(1, 3, sharey=True)
    titles = []
    for axes, rate in zip(panels, (SMALL_RATE, GOOD_RATE, LARGE_RATE), strict=True):
        answer = widget.respond(rate)
        path = np.array(answer["path"], dtype=float)
        titles.append(f"Rate {rate}: {answer['verdict'].lower()}")
        for line in widget.contours:
            axes.plot(*line.T, color=style.GREY, linewidth=0.5)
        axes.plot(*widget.lowest, "*", color=style.ORANGE, markersize=15)
        axes.plot(*path.T, ".-", color=style.BLUE, linewidth=1)
        arrow = {"arrowstyle": "-|>", "color": style.BLUE, "mutation_scale": 14}
        axes.annotate("", path[1], path[0], arrowprops=arrow, annotation_clip=False)
        axes.annotate("start", path[0], (-12, 6), textcoords="offset points")
        axes.set(xlim=widget.limits[0], ylim=widget.limits[1], aspect="equal")
        axes.set(title=titles[-1], xlabel="first weight")
    panels[0].set_ylabel("second weight")
    return f"Three paths over contours of the loss, lowest at a star. {'. '.join(titles)}."


def draw_boundaries(widget: BendingBoundary, figure: Figure) -> str:
    figure.set_size_inches(6.4, 6.8)
    title = f"The boundary after {MOST_STEPS} steps. Shaded: where the network says 1"
    figure.suptitle(title)
    panels, titles = figure.subplots(2, 2, sharex=True, sharey=True), []
    limits = -widget.reach, widget.reach
    for axes, hidden in zip(panels.flat, (1, 2, 4, MOST_NEURONS), strict=True):
        answer = widget.respond(hidden, MOST_STEPS, attempt=0)
        titles.append(f"{hidden} hidden: {answer['score']}")
        for (left, top), (right, bottom) in answer["shading"]:
            axes.fill_between([left, right], bottom, top, color="#F7DFAC", linewidth=0.3)
        for crease in np.array(answer["creases"], dtype=float):
            axes.plot(*crease.T, "--", color=style.GREY, linewidth=1)
        axes.plot(*widget.points[widget.targets].T, "o", color=style.RED, markersize=4)
        axes.plot(*widget.points[~widget.targets].T, "s", color=style.BLUE, markersize=4)
        axes.set(xlim=limits, ylim=limits, aspect="equal", title=titles[-1])
        axes.set(xlabel="first input", ylabel="second input")
        axes.label_outer()
    return f"{title}. {'; '.join(titles)}."


def draw_wires(widget: BitSwitches, figure: Figure) -> str:
    answer = widget.respond(ELEVEN)
    layers = [np.array(layer, dtype=float) for layer in answer["layers"]]
    heights = [(np.arange(len(layer)) + 0.5) / len(layer) for layer in layers]
    figure.set_size_inches(7, 4)
    network, bars = figure.subplots(1, 2, width_ratios=[5, 2])
    for x, signals in enumerate(np.array(wires, dtype=float) for wires in answer["wires"]):
        for start, row in zip(heights[x], np.nan_to_num(signals), strict=True):
            wires = [[(x, start), (x + 1, end)] for end in heights[x + 1]]
            colours = [to_rgba(style.RED if s > 0 else style.BLUE, abs(s)) for s in row]
            network.add_collection(LineCollection(wires, colors=colours, lw=0.8, zorder=0))
    for x, (layer, y) in enumerate(zip(layers, heights, strict=True)):
        look: Json = {"cmap": "Greys", "vmin": 0, "vmax": 1, "edgecolors": style.GREY}
        network.scatter([x] * len(y), y, 80 if x else 250, layer, **look)
    network.set_xticks(range(3), ["input bits", "hidden layer", "outputs"])
    network.set_yticks(heights[0], map(str, ELEVEN))
    network.set(ylim=(1, 0), xlim=(-0.12, 2.08), frame_on=False)
    network.tick_params(length=0)
    bars.barh(range(len(layers[2])), layers[2], tick_label=range(len(layers[2])))
    bars.set(xlim=(0, 1), ylim=(len(layers[2]) - 0.5, -0.5), xlabel="probability")
    title = f"Given {' '.join(map(str, ELEVEN))}, the network answers {answer['best']}"
    figure.suptitle(title)
    network.set_title("Darker is more active. Orange wires add, blue wires subtract.", size=10)
    return f"{title}: a diagram of its three layers, beside a bar for each output."


def draw_feature_map(widget: FilterEditor, figure: Figure) -> str:
    image, kernel, result = figure.subplots(1, 3, width_ratios=[2, 1, 2])
    signed = LinearSegmentedColormap.from_list("signed", [style.BLUE, "white", style.RED])
    (row, column), largest = widget.window, np.abs(widget.first_map).max()
    image.imshow(widget.image)
    kernel.imshow(FIRST_KERNEL, cmap=signed, vmin=-2, vmax=2)
    for (y, x), weight in np.ndenumerate(FIRST_KERNEL):
        kernel.text(x, y, str(weight), ha="center", va="center")
    kernel.set(title="Filter", xticks=[], yticks=[], frame_on=False)
    shades = result.imshow(widget.first_map, cmap=signed, vmin=-largest, vmax=largest)
    figure.colorbar(shades, shrink=0.8, label="sum")
    for axes, size, title in (image, 3, "Image"), (result, 1, "Feature map"):
        corner = column - 0.5, row - 0.5
        axes.add_patch(Rectangle(corner, size, size, fill=False, color=style.GREEN, lw=2))
        axes.set(title=title, xlabel="column", ylabel="row")
    title = f"The window's nine products add up to {widget.first_map[row, column]:.2f}"
    figure.suptitle(f"{title}: one pixel of the feature map")
    return f"A digit, a filter for vertical edges, and the feature map that it makes. {title}."


def draw_reading(widget: DrawingPad, figure: Figure) -> str:
    strokes = example(3)
    answer = widget.respond(strokes)
    pad, seen, bars = figure.subplots(1, 3, width_ratios=[1, 1, 1.3])
    for stroke in strokes:
        pad.plot(*np.transpose(stroke), color="black", linewidth=9, solid_capstyle="round")
    pad.set(xlim=(0, SIZE), ylim=(SIZE, 0), aspect="equal")
    pad.set(title="A computer-drawn 3", xticks=[], yticks=[])
    pad.spines[:].set_visible(True)
    seen.imshow(answer["digits"][-1])
    seen.set(title="What the network sees", xticks=[], yticks=[])
    bars.bar(range(10), np.array(answer["probabilities"], dtype=float))
    bars.set(title=f"It reads {answer['reading']}", xticks=range(10), ylim=(0, 1))
    bars.set(xlabel="digit", ylabel="probability")
    figure.suptitle("Run this notebook to draw your own digit here")
    return (
        "A computer-drawn 3, the 28 by 28 image made from it, and a bar for each digit's "
        f"probability. The network reads {answer['reading']}."
    )
