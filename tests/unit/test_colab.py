"""The notebooks' install cell, and `make colab`, which fills it in."""

import os
import shutil
import subprocess
import sys
from importlib import metadata
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from scripts import chapters, colab

CHAPTERS = list(chapters.CHAPTERS.values())
REPOSITORY = "https://github.com/OWNER/NAME"
WHEEL = "first_neural_nets-1.0.0-py3-none-any.whl"


def first_code_cell(path):
    return next(c for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code")


def install_source(path, url=""):
    """The chapter's install cell with this address, whether or not `make colab` has been run."""
    return colab.URL_LINE.sub(f"COURSE_URL = {url!r}", first_code_cell(path).source)


def run_cell(url="", pip_calls=None):
    """Run the cell as IPython would, with a %pip that only notes what it is asked."""
    names = {}

    def run_line_magic(magic, line):
        pip_calls.append(f"{magic} {line.format_map(names)}")

    names["get_ipython"] = lambda: SimpleNamespace(run_line_magic=run_line_magic)
    exec(TransformerManager().transform_cell(install_source(CHAPTERS[0], url)), names)


@pytest.fixture
def pip_calls(monkeypatch, tmp_path):
    """An empty folder on a machine without the course."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(metadata, "distributions", lambda name: iter([]))
    return []


def test_every_chapter_starts_with_the_same_install_cell():
    cells = [first_code_cell(path) for path in CHAPTERS]
    assert len({cell.source for cell in cells}) == 1
    assert all("install" in cell.metadata.tags for cell in cells)


def test_the_cell_is_silent_when_the_course_is_installed(capfd):
    run_cell(f"git+{REPOSITORY}", pip_calls := [])
    assert capfd.readouterr() == ("", "") and pip_calls == []


def test_with_nothing_to_install_from_the_cell_says_what_to_do(pip_calls):
    with pytest.raises(AssertionError, match=r"Upload the course's \.whl file"):
        run_cell()
    assert pip_calls == []


@pytest.mark.parametrize("url", ["", f"git+{REPOSITORY}"])
def test_the_cell_installs_from_the_address_or_else_the_wheel(url, pip_calls):
    Path(WHEEL).touch()
    Path(WHEEL.replace(".whl", " (1).whl")).touch()  # A second upload, whose name pip rejects.
    run_cell(url, pip_calls)
    assert pip_calls == [f'pip install --quiet --no-deps "{url or WHEEL}"']


@pytest.mark.parametrize("name", ["helpers.py", "helpers/__init__.py"])
def test_the_cell_notices_a_strangers_helpers(name, monkeypatch, tmp_path):
    stranger = tmp_path / name
    stranger.parent.mkdir(exist_ok=True)
    stranger.touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "helpers")
    with pytest.raises(AssertionError, match="hides the course: rename it"):
        run_cell()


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


def test_a_colab_reader_is_led_from_each_chapter_to_the_next(checkout):
    colab.main([REPOSITORY])
    texts = contents(checkout)
    for chapter, following in pairwise(CHAPTERS):
        link = f"{colab.COLAB}/github/OWNER/NAME/blob/main/notebooks/{following.name}"
        assert texts[chapter.name].count(f"[Open it in Colab]({link})") == 1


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
        # The address, the title's line and the link to the next chapter.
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
