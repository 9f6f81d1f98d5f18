"""The cells that are written from a single definition: the set-up cell and the exercises."""

from nbformat import NotebookNode

from helpers.exercises import catalogue
from helpers.exercises.definition import Exercise
from scripts.chapters import tagged
from scripts.colab import URL_LINE

INSTALL = """\
# @title Set-up: run this cell and move on
from glob import glob
from importlib import import_module, metadata

COURSE_URL = ""
if not any(metadata.distributions(name="first-neural-nets")):  # as on Colab
    course = COURSE_URL or max(glob("first_neural_nets-*-any.whl"), default="")
    assert course, "Upload the course's .whl file (from `make wheel`) beside this notebook; rerun."
    %pip install --quiet --no-deps "{course}"
assert hasattr(import_module("helpers"), "COURSE"), "Another `helpers` hides the course: rename it."
""".strip()
# The first is JupyterLab's word for it, and the second Colab's.
COLLAPSED = {"jupyter": {"source_hidden": True}, "cellView": "form"}


def exercise_of(cell: NotebookNode) -> Exercise:
    return catalogue.by_name()[cell.id.removeprefix("exercise-").replace("-", "_")]


def fill_in(notebook: NotebookNode) -> None:
    """Write the set-up cell, keeping its address, and each exercise's starter."""
    for cell in tagged(notebook, "install"):
        address = URL_LINE.search(cell.source)
        cell.source = INSTALL.replace('COURSE_URL = ""', address[0]) if address else INSTALL
        cell.metadata.update(COLLAPSED)
    for cell in tagged(notebook, "exercise"):
        exercise = exercise_of(cell)
        cell.source = exercise.cell(exercise.starter)
