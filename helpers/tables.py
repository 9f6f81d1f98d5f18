"""Tables with one 28x28 image a row, as Kaggle, OpenML and spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.idx import check_count, open_data

PIXELS = 28 * 28
MAX_LINE = 100_000
MAX_TEXT = 20 * 10**9
BATCH = 4096
PADDING = ',;|\t" \n'
LABEL_NAME = re.compile(r"(label|class|target|digit|category|y)s?", re.IGNORECASE)
INDEX_NAME = re.compile(r"|#|unnamed.*|index|idx|row|(image|img|row)?[ _]?id", re.IGNORECASE)
MISSING = {"", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none"}

Line = tuple[int, str]


def read_table(path: Path) -> tuple[np.ndarray, np.ndarray | None, str]:
    """Return the images, their labels as written (or None), and a description of the layout."""
    with open_data(path) as file, io.TextIOWrapper(file, "utf-8-sig") as text:
        lines = _lines(path, text)
        separator, header, sample = _read_top(path, lines)
        rows = [_cells(line, separator) for _, line in sample]
        width = len(header or rows[0])
        _check_widths(path, sample, separator, width)
        names = header or [""] * width
        used = [i for i in range(width) if names[i] or any(row[i] for row in rows)]
        columns, label = _read_header(path, names, used)
        # Unless the header tells, the columns at either end stay text until all rows are in: in
        # a table sorted by label, the first thousands of labels look just like a black corner.
        spare = len(columns) - PIXELS
        ends = columns[: spare + 1] + columns[-2:] if spare else []
        inner = [i for i in columns if i not in ends]
        kept = ends + ([] if label is None else [label])
        decimal = "," if any("," in row[i] for row in rows for i in inner) else "."

        pixels = np.empty((_count_lines(path), PIXELS), np.uint8)
        pieces, count, top = [], 0, 0
        lines = chain(sample, lines)
        while batch := list(islice(lines, BATCH)):
            _check_widths(path, batch, separator, width)
            frame = _parse(path, batch, separator, decimal, kept)
            values = _numbers(frame[inner], decimal)
            top = top or (255 if (values > 1.001).any() else 1)
            place = pixels[count : count + len(batch), : len(inner)]
            place[:] = _to_bytes(path, frame, inner, values, top)
            pieces.append(frame[kept].copy())
            count += len(batch)

    frame, pixels = pd.concat(pieces), pixels[:count]
    if spare:
        columns, label = _find_label(path, frame, columns, decimal)
        # Put the end columns that proved to be pixels around the inner ones.
        before, after = columns[: columns.index(inner[0])], columns[columns.index(inner[-1]) + 1 :]
        edge = _to_bytes(path, frame, before + after, _numbers(frame[before + after], decimal), top)
        for start in range(0, count, BATCH):
            part, sides = pixels[start : start + BATCH], edge[start : start + BATCH]
            left, right = np.hsplit(sides, [len(before)])
            part[:] = np.hstack([left, part[:, : len(inner)], right])
    labels = None if label is None else _labels(path, frame[label], decimal)
    where = "" if label is None or labels is None else f", labels in column {label + 1}"
    return pixels.reshape(-1, 28, 28), labels, f"a table with pixels from 0 to {top}{where}"


def _lines(path: Path, text: io.TextIOWrapper) -> Iterator[Line]:
    """Yield the lines that are not empty rows, with their numbers."""
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE), ""), start=1):
        check_count(path, number - 100)
        if len(line) == MAX_LINE:
            raise ValueError(
                f"{path}, line {number}, is over the limit of {MAX_LINE:,} characters: "
                "save one 28x28 image a row."
            )
        if line.lstrip(PADDING):
            yield number, line


def _count_lines(path: Path) -> int:
    """Make a quick pass, to refuse a huge table before anything is allocated for it."""
    count, size = 1, 0
    with open_data(path) as file, io.TextIOWrapper(file, "utf-8-sig") as text:
        while block := text.read(MAX_LINE):
            count, size = count + block.count("\n"), size + len(block)
            check_count(path, count - 100)  # Leaves room for titles and a header.
            if max(size, path.stat().st_size) > MAX_TEXT:
                raise ValueError(f"{path} is over the limit of 20 GB of text: use a part of it.")
            if len(block) == MAX_LINE and "\n" not in block:
                break  # _lines will refuse this line, and can give its number.
    return count


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _read_top(path: Path, lines: Iterator[Line]) -> tuple[str, list[str] | None, list[Line]]:
    """Skip any titles, and return the separator, the header if there is one, and the first rows."""
    for number, line in islice(lines, 50):
        # Semicolons come before commas, which may be decimal commas.
        separator = next((mark for mark in ";\t|, " if line.count(mark) > 100), ",")
        cells = _cells(line, separator)
        filled = pd.Series([cell.replace(",", ".") for cell in cells if cell])
        values = pd.to_numeric(filled, errors="coerce")
        wordy = values.isna().mean() >= 0.5
        if len(filled) < 100 and (wordy or len(filled) < 3):
            continue
        # Numbers can be names too (0, 1, ... 783), but 784 pixels never all differ, unless 0-1.
        middle = values.iloc[2:-2]
        if not (wordy or (len(middle) > 256 and middle.is_unique and middle.max() > 2)):
            return separator, None, [(number, line), *islice(lines, 100)]
        if sample := list(islice(lines, 100)):
            return separator, cells, sample
    raise ValueError(f"{path} has no rows of {PIXELS} pixels: save one 28x28 image a row, as CSV.")


def _check_widths(path: Path, lines: list[Line], separator: str, width: int) -> None:
    for number, line in lines:
        # Counting is quick; only a quoted separator needs the real parser.
        if line.count(separator) + 1 != width and (found := len(_cells(line, separator))) != width:
            raise ValueError(
                f"{path}, line {number}, has {found} values where the first row has {width}: "
                "mend or delete the ragged row, or download the file again if it was cut short."
            )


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


def _parse(
    path: Path, lines: list[Line], separator: str, decimal: str, as_text: list[int]
) -> pd.DataFrame:
    """Parse some lines into a frame that is indexed by line number."""
    content = io.BytesIO("".join(line for _, line in lines).encode())
    try:
        frame = pd.read_csv(
            content, sep=separator, decimal=decimal, header=None, skipinitialspace=True,
            converters=dict.fromkeys(as_text, str.strip), na_filter=False, low_memory=False,
        )  # fmt: skip
        return frame.set_axis([number for number, _ in lines])
    except ValueError:
        number = next((number for number, line in lines if line.count('"') % 2), lines[0][0])
        raise ValueError(
            f"{path} has a stray quotation mark at or after line {number}: remove it."
        ) from None


def _numbers(frame: pd.DataFrame, decimal: str) -> np.ndarray:
    """Return the cells as numbers, with NaN for each that is not one."""
    words = [name for name, dtype in frame.dtypes.items() if dtype.kind not in "if"]
    if words:
        frame = frame.copy()
    for name in words:
        frame[name] = pd.to_numeric(frame[name].astype(str).str.replace(decimal, "."), "coerce")
    return frame.to_numpy()


def _to_bytes(
    path: Path, frame: pd.DataFrame, columns: list[int], values: np.ndarray, top: int
) -> np.ndarray:
    """Convert pixels that run from 0 to `top`, or point to the first cell that is no such pixel."""
    good = (values >= 0) & (values <= top + 0.001)
    if top == 255 and values.dtype.kind == "f":
        good &= np.abs(np.modf(values)[0] - 0.5) > 0.499
    if not good.all():
        row, place = np.argwhere(~good)[0]
        cell = str(frame[columns[place]].iloc[row])[:20]
        raise ValueError(
            f"{path}, line {frame.index[row]}, column {columns[place] + 1}, holds {cell!r}: "
            "make the pixels all whole numbers from 0 to 255, or all fractions from 0 to 1."
        )
    if top == 1 or values.dtype.kind == "f":
        values = np.rint(values * (255 / top))
    return values.astype(np.uint8)


def _find_label(
    path: Path, frame: pd.DataFrame, columns: list[int], decimal: str
) -> tuple[list[int], int | None]:
    """Tell the pixels from an index and a label column, by their values alone."""
    spare = len(columns) - PIXELS
    if frame[columns[0]].is_unique and (spare == 2 or len(frame) > 10):
        columns = columns[1:]
        if spare == 1:
            return columns, None
    # A corner pixel resembles the pixel next to it, and a label does not.
    pairs = [_numbers(frame[pair], decimal).T for pair in (columns[:2], columns[:-3:-1])]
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


def _labels(path: Path, cells: pd.Series, decimal: str) -> np.ndarray | None:
    """Return whole numbers if every label is one (7, 07 and 7.0 agree), or else the text."""
    cells = cells.str.replace(r"^b?'(.+)'$", r"\1", regex=True)  # ARFF converters leave quotes.
    numbers = _numbers(cells.to_frame(), decimal)[:, 0]
    whole = (np.abs(numbers) < 2**53) & (numbers == np.rint(numbers))
    missing = cells.str.lower().isin(MISSING).to_numpy()
    if missing.all() and cells.nunique() == 1:
        return None
    if not (whole | missing).all():  # Among names, "?" or "na" may well be a class.
        missing = (cells == "").to_numpy()
    if missing.any():
        raise ValueError(
            f"{path}, line {cells.index[missing][0]}, has no label: fill it in or delete the row."
        )
    return numbers.astype(np.int64) if whole.all() else cells.to_numpy(object)
