"""What the widgets share: their scripts, their exchange with the browser, their still pictures."""

import traceback
from collections.abc import Callable
from pathlib import Path

import anywidget
import numpy as np
import traitlets
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.plots import style
from helpers.plots.figures import Drawing, Json, picture

STATIC = Path(__file__).with_name("static")


def source(*names: str) -> str:
    """Join files from static/, since a widget's script cannot import its neighbours."""
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def listed(values: ArrayLike) -> list:
    """Return short numbers in nested lists, with None for NaN and infinity, which JSON lacks."""
    numbers = np.asarray(values, dtype=float)
    finite = np.isfinite(numbers)
    rounded = numbers.clip(-1e30, 1e30).round(6)
    return np.where(finite, rounded, np.array(None)).tolist()


class Widget(anywidget.AnyWidget):
    """A script that draws `scene`, which is fixed, and `answer`, which changes.

    Its controls ask questions, which `respond` answers with the lesson's own code. `draw` paints
    the still picture, and returns its alt text.
    """

    _css = (
        f".fnn {{ --blue: {style.BLUE}; --orange: {style.ORANGE}; --green: {style.GREEN};"
        f" --red: {style.RED}; --grey: {style.GREY}; }}\n{source('widgets.css')}"
    )
    # ipywidgets 7 would display through this method, and so leave out the still picture.
    _ipython_display_ = None
    scene = traitlets.Dict().tag(sync=True)
    answer = traitlets.Dict().tag(sync=True)

    respond: Callable[..., Json]
    draw: Callable[..., str]

    def __init__(self, question: Json, **scene: object) -> None:
        # Both run now, so that a mistake in the lesson's function fails the cell that shows it.
        answer = {"question": question, **self.respond(**question)}
        self._still = picture(self._drawing)
        super().__init__(scene=scene, answer=answer)
        self.on_msg(lambda _widget, question, _buffers: self.ask(question))

    def ask(self, question: Json) -> Json:
        """Answer the browser. An error goes there too: Jupyter would hide it in a log."""
        try:
            answer = self.respond(**question)
        except Exception as error:
            answer = {**self.answer, "error": "".join(traceback.format_exception(error, limit=-2))}
        # The browser awaits every answer, and an unchanged one would not be sent.
        self.answer = {**answer, "question": question, "count": self.answer.get("count", 0) + 1}
        return self.answer

    def _drawing(self) -> Drawing:
        figure = Figure(figsize=(8, 3.2), layout="constrained")
        return figure, self.draw(figure)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _repr_mimebundle_(self, **kwargs: dict) -> tuple[Json, Json]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | self._still[0], metadata | self._still[1]
