"""How every chart, diagram and still picture is made and shown."""

import base64
import functools
import io
import textwrap
from collections.abc import Callable
from typing import Any

import matplotlib as mpl
from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

from helpers.plots.style import SETTINGS

Drawing = tuple[Figure, str]
Json = dict[str, Any]
TITLE_LETTERS_PER_INCH = 11


def picture(draw: Callable[[], Drawing]) -> tuple[Json, Json]:
    """Run `draw` in the course's style, and return the MIME data and metadata of its figure."""
    pixels, png = io.BytesIO(), io.BytesIO()
    with mpl.rc_context(SETTINGS):
        figure, alt = draw()
        figure.savefig(pixels, format="rgba")
    image = Image.frombytes("RGBA", figure.canvas.get_width_height(), pixels.getvalue())
    # A palette makes the file a third of the size, and these files are committed.
    image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(png, "png")
    data = {"image/png": base64.b64encode(png.getvalue()).decode(), "text/plain": alt}
    return data, {"image/png": {"alt": alt}}


def shown[**P](draw: Callable[P, Drawing]) -> Callable[P, None]:
    """Make `draw` display the figure and alt text that it returns."""

    @functools.wraps(draw)
    def show(*args: P.args, **kwargs: P.kwargs) -> None:
        data, metadata = picture(lambda: draw(*args, **kwargs))
        display(data, metadata=metadata, raw=True)

    return show


def new_figure(
    title: str, width: float = 7.0, height: float = 3.5, panels_by_hand: bool = False
) -> Figure:
    # Automatic layout of dozens of panels takes over a second.
    figure = Figure(figsize=(width, height), layout=None if panels_by_hand else "constrained")
    # matplotlib's own wrapping reads dollar signs as maths, whatever the settings.
    letters = int(TITLE_LETTERS_PER_INCH * width)
    figure.suptitle("\n".join(textwrap.fill(line, letters) for line in title.splitlines()))
    return figure
