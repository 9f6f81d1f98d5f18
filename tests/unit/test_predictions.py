import csv

import numpy as np
import pytest

from helpers.predictions import write_predictions


def written(rows, folder):
    path = folder / "new folder" / "predictions.csv"
    write_predictions(rows, path)
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def test_rows_read_back_with_leading_zeros_and_blanks(tmp_path):
    assert written([("a.png", "007", np.float32(0.98761)), ("b.png", "", None)], tmp_path) == [
        ["file", "digits", "confidence"],
        ["a.png", "007", "0.9876"],
        ["b.png", "", ""],
    ]


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", "\r=", " ="])
def test_a_name_never_becomes_a_formula(tmp_path, start):
    assert written([(f"{start}1+1.png", "2", 1.0)], tmp_path)[1][0] == f"'{start}1+1.png"


@pytest.mark.parametrize("name", ['a,"b".png', "a;=1.png", "two\nlines.png", "七 é.png"])
def test_awkward_names_survive(tmp_path, name):
    assert written([(name, "7", 0.5)], tmp_path)[1] == [name, "7", "0.5"]


def test_a_name_that_is_not_unicode_does_not_lose_the_table(tmp_path):
    assert written([("caf\udce9.png", "7", 0.5)], tmp_path)[1][1] == "7"


@pytest.mark.parametrize("sign", "+-=@")
def test_a_lone_sign_is_no_formula(tmp_path, sign):
    assert written([("a.png", sign, 0.5)], tmp_path)[1][1] == sign


def test_the_file_starts_with_the_mark_that_excel_needs(tmp_path):
    write_predictions([("é.png", "1", 1)], tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbffile,")


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    write_predictions([], "~/a.csv")
    assert [path.name for path in tmp_path.rglob("*")] == ["home", "a.csv"]


def test_further_columns_follow_the_confidence_and_stay_text(tmp_path):
    path = tmp_path / "a.csv"
    write_predictions(
        [("a.png", "15", 0.5, "1.5", "=A1")], path, ("file", "digits", "text", "note")
    )
    assert path.read_text(encoding="utf-8-sig").splitlines() == [
        "file,digits,confidence,text,note",
        '"a.png","15",0.5,"1.5","\'=A1"',
    ]
