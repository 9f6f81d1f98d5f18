"""The exercises of chapter 06."""

from statistics import mode

import numpy as np

from helpers.exercises.checker import Answer, compare, exercise


@exercise
def centre_of_mass(answer: Answer) -> None:
    from scipy.ndimage import center_of_mass

    faint_and_bright = np.zeros((5, 7))
    faint_and_bright[[0, 1, 4], [6, 2, 5]] = 50, 255, 100
    compare(
        answer,
        [(faint_and_bright,), (np.triu(np.arange(16.0).reshape(4, 4)),)],
        center_of_mass,
        {
            "Those are the right numbers, swapped. Give the row first.": (
                lambda i: center_of_mass(i)[::-1]
            ),
            "You count all ink alike. A brighter pixel should weigh more.": (
                lambda i: center_of_mass(i > 0)
            ),
            "You divided by the number of pixels. Divide by the total brightness.": (
                lambda i: np.multiply(center_of_mass(i), i.mean())
            ),
            "Now divide by the total brightness.": (
                lambda i: np.multiply(center_of_mass(i), i.sum())
            ),
        },
        errors={"broadcast": "Row numbers go with each row's total, which is sum(axis=1)."},
    )


@exercise
def answer_or_pass(answer: Answer) -> None:
    table = np.array([[0.1, 0.85, 0.05], [0.4, 0.3, 0.3], [0.25, 0.25, 0.5], [0.95, 0.05, 0.0]])
    compare(
        answer,
        [(table, 0.8), (table, 0.5), (table[:2], 0.99)],
        lambda p, t: [list(row).index(max(row)) if max(row) >= t else -1 for row in p],
        {
            "It never passes. Put -1 where the top probability is too low.": (
                lambda p, t: p.argmax(1)
            ),
            "It passes when sure and answers when unsure. Turn the test round.": (
                lambda p, t: np.where(p.max(1) < t, p.argmax(1), -1)
            ),
            "A probability equal to the threshold is enough: use >=.": (
                lambda p, t: np.where(p.max(1) > t, p.argmax(1), -1)
            ),
            "Return the class (argmax), not its probability (max).": (
                lambda p, t: np.where(p.max(1) >= t, p.max(1), -1)
            ),
            "You test the whole batch's top probability. Test each row's, with axis=1.": (
                lambda p, t: np.where(p.max() >= t, p.argmax(1), -1)
            ),
        },
    )


@exercise
def commonest_class_score(answer: Answer) -> None:
    compare(
        answer,
        [
            (np.array([0, 1, 1, 1, 2, 1]), np.array([0, 0, 0, 1, 2])),
            (np.array([3, 3, 0]), np.array([3, 3, 3, 1])),
        ],
        lambda train, held: list(held).count(mode(train)) / len(held),
        {
            "You chose the class by peeking at the validation labels. Use the training ones.": (
                lambda t, v: np.mean(v == mode(v))
            ),
            "You scored it on the training labels. Score it on the validation ones.": (
                lambda t, v: np.mean(t == mode(t))
            ),
            "`max` gives the largest count. `argmax` gives the class that has it.": (
                lambda t, v: np.mean(v == np.bincount(t).max())
            ),
            "That is the score of a random guess. Always answer the commonest class.": (
                lambda t, v: 1 / len(set(t))
            ),
            "That is the class, or a count. Return the share that it gets right.": (
                lambda t, v: mode(t)
            ),
        },
    )
