"""What the committed notebooks must look like, and how `make notebooks` keeps them so."""

import ast
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output
from papermill import PapermillExecutionError

from helpers.exercises import catalogue
from helpers.exercises.definition import unindented
from scripts import as_text, cells, chapters, refresh
from tests.support.runs import code_cells

every_chapter = pytest.mark.parametrize("number", chapters.CHAPTERS)


@every_chapter
def test_outputs_come_from_one_clean_run(number):
    code = [cell for cell in chapters.read(number).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        if "image/png" in output.get("data", {}):
            assert output.metadata["image/png"]["alt"]
    assert not re.search("✗|not comparable", "".join(map(chapters.printed, code)))


@every_chapter
def test_file_is_small_and_holds_nothing_of_one_machine(number):
    text = chapters.CHAPTERS[number].read_text(encoding="utf-8")
    assert len(text) < 1_500_000
    text = re.sub(r'"image/png": ".*"', "", text)
    assert not re.search(r'/(home|root|tmp|Users)/|site-packages|"papermill"|jupyter\.widget', text)


@every_chapter
def test_the_set_up_cell_and_the_exercises_are_as_defined(number):
    notebook, written = chapters.read(number), chapters.read(number)
    cells.fill_in(written)
    assert notebook == written, "run `make notebooks`"
    names = [cells.exercise_of(cell).name for cell in chapters.tagged(notebook, "exercise")]
    assert sorted(names) == sorted(exercise.name for exercise in catalogue.exercises_of(number))
    assert len(names) >= (1 if number == "00" else 3)


@every_chapter
def test_exercises_have_names_of_their_own_and_no_cell_gives_them_away(number):
    notebook = chapters.read(number)
    lesson = [
        cell
        for cell in code_cells(notebook)
        if not {"exercise", "install"} & set(chapters.tags(cell))
    ]
    tree = ast.walk(ast.parse("\n".join(cell.source for cell in lesson)))
    lesson_names = {getattr(node, "id", getattr(node, "name", "")) for node in tree}
    sources = "\n".join(cell.source for cell in notebook.cells)
    for exercise in catalogue.exercises_of(number):
        assert exercise.name not in lesson_names
        assert unindented(exercise.solution) not in sources
    assert not re.search("<summary>(Hint|Solution)", sources)


@every_chapter
def test_the_chapter_ends_with_its_questions(number):
    assert code_cells(chapters.read(number))[-1].source == f'exercises.questions("{number}")'
    questions = catalogue.questions_of(number)
    assert len(questions) >= (1 if number == "00" else 4)
    assert all(len(question.right) == 1 and len(question.wrong) >= 2 for question in questions)


@every_chapter
def test_no_price_has_a_dollar_sign_which_jupyter_reads_as_maths(number):
    prose = [cell.source for cell in chapters.read(number).cells if cell.cell_type == "markdown"]
    assert not re.search(r"(?<!`)\$\d", "\n".join(prose))


def test_a_notebooks_diff_is_its_text():
    text = "\n".join(as_text.lines(chapters.read("00")))
    assert "doctor.check_setup()\n> ✓ Python" in text and "> picture " in text
    assert len(text) < 20_000


@pytest.fixture
def scratch_chapter(tmp_path, monkeypatch):
    def write(*sources):
        path = tmp_path / "00_scratch.ipynb"
        nbformat.write(chapters.with_cells(chapters.read("00"), map(new_code_cell, sources)), path)
        monkeypatch.setitem(chapters.CHAPTERS, "00", path)
        return path

    return write


def test_refresh_stores_outputs_and_keeps_ids(scratch_chapter):
    scratch_chapter("print(6 * 7)")
    before = chapters.read("00")
    refresh.refresh("00")
    after = chapters.read("00")
    assert chapters.printed(after.cells[0]) == "42\n"
    assert after.cells[0].id == before.cells[0].id
    assert (after.metadata, after.cells[0].metadata) == (before.metadata, {})


def test_a_failed_refresh_leaves_the_file_whole(scratch_chapter):
    path = scratch_chapter("print(1)", "1 / 0")
    before = path.read_bytes()
    with pytest.raises(PapermillExecutionError):
        refresh.refresh("00")
    assert path.read_bytes() == before


def test_tidy_keeps_the_last_state_of_a_progress_bar():
    texts = "Epoch 1\n", "\r1/2 \x1b[1m==", "\b\b\r2/2 \x1b[1m====\x1b[0m\n"
    (output,) = refresh.tidy([new_output("stream", name="stdout", text=text) for text in texts])
    assert output.text == "Epoch 1\n2/2 ====\n"
