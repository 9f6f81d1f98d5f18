"""Verdicts, hints and questions as HTML that unfolds with no script and no running kernel.

The website imports this too, where there is no IPython or matplotlib: so they are imported late.
"""

import html
import re
import zlib
from collections.abc import Mapping

from helpers.exercises import catalogue
from helpers.exercises.checker import CORRECT, UNSOLVED, WRONG, Mark, mark
from helpers.exercises.definition import Answer, Question, unindented

STOPPED = "You stopped your code before it finished. Is there a loop that never ends?"
_solutions_shown = True


def check(name: str, answer: Answer, **extras: object) -> None:
    """Show whether `answer` solves the exercise, above its folded hint and solution."""
    try:
        verdict = mark(name, answer, **extras)
    except KeyboardInterrupt:
        _show(Mark(name, WRONG, STOPPED))
        raise _Stopped from None
    _show(verdict)


def questions(chapter: str) -> None:
    """Show a chapter's questions. Clicking a choice unfolds its explanation."""
    asked = catalogue.questions_of(chapter)
    page = "".join(_question(number, question) for number, question in enumerate(asked, 1))
    text = "\n".join(question.text for question in asked)
    display({"text/plain": text, "text/html": page}, raw=True)


def hide_solutions() -> None:
    """From now on, `check` shows hints alone. A class's handout calls this."""
    global _solutions_shown
    _solutions_shown = False


def verdict_html(verdict: Mark, colours: Mapping[str, str], solution: bool = True) -> str:
    """A verdict, above its exercise's folded hint and solution. `colours` is the `palette`."""
    page = f"<b>{verdict.heading}</b> <code>{html.escape(str(verdict.name))}</code>: "
    page += prose(verdict.advice)
    if verdict.traceback:
        page += _fold("The error in full", _code(verdict.traceback))
    if exercise := catalogue.by_name().get(verdict.name):
        page += _fold("Hint", prose(exercise.hint))
        if solution and _solutions_shown:
            page += _fold("Solution", _code(exercise.solution) + prose(exercise.explanation))
    return _panel(page, colours.get(verdict.heading, colours[UNSOLVED]))


def palette() -> dict[str, str]:
    """The colour beside each kind of verdict, and beside a question."""
    from helpers.plots.style import BLUE, GREEN, GREY, ORANGE

    return {CORRECT: GREEN, WRONG: ORANGE, UNSOLVED: GREY, "question": BLUE}


def display(data: Mapping[str, str], raw: bool) -> None:
    import IPython.display

    IPython.display.display(data, raw=raw)


class _Stopped(KeyboardInterrupt):
    """Still stops Run All, but IPython shows these lines in place of a traceback."""

    def _render_traceback_(self) -> list[str]:
        return ["Interrupted."]


def _show(verdict: Mark) -> None:
    text = f"{verdict}\n{verdict.traceback}".strip()
    display({"text/plain": text, "text/html": verdict_html(verdict, palette())}, raw=True)


def _question(number: int, question: Question) -> str:
    choices = [(choice, "✓ Yes.", why) for choice, why in question.right.items()]
    choices += [(choice, "✗ No.", why) for choice, why in question.wrong.items()]
    choices.sort(key=lambda choice: zlib.crc32(choice[0].encode()))  # A shuffle that never changes.
    folds = [_fold(prose(choice), f"<b>{sign}</b> {prose(why)}") for choice, sign, why in choices]
    asked = f"<b>{number}. {prose(question.text)}</b>"
    return _panel(asked + "".join(folds), palette()["question"])


def _panel(content: str, colour: str) -> str:
    look = f"border-left: 4px solid {colour}; padding: 0.4em 0.8em; margin-bottom: 0.6em"
    # The classes stop MathJax from reading dollar signs and backslashes as maths.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{look}">{content}</div>'


def _fold(summary: str, content: str) -> str:
    return (
        f'<details style="margin-top: 0.4em"><summary style="cursor: pointer">{summary}</summary>'
        f'<div style="margin: 0.4em 1.2em">{content}</div></details>'
    )


def _code(text: str) -> str:
    look = "white-space: pre-wrap; margin: 0.5em 0"
    return f'<pre style="{look}">{html.escape(unindented(text))}</pre>'


def prose(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(" ".join(text.split())))
