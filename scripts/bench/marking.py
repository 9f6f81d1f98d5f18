"""Marking a class's submissions of chapter 02, against running each through papermill."""

import csv
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers.exercises import catalogue
from helpers.exercises.definition import Exercise, unindented
from scripts import cells, chapters

CHAPTER, CLASS_SIZE, TIMED_IN_PAPERMILL = "02", 60, 3
# The submissions, by number, in which one answer never ends, and in which one lacks a bracket.
HANGS, BROKEN = (20,), (10, 30, 40, 50)


def answered(chapter: str, answers: Mapping[str, str]) -> NotebookNode:
    """A chapter with this code in its exercises' cells, and the starters in the others."""
    notebook = chapters.read(chapter)
    for cell in chapters.tagged(notebook, "exercise"):
        exercise = cells.exercise_of(cell)
        cell.source = exercise.cell(answers.get(exercise.name, exercise.starter))
    return notebook


def hanging(exercise: Exercise) -> str:
    return f"def {exercise.name}(*arguments):\n    while True:\n        pass"


def without_a_bracket(exercise: Exercise) -> str:
    return unindented(exercise.solution).replace(")", "", 1)


def write_class(folder: Path) -> dict[str, int]:
    """Write the submissions, and return the total that each deserves."""
    chance, deserved = random.Random(0), {}
    exercises = catalogue.exercises_of(CHAPTER)
    for number in range(CLASS_SIZE):
        answers, total = {}, 0
        unlucky = chance.choice(exercises)
        for exercise in exercises:
            right = [exercise.solution, *exercise.right_answers]
            wrong = [exercise.starter, *exercise.wrong_answers]
            code = chance.choice(right if chance.random() < 0.6 else wrong)
            if exercise is unlucky and number in HANGS + BROKEN:
                code = hanging(exercise) if number in HANGS else without_a_bracket(exercise)
            answers[exercise.name] = code
            total += code in right
        name = f"student-{number:02}.ipynb"
        nbformat.write(answered(CHAPTER, answers), folder / name)
        deserved[name] = total
    return deserved


def seconds_of(command: str, *arguments: object, folder: Path) -> float:
    program, started = Path(sys.executable).with_name(command), time.perf_counter()
    subprocess.run([program, *map(str, arguments)], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def report() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (submissions := folder / "submissions").mkdir()
        deserved = write_class(submissions)
        marking = seconds_of(
            "first-neural-nets-class", "mark", submissions, "--output", "marked", folder=folder
        )
        with (folder / "marked" / "marks.csv").open(encoding="utf-8-sig", newline="") as table:
            totals = {row["submission"]: row["total"] for row in csv.DictReader(table)}
        right = sum(totals[name] == str(total) for name, total in deserved.items())
        limit = "--execution-timeout", chapters.CELL_TIMEOUT
        timed = [
            seconds_of("papermill", submissions / name, "run.ipynb", *limit, folder=folder)
            for name in list(deserved)[:TIMED_IN_PAPERMILL]
        ]
    papermill = CLASS_SIZE * sum(timed) / len(timed)
    print(f"\n| {CLASS_SIZE} submissions of chapter {CHAPTER} | Seconds | Ratio | Totals right |")
    print("|---|---|---|---|")
    print(f"| papermill, one at a time, scaled from {len(timed)} | {papermill:.0f} | 1 | |")
    print(f"| `mark` | {marking:.0f} | {marking / papermill:.2f} | {right} of {CLASS_SIZE} |")
    print(
        f"\npapermill was timed on {len(timed)} submissions that run to the end "
        f"({', '.join(f'{seconds:.1f}' for seconds in timed)} s). `mark` had its default limits "
        f"and all {CLASS_SIZE}, with {len(HANGS)} that hangs and {len(BROKEN)} that lack a bracket."
    )
