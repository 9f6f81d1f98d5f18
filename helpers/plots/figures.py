"""How every chart and diagram is made and shown."""

import functools
import io
from collections.abc import Callable
from typing import ParamSpec

import matplotlib as mpl
from IPython.display import Image, display
from matplotlib.figure import Figure

from helpers.plots.style import SETTINGS

P = ParamSpec("P")
Drawing = tuple[Figure, str]


def shown(draw: Callable[P, Drawing]) -> Callable[P, None]:
    """Run `draw` in the course's style, and display the figure and alt text that it returns."""

    @functools.wraps(draw)
    def show(*args: P.args, **kwargs: P.kwargs) -> None:
        png = io.BytesIO()
        with mpl.rc_context(SETTINGS):
            figure, alt = draw(*args, **kwargs)
            figure.savefig(png, format="png", dpi=100, metadata={"Software": None})
        display(Image(png.getvalue(), metadata={"alt": alt}))

    return show


def new_figure(
    title: str, width: float = 7.0, height: float = 3.5, panels_by_hand: bool = False
) -> Figure:
    # Automatic layout of dozens of panels takes over a second.
    figure = Figure(figsize=(width, height), layout=None if panels_by_hand else "constrained")
    figure.suptitle(title, wrap=True)
    return figure
