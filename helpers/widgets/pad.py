"""A pad to draw digits on, for a network to read."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure
from PIL import Image, ImageDraw

from helpers.widgets.base import Json, Widget, listed, source

SIZE, PEN = 280, 16
Strokes = list[list[list[float]]]


class DrawingPad(Widget):
    """Read drawings with `predict`, which turns (n, 28, 28) pixels into (n, 10) probabilities."""

    _esm = source("shared.js", "pad.js")

    def __init__(self, predict: Callable[[np.ndarray], np.ndarray]) -> None:
        self.predict = predict
        super().__init__({"strokes": []}, size=SIZE, pen=PEN)

    def respond(self, strokes: Strokes) -> Json:
        # Imported late: it loads SciPy, which the other widgets do not need.
        from helpers.handwriting import find_digits

        try:
            digits = find_digits(ink(strokes))
        except ValueError:
            return {"digits": [], "reading": "", "probabilities": [0] * 10}
        probabilities = np.asarray(self.predict(digits))
        if probabilities.shape != (len(digits), 10):
            raise ValueError(
                f"predict must return ten probabilities for each image, shape ({len(digits)}, 10), "
                f"but returned shape {probabilities.shape}."
            )
        return {
            "digits": digits.tolist(),
            "reading": "".join(map(str, probabilities.argmax(axis=1))),
            "probabilities": listed(probabilities[-1]),
        }

    def draw(self, figure: Figure) -> str:
        strokes = example(3)
        answer = self.respond(strokes)
        pad, seen, bars = figure.subplots(1, 3, width_ratios=[1, 1, 1.3])
        pad.imshow(ink(strokes), interpolation="antialiased")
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
    from helpers.synthetic import STROKES

    return [(SIZE * (0.15 + 0.7 * np.array(stroke))).tolist() for stroke in STROKES[digit]]


def ink(strokes: Strokes) -> np.ndarray:
    """Draw black strokes on white, so that a drawing can be treated as a photo of paper."""
    # Pillow's lines are jagged, so they are drawn at twice the size and then reduced.
    paper = Image.new("L", (2 * SIZE, 2 * SIZE), 255)
    pen = ImageDraw.Draw(paper)
    for stroke in strokes:
        points = [(2 * x, 2 * y) for x, y in stroke]
        pen.line(points, fill=0, width=2 * PEN)
        for point in points:
            pen.circle(point, PEN - 0.5, fill=0)
    return np.array(paper.reduce(2))
