"""The raced models, each against a well-known reference on the same images."""

import functools
import json
from dataclasses import dataclass
from statistics import mean

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from scripts import chapters

SEEDS = (101, 102, 103, 104, 105)  # No recipe was chosen with these.


@dataclass(frozen=True)
class Race:
    chapter: str
    reference: str
    dataset: str


RACES = {
    "numpy_mlp": Race("02", "sklearn", "mnist"),
    "fast_mlp": Race("08", "deep_mlp", "mnist"),
    "fast_cnn": Race("08", "convnet", "mnist"),
    "best_cnn": Race("08", "convnet", "mnist"),
    "fashion_cnn": Race("08", "convnet", "fashion_mnist"),
}

START_CLOCK = "import time as _time; _started = _time.perf_counter()"
STOP_AND_SCORE = """
_seconds = _time.perf_counter() - _started
_all, _test = data.load_{dataset}()
_images, _labels = _test if {final} else data.split(*_all)[1]
print([_seconds, float(({predict}(_images).argmax(axis=1) == _labels).mean())])
"""
REFERENCE_SETUP = """
from helpers import data, startup
startup.start_tensorflow()
from scripts.bench import references
examples, _ = data.split(*data.load_{dataset}()[0])
"""


def recipe_cells(name: str) -> list[NotebookNode]:
    """The cell tagged bench:NAME, after the parameters and setup cells that come before it."""
    notebook = chapters.read(RACES[name].chapter)
    (recipe,) = chapters.tagged(notebook, f"bench:{name}")
    before = notebook.cells[: notebook.cells.index(recipe)]
    return [*filter(chapters.is_setup, before), recipe]


def time_last_cell(
    cells: list[NotebookNode], dataset: str, predict: str, final: bool, **parameters: object
) -> tuple[float, float]:
    """Run `cells` in a new kernel. Return the last one's seconds and its model's accuracy."""
    score = STOP_AND_SCORE.format(dataset=dataset, predict=predict, final=final)
    timed = [*cells[:-1], new_code_cell(START_CLOCK), cells[-1], new_code_cell(score)]
    executed = chapters.execute(chapters.with_cells(chapters.read("00"), timed), None, **parameters)
    seconds, accuracy = json.loads(chapters.printed(executed.cells[-1]))
    return seconds, accuracy


def run_recipe(name: str, final: bool, **parameters: object) -> tuple[float, float]:
    predict = (
        "(lambda raw: predict(numpy_mlp, raw))"
        if name == "numpy_mlp"
        else f"(lambda raw: {name}.predict(raw, 500, verbose=0))"
    )
    return time_last_cell(recipe_cells(name), RACES[name].dataset, predict, final, **parameters)


@functools.cache
def run_reference(name: str, dataset: str, final: bool) -> tuple[float, float]:
    setup = REFERENCE_SETUP.format(dataset=dataset)
    cells = [new_code_cell(setup), new_code_cell(f"predict = references.{name}(*examples)")]
    return time_last_cell(cells, dataset, "predict", final)


def report(names: list[str], final: bool) -> None:
    scored_on = "Test" if final else "Validation"
    print(f"\n| Model | {scored_on} accuracy (range) | Seconds | Reference | Ratio of times |")
    print("|---|---|---|---|---|")
    for name in names:
        race = RACES[name]
        their_seconds, their_accuracy = run_reference(race.reference, race.dataset, final)
        seconds, scores = zip(*(run_recipe(name, final, seed=seed) for seed in SEEDS), strict=True)
        ratio = mean(seconds) / their_seconds
        print(
            f"| {name} | {mean(scores):.2%} ({min(scores):.2%} to {max(scores):.2%}) "
            f"| {mean(seconds):.1f} "
            f"| {race.reference}: {their_accuracy:.2%} in {their_seconds:.0f} s "
            f"| {f'{ratio:.2f}' if ratio > 0.25 else f'1/{1 / ratio:.1f}'} |",
            flush=True,
        )
