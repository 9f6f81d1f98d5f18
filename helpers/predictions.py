"""Saving what the net read, as a table that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

FORMULA_STARTS = ("=", "+", "-", "@")


def write_predictions(
    rows: Iterable[Sequence[Any]], path: str | Path, columns: Sequence[str] = ("file", "digits")
) -> None:
    """Write (name, answer, confidence) rows; an unreadable picture has "" and None.

    Rows may go on with more text. `columns` names all the columns but the confidence.
    """
    path = Path(path).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    # Excel shows accents only after a byte-order mark, which utf-8-sig writes. A name can hold
    # bytes that are not text in any encoding; they must not lose the whole table.
    with path.open("w", newline="", encoding="utf-8-sig", errors="backslashreplace") as file:
        csv.writer(file).writerow([*columns[:2], "confidence", *columns[2:]])
        # Quoted, so that a semicolon in a name cannot start a new cell in a European spreadsheet.
        table = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        for name, answer, confidence, *more in rows:
            rounded = "" if confidence is None else round(float(confidence), 4)
            table.writerow([as_text(name), as_text(answer), rounded, *map(as_text, more)])


def as_text(text: str) -> str:
    """A spreadsheet would run a file called =1+1.png; an apostrophe keeps it as text."""
    is_formula = text.lstrip().startswith(FORMULA_STARTS) and text not in FORMULA_STARTS
    return f"'{text}" if is_formula else text
