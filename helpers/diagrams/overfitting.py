"""Diagrams of overfitting, and of how its cures work."""

from collections.abc import Mapping

import numpy as np

from helpers.diagrams.shapes import arrow, box, canvas
from helpers.plots.figures import Drawing, new_figure, shown
from helpers.plots.style import BLUE, GREEN, GREY, ORANGE, RED

Points = tuple[np.ndarray, np.ndarray]


@shown
def fitted_curves(
    x: np.ndarray, curves: Mapping[str, np.ndarray], *, training: Points, validation: Points,
    title: str, x_label: str, y_label: str,
) -> Drawing:  # fmt: skip
    """A panel for each named curve over `x`, with every point's miss drawn as a vertical line."""
    figure = new_figure(title, 6.5, 1.1 + 1.8 * len(curves))
    panels = figure.subplots(len(curves), sharex=True, sharey=True, squeeze=False)[:, 0]
    sets = {"training": (training, "o", BLUE), "validation": (validation, "s", ORANGE)}
    for axes, (name, curve) in zip(panels, curves.items(), strict=True):
        axes.plot(x, curve, color="black", label="the network")
        for examples, ((xs, ys), marker, colour) in sets.items():
            axes.vlines(xs, ys, np.interp(xs, x, curve), color=colour)
            axes.plot(xs, ys, marker, color=colour, label=examples)
        axes.set(title=name, ylabel=y_label)
    axes.set_xlabel(x_label)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure, f"{title}. Curves among training and validation points: {'; '.join(curves)}."


@shown
def early_stopping() -> Drawing:
    """A made-up run with a patience of 3, and the count of epochs waited beside each point."""
    title = "A patience of 3 stops this run at epoch 7, and keeps epoch 4"
    losses, waited = [0.9, 0.6, 0.68, 0.4, 0.52, 0.64, 0.56], [0, 0, 1, 0, 1, 2, 3]
    figure = new_figure(title, 6.5, 3.4)
    axes = figure.subplots()
    axes.plot(range(1, 8), losses, "s--", color=ORANGE)
    for epoch, (loss, count) in enumerate(zip(losses, waited, strict=True), start=1):
        words, colour = (f"waited {count}", RED) if count else ("new best", GREEN)
        rise = -0.08 if loss < 0.61 and not count else 0.07
        axes.text(epoch, loss + rise, words, ha="center", color=colour, weight="bold")
    back = {"arrowstyle": "-|>", "color": GREY, "connectionstyle": "arc3,rad=-0.2", "shrinkB": 6}
    axes.annotate("", (4, losses[3]), (7, losses[6]), arrowprops=back)
    axes.text(6.4, 0.29, "stop, and restore\nthe best weights", ha="center")
    axes.set(xlabel="epoch", ylabel="validation loss", xlim=(0.4, 7.6), ylim=(0.25, 1.02))
    return figure, f"{title}. Validation losses {losses}; epochs waited {waited}."


@shown
def dropout_steps() -> Drawing:
    """Four activations passing through dropout at a rate of 0.5: in two steps, then predicting."""
    title = "Dropout at a rate of 0.5 silences some activations and doubles the rest"
    activations = 7, 1, 5, 3
    factors = {"one step": (2, 0, 0, 2), "the next step": (0, 2, 0, 2), "predicting": (1, 1, 1, 1)}
    figure, axes = canvas(title, 6.8, 3.9)
    for left, (name, row) in zip((0.05, 0.395, 0.74), factors.items(), strict=True):
        axes.text(left + 0.1, 0.96, name, ha="center", weight="bold")
        axes.text(left, 0.87, "neuron", ha="center")
        axes.text(left + 0.2, 0.87, "passes on", ha="center")
        axes.text(left + 0.1, 0.03, f"next sum: {np.dot(activations, row)}", ha="center")
        for y, value, factor in zip((0.76, 0.58, 0.4, 0.22), activations, row, strict=True):
            colour = BLUE if factor else RED
            box(axes, (left, y), str(value), BLUE, "circle")
            arrow(axes, (left + 0.03, y), (left + 0.17, y))
            words = f"× {factor}" if factor else "drop"
            axes.text(left + 0.095, y + 0.03, words, ha="center", color=colour)
            box(axes, (left + 0.2, y), str(value * factor), colour)
    told = "; ".join(f"{name}: {np.multiply(activations, row)}" for name, row in factors.items())
    return figure, f"{title}. The activations {activations} become, for {told}."
