"""Diagrams of how a network learns: nudges, steps downhill, and bends that add up."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from helpers.diagrams.shapes import arrow
from helpers.plots.figures import Drawing, new_figure, shown
from helpers.plots.style import BLUE, GREY, ORANGE, RED

Curve = Callable[[float], float]


@shown
def nudge_on_curve(loss: Curve, weight: float, nudge: float) -> Drawing:
    """A slope, as the two sides of a triangle under the loss."""
    before, after, nudged = loss(weight), loss(weight + nudge), weight + nudge
    title = f"Slope = change ÷ nudge = {after - before:g} ÷ {nudge:g}"
    figure = new_figure(title, width=6.4)
    axes = figure.subplots()
    _draw_curve(axes, loss, weight - nudge, weight + 3 * nudge)
    axes.plot([weight, nudged], [before, after], "o", color="black")
    axes.plot([weight, nudged, nudged], [before, before, after], color=RED, linewidth=2)
    across = f"nudge the weight by {nudge:g}"
    axes.annotate(across, (weight, before), (8, 7), textcoords="offset points")
    change = f"the loss goes from {before:g} to {after:g}:\na change of {after - before:g}"
    axes.annotate(change, (nudged, (before + after) / 2), (8, -8), textcoords="offset points")
    return figure, f"{title}. The nudge and the change are two sides of a triangle on the curve."


@shown
def steps_on_curve(loss: Curve, paths: Mapping[str, Sequence[float]], *, title: str) -> Drawing:
    """Each named path of a single weight, as arrows on the curve of its loss."""
    figure = new_figure(title, width=6.4, height=1 + 2.1 * len(paths))
    panels = figure.subplots(len(paths), squeeze=False)[:, 0]
    for axes, (name, path) in zip(panels, paths.items(), strict=True):
        _draw_curve(axes, loss, min(path) - 1, max(path) + 1)
        points = [(weight, loss(weight)) for weight in path]
        axes.plot(*np.transpose(points), "o", color=RED, markersize=4)
        for here, there in pairwise(points):
            arrow(axes, here, there, RED)
        axes.annotate("start", points[0], (-30, -9), textcoords="offset points")
        axes.set_title(name)
    told = "; ".join(f"{name} goes from {p[0]:g} to {p[-1]:.1f}" for name, p in paths.items())
    return figure, f"{title}. Arrows on the curve of the loss: {told}."


@shown
def xor_square() -> Drawing:
    """The four examples of XOR, cut by one line and then by two."""
    title = "One straight line cannot separate XOR's 1s from its 0s, but two can"
    figure = new_figure(title, height=3.9)
    cuts = {"One line: a 0 is on the wrong side": [0.5], "Two lines: all four right": [0.5, 1.5]}
    a = np.array([-0.4, 1.4])
    for axes, (name, totals) in zip(figure.subplots(1, 2), cuts.items(), strict=True):
        for total in totals:
            axes.plot(a, total - a, color=GREY)
        axes.fill_between(a, totals[0] - a, [*totals, 9][1] - a, color=ORANGE, alpha=0.3)
        for x, y in np.ndindex(2, 2):
            axes.plot(x, y, "so"[x ^ y], color=(BLUE, RED)[x ^ y], markersize=22)
            axes.text(x, y, str(x ^ y), color="white", weight="bold", ha="center", va="center")
        axes.set(xlim=a, ylim=a, xticks=[0, 1], yticks=[0, 1], aspect="equal", title=name)
        axes.set(xlabel="first bit", ylabel="second bit")
    return figure, f"{title}. The 1s are at opposite corners of a square, and so are the 0s."


@shown
def creases() -> Drawing:
    """Three ReLU neurons with two inputs, and the fence that they make, seen from above."""
    title = "Seen from above: each neuron is a ramp, and three make a tent"
    figure = new_figure(title, height=6.2)
    x, y = np.meshgrid(*[np.linspace(-2, 2, 201)] * 2)
    neurons = {"a = relu(x + y)": (1, 1), "b = relu(−x + y)": (-1, 1), "c = relu(−y)": (0, -1)}
    ramps = {name: np.maximum(u * x + v * y, 0) for name, (u, v) in neurons.items()}
    tent = 2 - np.sum(list(ramps.values()), axis=0)
    panels = figure.subplots(2, 2).ravel()
    surfaces = {**ramps, "output = 2 − a − b − c": tent}
    for axes, (name, surface) in zip(panels, surfaces.items(), strict=True):
        shading = axes.imshow(surface, extent=(-2, 2, -2, 2), origin="lower", cmap="Oranges")
        figure.colorbar(shading, label="height", shrink=0.8)
        axes.set(title=name, xlabel="x", ylabel="y", xticks=range(-2, 3), yticks=range(-2, 3))
    for axes, (u, v) in zip(panels, neurons.values(), strict=False):
        for panel in axes, panels[-1]:
            panel.axline((0, 0), (-v, u), color="black", linestyle="--")
        axes.text(-u, -v, "flat: 0", ha="center")
        axes.text(0.7 * u, 0.7 * v, "ramp", ha="center")
    panels[0].text(-1.35, 1.55, "crease")
    panels[-1].contour(x, y, tent, levels=[0.5], colors=BLUE, linewidths=3)
    panels[-1].text(0, 1.25, "fence: 0.5", color=BLUE, weight="bold", ha="center")
    return figure, f"{title}. Its fence has six sides, with a corner wherever it meets a crease."


@shown
def bends_on_a_wave() -> Drawing:
    """Sums of more and more ReLUs, each set to meet a wavy curve at its bends."""
    title = "With more bends, a sum of ReLUs follows a curve more closely"
    figure = new_figure(title, width=6.4, height=5.6)

    def wave(x: np.ndarray) -> np.ndarray:
        return np.sin(1.7 * x) + 0.3 * x

    x = np.linspace(0, 6, 361)
    for axes, count in zip(figure.subplots(3, sharex=True), (3, 6, 18), strict=True):
        bends = np.linspace(0, 6, count + 1)
        weights = np.diff(np.diff(wave(bends)) / np.diff(bends), prepend=0)
        total = np.maximum(x[:, None] - bends[:-1], 0) @ weights
        axes.plot(x, wave(x), "--", color=GREY, label="the curve we want")
        axes.plot(x, total, "o-", color=BLUE, markevery=slice(0, 360, 360 // count), label="sum")
        axes.set(title=f"{count} neurons", xlabel="input", ylabel="output")
        axes.label_outer()
    figure.legend(handles=list(axes.lines), loc="outside lower center", ncols=2)
    return figure, f"{title}: 3 neurons miss a wave, 6 are rough, and 18 are almost exact."


def _draw_curve(axes: Axes, loss: Curve, low: float, high: float) -> None:
    weights = np.linspace(low, high, 80)
    axes.plot(weights, [loss(weight) for weight in weights], color=BLUE)
    axes.set(xlabel="weight", ylabel="loss")
