"""Chapter 09's programs, copied out as it instructs and pointed at a learner's own table."""

import csv
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell

from scripts import chapters

NAMED_LINES = {
    "number": {"target": "rent (£)"},
    "yes-or-no": {"target": "let", "yes_value": "1"},
}
VERDICTS = {
    "number": "assert test_errors['network'] < 0.5 * test_errors['guess'], test_errors",
    "yes-or-no": "assert accuracies['network'] > 0.8 > accuracies['guess'], accuracies",
}


def with_lines_changed(source, lines):
    for name, value in lines.items():
        source = re.sub(rf"(?m)^{name} = .*", lambda _, line=f"{name} = {value!r}": line, source)
    return source


@pytest.mark.full
@pytest.mark.parametrize("program", NAMED_LINES)
def test_a_copied_program_learns_an_untidy_table_without_the_course(program, tmp_path):
    rng = np.random.default_rng(0)
    area, town = rng.uniform(20, 150, 1500), rng.choice(["Århus", "Bath", "7"], 1500)
    rent = 9 * area + 400 * (town == "Bath")
    flats = pd.DataFrame({"floor area": area, "town": town, "rent (£)": rent})
    flats = flats.assign(let=np.where(rent < 900, "1", "0")).mask(rng.random((1500, 4)) < 0.02)
    text = flats.to_csv(sep=";", index=False) + "\n;;;\n"
    (tmp_path / "flats.csv").write_text(text, encoding="utf-8-sig")

    notebook = chapters.read("09")
    (steps,) = [cell.source for cell in notebook.cells if cell.id == "own-steps"]
    lines = {"file": "flats.csv", "number_columns": ["floor area"], "category_columns": ["town"]}
    copied = [*chapters.tagged(notebook, "toolkit"), *chapters.tagged(notebook, program)]
    sources = [
        re.search("```python\n(.*?)```", steps, re.S)[1],
        *(with_lines_changed(cell.source, lines | NAMED_LINES[program]) for cell in copied),
        VERDICTS[program],
        "import sys; assert 'helpers' not in sys.modules",
    ]
    chapters.execute(chapters.with_cells(notebook, map(new_code_cell, sources)), tmp_path)
    assert len(list((tmp_path / "my_table").glob("*.keras"))) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"size,prize\n1,2\n", "columns expected but not found: ['price']"),
        (b"size,price\n1,12 kg\n", "Unable to convert column price to type float64"),
        (b"size;price\n1;1,5\n", "Unable to convert column price to type float64"),
        (b"\nsize,price\n1,2\n", "Could not determine delimiter"),
        (b"size,price\n1,\xa32\n", "'utf-8' codec can't decode"),
    ],
)
def test_a_faulty_table_gets_the_message_that_the_chapter_explains(content, message, tmp_path):
    cells = {cell.id: cell.source for cell in chapters.read("09").cells}
    names = {"pd": pd, "Path": Path}
    exec(cells["read-table"], names)
    (tmp_path / "table.csv").write_bytes(content)
    with pytest.raises((ValueError, csv.Error), match=re.escape(message)):
        names["read_table"](tmp_path / "table.csv", numbers=["size", "price"], categories=[])
    assert message in cells["own-steps"]
