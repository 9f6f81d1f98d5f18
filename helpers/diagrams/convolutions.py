"""Diagrams of filters, pooling and channels."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from helpers.diagrams.shapes import Point, arrow, box, canvas, numeral
from helpers.plots.figures import Drawing, shown
from helpers.plots.style import BLUE, COLOURS, GREEN, GREY, ORANGE, PURPLE, RED

_WIDTH = 7.0
_OUTPUT_COLOURS = GREEN, PURPLE, RED


@shown
def window(
    image: np.ndarray,
    result: np.ndarray,
    size: int,
    kernel: np.ndarray | None = None,
    *,
    title: str,
    place: tuple[int, int] = (0, 0),
    numbered: bool = False,
) -> Drawing:
    """One window of `image` and its value in `result`. `place` is a (row, column), at stride 1.

    `numbered` writes the row and column numbers beside both.
    """
    named = {"input": image, "filter": kernel, "output": result}
    drawn = {name: grid for name, grid in named.items() if grid is not None}
    figure, axes, corners = _side_by_side(drawn, title)
    _outline(axes, _cell(corners[0], place), size)
    if kernel is not None:
        _outline(axes, corners[1], size)
    _outline(axes, _cell(corners[-1], place), 1)
    if numbered:
        _number_sides(axes, corners[0], image)
        _number_sides(axes, corners[-1], result)
        axes.set(xlim=(-1, axes.get_xlim()[1]), ylim=(axes.get_ylim()[0] + 0.8, -0.15))
    return figure, f"{title}. The outlined window of the input gives {result[place]:g}."


@shown
def grids(
    named: Mapping[str, np.ndarray], *, title: str, place: tuple[int, int] | None = None
) -> Drawing:
    """Named grids of numbers, side by side, with the (row, column) `place` outlined in each."""
    figure, axes, corners = _side_by_side(named, title)
    if place is not None:
        for corner in corners:
            _outline(axes, _cell(corner, place), 1)
    return figure, f"{title}. Grids of numbers: {', '.join(named)}."


@shown
def sliding(image: np.ndarray, kernel: np.ndarray, places: Sequence[tuple[int, int]]) -> Drawing:
    """A filter's window at each (row, column) in `places`, and the sum that it gives there."""
    title = "The same weights give one number at each place"
    (rows, columns), size = image.shape, len(kernel)
    filter_left, map_left, pitch = columns + 2.5, columns + size + 5, rows + 1.7
    result = np.full((rows - size + 1, columns - size + 1), np.nan)
    width = map_left + result.shape[1]
    figure, axes = _squared_paper(title, width, pitch * len(places) + 0.6, largest_cell=0.38)
    for left, name, wide in (
        (0, "image", columns),
        (filter_left, "filter", size),
        (map_left, "feature map", result.shape[1]),
    ):
        _label(axes, (left + wide / 2, 0.4), name)
    sums = []
    for step, (row, column) in enumerate(places):
        top = 1 + step * pitch
        covered = image[row : row + size, column : column + size]
        result[row, column] = (covered * kernel).sum()
        _grid(axes, (0, top), image)
        _outline(axes, (column, top + row), size, BLUE)
        _grid(axes, (filter_left, top + 0.5), kernel)
        _outline(axes, (filter_left, top + 0.5), size, BLUE)
        arrow(axes, (map_left - 2, top + 1.5), (map_left - 0.5, top + 1.5))
        _grid(axes, (map_left, top + 0.5), result)
        _outline(axes, (map_left + column, top + 0.5 + row), 1, GREEN)
        sums.append(_worked(covered, kernel))
        _label(axes, (width / 2, top + rows + 0.6), sums[-1])
    return figure, f"{title}. {'; '.join(sums)}."


@shown
def channel_sum(
    channels: Sequence[np.ndarray], weights: Sequence[np.ndarray], bias: float
) -> Drawing:
    """One filter's first window, worked through each channel and added into one number."""
    title = "One filter reads every channel, and makes one number"
    (rows, columns), size = channels[0].shape, len(weights[0])
    pitch, weights_left = rows + 2.6, columns + 1.6
    subtotal_x = weights_left + size + 2.4
    total_x, middle = subtotal_x + 4, (len(channels) * pitch - 1.3) / 2
    figure, axes = _squared_paper(title, total_x + 2.4, pitch * len(channels), largest_cell=0.45)
    subtotals, sums = [], []
    for number, (grid, kernel) in enumerate(zip(channels, weights, strict=True)):
        top, colour, covered = 1 + number * pitch, COLOURS[number], grid[:size, :size]
        for left, name, numbers in (0, "channel", grid), (weights_left, "weights", kernel):
            _label(axes, (left + numbers.shape[1] / 2, top - 0.5), f"{name} {number}")
            _grid(axes, (left, top), numbers)
            _outline(axes, (left, top), size, colour)
        level = top + size / 2
        _label(axes, (columns + 0.8, level), "×")
        arrow(axes, (weights_left + size + 0.2, level), (subtotal_x - 0.8, level))
        subtotals.append((covered * kernel).sum())
        box(axes, (subtotal_x, level), numeral(subtotals[-1]), colour)
        arrow(axes, (subtotal_x + 0.7, level), (total_x - 2, middle + (level - middle) / 4))
        sums.append(_worked(covered, kernel))
        axes.text(0, top + rows + 0.6, sums[-1], va="center", size=11)
    result = np.full((rows - size + 1, columns - size + 1), np.nan)
    result[0, 0] = sum(subtotals) + bias
    adding = f"{' + '.join(map(_term, subtotals))}\n+ bias {_term(bias)}"
    box(axes, (total_x, middle), f"{adding}\n= {numeral(result[0, 0])}", GREEN)
    corner = total_x - 0.5, middle + 2.2
    arrow(axes, (total_x, middle + 1), (total_x, corner[1]))
    _grid(axes, corner, result)
    _outline(axes, corner, 1, GREEN)
    _label(axes, (corner[0] + result.shape[1] / 2, corner[1] + len(result) + 0.5), "feature map")
    return figure, f"{title}. {'; '.join(sums)}. With the bias, {numeral(result[0, 0])}."


@shown
def conv_layer(channels: int, filters: int) -> Drawing:
    """A layer with a few filters: each is as deep as the input, and makes one output channel."""
    title = f"{channels} channels in, {filters} filters, {filters} channels out"
    pitch = 3.0
    figure, axes = _squared_paper(title, 19, pitch * filters + 1.6)
    middle = 1.6 + pitch * filters / 2
    incoming = [COLOURS[number % 2] for number in range(channels)]
    outgoing = [_OUTPUT_COLOURS[number % 3] for number in range(filters)]
    _pile(axes, (1.8, middle), 2.8, incoming)
    for number, colour in enumerate(outgoing):
        level = 1.6 + pitch * (number + 0.5)
        near = middle + (level - middle) / 4
        arrow(axes, (3.7, near), (5.9, level))
        _pile(axes, (7, level), 1.2, incoming)
        _label(axes, (7, level + 1.2), f"filter {number}")
        arrow(axes, (8.2, level), (10.4, level))
        _pile(axes, (11.7, level), 2.1, [colour])
        _label(axes, (11.7, level), f"map {number}")
        arrow(axes, (13, level), (15.2, near))
    _pile(axes, (17, middle), 2.1, outgoing)
    for x, heading in (
        (1.8, f"input:\n{channels} channels"),
        (7, f"each filter is\n{channels} deep"),
        (11.7, "each makes\none map"),
        (17, f"output:\n{filters} channels"),
    ):
        _label(axes, (x, 0.8), heading)
    return figure, f"{title}. Each filter is {channels} deep and makes one map. The maps pile up."


@shown
def piles(shapes: Sequence[tuple[int, int, int]], steps: Sequence[str], *, title: str) -> Drawing:
    """Piles of square maps, given as (rows, columns, channels), with the steps between them."""
    pitch = 4.0
    figure, axes = _squared_paper(title, pitch * len(shapes), 6.2)
    names = [" × ".join(map(str, shape)) for shape in shapes]
    for number, (rows, _, channels) in enumerate(shapes):
        x = pitch * (number + 0.5)
        colour = BLUE if number else ORANGE
        _pile(axes, (x, 3.4), 2.6 * rows / shapes[0][0], [colour] * channels, offset=0.06)
        _label(axes, (x, 5.8), names[number])
    for number, step in enumerate(steps, start=1):
        axes.text(pitch * number, 1.1, step, ha="center", va="bottom", size=11)
        arrow(axes, (pitch * number - 1, 1.35), (pitch * number + 1, 1.35))
    return figure, f"{title}. Rows × columns × channels: {', then '.join(names)}."


@shown
def receptive_field() -> Drawing:
    """The columns behind one number, through a convolution, a pooling and another convolution."""
    title = "One number in the second maps depends on 8 columns of the image"
    figure, axes = _squared_paper(title, 15, 7)
    # Each row has a name, a number of columns, and the window and stride that made it.
    rows = [
        ("image", 8, 0, 0),
        ("after the first convolution", 6, 3, 1),
        ("after pooling", 3, 2, 2),
        ("after the second convolution", 1, 3, 1),
    ]
    above: list[float] = []
    for number, (name, columns, size, stride) in enumerate(rows):
        top = 2 * number
        windows = [above[column * stride :][:size] for column in range(columns)]
        above = [sum(xs) / size if xs else column + 0.5 for column, xs in enumerate(windows)]
        for x, sources in zip(above, windows, strict=True):
            _pile(axes, (x, top + 0.5), 0.9, [BLUE if number else ORANGE])
            for source in sources:
                axes.plot([source, x], [top - 1.05, top + 0.05], color=GREY, lw=1)
        axes.text(8.5, top + 0.5, f"{columns}  {name}", va="center", size=11)
    return figure, f"{title}. Convolving makes the 8 into 6, pooling into 3, and convolving into 1."


def _squared_paper(
    title: str, columns: float, rows: float, largest_cell: float = 0.5
) -> tuple[Figure, Axes]:
    """A canvas measured in the cells of a grid, from the top left."""
    cell = min(largest_cell, (_WIDTH - 0.2) / columns)
    figure, axes = canvas(title, _WIDTH, rows * cell + 0.5)
    axes.set(xlim=(-0.15, columns + 0.15), ylim=(rows + 0.15, -0.15), aspect="equal")
    return figure, axes


def _side_by_side(named: Mapping[str, np.ndarray], title: str) -> tuple[Figure, Axes, list[Point]]:
    lefts = np.cumsum([0, *(grid.shape[1] + 1 for grid in named.values())])
    tallest = max(map(len, named.values()))
    figure, axes = _squared_paper(title, lefts[-1] - 1, tallest + 1.2)
    corners = []
    for left, (name, grid) in zip(lefts, named.items(), strict=False):
        top = 1.2 + (tallest - len(grid)) / 2
        _label(axes, (left + grid.shape[1] / 2, top - 0.6), name)
        _grid(axes, (left, top), grid, shaded=True)
        corners.append((left, top))
    return figure, axes, corners


def _number_sides(axes: Axes, corner: Point, grid: np.ndarray) -> None:
    """Row numbers on the left of a grid, and column numbers under it."""
    (left, top), (rows, columns) = corner, grid.shape
    places = [(left - 0.35, top + row + 0.5, row) for row in range(rows)]
    places += [(left + column + 0.5, top + rows + 0.5, column) for column in range(columns)]
    for x, y, number in places:
        axes.text(x, y, str(number), ha="center", va="center", size=10, color=GREY, style="italic")


def _cell(corner: Point, place: tuple[int, int]) -> Point:
    return corner[0] + place[1], corner[1] + place[0]


def _grid(axes: Axes, corner: Point, grid: np.ndarray, shaded: bool = False) -> None:
    """Numbers in cells. NaN leaves a cell blank, and `shaded` colours each by its value."""
    (left, top), (rows, columns) = corner, grid.shape
    reach = 2.5 * (np.nanmax(np.abs(grid)) or 1)
    axes.pcolormesh(
        left + np.arange(columns + 1),
        top + np.arange(rows + 1),
        grid if shaded else np.zeros(grid.shape),
        cmap="RdBu_r",
        clim=(-reach, reach),
        edgecolors="#cccccc",
        linewidth=0.5,
    )
    for (row, column), value in np.ndenumerate(grid):
        if not np.isnan(value):
            _label(axes, (left + column + 0.5, top + row + 0.5), numeral(value))


def _pile(
    axes: Axes, centre: Point, side: float, colours: Sequence[str], offset: float = 0.35
) -> None:
    """Square sheets, one for each colour, with the first in front."""
    for depth, colour in reversed(list(enumerate(colours))):
        back = offset * (depth - (len(colours) - 1) / 2)
        corner = centre[0] - side / 2 + back, centre[1] - side / 2 - back
        axes.add_patch(Rectangle(corner, side, side, fc="white"))
        axes.add_patch(Rectangle(corner, side, side, fc=f"{colour}66", ec=GREY, lw=0.7))


def _outline(axes: Axes, corner: Point, side: int, colour: str | None = None) -> None:
    fill = f"{colour}22" if colour else "none"
    axes.add_patch(Rectangle(corner, side, side, fc=fill, ec=colour or "black", lw=2.5, zorder=2))


def _label(axes: Axes, centre: Point, text: str) -> None:
    axes.text(*centre, text, ha="center", va="center", size=11)


def _worked(covered: np.ndarray, kernel: np.ndarray) -> str:
    pairs = zip(covered.flat, kernel.flat, strict=True)
    products = " + ".join(f"{_term(value)}×{_term(weight)}" for value, weight in pairs)
    return f"{products} = {numeral((covered * kernel).sum())}"


def _term(value: float) -> str:
    return f"({numeral(value)})" if value < 0 else numeral(value)
