"""Opening a learner's data file, and saying in plain words why it cannot be read."""

import gzip
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

MAX_IMAGES = 2_000_000
IMPOSTORS = {
    (b"version https://git-lfs",): "is a Git LFS pointer, not the data: run `git lfs pull`",
    (b"<!doctype", b"<html"): "is a web page, not the data: download the raw file",
    (b"pk\x03\x04",): "is a zip archive or a workbook: unzip it, or save the sheet as CSV UTF-8",
}


@contextmanager
def open_data(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, gzipped or not whatever its name says, and explain a failed download."""
    with explain_errors(path), path.open("rb") as file:
        start = file.read(64)
        if not start:
            raise ValueError(f"{path} is empty: download or save it again.")
        for signature, problem in IMPOSTORS.items():
            if start.lstrip().lower().startswith(signature):
                raise ValueError(f"{path} {problem}.")
    opener = gzip.open if start.startswith(b"\x1f\x8b") else open
    with explain_errors(path), opener(path, "rb") as stream:
        yield cast(IO[bytes], stream)


def check_count(path: Path, count: int) -> None:
    """Refuse a dataset that is too large for a laptop's memory."""
    if count > MAX_IMAGES:
        raise ValueError(f"{path} is over the limit of {MAX_IMAGES:,} images: use a part of it.")


@contextmanager
def explain_errors(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong while reading into a ValueError that names the fix."""
    try:
        yield
    except (EOFError, struct.error, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile):
        raise ValueError(f"{path} is truncated or damaged: download it again.") from None
    except UnicodeDecodeError:
        raise ValueError(
            f"{path} is not UTF-8 text: if it is a table, save it as CSV UTF-8."
        ) from None
    except OSError as error:
        raise ValueError(
            f"{path} cannot be read ({error.strerror}): check its name and permissions."
        ) from None
