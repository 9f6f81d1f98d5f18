"""Marking submissions, several at once."""

import asyncio
import contextlib
import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from nbclient.exceptions import CellExecutionError
from tqdm import tqdm

from helpers.classroom.judging import Place
from helpers.classroom.kernels import Kernel, Limits, Stopped
from helpers.classroom.planning import Plan, plan
from helpers.classroom.submissions import Submission
from helpers.exercises import catalogue
from helpers.exercises.checker import CORRECT, UNSOLVED, WRONG, Mark

SECONDS, SECONDS_WITH_KERAS, GIGABYTES = 20, 300, 4
# A statement that is stopped is left out, and the exercise is tried again without it.
ATTEMPTS = 3
_NO_KERNEL = (OSError, RuntimeError, psutil.Error, CellExecutionError)


@dataclass
class Result:
    submission: Submission
    marks: list[Mark] = field(default_factory=list)  # none, if it could not be marked

    @property
    def total(self) -> int:
        return sum(mark.heading == CORRECT for mark in self.marks)


def mark_all(
    submissions: Sequence[Submission],
    jobs: int,
    seconds: float | None = None,
    gigabytes: float = GIGABYTES,
) -> list[Result]:
    """A result for each submission, in the same order."""

    async def in_turn(submission: Submission, turns: asyncio.Semaphore, bar: tqdm) -> Result:
        uses_keras = any("keras" in cell.imports for cell in submission.cells)
        limits = Limits(seconds or (SECONDS_WITH_KERAS if uses_keras else SECONDS), gigabytes)
        async with turns:
            result = await _mark(submission, limits)
        bar.update()
        return result

    async def everyone() -> list[Result]:
        turns = asyncio.Semaphore(jobs)
        with tqdm(total=len(submissions), desc="Marking", unit="file") as bar:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(in_turn(each, turns, bar)) for each in submissions]
        return [task.result() for task in tasks]

    # ZeroMQ cannot use the loop that Windows has by default.
    return asyncio.run(everyone(), loop_factory=asyncio.SelectorEventLoop)


async def _mark(submission: Submission, limits: Limits) -> Result:
    if not submission.cells:
        return Result(submission)
    marks: list[Mark] = []
    stopped: dict[Place, str] = {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        (folder := Path(scratch, "work")).mkdir()
        kernel = Kernel(folder, limits, "from helpers.classroom.judging import judge")
        try:
            for exercise in catalogue.exercises_of(submission.chapter):
                if steps := plan(exercise, submission.cells):
                    marks.append(await _judge(steps, kernel, stopped, Path(scratch, "record")))
                else:
                    advice = f"The notebook has no function called `{exercise.name}`."
                    marks.append(Mark(exercise.name, UNSOLVED, advice))
        except _NO_KERNEL as error:  # Not the student's fault, so not a 0.
            note = (
                f"Not marked: Python did not start ({type(error).__name__}). Mark this file again."
            )
            return Result(Submission(submission.name, submission.chapter, note=note))
        finally:
            await kernel.close()
    return Result(submission, marks)


async def _judge(steps: Plan, kernel: Kernel, stopped: dict[Place, str], record: Path) -> Mark:
    """`stopped` holds the statements of this notebook that never finished, and gains any more."""
    for _ in range(ATTEMPTS):
        record.unlink(missing_ok=True)
        request = steps.name, steps.cells, steps.arguments, list(stopped), str(record)
        reason, progress = "The check could not finish.", {}
        try:
            await kernel.run(f"judge(*{request!a})")
        except Stopped as stop:
            reason = str(stop)
        with contextlib.suppress(FileNotFoundError, ValueError):
            progress = json.loads(record.read_bytes())
        if "verdict" in progress:
            return _with_stops(Mark(**progress["verdict"]), steps, stopped)
        if "running" not in progress:
            break
        stopped[tuple(progress["running"])] = reason
    return Mark(steps.name, WRONG, reason)


def _with_stops(mark: Mark, steps: Plan, stopped: dict[Place, str]) -> Mark:
    """A failed verdict also names the statements that were left out, which may be its cause."""
    stops = "".join(
        f" Line {line} of code cell {index + 1} was left out. {reason}"
        for (index, line), reason in stopped.items()
        if index in steps.cells and mark.heading != CORRECT
    )
    return Mark(mark.name, mark.heading, mark.advice + stops, mark.traceback)
