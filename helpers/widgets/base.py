"""A responder as a notebook widget: its script, its exchange with the browser, its picture."""

import functools
from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets
from matplotlib.figure import Figure

from helpers.plots import style
from helpers.plots.figures import Drawing, picture
from helpers.widgets.responder import Json, Responder

STATIC = Path(__file__).with_name("static")


def source(*names: str) -> str:
    """Join files from static/, since a widget's script cannot import its neighbours."""
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def whole_script(name: str) -> str:
    return source("shared.js", name)


CSS = (
    f".fnn {{ --blue: {style.BLUE}; --orange: {style.ORANGE}; --green: {style.GREEN};"
    f" --red: {style.RED}; --grey: {style.GREY}; }}\n{source('widgets.css')}"
)


class Widget(anywidget.AnyWidget):
    """Show `responder` live, beside the still picture that `draw` paints."""

    _css = CSS
    # ipywidgets 7 would display through this method, and so leave out the still picture.
    _ipython_display_ = None
    scene = traitlets.Dict().tag(sync=True)
    answer = traitlets.Dict().tag(sync=True)

    def __init__[R: Responder](self, responder: R, draw: Callable[[R, Figure], str]) -> None:
        def drawing() -> Drawing:
            figure = Figure(figsize=(8, 3.2), layout="constrained")
            return figure, draw(responder, figure)

        self.responder, self.respond = responder, responder.respond
        self._esm = whole_script(responder.script)
        # These run now, so that a mistake in the lesson's function fails the cell that shows it.
        scene, answer = responder.scene(), responder.first_answer()
        self._still = picture(drawing)
        super().__init__(scene=scene, answer=answer)
        self.on_msg(lambda _widget, question, _buffers: self.ask(question))

    def ask(self, question: Json) -> Json:
        self.answer = self.responder.reply(question, self.answer)
        return self.answer

    def __repr__(self) -> str:
        return f"<{type(self.responder).__name__}>"

    def _repr_mimebundle_(self, **kwargs: dict) -> tuple[Json, Json]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | self._still[0], metadata | self._still[1]


def as_widget[**P, R: Responder](
    kind: Callable[P, R], draw: Callable[[R, Figure], str]
) -> Callable[P, Widget]:
    """A function that takes the arguments of a responder's class, and returns its widget."""

    @functools.wraps(kind, updated=())
    def make(*args: P.args, **kwargs: P.kwargs) -> Widget:
        return Widget(kind(*args, **kwargs), draw)

    return make
