"""The half of a widget that answers its controls. It needs only NumPy, so the website runs it."""

import traceback
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

Json = dict[str, Any]


def listed(values: ArrayLike) -> list:
    """Return short numbers in nested lists, with None for NaN and infinity, which JSON lacks."""
    numbers = np.asarray(values, dtype=float)
    finite = np.isfinite(numbers)
    rounded = numbers.clip(-1e30, 1e30).round(6)
    return np.where(finite, rounded, np.array(None)).tolist()


class Responder:
    """`script` draws the `scene`, which is fixed, and an answer, which changes.

    Its controls ask questions, which `respond` answers with the lesson's own code.
    """

    script: ClassVar[str]
    first_question: ClassVar[Json]
    respond: Callable[..., Json]

    def scene(self) -> Json:
        return {}

    def first_answer(self) -> Json:
        return {"question": self.first_question, **self.respond(**self.first_question)}

    def reply(self, question: Json, last: Json) -> Json:
        """The answer that follows `last`. An error goes in it: Jupyter would hide one in a log."""
        try:
            answer = self.respond(**question)
        except Exception as error:
            answer = {**last, "error": "".join(traceback.format_exception(error, limit=-2))}
        # The script awaits every answer, and an unchanged one would not be sent.
        return {**answer, "question": question, "count": last.get("count", 0) + 1}
