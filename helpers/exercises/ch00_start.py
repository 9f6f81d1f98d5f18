"""The exercise and questions of chapter 00."""

import numpy as np

from helpers.exercises.comparing import compare
from helpers.exercises.definition import Answer, Exercise, Question


class ToFraction(Exercise):
    name = "to_fraction"
    starter = """
        def to_fraction(brightness: int) -> float:
            return ...
    """
    hint = "What must you divide 255 by to get 1?"
    solution = """
        def to_fraction(brightness: int) -> float:
            return brightness / 255
    """
    explanation = """
        Black stays 0 and white becomes exactly 1. Chapter 03 shows how much this small step
        matters to a network.
    """
    wrong_answers = {
        solution.replace("/", "//"): "throws away the fraction",
        solution.replace("255", "256"): "not 256",
        solution.replace("brightness / 255", "print(brightness / 255)"): "only shows a value",
    }

    def check(self, answer: Answer) -> None:
        compare(
            answer,
            [(51,), (255,), (0,), (200,)],
            lambda brightness: np.interp(brightness, (0, 255), (0, 1)),
            {
                "// throws away the fraction, so every grey becomes 0. Use /.": lambda b: b // 255,
                "White is 255, not 256, and it should come out as exactly 1.": lambda b: b / 256,
            },
        )


QUESTIONS = [
    Question(
        "A spam filter is a list of banned words that a person typed in. Is it machine learning?",
        right={
            "No, because more examples would not improve it.": (
                "It may count as artificial intelligence, but a person found the rule."
            )
        },
        wrong={
            "Yes, because it makes decisions by itself.": (
                "Any program with an `if` does that. Learning means improving from examples."
            ),
            "No, because it has no neural network.": (
                "That makes it not deep learning. Much machine learning uses no network either."
            ),
        },
    ),
]
