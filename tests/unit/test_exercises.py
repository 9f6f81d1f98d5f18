"""The checker itself. Each exercise is tried in its own notebook, by tests/chapters."""

import math
import subprocess
import sys

import numpy as np
import pytest

from helpers import exercises
from helpers.exercises import catalogue, showing
from helpers.exercises.comparing import compare
from helpers.exercises.definition import Exercise, Mistake, unindented


class Roots(Exercise):
    name, hint, solution = "roots", "Try `np.sqrt`.", "return x < y"

    def check(self, answer):
        compare(answer, [(np.array([[1.0, 4.0], [9.0, 16.0]]),)], np.sqrt, {})


@pytest.fixture(autouse=True)
def roots(monkeypatch):
    monkeypatch.setitem(catalogue.by_name(), "roots", Roots())


@pytest.fixture
def shown(monkeypatch):
    bundle = {}
    monkeypatch.setattr(showing, "display", lambda data, raw: bundle.update(data))
    return bundle


def with_a_gap(table):
    halfway = ...
    return table if halfway else 0


def in_place(table):
    table **= 0.5
    return table


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda table: ..., "Not solved yet. roots:"),
        (with_a_gap, "Not solved yet."),
        (eval("lambda table: (table, ...)"), "Not solved yet."),
        (eval("lambda table: table * ..."), "Not solved yet."),
        (lambda table: None, "returned None"),
        (lambda table: print(table), "`return print(x)`"),
        (lambda table: math.sqrt(table), "such as np.sqrt"),
        (lambda table: table * np.nan, "NaN"),
        (lambda table: table[0], "shape (2, 2), but yours is an array of shape (2,)"),
        (lambda table: (table, 1), "then a single number"),
        (lambda table: "roots", "should be numbers"),
        (lambda table: table.mean, "never called"),
        (lambda table: table + 1, "I expected"),
        (lambda table: table.men(), "raised AttributeError"),
        (lambda: 0, "raised TypeError"),
        (in_place, "changed its input"),
        (np.zeros(3), "function itself"),
        (lambda table: [[x**0.5 for x in row] for row in table], "Correct. roots:"),
        (lambda table: np.sqrt(table[..., :]).astype("float32"), "Correct."),
    ],
)
def test_every_kind_of_answer_gets_a_clear_message(answer, words):
    assert words in str(exercises.mark("roots", answer))


def test_a_diagnosis_must_fit_every_case():
    cases, mistakes = [(0,), (2,), (3,)], {"doubled": lambda x: 2 * x, "squared": lambda x: x**2}
    with pytest.raises(Mistake, match="squared"):  # At 2, both mistakes give 4.
        compare(lambda x: x * x, cases, lambda x: x, mistakes)
    with pytest.raises(Mistake, match="I expected"):
        compare(lambda x: min(2 * x, 4), cases, lambda x: x, mistakes)


@pytest.mark.parametrize(("factor", "blamed"), [(2, True), (3, False)])
def test_uint8_is_blamed_only_when_it_is_the_cause(factor, blamed):
    with pytest.raises(Mistake) as mistake:
        compare(lambda x: factor * x, [(np.array([200], "uint8"),)], lambda x: 2.0 * x, {})
    assert ("wraps round" in str(mistake.value)) == blamed


@pytest.mark.parametrize("given", [[True, False], ["oak", "ash"], [1, 2], [0.5, 0.25]])
def test_an_array_of_any_kind_is_described(given):
    with pytest.raises(Mistake) as mistake:
        compare(lambda items: 0, [(np.array(given),)], len, {})
    assert f"For ({given}) I expected" in str(mistake.value)


def test_a_traceback_is_folded_stays_text_and_shows_only_the_learners_code(shown):
    def answer(table):
        raise ValueError("<script>")

    exercises.check("roots", answer)
    assert "In answer" in shown["text/html"] and "In call" not in shown["text/html"]
    assert "<script>" not in shown["text/html"]


def test_the_hint_and_solution_are_folded_under_the_verdict(shown):
    exercises.check("roots", lambda table: ...)
    verdict, hint, solution = shown["text/html"].split("<details")
    assert "roots" in verdict and "<code>np.sqrt</code>" in hint and "x &lt; y" in solution
    assert "sqrt" not in shown["text/plain"]


def test_an_interrupt_gets_one_line_and_still_stops_the_run(shown):
    def endless(table):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        exercises.check("roots", endless)
    assert "a loop that never ends" in shown["text/plain"]
    assert stop.value._render_traceback_() == ["Interrupted."]


def test_a_check_from_another_edition_says_so_and_carries_on(shown):
    exercises.check("leaky_weight_slopes_of_old", print)
    assert "no such check" in shown["text/plain"]


def test_each_choice_unfolds_its_own_explanation(shown):
    exercises.questions("00")
    questions = catalogue.questions_of("00")
    assert shown["text/html"].count("✓ Yes.") == len(questions)
    assert shown["text/html"].count("✗ No.") == sum(len(question.wrong) for question in questions)


def test_every_exercise_is_whole_and_has_a_name_of_its_own():
    found = [each for chapter in catalogue.FILES for each in catalogue.exercises_of(chapter)]
    assert len({exercise.name for exercise in found}) == len(found)
    for exercise in found:
        assert exercise.hint and exercise.wrong_answers, exercise.name
        assert f"def {exercise.name}(" in unindented(exercise.starter)


def test_the_exercises_load_no_framework():
    code = "import sys; from helpers.exercises import catalogue; catalogue.by_name()\n"
    code += "print({'keras', 'tensorflow', 'scipy', 'pandas', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
