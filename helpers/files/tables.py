"""Tables with one 28x28 image a row, as Kaggle, OpenML, NumPy and spreadsheets save them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from helpers.files.labels import check_lengths, clean_labels, read_labels
from helpers.files.names import LABEL_NAME, label_column
from helpers.files.pixels import PIXELS, to_bytes, white_of
from helpers.files.sheets import WIDE, Rows, Sheet
from helpers.opening import check_size

Layout = tuple[list[int], int | None]  # the columns of pixels, in order, and the labels' column


def read_table(path: Path) -> tuple[np.ndarray, np.ndarray | None, str]:
    """Return the images, their labels as written (or None), and a description of the layout."""
    sheet = Sheet(path)
    # NumPy starts its header with "# ".
    rows = {n: row.removeprefix("# ") for n, row in sheet.start.items() if sheet.width(row) > WIDE}
    start = sheet.text(rows) if rows else np.empty((0, 0), object)
    is_full = (start != "").sum(axis=1) > WIDE  # A spreadsheet pads titles to the table's width.
    start = start[is_full]
    has_header = len(start) > 0 and _is_header(start[0])
    if len(start) <= has_header:
        raise ValueError(
            f"{path} has no rows of {PIXELS} pixels, and names no pictures in its folder: save "
            "one 28x28 image a row, or a column of file names and a column of labels."
        )
    first = list(rows)[is_full.argmax()]
    width, after = sheet.width(rows[first]), first - 1 + has_header
    next(sheet.even_batches(after, width))  # A ragged row would confuse what follows.
    used = np.flatnonzero((start != "").any(axis=0)).tolist()
    names = {i: start[0, i].strip() if has_header else "" for i in used}
    columns, label = _by_header(path, names)
    if len(columns) > PIXELS:
        columns, label = _by_values(sheet, sheet.even_batches(after, width), columns)

    pixels, written, white = bytearray(), dict[int, str](), 0
    for batch in sheet.even_batches(after, width):
        cells = sheet.parse(batch, converters={} if label is None else {label: str})
        values = _numbers(cells[columns].to_numpy())
        white = white or white_of(values)
        pixels += to_bytes(values, white, partial(_place, path, list(batch), columns)).tobytes()
        check_size(path, len(pixels))
        if label is not None:
            written |= read_labels(path, cells[label].to_dict())
    images = np.frombuffer(pixels, np.uint8).reshape(-1, 28, 28)
    if not has_header and len(used) == PIXELS:
        _check_corners(path, images.reshape(-1, PIXELS))
    labels = clean_labels(path, written)
    where = "" if label is None or labels is None else f", labels in column {label + 1}"
    return images, labels, f"a table with pixels from 0 to {white}{where}"


def _numbers(cells: np.ndarray) -> np.ndarray:
    """Return the cells as numbers, with a decimal point or comma, and NaN for any other text."""
    import pandas as pd

    if cells.dtype != object:
        return cells
    words = [str(cell).replace(",", ".").strip() for cell in cells.flat]
    return np.asarray(pd.to_numeric(words, errors="coerce"), float).reshape(cells.shape)


def _place(path: Path, lines: list[int], columns: list[int], row: int, column: int) -> str:
    return f"{path}, line {lines[row]}, column {columns[column] + 1},"


def _is_header(row: np.ndarray) -> bool:
    """Numbers can be names too (0, 1, ... 783), but 784 pixels never all differ, unless 0-1."""
    middle = _numbers(row[row != ""])[2:-2]
    all_differ = len(set(middle)) == len(middle) > 256 and middle.max() > 2
    return bool(np.isnan(middle).mean() > 0.5 or all_differ)


def _by_header(path: Path, names: dict[int, str]) -> Layout:
    """Pixel columns share a pattern, such as pixel# or #x#. Up to two more may pass for them."""
    patterns = {i: re.sub(r"[\d.]+", "#", name.lower()) for i, name in names.items()}
    pattern, matches = Counter(patterns.values()).most_common(1)[0]
    if matches > len(names) / 2:
        columns = [i for i in names if patterns[i] == pattern]
    else:
        columns = [i for i in names if not LABEL_NAME.fullmatch(names[i])]
    label = label_column(path, {i: names[i] for i in sorted(names.keys() - columns)})
    if not PIXELS <= len(columns) <= PIXELS + (2 if label is None else 0):
        raise ValueError(
            f"{path} has {len(columns)} columns of pixels, but a 28x28 image needs {PIXELS}: "
            "save one such image a row, or use a folder of pictures, which may be of any size."
        )
    if pattern not in ("", "#") and matches == PIXELS:  # Some tools put pixel10 before pixel2.
        columns.sort(key=lambda i: [int(digits) for digits in re.findall(r"\d+", names[i])])
    return columns, label


def _by_values(sheet: Sheet, batches: Iterator[Rows], columns: list[int]) -> Layout:
    """An index never repeats. A corner pixel resembles the pixel next to it; a label does not."""
    edges, samples, fronts = columns[:3] + columns[-2:], [], set[int]()
    for batch in batches:  # Sorted by label, the first thousands look just like a black corner.
        cells = sheet.parse(dict(list(batch.items())[:: len(batch) // 100 + 1]), usecols=edges)
        for edge in edges:
            check_lengths(sheet.path, cells[edge].to_dict())
        samples.append(_numbers(cells.to_numpy()))
        fronts.update(map(hash, cells[columns[0]]))
    values = np.vstack(samples).T
    if len(fronts) == values.shape[1] and (len(columns) == PIXELS + 2 or len(fronts) > 10):
        columns, values = columns[1:], values[1:]
    if len(columns) == PIXELS:
        return columns, None
    pairs = values[:2], values[:-3:-1]
    unlike = [np.mean(end != inside) for end, inside in pairs]
    for first, last in (
        [np.isnan(end).mean() > 0.5 for end, _ in pairs],
        [unlike[side] >= max(0.2, 3 * unlike[1 - side]) for side in (0, 1)],
        [min(unlike) > 0.2 and 3 * len(np.unique(a)) <= len(np.unique(b)) for a, b in pairs],
    ):
        if first != last and len(columns) == PIXELS + 1:
            return (columns[1:], columns[0]) if first else (columns[:-1], columns[-1])
    raise ValueError(
        f"{sheet.path} has more than {PIXELS} columns, and their values do not show whether the "
        "labels come first or last: add a header row that names the label column 'label'."
    )


def _check_corners(path: Path, pixels: np.ndarray) -> None:
    """Notice labels that pass for a corner pixel, because a column of pixels was lost."""
    lit = (pixels[:, [0, 1, -2, -1]] > 0).mean(axis=0)
    for end, inside in ((0, 1), (-1, -2)):
        if len(pixels) >= 10 and lit[end] > max(0.2, 10 * lit[inside]):
            raise ValueError(
                f"{path} seems to hold labels and only {PIXELS - 1} pixels: restore the lost "
                "column, or add a header row if all the columns are pixels."
            )
