"""A pad to draw digits on, for a network to read."""

from collections.abc import Callable

import numpy as np

from helpers.framing import from_drawing
from helpers.widgets.responder import Json, Responder, listed

SIZE, PEN = 280, 16
ANSWERS = "0123456789?"
Strokes = list[list[list[float]]]


class DrawingPad(Responder):
    """Read drawings with `predict`, which turns (n, 28, 28) pixels into (n, 10) probabilities.

    An eleventh column, if there is one, means "not a digit", and is read as a question mark.
    """

    script = "pad.js"
    first_question = {"strokes": []}

    def __init__(self, predict: Callable[[np.ndarray], np.ndarray]) -> None:
        self.predict = predict

    def scene(self) -> Json:
        return {"size": SIZE, "pen": PEN}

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


def example(digit: int) -> Strokes:
    """Return a synthetic digit's strokes, in the pad's pixels."""
    from helpers.synthetic import STROKES  # It needs Pillow, and answering does not.

    return [(SIZE * (0.15 + 0.7 * np.array(stroke))).tolist() for stroke in STROKES[digit]]
