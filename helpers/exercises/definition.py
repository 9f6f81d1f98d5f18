"""What an exercise and a question are made of. Each chapter's file holds its own."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

Answer = Callable[..., Any]


class Mistake(Exception):
    """The answer is wrong, in the way that the message describes."""


class Unsolved(Exception):
    """A gap has not been filled."""


class Exercise:
    """One exercise, whole. Its cell in the notebook is written from this.

    In `hint` and `explanation`, `backticks` mark code.
    """

    name: str  # also the name of the function that the learner writes
    starter: str
    hint: str
    solution: str
    explanation = ""
    # Variables that the starter sets beside its function, which `check` takes by keyword.
    extras: tuple[str, ...] = ()
    # Code that a learner might write, and words of the diagnosis that it must get.
    wrong_answers: Mapping[str, str]
    # Other code that must pass.
    right_answers: tuple[str, ...] = ()

    check: Callable[..., None]  # takes the answer and the extras; raises Mistake unless it is right

    def cell(self, code: str) -> str:
        """The notebook cell that holds `code` and checks it."""
        extras = "".join(f", {extra}={extra}" for extra in self.extras)
        check = f'exercises.check("{self.name}", {self.name}{extras})'
        return f"{unindented(code)}\n\n\n{check}"


@dataclass(frozen=True)
class Question:
    """A question on a chapter's ideas. Each choice maps to its own explanation."""

    text: str
    right: Mapping[str, str]
    wrong: Mapping[str, str]


def unindented(text: str) -> str:
    """Text from a triple-quoted string that starts on the line after its quotes."""
    return inspect.cleandoc(f"\n{text}").strip()
