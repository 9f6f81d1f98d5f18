"""Diagrams of neurons, layers and steps."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba
from matplotlib.patches import FancyBboxPatch, Rectangle

from helpers.diagrams.shapes import arrow, box, canvas
from helpers.plots.figures import Drawing, shown
from helpers.plots.style import BLUE, COLOURS, GREEN, GREY, ORANGE, RED


@shown
def nesting() -> Drawing:
    """Deep learning inside machine learning inside artificial intelligence."""
    title = "Deep learning is one kind of machine learning, which is one kind of AI"
    figure, axes = canvas(title, 7, 3.4)
    fields = {
        "Artificial intelligence": ("programs that do what seems to need a mind", ORANGE),
        "Machine learning": ("programs that improve from examples", GREEN),
        "Deep learning": ("neural networks with several layers", BLUE),
    }
    for depth, (name, (meaning, colour)) in enumerate(fields.items()):
        left, bottom, top = 0.03 + 0.12 * depth, 0.04 + 0.05 * depth, 0.95 - 0.26 * depth
        size = 0.94 - 0.15 * depth, top - bottom
        axes.add_patch(FancyBboxPatch((left, bottom), *size, "round,pad=0.01", fc=f"{colour}22"))
        axes.text(left + 0.02, top - 0.09, name, weight="bold", fontsize=12)
        axes.text(left + 0.02, top - 0.18, meaning)
    return figure, f"Three nested boxes. {title}."


@shown
def neuron(inputs: np.ndarray, weights: np.ndarray, bias: float) -> Drawing:
    """One neuron, with its numbers written in."""
    title = "A neuron multiplies each input by a weight, then adds everything up"
    figure, axes = canvas(title, 7, 3.2)
    output = inputs @ weights + bias
    for y, value, weight in zip(np.linspace(0.8, 0.1, len(inputs)), inputs, weights, strict=True):
        box(axes, (0.08, y), f"{value:g}", ORANGE, "circle")
        arrow(axes, (0.11, y), (0.48, 0.45 + (y - 0.45) / 6))
        axes.text(0.23, 0.5 + (y - 0.45) * 0.68, f"× {weight:g}", color=BLUE, fontsize=11)
    box(axes, (0.56, 0.45), f"sum\n+ bias {bias:g}", BLUE, "circle")
    arrow(axes, (0.64, 0.45), (0.84, 0.45))
    box(axes, (0.89, 0.45), f"{output:g}", GREEN, "circle")
    for x, name in (0.08, "inputs"), (0.26, "weights"), (0.56, "neuron"), (0.89, "output"):
        axes.text(x, 0.93, name, ha="center", color=GREY)
    return figure, f"{title}: inputs {inputs}, weights {weights}, bias {bias}, output {output}."


@shown
def network(layers: Mapping[str, int], *, title: str) -> Drawing:
    """Named layers of units, each unit joined to all those of the layer before."""
    most = max(layers.values())
    figure, axes = canvas(title, 7, 2.8 if most < 8 else 4.4)
    gap = min(0.3, 0.84 / most)
    columns = [
        [(x, 0.56 + gap * (unit - (size - 1) / 2)) for unit in range(size)]
        for x, size in zip(np.linspace(0.15, 0.85, len(layers)), layers.values(), strict=True)
    ]
    wires = [(a, b) for before, after in pairwise(columns) for a in before for b in after]
    axes.add_collection(LineCollection(wires, colors=GREY, linewidths=min(1, 4 / most), zorder=0))
    colours = [ORANGE, *[BLUE] * (len(layers) - 2), GREEN]
    for name, column, colour in zip(layers, columns, colours, strict=True):
        xs, ys = np.transpose(column)
        axes.scatter(xs, ys, s=min(500, 1600 / most), color=colour)
        axes.text(column[0][0], 0.01, name, ha="center")
    return figure, f"{title}. Layers from left to right: {', '.join(layers)}."


@shown
def xor_network() -> Drawing:
    """The three neurons that compute XOR, with their weights and biases written in."""
    title = "Two inputs and three neurons. Every line is a weight"
    figure, axes = canvas(title, 7, 3.2)
    bits, hidden, output = [(0.1, 0.82), (0.1, 0.3)], [(0.5, 0.82), (0.5, 0.3)], (0.9, 0.56)
    wires = [(bit, unit, "1") for bit in bits for unit in hidden]
    for start, end, weight in [*wires, (hidden[0], output, "1"), (hidden[1], output, "−2")]:
        axes.plot(*np.transpose([start, end]), color=GREY, linewidth=1, zorder=0)
        x, y = 0.67 * np.array(start) + 0.33 * np.array(end)
        axes.text(x, y, f"× {weight}", color=BLUE, backgroundcolor="w", ha="center", va="center")
    names = "first bit", "second bit", "first\nbias 0, ReLU", "second\nbias −1, ReLU", "bias 0"
    colours = ORANGE, ORANGE, BLUE, BLUE, GREEN
    for place, name, colour in zip([*bits, *hidden, output], names, colours, strict=True):
        box(axes, place, name, colour)
    for x, layer in (0.1, "input"), (0.5, "hidden"), (0.9, "output"):
        axes.text(x, 0.03, f"{layer} layer", ha="center")
    return figure, (
        f"{title}. Both hidden neurons read both bits with weights of 1, and have biases of 0 "
        "and −1. The output neuron reads them with weights of 1 and −2."
    )


@shown
def matrix_product(inputs: np.ndarray, weights: np.ndarray) -> Drawing:
    """`inputs @ weights` as three tables, with the last row's sums written out."""
    title = "Each result is one row of inputs times one column of weights"
    results, (rows, shared), neurons = inputs @ weights, inputs.shape, weights.shape[1]
    figure, axes = canvas(title, 6.4, 5.2)
    axes.set(xlim=(-1.2, shared + neurons + 2.6), ylim=(shared + rows + 0.6 * neurons + 2, -1))

    def square(x: float, y: float, value: float, colour: str) -> None:
        axes.add_patch(Rectangle((x, y), 1, 1, fc=to_rgba(colour, 0.25), ec=GREY))
        axes.text(x + 0.5, y + 0.5, f"{value:g}", ha="center", va="center", fontsize=13)

    far = shared + 0.6
    for (row, column), value in np.ndenumerate(inputs):
        square(column, far + row, value, GREY if row == rows - 1 else "white")
    for (row, column), value in np.ndenumerate(weights):
        square(far + column, row, value, COLOURS[column % len(COLOURS)])
    for (row, column), value in np.ndenumerate(results):
        colour = COLOURS[column % len(COLOURS)] if row == rows - 1 else "white"
        square(far + column, far + row, value, colour)
    sums = []
    for column, result in enumerate(results[-1]):
        pairs = zip(inputs[-1], weights[:, column], strict=True)
        sums.append(f"{' + '.join(f'{a:g} × {b:g}' for a, b in pairs)} = {result:g}")
        colour = COLOURS[column % len(COLOURS)]
        axes.text(far - 1, far + rows + 0.8 + 0.6 * column, sums[-1], fontsize=12, bbox={
            "fc": to_rgba(colour, 0.25), "ec": "none", "pad": 2,
        })  # fmt: skip
        arrow(axes, (far + column + 0.5, shared), (far + column + 0.5, far))
    arrow(axes, (shared, far + rows - 0.5), (far, far + rows - 0.5))
    axes.text(shared / 2, far - 0.2, "inputs:\na row for each example", ha="center")
    axes.text(far + neurons / 2, -0.2, "weights: a column for each neuron", ha="center")
    axes.text(far + neurons + 0.15, far + rows / 2, "inputs @ weights", va="center")
    return figure, f"{title}. The last row gives {', '.join(sums)}."


@shown
def chain(
    boxes: Sequence[str], *, title: str, forward: Sequence[str] = (), backward: Sequence[str] = ()
) -> Drawing:
    """Boxes in a row, with labelled arrows that run forward and, if given, back."""
    figure, axes = canvas(title, 9, 2.3 if backward else 1.6)
    xs = (np.arange(len(boxes)) + 0.5) / len(boxes)
    reach = 0.3 / len(boxes)
    y = 0.62 if backward else 0.45
    for x, text in zip(xs, boxes, strict=True):
        box(axes, (x, y), text, BLUE)
    for index, (left, right) in enumerate(pairwise(xs)):
        arrow(axes, (left, y), (right - 1.25 * reach, y))
        if forward:
            axes.text((left + right) / 2, y + 0.22, forward[index], ha="center", fontsize=9.5)
        if backward:
            arrow(axes, (right - reach / 2, 0.3), (left + reach / 2, 0.3), RED)
            axes.text((left + right) / 2, 0.22, backward[index], ha="center", va="top", color=RED)
    return figure, f"{title}: {', then '.join(boxes)}.".replace("\n", " ")
