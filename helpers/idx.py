"""The array files in which MNIST and its relatives are published: IDX, and KMNIST's .npz."""

import gzip
import math
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

import numpy as np

MAX_IMAGES = 2_000_000
BLOCK = 2**18
BEST_COMPRESSION = 1032  # The most that gzip and zip can shrink anything.
IMPOSTORS = {
    (b"version https://git-lfs",): "is a Git LFS pointer, not the data: run `git lfs pull`",
    (b"<!doctype", b"<html"): "is a web page, not the data: download the raw file",
    (b"pk\x03\x04",): "is a zip archive or a workbook: unzip it, or save the sheet as CSV UTF-8",
}


@contextmanager
def open_data(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, gzipped or not whatever its name says, and explain a failed download."""
    with _explained(path), path.open("rb") as file:
        start = file.read(64)
        if not start:
            raise ValueError(f"{path} is empty: download or save it again.")
        for signature, problem in IMPOSTORS.items():
            if start.lstrip().lower().startswith(signature):
                raise ValueError(f"{path} {problem}.")
    opener = gzip.open if start.startswith(b"\x1f\x8b") else open
    with _explained(path), opener(path, "rb") as stream:
        yield cast(IO[bytes], stream)


def read_idx(path: Path) -> np.ndarray:
    """Read an IDX file of unsigned bytes, plain or gzipped."""
    with open_data(path) as file:
        magic = file.read(4)
        if magic not in (b"\0\0\x08\1", b"\0\0\x08\2", b"\0\0\x08\3"):
            raise ValueError(f"{path} is not an IDX file of bytes, as MNIST is: download it again.")
        return _read_array(path, file, struct.unpack(f">{magic[3]}I", file.read(4 * magic[3])))


def read_npz(path: Path) -> np.ndarray:
    """Read the one array in a .npz file. `np.load` would allocate whatever its header claims."""
    with _explained(path), path.open("rb") as raw:
        if raw.read(2) != b"PK":
            with open_data(path):  # Names the cause, if it is a common one.
                raise EOFError
    with _explained(path), zipfile.ZipFile(path) as archive:
        try:
            (name,) = archive.namelist()
            file = archive.open(name)
            np.lib.format.read_magic(file)
            shape, by_column, dtype = np.lib.format.read_array_header_1_0(file)
        except ValueError:
            dtype = None
        if dtype != np.uint8 or by_column:
            raise ValueError(f"{path} is not one uint8 array in C order: save it again as one.")
        return _read_array(path, file, shape)


def check_count(path: Path, count: int) -> None:
    """Refuse a dataset that is too large for a laptop's memory."""
    if count > MAX_IMAGES:
        raise ValueError(f"{path} is over the limit of {MAX_IMAGES:,} images: use a part of it.")


def _read_array(path: Path, file: IO[bytes], shape: tuple[int, ...]) -> np.ndarray:
    size = math.prod(shape)
    check_count(path, max(size // (28 * 28), *shape, 0))
    if size > path.stat().st_size * BEST_COMPRESSION:
        raise EOFError
    array = np.empty(size, np.uint8)
    for start in range(0, size, BLOCK):  # In blocks, so that memory never holds a second copy.
        wanted = min(BLOCK, size - start)
        if len(block := file.read(wanted)) < wanted:
            raise EOFError
        array[start : start + wanted] = np.frombuffer(block, np.uint8)
    if file.read(1):  # Reaching the end also makes gzip verify its checksum.
        raise ValueError(f"{path} holds more data than its header says: download it again.")
    return array.reshape(shape)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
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
