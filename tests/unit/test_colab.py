"""The notebooks' install cell, and `make colab`, which fills it in."""

import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import nbformat
import pytest

import helpers
from scripts import chapters, colab

CHAPTERS = list(chapters.CHAPTERS.values())
REPOSITORY = "https://github.com/OWNER/NAME"
WHEEL = "first_neural_nets-1.0.0-py3-none-any.whl"


def first_code_cell(path):
    return next(c for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code")


def install_source(path, url=""):
    """The chapter's install cell with this address, whether or not `make colab` has been run."""
    return colab.URL_LINE.sub(f"COURSE_URL = {url!r}", first_code_cell(path).source)


def run_cell(url=""):
    names = {}
    exec(install_source(CHAPTERS[0], url), names)
    return names


@pytest.fixture
def pip_calls(monkeypatch, tmp_path):
    """An empty folder on a machine without the course, where pip only notes what it is asked."""
    calls = []

    def note(command, **options):
        calls.append(command)
        return subprocess.CompletedProcess(command, "missing" in command[-1], "", "pip's reason")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(metadata, "distributions", lambda name: iter([]))
    monkeypatch.setattr(subprocess, "run", note)
    return calls


def test_every_chapter_starts_with_the_same_install_cell():
    cells = [first_code_cell(path) for path in CHAPTERS]
    assert len({cell.source for cell in cells}) == 1
    assert all("install" in cell.metadata.tags for cell in cells)


def test_the_cell_is_silent_when_the_course_is_installed(monkeypatch, capfd):
    monkeypatch.delattr(subprocess, "run")
    assert run_cell(f"git+{REPOSITORY}")["helpers"] is helpers
    assert capfd.readouterr() == ("", "")


def test_with_nothing_to_install_from_the_cell_says_what_to_do(pip_calls):
    with pytest.raises(AssertionError, match=r"Upload the course's \.whl file"):
        run_cell()
    assert pip_calls == []


@pytest.mark.parametrize("url", ["", f"git+{REPOSITORY}"])
def test_the_cell_installs_from_the_address_or_else_the_wheel(url, pip_calls):
    Path(WHEEL).touch()
    Path(WHEEL.replace(".whl", " (1).whl")).touch()  # A second upload, whose name pip rejects.
    run_cell(url)
    assert pip_calls == [[sys.executable, "-m", "pip", "install", "--no-deps", url or WHEEL]]


def test_the_cell_shows_why_pip_failed(pip_calls):
    with pytest.raises(AssertionError, match="pip's reason"):
        run_cell("git+file:///missing")


@pytest.mark.parametrize("name", ["helpers.py", "helpers/__init__.py"])
def test_the_cell_names_a_strangers_helpers(name, monkeypatch, tmp_path):
    stranger = tmp_path / name
    stranger.parent.mkdir(exist_ok=True)
    stranger.touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "helpers")
    with pytest.raises(ImportError, match="rename or uninstall") as error:
        run_cell()
    assert str(stranger) in str(error.value)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    for path in [*CHAPTERS, colab.ROOT / "README.md"]:
        shutil.copy(path, tmp_path / path.relative_to(colab.ROOT))
    monkeypatch.setattr(colab, "ROOT", tmp_path)
    return tmp_path


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("**/*.*")}


def test_make_colab_adds_the_address_and_one_badge_each(checkout):
    colab.main([f"{REPOSITORY}.git/"])
    for name, text in contents(checkout).items():
        opens = CHAPTERS[0].name if name == "README.md" else name
        assert text.count("[![Open in Colab]") == 1
        assert f"({colab.COLAB}/github/OWNER/NAME/blob/main/notebooks/{opens})" in text
    for path in checkout.glob("notebooks/*"):
        assert f'\nCOURSE_URL = "git+{REPOSITORY}.git"\n' in first_code_cell(path).source


def test_make_colab_can_be_repeated_with_another_address(checkout):
    colab.main([REPOSITORY])
    once = contents(checkout)
    for address in [f"{REPOSITORY}2", REPOSITORY, REPOSITORY]:
        colab.main([address])
    assert contents(checkout) == once


def test_an_address_off_github_changes_one_line_and_gets_no_badge(checkout, capsys):
    colab.main(["file:///first"])
    before = contents(checkout)
    colab.main([REPOSITORY])
    colab.main(["file:///second"])
    assert "no badges" in capsys.readouterr().out
    for name, text in contents(checkout).items():
        assert text == before[name].replace("git+file:///first", "git+file:///second")
        assert "[![Open in Colab]" not in text


def test_make_colab_keeps_the_notebooks_formatting(checkout):
    before = contents(checkout)
    colab.main([REPOSITORY])
    for name, text in contents(checkout).items():
        # The address, the badge, and the comma after a title that used to end its cell.
        assert len(set(before[name].splitlines()) - set(text.splitlines())) <= 3


@pytest.mark.parametrize(
    "address",
    [
        "",
        "first-neural-nets",
        "git@github.com:OWNER/NAME.git",
        "https://github.com/OWNER",
        "https://me:secret@github.com/OWNER/NAME",
        f"{REPOSITORY}/tree/main",
        f'{REPOSITORY}"',
        f"{REPOSITORY} two",
        f"{REPOSITORY}\\1",
        f"{REPOSITORY}\n",
    ],
)
def test_a_bad_address_is_refused(address, checkout):
    before = contents(checkout)
    with pytest.raises(SystemExit, match="make colab REPO="):
        colab.main([address])
    assert contents(checkout) == before


def test_one_unfit_chapter_leaves_all_unchanged(checkout):
    nbformat.write(nbformat.v4.new_notebook(), checkout / "notebooks" / "99_draft.ipynb")
    before = contents(checkout)
    with pytest.raises(SystemExit, match="99_draft.ipynb needs"):
        colab.main([REPOSITORY])
    assert contents(checkout) == before


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_passes_the_address_on_as_text():
    address = "$(PYTHON) $HOME `pwd` ; &"
    command = ["make", "-o", "environment", "colab", f"BIN='{Path(sys.executable).parent}'"]
    done = subprocess.run(
        [*command, f"REPO={address}"],
        cwd=colab.ROOT,
        env=os.environ | {"MAKEFLAGS": ""},
        capture_output=True,
        encoding="utf-8",
    )
    assert f"{address!r} is not a repository's address" in done.stderr
