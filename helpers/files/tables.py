"""Tables with one 28x28 image a row, as Kaggle, OpenML and spreadsheets save them."""

import csv
import io
import math
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

import numpy as np

from helpers.files.opening import check_count, open_data

PIXELS = 28 * 28
MAX_LINE = 50_000
MAX_TEXT = 20 * 10**9
BATCH = 512
LABEL_NAME = re.compile(r"(label|class|target|digit|category|y)s?", re.IGNORECASE)
INDEX_NAME = re.compile(r"|#|unnamed.*|index|idx|row|(image|img|row)?[ _]?id", re.IGNORECASE)
MISSING = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
SPREADSHEET_ERROR = re.compile(r"#[^\sa-z#]{3,}[!?]|#N/A")  # #DIV/0!, #NAME?, #WERT!

Line = tuple[int, str]  # its number in the file, and its text


def read_table(path: Path) -> tuple[np.ndarray, np.ndarray | None, str]:
    """Return the images, their labels as written (or None), and a description of the layout."""
    most_rows = _count_lines(path)
    with open_data(path) as file, io.TextIOWrapper(file, "utf-8-sig") as text:
        lines = ((n, line) for n, line in enumerate(text, 1) if line.lstrip(',;|\t" \n'))
        separator, header, sample = _read_start(path, lines)
        names = header or [""] * len(_cells(sample[0][1], separator))
        rows = _split(path, sample, separator, len(names))
        used = [i for i, name in enumerate(names) if name or any(row[i].strip() for row in rows)]
        columns, label = _read_header(path, names, used)
        # Unless the header tells, the columns at either end stay text until all rows are in: in
        # a table sorted by label, the first thousands of labels look just like a black corner.
        spare = len(columns) - PIXELS
        kept = columns[: spare + 1] + columns[-2:] if spare else []
        inner = [i for i in columns if i not in kept]
        kept += [] if label is None else [label]

        pixels = np.empty((most_rows, PIXELS), np.uint8)
        kept_cells, line_numbers, white = [], list[int](), 0
        remaining = chain(sample, lines)
        while batch := list(islice(remaining, BATCH)):
            words, values = _parse(path, batch, separator, len(names), kept, inner)
            white = white or (255 if (values > 1.001).any() else 1)
            start = len(line_numbers)
            line_numbers += [number for number, _ in batch]
            values = _to_bytes(path, values, white, line_numbers[start:], inner)
            pixels[start : len(line_numbers), : len(inner)] = values
            kept_cells.append(words)

    pixels = pixels[: len(line_numbers)]
    cells = dict(zip(kept, np.vstack(kept_cells).T, strict=True))
    if spare:
        columns, label = _find_label(path, cells, columns)
        # Put the end columns that proved to be pixels around the inner ones.
        ends = [i for i in columns if i in kept]
        values = np.column_stack([_numbers(cells[i]) for i in ends])
        left, right = np.hsplit(
            _to_bytes(path, values, white, line_numbers, ends), [columns.index(inner[0])]
        )
        for part in (slice(start, start + BATCH) for start in range(0, len(pixels), BATCH)):
            pixels[part] = np.hstack([left[part], pixels[part, : len(inner)], right[part]])
    elif header is None and len(pixels) >= 10:
        _check_corners(path, pixels)
    labels = None if label is None else _labels(path, cells[label], line_numbers)
    where = "" if label is None or labels is None else f", labels in column {label + 1}"
    return pixels.reshape(-1, 28, 28), labels, f"a table with pixels from 0 to {white}{where}"


def _count_lines(path: Path) -> int:
    """Make a quick pass, to refuse a huge table before anything is allocated for it."""
    count, size = 1, 0
    with open_data(path) as file, io.TextIOWrapper(file, "utf-8-sig") as text:
        while block := text.read(MAX_LINE):
            breaks = int(np.count_nonzero(np.frombuffer(block.encode(), np.uint8) == ord("\n")))
            count, size = count + breaks, size + len(block)
            check_count(path, count - 100)  # Leaves room for titles and a header.
            if size > MAX_TEXT:
                raise ValueError(f"{path} is over the limit of 20 GB of text: use a part of it.")
            if len(block) == MAX_LINE and not breaks:
                raise ValueError(
                    f"{path}, line {count}, is over the limit of {MAX_LINE:,} characters: "
                    "save one 28x28 image a row."
                )
    return count


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


@lru_cache(4096)
def _number(cell: str) -> float:
    """Read a number with a decimal point or comma, or return NaN."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def _numbers(cells: list[str] | np.ndarray) -> np.ndarray:
    return np.fromiter(map(_number, cells), float, len(cells))


def _read_start(path: Path, lines: Iterator[Line]) -> tuple[str, list[str] | None, list[Line]]:
    """Skip any titles, and return the separator, the header if there is one, and the first rows."""
    for number, line in islice(lines, 50):
        # Semicolons come before commas, which may be decimal commas.
        separator = next((mark for mark in ";\t|, " if line.count(mark) > 100), ",")
        cells = [cell.strip() for cell in _cells(line, separator)]
        values = _numbers([cell for cell in cells if cell])
        wordy = 2 * np.isnan(values).sum() >= len(values)
        if len(values) < (100 if wordy else 3):
            continue
        # Numbers can be names too (0, 1, ... 783), but 784 pixels never all differ, unless 0-1.
        middle = values[2:-2]
        if not (wordy or (len(set(middle)) == len(middle) > 256 and middle.max() > 2)):
            return separator, None, [(number, line), *islice(lines, 100)]
        if sample := list(islice(lines, 100)):
            return separator, cells, sample
    raise ValueError(f"{path} has no rows of {PIXELS} pixels: save one 28x28 image a row, as CSV.")


def _read_header(path: Path, names: list[str], used: list[int]) -> tuple[list[int], int | None]:
    """Return the columns that may be pixels, in order, and the label column if one is named."""
    # Pixel columns share a pattern, such as pixel# or #x#.
    patterns = {i: re.sub(r"[\d.]+", "#", names[i]) for i in used}
    pattern, matches = Counter(patterns.values()).most_common(1)[0]
    if matches > len(used) / 2:
        columns = [i for i in used if patterns[i] == pattern]
    else:
        columns = [i for i in used if not LABEL_NAME.fullmatch(names[i])]
    others = sorted(set(used) - set(columns))
    labels = [i for i in others if LABEL_NAME.fullmatch(names[i])] or [
        i for i in others if not INDEX_NAME.fullmatch(names[i])
    ]
    if not PIXELS <= len(columns) <= PIXELS + (0 if labels else 2):
        raise ValueError(
            f"{path} has {len(columns)} columns of pixels, but a 28x28 image needs {PIXELS}: "
            "save one such image a row, or use a folder of pictures, which may be of any size."
        )
    if len(labels) > 1:
        raise ValueError(
            f"{path} has several columns that could be the labels ({names[labels[0]]!r}, "
            f"{names[labels[1]]!r}): name just one of them 'label'."
        )
    if pattern not in ("", "#") and matches == PIXELS:  # Some tools put pixel10 before pixel2.
        columns.sort(key=lambda i: [int(digits) for digits in re.findall(r"\d+", names[i])])
    return columns, labels[0] if labels else None


def _split(path: Path, lines: list[Line], separator: str, width: int) -> list[list[str]]:
    rows = [_cells(line, separator) for _, line in lines]
    for (number, _), row in zip(lines, rows, strict=True):
        if len(row) != width:
            raise ValueError(
                f"{path}, line {number}, has {len(row)} cell(s) where the first row has {width}: "
                "mend or delete the ragged row, or download the file again if it was cut short."
            )
    return rows


def _parse(
    path: Path, lines: list[Line], separator: str, width: int, kept: list[int], inner: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    """Return the `kept` columns as text, and the `inner` ones as numbers (NaN if they are not)."""
    texts = [line for _, line in lines]
    if (plain := _plain_pixels(texts, separator, width)) is not None:
        return plain[:, kept].astype(str).astype(object), plain.take(inner, axis=1)
    if all(line.count(separator) + 1 == width for line in texts):
        for kind in (np.uint8, np.float32):
            dtype = np.dtype([("words", object, (len(kept),)), ("values", kind, (len(inner),))])
            with suppress(ValueError, Warning), warnings.catch_warnings():
                warnings.simplefilter("error")  # NumPy before 2.3 only warns as it cuts 0.5 to 0.
                table = np.loadtxt(
                    texts,
                    dtype,
                    comments=None,
                    delimiter=separator,
                    usecols=kept + inner,
                    quotechar='"',
                    ndmin=1,
                )
                if len(table) == len(lines):  # A stray quotation mark would join rows.
                    return table["words"].copy(), table["values"]
    # Cell by cell is slower, but reads decimal commas and quoted separators, and finds mistakes.
    cells = np.array(_split(path, lines, separator, width), object)
    return cells[:, kept], _numbers(cells[:, inner].ravel()).reshape(len(lines), -1)


def _plain_pixels(texts: list[str], separator: str, width: int) -> np.ndarray | None:
    """Read rows that hold only 0 to 255, the usual case, twice as fast as a general parser."""
    text = np.frombuffer("".join(["\n\n\n", *texts]).encode(), np.uint8)
    digits = text - ord("0")
    is_digit = digits < 10
    digits *= is_digit
    # Work out the number that would end at each place, and keep those before a separator.
    ends = np.flatnonzero(~is_digit[3:])
    numbers = digits[2:-1] + 10 * digits[1:-2] + np.uint16(100) * (digits[:-3] * is_digit[1:-2])
    values = numbers.take(ends)
    # An empty cell, a leading zero or a fourth digit would be read wrongly.
    if len(ends) != len(texts) * width or not is_digit[2:].take(ends).all():
        return None
    length = len(values) + np.count_nonzero(values > 9) + np.count_nonzero(values > 99)
    plain = (
        length == np.count_nonzero(is_digit)
        and values.max() <= 255
        and (text[3:][ends[width - 1 :: width]] == ord("\n")).all()
        and np.count_nonzero(text == ord(separator)) == len(texts) * (width - 1)
    )
    return values.astype(np.uint8).reshape(-1, width) if plain else None


def _to_bytes(
    path: Path, values: np.ndarray, white: int, lines: list[int], columns: list[int]
) -> np.ndarray:
    """Convert pixels from 0 to `white`, or point to the first cell that is no such pixel."""
    if values.dtype == np.uint8 and white == 255:
        return values
    good = (values >= 0) & (values <= white + 0.001)
    if white == 255:
        good &= np.isclose(values, np.rint(values), rtol=0, atol=0.001)
    if not good.all():
        row, place = np.argwhere(~good)[0]
        found = "no number" if np.isnan(values[row, place]) else f"{values[row, place]:g}"
        raise ValueError(
            f"{path}, line {lines[row]}, column {columns[place] + 1}, holds {found}: "
            "make the pixels all whole numbers from 0 to 255, or all fractions from 0 to 1."
        )
    return np.rint(values * (255 / white)).astype(np.uint8)


def _find_label(
    path: Path, cells: dict[int, np.ndarray], columns: list[int]
) -> tuple[list[int], int | None]:
    """Tell the pixels from an index and a label column, by their values alone."""
    spare, front = len(columns) - PIXELS, cells[columns[0]]
    if len(set(front)) == len(front) and (spare == 2 or len(front) > 10):
        columns = columns[1:]
        if spare == 1:
            return columns, None
    # A corner pixel resembles the pixel next to it, and a label does not.
    pairs = [[_numbers(cells[i]) for i in pair] for pair in (columns[:2], columns[:-3:-1])]
    unlike = [np.mean(end != inside) for end, inside in pairs]
    clues = [
        [np.isnan(end).mean() > 0.5 for end, _ in pairs],
        [unlike[side] >= max(0.2, 3 * unlike[1 - side]) for side in (0, 1)],
        [min(unlike) > 0.2 and 3 * len(np.unique(a)) <= len(np.unique(b)) for a, b in pairs],
    ]
    for first, last in clues:
        if first != last and len(columns) == PIXELS + 1:
            return (columns[1:], columns[0]) if first else (columns[:-1], columns[-1])
    raise ValueError(
        f"{path} has more than {PIXELS} columns, and their values do not show whether the labels "
        "come first or last: add a header row that names the label column 'label'."
    )


def _check_corners(path: Path, pixels: np.ndarray) -> None:
    """Notice labels that pass for a corner pixel, because a column of pixels was lost."""
    for end, inside in ((0, 1), (-1, -2)):
        if np.mean(pixels[:, end] > 0) > 0.5 and not pixels[:, inside].any():
            raise ValueError(
                f"{path} seems to hold labels and only {PIXELS - 1} pixels: restore the lost "
                "column, or add a header row if all the columns are pixels."
            )


def _labels(path: Path, cells: np.ndarray, lines: list[int]) -> np.ndarray | None:
    """Return whole numbers if every label is one (7, 07 and 7.0 agree), or else the text."""
    names = {}
    for cell in set(cells):  # Drop what nobody can see, and the quotes that ARFF converters leave.
        name = " ".join(unicodedata.normalize("NFC", cell).split())
        names[cell] = re.sub(r"""^b?(['"])(.+)\1$""", r"\2", name)
    missing = {cell for cell, name in names.items() if name.lower() in MISSING}
    if len(missing) == len(names) == 1:
        return None
    values = [_number(name) for cell, name in names.items() if cell not in missing]
    whole = all(value.is_integer() and abs(value) < 2**53 for value in values)
    errors = {cell for cell, name in names.items() if SPREADSHEET_ERROR.fullmatch(name)}
    for number, cell in zip(lines, cells, strict=True):
        if cell in errors:
            raise ValueError(
                f"{path}, line {number}, has the spreadsheet error {names[cell]} for a label: "
                "mend the formula or delete the row."
            )
        if cell in missing and (whole or not names[cell]):  # Among names, "?" may be a class.
            raise ValueError(f"{path}, line {number}, has no label: fill it in or delete the row.")
    labels = [names[cell] for cell in cells]
    return _numbers(labels).astype(np.int64) if whole else np.array(labels, object)
