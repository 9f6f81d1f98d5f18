"""Saving what the net read, as a table that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable
from pathlib import Path

FORMULA_STARTS = ("=", "+", "-", "@")


def write_predictions(
    rows: Iterable[tuple[str, str, float | None]],
    path: str | Path,
    columns: tuple[str, str] = ("file", "digits"),
) -> None:
    """Write (name, answer, confidence) rows; an unreadable picture has "" and None."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    # A name can hold bytes that are not text in any encoding; they must not lose the whole table.
    with open(path, "w", newline="", encoding="utf-8", errors="backslashreplace") as file:
        csv.writer(file).writerow([*columns, "confidence"])
        # Quoted, so that a semicolon in a name cannot start a new cell in a European spreadsheet.
        table = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        for name, answer, confidence in rows:
            rounded = "" if confidence is None else round(float(confidence), 4)
            table.writerow([_as_text(name), _as_text(answer), rounded])


def _as_text(text: str) -> str:
    # A spreadsheet would run a file called =1+1.png; an apostrophe keeps it as text.
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
