"""A CSV file as batches of rows, so that memory never holds all its text. pandas parses them."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.opening import open_file

if TYPE_CHECKING:
    from pandas import DataFrame

BATCH_BYTES = 2**22
LONGEST_LINE = 50_000
WIDE = 100  # With more cells than this, a row holds pixels and is no title or file name.
OPENING_QUOTE = re.compile(r'(?<![^,;\t| ])"')
QUOTED = re.compile(OPENING_QUOTE.pattern + r'(?:[^"]|"")*+"')

Rows = dict[int, str]  # each row's text, by the number of its line


def is_table(path: Path) -> bool:
    named = re.fullmatch(r".*(?<!classmap)\.[ct]sv(\.gz)?", path.name, re.IGNORECASE)
    return bool(named) and path.is_file() and path.stat().st_size > 0


class Sheet:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.start = dict(list(next(self._batches(), {}).items())[:50])
        # The mark that runs through most of the text. On a tie, commas are decimal commas.
        rows = list(map(_unquoted, self.start.values()))
        reach = {mark: sum(len(row) for row in rows if mark in row) for mark in ";\t|,"}
        mark = max(reach, key=reach.__getitem__)
        self.separator = mark if 2 * reach[mark] > sum(map(len, rows)) else " "
        self.is_wide = any(self.width(row) > WIDE for row in rows)

    def width(self, row: str) -> int:
        row = _unquoted(row)
        return len(row.split()) if self.separator == " " else row.count(self.separator) + 1

    def parse(self, rows: Rows, **options: Any) -> "DataFrame":  # noqa: ANN401
        """Return the cells, with columns numbered from 0 and rows by their lines."""
        import pandas as pd

        text = "\n".join(rows.values())
        try:
            return pd.read_csv(
                io.StringIO(text),
                sep=r"\s+" if self.separator == " " else self.separator,
                decimal="," if self.separator != "," and "," in text else ".",
                names=range(max(map(self.width, rows.values()))),
                skipinitialspace=True,
                na_filter=False,
                low_memory=False,
                **options,
            ).set_axis(list(rows))
        except ValueError:
            raise ValueError(
                f"{self.path} has stray quotation marks between lines {min(rows)} and {max(rows)}: "
                "remove them, or save it again as CSV."
            ) from None

    def text(self, rows: Rows) -> np.ndarray:
        """Return every cell as it was written, and "" where a row stops short."""
        return self.parse(rows, dtype=object).to_numpy(na_value="")

    def even_batches(self, after: int, width: int) -> Iterator[Rows]:
        for batch in self._batches(after):
            for line, row in batch.items():
                if self.width(row) != width:
                    raise ValueError(
                        f"{self.path}, line {line}, has {self.width(row)} cell(s) where the first "
                        f"row has {width}: mend or delete it, or download the file again if it "
                        "was cut short."
                    )
            yield batch

    def _batches(self, after: int = 0) -> Iterator[Rows]:
        """Yield the rows below line `after` that are not empty."""
        number, first, row = 0, 1, ""
        for text in self._texts():
            rows = {}
            for line in io.StringIO(text, newline=None):
                number, row = number + 1, row + line
                is_open = '"' in row and OPENING_QUOTE.search(_unquoted(row))
                if len(row.rstrip("\n")) > LONGEST_LINE:
                    cause = "close its quotation mark" if is_open else "save one image a row"
                    raise ValueError(
                        f"{self.path}, line {first}, is over the limit of {LONGEST_LINE:,} "
                        f"characters: {cause}."
                    )
                if not is_open:  # Or else a quoted cell goes on in the next line.
                    if first > after and row.lstrip(',;|\t" \xa0\n'):
                        rows[first] = row.rstrip("\n")
                    first, row = number + 1, ""
            if rows:
                yield rows
        if row:
            raise ValueError(f"{self.path}, line {first}, opens a quotation mark: close it.")

    def _texts(self) -> Iterator[str]:
        from bs4 import UnicodeDammit

        with open_file(self.path) as file:
            rest = b""
            while block := rest + file.read(BATCH_BYTES):
                end = (block.rfind(b"\n") + 1 or block.rfind(b"\r") + 1) or len(block)
                end = end if len(block) >= BATCH_BYTES else len(block)
                block, rest = block[:end], block[end:]
                text = UnicodeDammit(block, user_encodings=["utf-8", "cp1252"]).unicode_markup
                if text is None or "\0" in text:
                    raise ValueError(
                        f"{self.path} is not a table in plain text: if it is a workbook, save the "
                        "sheet as CSV UTF-8, and if it is an archive, unpack it."
                    )
                yield text


def _unquoted(row: str) -> str:
    return QUOTED.sub("x", row) if '"' in row else row
