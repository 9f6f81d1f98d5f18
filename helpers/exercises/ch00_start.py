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
    right_answers = (solution.replace("brightness / 255", "brightness * (1 / 255)"),)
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
        "A spam filter is a list of banned words that a person typed in. What is it?",
        right={
            "Not machine learning: more examples would not improve it.": (
                "It may count as artificial intelligence, but a person found the rule."
            )
        },
        wrong={
            "Machine learning: it makes decisions by itself.": (
                "Any program with an `if` does that. Learning means improving from examples."
            ),
            "Not machine learning: it has no neural network.": (
                "That makes it not deep learning. Much machine learning uses no network either."
            ),
        },
    ),
    Question(
        "You run a cell that says `x = 5`. You edit it to `x = 7`, and then run only the next "
        "cell, `print(x)`. What does it print?",
        right={
            "5, the value from the code that was run.": (
                "Variables live in the kernel, which hears of an edit only when you run the cell."
            )
        },
        wrong={
            "7, the value that is now on the page.": (
                "The page is only text. Until you run the edited cell, the kernel still holds 5."
            ),
            "An error, since editing a cell erases its variables.": (
                "A variable outlasts any edit, and even the deletion of its cell. A restart "
                "erases it."
            ),
        },
    ),
    Question(
        "After a double-click, a paragraph is full of `**` and `#` signs. What should you do?",
        right={
            "Click in it and press Shift+Enter.": (
                "You opened a text cell for editing. Running it lays the text out again."
            )
        },
        wrong={
            "Restart the kernel and begin again.": (
                "The kernel runs only code, so a restart would lose your variables for nothing."
            ),
            "Delete the signs that have appeared.": (
                "They were always there: they mark bold text and headings."
            ),
        },
    ),
    Question(
        "Your network scores 96.8%, and a friend's scores 97.1% with the same code. Both `expect` "
        "lines show a ✓. What does the gap mean?",
        right={
            "Very little: both are in the usual range.": (
                "Random starts, and even different processors, move the last digits."
            )
        },
        wrong={
            "One of you must have mistyped something.": (
                "Even identical code can give slightly different results on two computers."
            ),
            "Your friend's computer is the faster one.": (
                "A faster computer finishes the same work sooner. It does not learn more from it."
            ),
        },
    ),
]
