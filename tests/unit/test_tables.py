import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import opening
from helpers.files import sheets
from helpers.files.tables import read_table
from tests.support.datasets import (
    IMAGES,
    LABELS,
    NAMES,
    QUICK,
    join,
    make_images,
    make_rows,
    memory_under,
)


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
    "NumPy's header": "# " + join(make_rows(names=NAMES, where="last")),
    "NumPy's header, with spaces": "# " + join(KAGGLE, " "),
    "aligned with spaces": join(make_rows(spell="{:4}".format), " "),
    "labels in exponent form": join(make_rows(labels=map("{:.0E}".format, LABELS))),
    "labels from savetxt": join(make_rows(labels=map("{:.18e}".format, LABELS))),
    "UTF-16": join(KAGGLE, "\t").encode("utf-16"),
    "a line break in a cell": join([["note", *KAGGLE[0]], *[['"a\nb"', *row] for row in PLAIN]]),
    "labels as 7.0": join(make_rows(labels=map(float, LABELS))),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_same_table_saved_another_way(tmp_path, form):
    check(tmp_path, FORMS[form])


@pytest.mark.parametrize("where", ["first", "last"])
def test_labels_that_show_only_in_a_later_batch(tmp_path, monkeypatch, where):
    monkeypatch.setattr(sheets, "BATCH_BYTES", 12_000)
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
    "line 5, opens a quotation mark": with_cell(KAGGLE, 5, 1, '"7'),
    "783 columns of pixels": join([row[:-1] for row in KAGGLE]),
    "labels and only 783 pixels": join([row[:-1] for row in PLAIN]),
    "1025 columns of pixels": join([["0"] * 1025] * 3),
    "first or last: add a header": join(make_rows(labels=[0] * 12)),
    "several columns": join([["a", "b", *NAMES], *[["1", *row] for row in PLAIN]]),
    "no rows": join(KAGGLE[:1]),
    "workbook": b"PK\x03\x04\0\0",
    "line 3, is over the limit of 50,000": with_cell(KAGGLE, 3, 9, "0" * 58_000),
    "line 3, has a label over the limit": with_cell(KAGGLE, 3, 1, "a" * 101),
    "truncated": gzip.compress(join(KAGGLE).encode())[:-99],
    "line 1, is over the limit": gzip.compress(b"0," * 10**6),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_tables_name_the_cause(tmp_path, cause):
    with pytest.raises(ValueError, match=f"table.csv.*{cause}"):
        read(tmp_path, BAD[cause])


@pytest.mark.parametrize("cell", ["0,0", '"0', "", "1e99"])
def test_a_mistake_far_down_is_found(tmp_path, cell):
    with pytest.raises(ValueError, match="line 130,"):
        read(tmp_path, with_cell(KAGGLE + PLAIN * 10, 130, 9, cell))


def test_too_many_images(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "MOST_BYTES", 11 * 784)
    with pytest.raises(ValueError, match="over the limit"):
        read(tmp_path, FORMS["gzipped"])


def test_a_small_gzip_of_long_labels_is_refused_in_little_memory(tmp_path):
    check(tmp_path, join(PLAIN))  # So that importing pandas is not counted.
    megabyte = gzip.compress(join(make_rows(labels=["a" * 45_000] * 12) * 2).encode())
    with memory_under(100), pytest.raises(ValueError, match="line 1, has a label over the limit"):
        read(tmp_path, megabyte * 100 + b"damage that only reading to the end would meet")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_accents_that_first_appear_in_a_later_batch(tmp_path, monkeypatch, encoding, newline):
    monkeypatch.setattr(sheets, "BATCH_BYTES", 12_000)
    labels = ["tea"] * 6 + ["café"] * 3 + ["œuf à 2 €"] * 3
    text = join(make_rows(labels=labels, names=NAMES), ";").replace("\n", newline)
    check(tmp_path, text.encode(encoding), labels=labels)
