"""The class kit's parts that need no kernel: the handout, and reading and planning submissions."""

import builtins
import json
import symtable
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers import exercises, launch
from helpers.classroom import command, handout, submissions
from helpers.classroom.cells import read_cell, sources
from helpers.classroom.planning import plan
from helpers.classroom.submissions import find_submissions, recognise
from helpers.exercises import catalogue, showing
from helpers.exercises.definition import unindented
from helpers.exercises.patients import Patient
from scripts import chapters
from scripts.bench.marking import answered

every_chapter = pytest.mark.parametrize("number", chapters.CHAPTERS)
CENTRE_ROWS = catalogue.by_name()["centre_rows"]
CHAPTER_02 = chapters.CHAPTERS["02"].read_bytes()


def as_file(notebook):
    return json.dumps(notebook).encode()


@pytest.fixture(scope="module")
def given(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "handout"
    command.main(["handout", str(folder)])
    return folder


@every_chapter
def test_a_handout_has_no_outputs_or_solutions_and_can_be_marked(given, number):
    path = given / chapters.CHAPTERS[number].name
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    text = "\n".join(cell.source for cell in notebook.cells)
    assert not any(unindented(e.solution) in text for e in catalogue.exercises_of(number))
    code = "\n".join(sources(path.read_bytes(), "code"))
    assert code.index(handout.HIDE_SOLUTIONS) < code.index("exercises.check(")
    submission = recognise("x", path.read_bytes())
    assert (submission.chapter, submission.note) == (number, "")


def test_a_handouts_checks_show_hints_alone(monkeypatch):
    shown = []
    monkeypatch.setattr(showing, "display", lambda data, raw: shown.append(data["text/html"]))
    monkeypatch.setattr(showing, "_solutions_shown", True)  # so that it is put back
    exercises.check("centre_rows", lambda rows: rows)
    exec(handout.HIDE_SOLUTIONS, {"exercises": exercises})
    exercises.check("centre_rows", lambda rows: rows)
    assert ["Hint" in page for page in shown] == [True, True]
    assert ["rows.mean(axis=1" in page for page in shown] == [True, False]


def test_a_handout_holds_back_the_patients_diagnoses(given):
    causes = [e.cause for e in catalogue.exercises_of("07") if isinstance(e, Patient)]

    def named(path):
        text = "".join(sources(path.read_bytes(), "markdown")).lower()
        assert "## key points" in text
        return [cause for cause in causes if f"**{cause}.**" in text]

    assert named(chapters.CHAPTERS["07"]) == causes
    assert named(given / chapters.CHAPTERS["07"].name) == []


def test_the_key_points_are_the_chapters_own(given):
    sheets = (given / handout.KEY_POINTS).read_text(encoding="utf-8").split("<section>")[1:]
    for number, sheet in zip(chapters.CHAPTERS, sheets, strict=True):
        assert sheet.startswith(f"<h1>{number} · ") and "<li>" in sheet and "<h2>" not in sheet
    prose = "# 02 · Nets\n\nNo.", "No.\n\n## Key points\n\n- `a < b`\n\n## Questions\n\nNo."
    sheet = handout.key_points(as_file(new_notebook(cells=list(map(new_markdown_cell, prose)))))
    assert "<li><code>a &lt; b</code></li>" in sheet and "No." not in sheet


def test_a_handout_never_overwrites(tmp_path, capsys):
    mine = [tmp_path / chapters.CHAPTERS["02"].name, tmp_path / handout.KEY_POINTS]
    for path in mine:
        path.write_text("my work")
    command.main(["handout", str(tmp_path)])
    assert [path.read_text() for path in mine] == ["my work"] * 2
    assert capsys.readouterr().out.count("Kept") == 2
    assert len(list(tmp_path.glob("*.ipynb"))) == len(chapters.CHAPTERS)


def test_the_launcher_adds_no_solutions_to_a_handout(tmp_path):
    (source := tmp_path / "notebooks").mkdir()
    (source / "02_chapter.ipynb").write_bytes(CHAPTER_02)
    handout.write_handout(source, tmp_path / "class")
    launch.copy_course(source, tmp_path / "class")
    (only,) = (tmp_path / "class").glob("*.ipynb")
    assert handout.HIDE_SOLUTIONS in only.read_text(encoding="utf-8")


def scopes(table):
    yield table
    for child in table.get_children():
        yield from scopes(child)


@every_chapter
def test_the_chosen_cells_define_every_name_that_a_right_answer_uses(number):
    for exercise in catalogue.exercises_of(number):
        for code in exercise.solution, *exercise.right_answers:
            cells = recognise("x", as_file(answered(number, {exercise.name: code}))).cells
            program = "\n".join(plan(exercise, cells).cells.values())
            # Python's symbol table is a second opinion on the names that the bytecode gave.
            top = symtable.symtable(program, "chosen", "exec")
            defined = {s.get_name() for s in top.get_symbols() if s.is_local()}
            symbols = [symbol for scope in scopes(top) for symbol in scope.get_symbols()]
            used = {s.get_name() for s in symbols if s.is_global() and s.is_referenced()}
            missing = {name for name in used - defined if not name.startswith("__")}
            assert missing <= set(dir(builtins)), exercise.name


@pytest.mark.parametrize(
    ("code", "chosen"),
    [
        (["a = 1", "b = 2", "def centre_rows(rows): return a"], [0, 2]),
        (["a = 1", "a = 2", "def centre_rows(rows): return a", "a = 3"], [1, 2]),
        (["a = 1", "b = a", "a = 2", "def centre_rows(rows): return b"], [0, 1, 3]),
        (["rows = 1", "def centre_rows(rows): return [rows for rows in rows]"], [1]),
        (["a = []", "a.append(1)", "a[0] = 2", "print(a)", "centre_rows = a"], [0, 1, 2, 4]),
        (["import numpy as np", "np.ones(9)", "def centre_rows(rows): return np"], [0, 2]),
        (["def f(): return a", "a = 1", "def centre_rows(rows): return f()"], [0, 1, 2]),
        (["def centre_rows(rows): return f()", "def f(): return 1"], [1, 0]),
        (["from numpy import *", "def centre_rows(rows): return mean(rows)"], [0, 1]),
        (["%%time\na = 1", "%time b = 1", "def centre_rows(rows): return a + b"], [0, 1, 2]),
        (["def centre_rows(rows): return 1", "def centre_rows(rows): return 2"], [1]),
        (["def mine(rows): return 1", "exercises.check('centre_rows', mine)"], [0]),
    ],
)
def test_cells_are_chosen_by_the_names_that_they_define_and_use(code, chosen):
    assert list(plan(CENTRE_ROWS, list(map(read_cell, code))).cells) == chosen


def test_a_repeated_check_does_not_borrow_another_patients_cause():
    check = 'exercises.check("mended_a", mended_a, cause=cause)'
    code = ["def mended_a(): pass", "cause = 'a'", check, "cause = 'b'", check]
    assert list(plan(catalogue.by_name()["mended_a"], list(map(read_cell, code))).cells) == [0, 1]


def test_marking_installs_nothing():
    assert "pip" not in read_cell("!pip install x\nif True:\n    %pip install y").source


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def test_a_platforms_zip_and_its_unpacked_folder_give_the_same_submissions(tmp_path):
    inner = zipped(tmp_path / "inner.zip", {"work/b.ipynb": CHAPTER_02}).read_bytes()
    members = {
        "a_17_assignsubmission_file_/Copy of 05_cnn (1).ipynb.txt": CHAPTER_02,
        "a_17_assignsubmission_file_/.ipynb_checkpoints/old.ipynb": CHAPTER_02,
        "__MACOSX/._a.ipynb": b"\0",
        "b.zip": inner,
        "c.zip": inner[:100],
        "d.pdf": b"%PDF\xff",
    }
    archive = zipped(tmp_path / "export.zip", members)
    with zipfile.ZipFile(archive) as packed:
        packed.extractall(tmp_path / "unpacked")
    for source in archive, tmp_path / "unpacked":
        assert [(s.name, s.chapter, s.note) for s in find_submissions(source)] == [
            ("a_17_assignsubmission_file_/Copy of 05_cnn (1).ipynb.txt", "02", ""),
            ("b.zip/work/b.ipynb", "02", ""),
            ("c.zip", "", "Not read: it is damaged, or locked."),
            ("d.pdf", "", "Not a notebook."),
        ]


def test_a_huge_file_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "LARGEST_FILE", 1000)
    (only,) = find_submissions(zipped(tmp_path / "export.zip", {"a.ipynb": CHAPTER_02}))
    assert only.note.startswith("Not read: it is over") and not only.cells


@pytest.mark.parametrize("content", [b"", b"[]", b'{"cells": [1]}', b"{}", CHAPTER_02[:5000]])
def test_a_file_that_is_no_notebook_says_so(content):
    assert recognise("a.ipynb", content).note == "Not a notebook."


def test_another_edition_is_told_from_a_student_who_deleted_an_exercise():
    renamed = recognise("x", CHAPTER_02.replace(b"chain_slopes", b"old_slopes"))
    assert renamed.note.startswith("Another edition: it lacks chain_slopes.") and not renamed.cells

    notebook = chapters.read("02")
    notebook.cells = [cell for cell in notebook.cells if cell.id != "exercise-layer-back"]
    assert recognise("x", as_file(notebook)).note == ""
    for cell in notebook.cells:
        cell.source += " Reworded." if cell.cell_type == "markdown" else ""
    assert recognise("x", as_file(notebook)).note == "Another edition: it lacks layer_back."

    foreign = new_notebook(cells=[new_code_cell("def as_batch(x): pass")])
    assert recognise("x", as_file(foreign)).note.startswith("Not a chapter")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("mark nowhere --output new", "no folder or file"),
        ("mark empty --output new", "no files"),
        ("mark used --output used", "never overwritten"),
        ("mark used --output used/marks.csv", "Cannot use"),
        ("mark used --output new --jobs 0", "above 0"),
        ("mark used --output new --timeout nan", "above 0"),
        ("handout used/marks.csv", "Cannot use"),
    ],
)
def test_bad_arguments_get_a_clear_error(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    for folder in "empty", "used":
        (tmp_path / folder).mkdir()
    (tmp_path / "used/marks.csv").write_text("last week's")
    with pytest.raises(SystemExit) as stop:
        command.main(arguments.split())
    assert words in f"{stop.value} {capsys.readouterr().err}"
    assert (tmp_path / "used/marks.csv").read_text() == "last week's"
    assert not (tmp_path / "new").exists()
