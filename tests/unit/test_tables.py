import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.files import opening, tables
from helpers.files.tables import _plain_pixels, read_table
from tests.unit.test_idx import QUICK

LABELS = [0] * 6 + [1] * 3 + [7] * 3  # Sorted, so the first rows cannot show where the labels are.
NAMES = [f"pixel{i}" for i in range(784)]


def make_images(seed=0):
    """Twelve images of noise in a black frame, with one lit corner as in Fashion-MNIST."""
    inside = np.random.default_rng(seed).integers(0, 256, (12, 24, 24), dtype=np.uint8)
    images = np.pad(inside, [(0, 0), (2, 2), (2, 2)])
    images[3, -1, -1] = 9
    return images


IMAGES = make_images()


def make_rows(images=IMAGES, labels=LABELS, names=None, where="first", index=False, spell=str):
    rows = [[spell(value) for value in image.ravel().tolist()] for image in images]
    extras = [[str(label)] for label in labels]
    numbers = [[str(number)] for number in range(len(rows))]
    if names:
        rows, extras, numbers = [list(names), *rows], [["label"], *extras], [[""], *numbers]
    return [
        number * index + extra * (where == "first") + row + extra * (where == "last")
        for number, extra, row in zip(numbers, extras, rows, strict=True)
    ]


def join(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def read(folder, content):
    path = folder / "table.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(path)


def check(folder, content, images=IMAGES, labels=LABELS):
    found_images, found_labels, _ = read(folder, content)
    np.testing.assert_array_equal(found_images, images, strict=True)
    assert labels == (None if found_labels is None else found_labels.tolist())


@QUICK
@given(
    seed=st.integers(0, 99),
    names=st.sampled_from([None, NAMES, [f"{i // 28 + 1}x{i % 28 + 1}" for i in range(784)]]),
    where=st.sampled_from(["first", "last", None]),
    index=st.booleans(),
    separator=st.sampled_from(",;\t"),
    spell=st.sampled_from([str, "{:.1f}".format, lambda value: f"{value / 255:.4f}"]),
    labels=st.sampled_from([LABELS, ["cat"] * 6 + ["na"] * 3 + ["Ankle boot"] * 3]),
)
def test_round_trip(tmp_path_factory, seed, names, where, index, separator, spell, labels):
    images = make_images(seed)
    text = join(make_rows(images, labels, names, where, index, spell), separator)
    text = text.replace(".", ",") if separator == ";" else text
    check(tmp_path_factory.mktemp("table"), text, images, labels if where else None)


KAGGLE = make_rows(names=NAMES)
PLAIN = make_rows()
FRACTIONS = make_rows(names=NAMES, spell=lambda value: f"{value / 255:.3f}")
SHUFFLE = sorted(range(785), key=KAGGLE[0].__getitem__)
FORMS = {
    "gzipped": gzip.compress(join(KAGGLE).encode()),
    "BOM and CRLF": "\ufeff" + join(PLAIN).replace("\n", "\r\n"),
    "CR and no last newline": join(PLAIN).strip().replace("\n", "\r"),
    "titles": "sep=;\nMy digits" + ";" * 784 + "\n\n" + join(KAGGLE, ";"),
    "empty rows": join(KAGGLE).replace("\n", "\n\n" + "," * 784 + "\n"),
    "empty columns": join([["", *row, ""] for row in KAGGLE]),
    "spaces": join(KAGGLE, ", "),
    "savetxt": join(make_rows(spell="{:.18e}".format), " "),
    "quoted decimal commas": join([[f'"{c}"'.replace(".", ",") for c in r] for r in FRACTIONS]),
    "numbered header": join([[str(i) for i in range(785)], *PLAIN]),
    "R header": join([[f"V{i + 1}" for i in range(785)], *PLAIN]),
    "OpenML": join([[*NAMES, '"class"'], *[[*row[1:], f"b'{row[0]}'"] for row in PLAIN]]),
    "other label name": join([["animal", *NAMES], *PLAIN]),
    "extra column": join([["writer", *KAGGLE[0]], *[['"Lee, A"', *row] for row in PLAIN]]),
    "alphabetical columns": join([[row[i] for i in SHUFFLE] for row in KAGGLE]),
    "labels as 7.0": join(make_rows(labels=map(float, LABELS))),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_same_table_saved_another_way(tmp_path, form):
    check(tmp_path, FORMS[form])


@pytest.mark.parametrize("where", ["first", "last"])
def test_labels_that_show_only_in_a_later_batch(tmp_path, monkeypatch, where):
    monkeypatch.setattr(tables, "BATCH", 5)
    check(tmp_path, join(make_rows(where=where)))


def test_photographs_with_busy_corners(tmp_path):
    images = np.random.default_rng(0).integers(0, 256, (12, 28, 28), dtype=np.uint8)
    check(tmp_path, join(make_rows(images, where="last")), images)


def test_a_column_of_question_marks_is_no_labels(tmp_path):
    check(tmp_path, join(make_rows(labels="?" * 12, names=NAMES)), labels=None)


def test_invisible_differences_make_no_new_class(tmp_path):
    labels = ["caf\xe9 noir", "cafe\u0301\xa0noir ", "A", "a"] * 3
    expected = ["caf\xe9 noir", "caf\xe9 noir", "A", "a"] * 3
    check(tmp_path, join(make_rows(labels=labels)), labels=expected)


def with_cell(rows, line, column, cell):
    rows = [list(row) for row in rows]
    rows[line - 1][column - 1] = cell
    return join(rows)


BAD = {
    "line 4, has 786 cell": with_cell(KAGGLE, 4, 9, "0,0"),
    "line 13, has 780 cell.*cut short": join(KAGGLE)[:-11],
    "line 2, has 785 cell.*first row has 300": join([PLAIN[0][:300], *PLAIN]),
    "line 3, column 9, holds 256": with_cell(KAGGLE, 3, 9, "256"),
    "line 3, column 9, holds -1": with_cell(KAGGLE, 3, 9, "-1"),
    "line 3, column 9, holds no number": with_cell(KAGGLE, 3, 9, ""),
    "line 3, column 9, holds 0.5": with_cell(KAGGLE, 3, 9, "0.5"),
    "line 1, column 785, holds no number": with_cell(PLAIN, 1, 785, "x"),
    "line 2, column 2, holds inf": with_cell(KAGGLE, 2, 2, "inf"),
    "line 5, has no label": with_cell(KAGGLE, 5, 1, "NaN"),
    "line 5, has the spreadsheet error #DIV/0!": with_cell(KAGGLE, 5, 1, "#DIV/0!"),
    "line 5, has the spreadsheet error #¿NOMBRE": with_cell(KAGGLE, 5, 1, "#¿NOMBRE?"),
    "line 5, has 1 cell": with_cell(KAGGLE, 5, 1, '"7'),
    "783 columns of pixels": join([row[:-1] for row in KAGGLE]),
    "labels and only 783 pixels": join([row[:-1] for row in make_rows(labels=[1, 2] * 6)]),
    "1025 columns of pixels": join([["0"] * 1025] * 3),
    "first or last: add a header": join(make_rows(labels=[0] * 12)),
    "several columns": join([["a", "b", *NAMES], *[["1", *row] for row in PLAIN]]),
    "no rows": join(KAGGLE[:1]),
    "not UTF-8": join(KAGGLE).encode("utf-16"),
    "truncated": gzip.compress(join(KAGGLE).encode())[:-99],
    "line 1, is over the limit": gzip.compress(b"0," * 10**6),
    "limit of 2,000,000": gzip.compress(b"0\n" * (opening.MAX_IMAGES + 200)),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_tables_name_the_cause(tmp_path, cause):
    with pytest.raises(ValueError, match=f"table.csv.*{cause}"):
        read(tmp_path, BAD[cause])


@pytest.mark.parametrize("cell", ["0,0", '"0', "", "1e99"])
def test_a_mistake_far_down_is_found(tmp_path, cell):
    with pytest.raises(ValueError, match="line 130,"):
        read(tmp_path, with_cell(KAGGLE + PLAIN * 10, 130, 9, cell))


def test_too_much_text(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_TEXT", 20_000)
    with pytest.raises(ValueError, match="limit of 20 GB"):
        read(tmp_path, FORMS["gzipped"])


@pytest.mark.parametrize(
    "second_row",
    [
        "4,5,256",
        "4,5,1005",
        "4,05,6",
        "4,,66",
        "4,-5,6",
        "4;5,6",
        "4,5.6",
        "4,5",
        "4,5,6,7",
        "4,5,é",
    ],
)
def test_the_quick_path_takes_only_plain_rows(second_row):
    assert _plain_pixels(["0,10,255\n", "7,99,100\n"], ",", 3).tolist() == [
        [0, 10, 255],
        [7, 99, 100],
    ]
    assert _plain_pixels(["0,10,255\n", f"{second_row}\n"], ",", 3) is None
    assert _plain_pixels(["1,2\n", "3,4,5,6\n"], ",", 3) is None
