"""A pad to draw digits on, for a network to read."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

from helpers.framing import from_drawing
from helpers.synthetic import STROKES
from helpers.widgets.base import Json, Widget, listed, source

SIZE, PEN = 280, 16
ANSWERS = "0123456789?"
Strokes = list[list[list[float]]]


class DrawingPad(Widget):
    """Read drawings with `predict`, which turns (n, 28, 28) pixels into (n, 10) probabilities.

    An eleventh column, if there is one, means "not a digit", and is read as a question mark.
    """

    _esm = source("shared.js", "pad.js")

    def __init__(self, predict: Callable[[np.ndarray], np.ndarray]) -> None:
        self.predict = predict
        super().__init__({"strokes": []}, size=SIZE, pen=PEN)

    def respond(self, strokes: Strokes) -> Json:
        digits = from_drawing(strokes, smallest=PEN)
        if not len(digits):
            return {"digits": [], "reading": "", "probabilities": [0] * 10}
        probabilities = np.asarray(self.predict(digits))
        if probabilities.shape not in [(len(digits), 10), (len(digits), 11)]:
            raise ValueError(
                f"predict must return ten probabilities for each image, shape ({len(digits)}, 10), "
                f"or eleven with 'not a digit', but returned shape {probabilities.shape}."
            )
        return {
            "digits": digits.tolist(),
            "reading": "".join(ANSWERS[best] for best in probabilities.argmax(axis=1)),
            "probabilities": listed(probabilities[-1, :10]),
        }

    def draw(self, figure: Figure) -> str:
        strokes = example(3)
        answer = self.respond(strokes)
        pad, seen, bars = figure.subplots(1, 3, width_ratios=[1, 1, 1.3])
        for stroke in strokes:
            pad.plot(*np.transpose(stroke), color="black", linewidth=9, solid_capstyle="round")
        pad.set(xlim=(0, SIZE), ylim=(SIZE, 0), aspect="equal")
        pad.set(title="A computer-drawn 3", xticks=[], yticks=[])
        pad.spines[:].set_visible(True)
        seen.imshow(answer["digits"][-1])
        seen.set(title="What the network sees", xticks=[], yticks=[])
        bars.bar(range(10), np.array(answer["probabilities"], dtype=float))
        bars.set(title=f"It reads {answer['reading']}", xticks=range(10), ylim=(0, 1))
        bars.set(xlabel="digit", ylabel="probability")
        figure.suptitle("Run this notebook to draw your own digit here")
        return (
            "A computer-drawn 3, the 28 by 28 image made from it, and a bar for each digit's "
            f"probability. The network reads {answer['reading']}."
        )


def example(digit: int) -> Strokes:
    """Return a synthetic digit's strokes, in the pad's pixels."""
    return [(SIZE * (0.15 + 0.7 * np.array(stroke))).tolist() for stroke in STROKES[digit]]
