"""What the diagrams are drawn with: a blank canvas, boxes, arrows and numerals."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.plots.figures import new_figure
from helpers.plots.style import GREY

Point = tuple[float, float]


def canvas(title: str, width: float, height: float) -> tuple[Figure, Axes]:
    figure = new_figure(title, width, height)
    axes = figure.subplots()
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.set_axis_off()
    return figure, axes


def box(axes: Axes, centre: Point, text: str, colour: str, shape: str = "round") -> None:
    edge = {"boxstyle": f"{shape},pad=0.45", "fc": "white", "ec": colour, "lw": 1.8}
    axes.text(*centre, text, ha="center", va="center", zorder=4, bbox=edge)


def arrow(axes: Axes, start: Point, end: Point, colour: str = GREY) -> None:
    axes.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": colour})


def numeral(value: float) -> str:
    """A number with no trailing zeros, and a true minus sign."""
    return f"{value:g}".replace("-", "−")
