"""Diagrams of slopes flowing backwards."""

from itertools import pairwise, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from helpers.diagrams.shapes import Point, arrow, box, canvas, numeral
from helpers.plots.figures import Drawing, shown
from helpers.plots.style import BLUE, GREEN, GREY, ORANGE, RED

_CELL_WIDTH, _CELL_HEIGHT = 0.085, 0.062


@shown
def slope_chain(x: float, first: float, second: float, target: float) -> Drawing:
    """Input, hidden ReLU neuron, output and squared error, with every value and every slope."""
    title = "Values are worked out from the top, and slopes from the bottom"
    figure, axes = canvas(title, 6.8, 6.2)
    hidden_sum = x * first
    activation, gate = max(hidden_sum, 0), int(hidden_sum > 0)
    output = activation * second
    error = output - target
    output_slope = 2 * error
    activation_slope = second * output_slope
    sum_slope = gate * activation_slope
    values = {"input": x, "sum": hidden_sum, "activation": activation, "output": output}
    steps = [f"× first weight, {first:g}", "ReLU", f"× second weight, {second:g}"]
    steps.append(f"(output − {target:g})²")
    ys = np.linspace(0.88, 0.05, 5)
    named = {**values, "loss": error**2}
    _column(axes, 0.11, ys, [f"{name}\n{numeral(value)}" for name, value in named.items()])
    for (above, below), step in zip(pairwise(ys), steps, strict=True):
        axes.text(0.13, (above + below) / 2, step, va="center", color=BLUE)
    slopes = [
        f"4. sum's slope\n{_times(gate, activation_slope)}",
        f"3. activation's slope\n{_times(second, output_slope)}",
        f"1. output's slope\n2 × error of {numeral(error)} = {numeral(output_slope)}",
    ]
    _column(axes, 0.46, ys[3:0:-1], slopes[::-1], RED)
    axes.plot([0.19, 0.46], [ys[4], ys[4]], color=RED, lw=1)
    arrow(axes, (0.46, ys[4]), (0.46, ys[3] - 0.05), RED)
    weights = ("5. first", "input", sum_slope, 1), ("2. second", "activation", output_slope, 3)
    for name, reads, slope, row in weights:
        text = f"{name} weight's slope\n{reads} × slope\n{_times(values[reads], slope)}"
        box(axes, (0.83, ys[row]), text, GREEN)
        arrow(axes, (0.58, ys[row]), (0.67, ys[row]), RED)
    for left, name in (0.11, "forward"), (0.46, "backward"), (0.83, "what we wanted"):
        axes.text(left, 0.97, name, ha="center", weight="bold")
    return figure, (
        f"{title}. Forward: {values}, loss {error**2:g}. Backward: the output's slope is "
        f"{output_slope:g}, the second weight's {activation * output_slope:g}, the activation's "
        f"{activation_slope:g}, the sum's {sum_slope:g}, and the first weight's {x * sum_slope:g}."
    )


@shown
def slope_fork(weights: np.ndarray, slopes: np.ndarray) -> Drawing:
    """One hidden neuron that feeds two outputs, through `weights`. The outputs have `slopes`."""
    title = "Slopes that come back by different routes add up"
    figure, axes = canvas(title, 6.5, 3)
    returned = weights * slopes
    total = f"{_sum_of(returned)} = {numeral(returned.sum())}"
    box(axes, (0.16, 0.5), f"activation's slope\n{total}", RED)
    for name, y, weight, slope in zip("AB", (0.82, 0.18), weights, slopes, strict=True):
        box(axes, (0.86, y), f"output {name}'s slope\n{numeral(slope)}", RED)
        arrow(axes, (0.73, y), (0.3, 0.5 + (y - 0.5) / 5), RED)
        text = f"its weight is {numeral(weight)}:\n{_times(weight, slope)}"
        axes.text(0.47, y + (y - 0.5) / 8, text, ha="center", va="center")
    return figure, f"{title}. Two arrows run back from the outputs to one neuron: {total}."


@shown
def weight_slopes(inputs: np.ndarray, slopes: np.ndarray) -> Drawing:
    """Why `inputs.T @ slopes`, for a 2x2 case: the weight from input 0 to neuron 1."""
    title = "A weight's slope pairs its input's column with its neuron's column"
    figure, axes = canvas(title, 6.8, 5.2)
    _wiring(axes, ("input", "neuron"), (inputs.shape[1], slopes.shape[1]), [(0, 1)], GREEN)
    _table(axes, (0.56, 0.78), inputs, "inputs", np.s_[:, 0], ORANGE)
    _table(axes, (0.84, 0.78), slopes, "slopes", np.s_[:, 1], BLUE)
    _key(axes, 0.56, rows="examples", columns="inputs")
    _key(axes, 0.84, rows="examples", columns="neurons")
    working = _product(axes, inputs.T, slopes, ("inputs.T", "slopes", "weights' slopes"), 1)
    axes.text(
        0.5, 0.5, "Turn the shaded column of inputs into a row, and @ pairs them up:", ha="center"
    )
    return figure, f"{title}. For the weight from input 0 to neuron 1, that is {working}."


@shown
def input_slopes(slopes: np.ndarray, weights: np.ndarray) -> Drawing:
    """Why `slopes @ weights.T`, for a small case: the first example's hidden neuron 0."""
    title = "The weights that leave a hidden neuron are a row of the table"
    figure, axes = canvas(title, 6.8, 5.2)
    leaving = [(0, j) for j in range(weights.shape[1])]
    _wiring(axes, ("hidden", "output"), weights.shape, leaving, BLUE)
    _table(axes, (0.56, 0.78), slopes, "slopes", np.s_[0, :], ORANGE)
    _table(axes, (0.84, 0.78), weights, "weights", np.s_[0, :], BLUE)
    _key(axes, 0.56, rows="examples", columns="outputs")
    _key(axes, 0.84, rows="hidden", columns="outputs")
    working = _product(axes, slopes, weights.T, ("slopes", "weights.T", "activations' slopes"), 0)
    axes.text(0.5, 0.5, "Turn the blue row into a column, and @ pairs them up:", ha="center")
    return figure, f"{title}. For hidden neuron 0 in the first example, the slope is {working}."


@shown
def backward_pass() -> Drawing:
    """The forward and backward passes of a network with one hidden layer, side by side."""
    title = "Each step forward has its own step back"
    figure, axes = canvas(title, 7, 5.8)
    ys = np.linspace(0.88, 0.05, 5)
    _column(axes, 0.1, ys, ["inputs", "hidden sums", "hidden\n(activations)", "logits", "loss"])
    forward = ["hidden layer's\nweights, biases", "ReLU", "output layer's\nweights, biases"]
    forward.append("softmax, then\ncross-entropy")
    back = ["", "4. back through ReLU", "3. back through the output layer's weights"]
    back.append("1. (probabilities − targets) ÷ number of examples")
    for (above, below), step, step_back in zip(pairwise(ys), forward, back, strict=True):
        axes.text(0.12, (above + below) / 2, step, va="center", color=BLUE)
        axes.text(0.44, (above + below) / 2, step_back, va="center", color=RED)
    names = ["logits'\nslopes", "activations'\nslopes", "hidden sums'\nslopes"]
    _column(axes, 0.42, ys[3:0:-1], names, RED)
    axes.plot([0.15, 0.42], [ys[4], ys[4]], color=RED, lw=1)
    arrow(axes, (0.42, ys[4]), (0.42, ys[3] - 0.05), RED)
    for number, layer, y in (5, "hidden", ys[1]), (2, "output", ys[3]):
        text = f"{number}. slopes of the {layer}\nlayer's weights and biases"
        box(axes, (0.8, y), text, GREEN)
        arrow(axes, (0.51, y), (0.61, y), RED)
    for left, name in (0.1, "forward"), (0.42, "backward"), (0.8, "what we wanted"):
        axes.text(left, 0.97, name, ha="center", weight="bold")
    return figure, (
        f"{title}. From the loss to the logits: probabilities minus targets, over the number of "
        "examples. Then back through the output layer's weights to the activations, and through "
        "ReLU to the hidden sums. The slopes of each layer's sums give those of its weights and "
        "biases."
    )


def _times(one: float, other: float) -> str:
    return f"{numeral(one)} × {numeral(other)} = {numeral(one * other)}"


def _sum_of(terms: np.ndarray) -> str:
    return " + ".join(map(numeral, terms)).replace("+ −", "− ")


def _column(axes: Axes, x: float, ys: np.ndarray, texts: list[str], colour: str = BLUE) -> None:
    """Boxes one above another, each with an arrow to the next."""
    for y, text in zip(ys, texts, strict=True):
        box(axes, (x, y), text, colour)
    for start, end in pairwise(ys):
        arrow(axes, (x, start), (x, end - 0.045 * np.sign(end - start)), colour)


def _wiring(
    axes: Axes,
    names: tuple[str, str],
    sizes: tuple[int, ...],
    chosen: list[tuple[int, int]],
    highlight: str,
) -> None:
    """A small layer in the top left corner, with the `chosen` weights drawn bold."""
    lefts, rights = (0.78 - 0.13 * (np.arange(size) - (size - 1) / 2) for size in sizes)
    for i, j in product(*map(range, sizes)):
        colour, width = (highlight, 3.5) if (i, j) in chosen else (GREY, 0.8)
        axes.plot([0.11, 0.28], [lefts[i], rights[j]], color=colour, lw=width)
    for x, ys, name in zip((0.06, 0.33), (lefts, rights), names, strict=True):
        for index, y in enumerate(ys):
            box(axes, (x, y), f"{name} {index}", GREY)


def _table(
    axes: Axes, centre: Point, numbers: np.ndarray, name: str, chosen: tuple, colour: str
) -> None:
    """A table of numbers under its name, with the `chosen` cells shaded."""
    shaded = np.zeros(numbers.shape, dtype=bool)
    shaded[chosen] = True
    left = centre[0] - _CELL_WIDTH * numbers.shape[1] / 2
    top = centre[1] + _CELL_HEIGHT * numbers.shape[0] / 2
    axes.text(centre[0], top + 0.02, name, ha="center", weight="bold")
    for (row, column), number in np.ndenumerate(numbers):
        x, y = left + column * _CELL_WIDTH, top - (row + 1) * _CELL_HEIGHT
        fill = f"{colour}55" if shaded[row, column] else "white"
        axes.add_patch(Rectangle((x, y), _CELL_WIDTH, _CELL_HEIGHT, fc=fill, ec=GREY))
        middle = x + _CELL_WIDTH / 2, y + _CELL_HEIGHT / 2
        axes.text(*middle, numeral(number), ha="center", va="center")


def _key(axes: Axes, x: float, rows: str, columns: str) -> None:
    """Say, under one of the top tables, what its rows and columns stand for."""
    axes.text(x, 0.67, f"rows: {rows}\ncolumns: {columns}", ha="center", va="top", color=GREY)


def _product(
    axes: Axes, left: np.ndarray, right: np.ndarray, names: tuple[str, str, str], column: int
) -> str:
    """Draw `left @ right` with one item of its first row worked out, and return the working."""
    result = left @ right
    _table(axes, (0.13, 0.28), left, names[0], np.s_[0, :], ORANGE)
    _table(axes, (0.46, 0.28), right, names[1], np.s_[:, column], BLUE)
    _table(axes, (0.83, 0.28), result, names[2], np.s_[0, column], GREEN)
    for x, sign in (0.275, "@"), (0.645, "="):
        axes.text(x, 0.28, sign, ha="center", va="center", fontsize=15)
    terms = [f"{numeral(a)} × {numeral(b)}" for a, b in zip(left[0], right[:, column], strict=True)]
    working = f"({') + ('.join(terms)}) = {numeral(result[0, column])}"
    box(axes, (0.5, 0.08), working, GREEN)
    return working
