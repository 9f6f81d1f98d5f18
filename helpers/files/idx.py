"""The array files in which MNIST and its relatives are published: IDX, and KMNIST's .npz."""

import math
import struct
import zipfile
from pathlib import Path
from typing import IO

import numpy as np

from helpers.files.opening import check_count, explain_errors, open_data

BLOCK = 2**18
BEST_COMPRESSION = 1032  # The most that gzip and zip can shrink anything.


def read_idx(path: Path) -> np.ndarray:
    """Read an IDX file of unsigned bytes, plain or gzipped."""
    with open_data(path) as file:
        magic = file.read(4)
        if magic not in (b"\0\0\x08\1", b"\0\0\x08\2", b"\0\0\x08\3"):
            raise ValueError(f"{path} is not an IDX file of bytes, as MNIST is: download it again.")
        return _read_body(path, file, struct.unpack(f">{magic[3]}I", file.read(4 * magic[3])))


def read_npz(path: Path) -> np.ndarray:
    """Read the one array in a .npz file. `np.load` would allocate whatever its header claims."""
    with explain_errors(path), path.open("rb") as raw:
        if raw.read(2) != b"PK":
            with open_data(path):  # Names the cause, if it is a common one.
                raise EOFError
    with explain_errors(path), zipfile.ZipFile(path) as archive:
        try:
            (name,) = archive.namelist()
            file = archive.open(name)
            np.lib.format.read_magic(file)
            shape, by_column, dtype = np.lib.format.read_array_header_1_0(file)
        except ValueError:
            dtype = None
        if dtype != np.uint8 or by_column:
            raise ValueError(f"{path} is not one uint8 array in C order: save it again as one.")
        return _read_body(path, file, shape)


def _read_body(path: Path, file: IO[bytes], shape: tuple[int, ...]) -> np.ndarray:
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
