"""IDX, the format in which MNIST and its relatives are published."""

import math
import struct
from pathlib import Path
from typing import IO

import numpy as np

from helpers.opening import check_size, open_file

BLOCK = 2**18


def read_idx(path: Path) -> np.ndarray:
    """Read an IDX file of unsigned bytes, plain or gzipped."""
    with open_file(path) as file:
        shape = read_shape(path, file)
        size, body = math.prod(shape), bytearray()
        check_size(path, size)
        # In blocks, so that memory grows with what is there and not with what the header claims.
        while len(body) <= size and (block := file.read(BLOCK)):
            body += block
        if len(body) < size:
            raise EOFError
    if len(body) > size:
        raise ValueError(f"{path} holds more data than its header says: download it again.")
    return np.frombuffer(body, np.uint8).reshape(shape)


def read_shape(path: Path, file: IO[bytes]) -> tuple[int, ...]:
    magic = file.read(4)
    if magic not in (b"\0\0\x08\1", b"\0\0\x08\2", b"\0\0\x08\3"):
        raise ValueError(f"{path} is not an IDX file of bytes, as MNIST is: download it again.")
    return struct.unpack(f">{magic[3]}I", file.read(4 * magic[3]))
