"""Each chapter runs twice: at full size through nbval, and small through papermill."""

import os
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell
from papermill import PapermillExecutionError

from scripts import chapters
from scripts.bench import races
from tests.support.fingerprint import changed, fingerprint
from tests.support.runs import (
    all_printed,
    code_cells,
    run_small,
    small,
    with_each_cell_twice,
    with_probes_and_claims,
)

QUICK_CHAPTERS = ("00", "01", "02")
# Last first, so that the longest run starts while there is other work for the second core.
every_chapter = pytest.mark.parametrize(
    "number",
    [
        pytest.param(number, marks=[] if number in QUICK_CHAPTERS else [pytest.mark.full])
        for number in sorted(chapters.CHAPTERS, reverse=True)
    ],
)


@every_chapter
def test_claims_and_exercises_hold_at_full_size(number, tmp_path):
    notebook = with_probes_and_claims(number)
    # After a time-out nbval skips the remaining cells without failing.
    notebook.cells.append(new_code_cell("open('finished', 'w').close()"))
    nbformat.write(notebook, tmp_path / "chapter.ipynb")
    nbval = ["--nbval-lax", "--nbval-current-env", f"--nbval-cell-timeout={chapters.CELL_TIMEOUT}"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-x", "-q", *nbval, "chapter.ipynb"],
        cwd=tmp_path,
        env={**os.environ, chapters.STRICT: "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert (tmp_path / "finished").exists()


@every_chapter
def test_runs_small_and_quietly_with_each_cell_twice(number, tmp_path):
    notebook = chapters.read(number)
    executed = run_small(with_each_cell_twice(notebook), tmp_path)
    outputs = [output for cell in code_cells(executed) for output in cell.outputs]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert {path.name for path in tmp_path.iterdir()} <= {"results"}
    is_smaller = bool(small(notebook).keys() - {"output_dir"})
    assert ("not comparable" in all_printed(executed)) == is_smaller


@pytest.mark.full
@pytest.mark.parametrize(
    ("number", "right", "broken", "check", "parameters"),
    [
        ("02", " * (inputs > 0)", "", "Largest gap from nudging", {"train_size": 500}),
        (
            "03",
            "layers.Rescaling(scale=scale)",
            "layers.Identity()",
            "scaling beats raw pixels",
            {"repeats": 1},
        ),
    ],
)
def test_a_broken_chapter_fails_in_strict_mode(number, right, broken, check, parameters):
    notebook = chapters.read(number)
    (cell,) = [cell for cell in code_cells(notebook) if right in cell.source]
    cell.source = cell.source.replace(right, broken)
    with pytest.raises(PapermillExecutionError) as failure:
        chapters.execute(notebook, **parameters)
    assert failure.value.ename == "UnexpectedResult"
    assert check in failure.value.evalue


@pytest.mark.full
@pytest.mark.parametrize("name", races.RACES)
def test_a_bench_cell_needs_only_the_setup_cells(name):
    _, accuracy = races.run_recipe(name, final=False, train_size=4000)
    assert accuracy > 0.5


def test_a_senseless_parameter_gets_a_clear_message():
    with pytest.raises(PapermillExecutionError, match="train_size is 10, but must be"):
        chapters.execute(chapters.read("02"), train_size=10)


@pytest.mark.parametrize("before", [None, "0"])
def test_only_the_run_is_strict_even_if_it_fails(before, monkeypatch):
    def fail(*arguments, **options):
        raise RuntimeError(f"strict={os.environ[chapters.STRICT]}")

    monkeypatch.setattr(chapters.papermill, "execute_notebook", fail)
    monkeypatch.delenv(chapters.STRICT, raising=False)
    if before:
        monkeypatch.setenv(chapters.STRICT, before)
    with pytest.raises(RuntimeError, match="strict=1"):
        chapters.execute(nbformat.v4.new_notebook())
    assert os.environ.get(chapters.STRICT) == before


def test_the_fingerprint_sees_a_changed_variable():
    names = {"pixels": np.ones(3), "runs": {"a": [0.5]}, "seconds": 1.0, "untouched": 2}
    before = fingerprint(names)
    names["pixels"] /= 255
    names["runs"]["a"].append(0.5)
    names["seconds"] = 2.0
    assert changed(before, names) == ["pixels", "runs"]
