"""The part of marking that runs inside a submission's kernel."""

import ast
import contextlib
import dataclasses
import json
import linecache
import os
import traceback
from pathlib import Path
from typing import Any

from helpers import exercises
from helpers.exercises.checker import CORRECT, WRONG, Mark, mark

Place = tuple[int, int]  # a cell's position, and a line in it
LONGEST_TEXT = 2000


def judge(
    name: str, cells: dict[int, str], arguments: str, skipped: list[Place], record: str
) -> None:
    """Run the cells among fresh variables, and judge the answer.

    The file `record` always says how far this has got, since the kernel may be killed at any
    moment: the statement that is running, then the check, and last the verdict.
    """
    exercises.check = lambda *_, **__: None  # The notebook's own checks count for nothing.
    variables: dict[str, Any] = {"__name__": "__main__"}
    errors: list[str] = []

    def note(**progress: object) -> None:
        Path(record).write_text(json.dumps(progress), encoding="utf-8")

    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
    ):
        for index, source in cells.items():
            file = f"<code cell {index + 1}>"
            # The checker reads an answer's source, to find its gaps and to quote its errors.
            linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
            try:
                compile(source, file, "exec")
            except (SyntaxError, ValueError) as error:
                errors.append(_described(error, file))
                continue
            # One statement at a time, so that an error costs only what that statement defines.
            for statement in ast.parse(source).body:
                if (index, statement.lineno) not in skipped:
                    note(running=(index, statement.lineno))
                    try:
                        exec(compile(ast.Module([statement], []), file, "exec"), variables)
                    except BaseException as error:  # sys.exit() too
                        errors.append(_described(error, f"{file}, line {statement.lineno}"))
        note()
        verdict = _verdict(name, arguments, variables, errors)
    variables.clear()  # so that their memory is not counted against the next exercise
    details = "".join([verdict.traceback, *errors]) if verdict.heading != CORRECT else ""
    short = {"advice": verdict.advice[:LONGEST_TEXT], "traceback": details[:LONGEST_TEXT]}
    note(verdict=dataclasses.asdict(verdict) | short)


def _verdict(name: str, arguments: str, variables: dict[str, Any], errors: list[str]) -> Mark:
    try:
        answer, extras = eval(
            f"(lambda answer, **extras: (answer, extras))({arguments})", variables
        )
    except BaseException as error:
        why = errors[-1].splitlines()[-1] if errors else _last_line(error)
        return Mark(name, WRONG, f"Your answer could not be run. {why}")
    try:
        return mark(name, answer, **extras)
    except BaseException as error:
        return Mark(name, WRONG, f"The check could not finish. {_last_line(error)}")


def _described(error: BaseException, where: str) -> str:
    return f"In {where}:\n{''.join(traceback.format_exception_only(error))}"


def _last_line(error: BaseException) -> str:
    return traceback.format_exception_only(error)[-1].strip()
