"""Labels as a table writes them, and tables that give each picture its label."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from helpers.files.names import label_column
from helpers.files.sheets import Sheet
from helpers.pictures import EXTENSIONS

LONGEST_LABEL = 100
MISSING = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
SPREADSHEET_ERROR = re.compile(r"#[^\sa-z#]{3,}[!?]|#N/A")  # #DIV/0!, #NAME?, #WERT!
NUMBER = re.compile(r"[+-]?\d{1,15}([.,]\d*)?([eE][+-]0\d)?")


def check_lengths(path: Path, cells: Mapping[int, object]) -> None:
    for line, cell in cells.items():
        if len(str(cell)) > LONGEST_LABEL:
            raise ValueError(
                f"{path}, line {line}, has a label over the limit of {LONGEST_LABEL} characters: "
                "shorten it, or name the right column 'label'."
            )


def read_labels(path: Path, cells: dict[int, str]) -> dict[int, str]:
    """Return each line's label, without what nobody can see or the quotes that ARFF leaves."""
    check_lengths(path, cells)
    for line, cell in cells.items():
        if SPREADSHEET_ERROR.fullmatch(cell):
            raise ValueError(
                f"{path}, line {line}, has the spreadsheet error {cell} for a label: "
                "mend the formula or delete the row."
            )
    return {line: re.sub(r"""^b?(['"])(.+)\1$""", r"\2", _tidy(c)) for line, c in cells.items()}


def clean_labels(path: Path, labels: dict[int, str]) -> np.ndarray | None:
    """Return whole numbers if every label is one (7, 07 and 7.0 agree), or else the text."""
    names = set(labels.values())
    missing = {name for name in names if name.lower() in MISSING}
    if len(missing) == len(names) <= 1:
        return None
    numbers = {name: _whole_number(name) for name in names - missing}
    whole = None not in numbers.values()
    for line, name in labels.items():
        if name in missing and (whole or not name):  # Among names, "?" may be a class.
            raise ValueError(f"{path}, line {line}, has no label: fill it in or delete the row.")
    if whole:
        return np.array([numbers[name] for name in labels.values()], np.int64)
    return np.array(list(labels.values()), object)


def label_pictures(
    sheet: Sheet, pictures: list[Path], wanted: set[Path]
) -> tuple[list[Path], np.ndarray, str] | None:
    """Return the `wanted` pictures that the table labels, their labels, and where those stand."""
    if not pictures or not sheet.start:
        return None
    path, index = sheet.path, _Index(sheet.path.parent, pictures)
    start = sheet.parse(sheet.start, dtype=str).fillna("").map(_tidy)
    # Labels and row numbers can name pictures too (7 for 7.png), but fewer, and by fewer letters.
    named = {i: {cell for cell in start[i] if index.find(cell)} for i in start}
    files = max(named, key=lambda i: (len(named[i]), len("".join(named[i]))))
    if not named[files]:
        return None
    is_row = start[files].isin(named[files]) | start[files].str.lower().str.endswith(EXTENSIONS)
    first = is_row.idxmax()
    filled = (start != "").sum(axis=1)
    above = start[(start.index < first) & (filled > 1)]  # Titles have one cell.
    header = above.iloc[-1] if len(above) else {i: f"column {i + 1}" for i in start}
    others = [i for i in start if i != files and start.loc[first:, i].any()]
    if (column := label_column(path, {i: header[i] for i in others})) is None:
        return None

    lines: dict[Path, int] = {}
    written: dict[int, str] = {}
    for batch in sheet.even_batches(first - 1, sheet.width(sheet.start[first])):
        cells = sheet.parse(batch, dtype=str)
        for line, label in read_labels(path, cells[column].to_dict()).items():
            name = cells.at[line, files]
            found = index.find(name)
            mine = [picture for picture in found if picture in wanted]
            if not found or len(mine) > 1:
                raise ValueError(
                    f"{path}, line {line}, names {name!r}, which fits {len(mine)} pictures in "
                    "its folder: give one picture's path from there, or delete the row."
                )
            if mine and written.setdefault(lines.setdefault(mine[0], line), label) != label:
                raise ValueError(
                    f"{path}, lines {lines[mine[0]]} and {line}, give {name!r} different labels: "
                    "delete one of them."
                )
    labels = clean_labels(path, written)
    kind = f"pictures with labels from {path.name} ({header[column]})"
    return None if labels is None else (list(lines), labels, kind)


class _Index:
    """Finds pictures by the end of their paths, with or without the extension."""

    def __init__(self, folder: Path, pictures: list[Path]) -> None:
        self.pictures = defaultdict(list)
        for picture in pictures:
            relative = picture.relative_to(folder)
            for ending in _endings(str(relative)) + _endings(str(relative.with_suffix(""))):
                self.pictures[ending].append(picture)

    def find(self, name: str) -> list[Path]:
        return next(filter(None, map(self.pictures.get, _endings(name))), [])


def _endings(name: str) -> list[str]:
    """Longest first. Windows ignores case, and spreadsheets turn 007 into 7 or 7.0."""
    parts = re.split(r"[/\\]", _tidy(name).lower())
    parts = [part if (number := _whole_number(part)) is None else str(number) for part in parts]
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _whole_number(text: str) -> int | None:
    if NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return int(number)
    return None


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())
