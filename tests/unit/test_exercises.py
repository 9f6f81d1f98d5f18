"""The checker itself. Each exercise is tried in its own notebook, by test_chapters.py."""

import numpy as np
import pytest

from helpers import exercises
from helpers.exercises import checker


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda rows: ..., "Not solved yet."),
        (lambda rows: None, "returned None"),
        (lambda rows: rows * np.nan, "NaN"),
        (lambda rows: rows[0], "shape (3, 3), but yours is an array of shape (3,)"),
        (lambda rows: "centred", "should be numbers"),
        (lambda rows: rows + 1, "I expected"),
        (lambda rows: rows.men(), "raised AttributeError"),
        (lambda: 0, "raised TypeError"),
        (np.zeros(3), "function itself"),
        (lambda rows: [[x - sum(row) / len(row) for x in row] for row in rows], "Correct."),
        (lambda rows: (rows.T - rows.mean(1)).T.astype("float32"), "Correct."),
    ],
)
def test_every_kind_of_answer_gets_a_clear_message(answer, words):
    assert words in str(exercises.mark("centre_rows", answer))


def test_the_answer_runs_once_on_each_case_and_the_best_fitting_diagnosis_wins():
    seen = []

    def answer(x):
        seen.append(x)
        return x * x if x != 4 else 1 / 0

    # At 2, the first case that fails, both mistakes give 4.
    mistakes = {"doubled": lambda x: 2 * x, "squared": lambda x: x**2}
    with pytest.raises(checker.Mistake, match="squared"):
        checker.compare(answer, [(0,), (2,), (4,), (3,)], lambda x: x, mistakes)
    assert seen == [0, 2, 4, 3]


def test_a_traceback_is_folded_and_stays_text(monkeypatch):
    def answer(rows):
        raise ValueError("<script>")

    shown = {}
    monkeypatch.setattr(checker, "display", lambda bundle, raw: shown.update(bundle))
    exercises.check("centre_rows", answer)
    assert "<details>" in shown["text/html"] and "in answer" in shown["text/html"]
    assert "<script>" not in shown["text/html"]


def test_a_renamed_check_says_so():
    with pytest.raises(ValueError, match="no exercise called"):
        exercises.mark("center_rows", print)
