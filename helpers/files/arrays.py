"""Images and labels in IDX or .npz files. Shapes are checked before anything is loaded."""

import math
import re
import zipfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from helpers.files.idx import read_idx, read_shape
from helpers.files.names import for_training, only_one, part_of
from helpers.files.pixels import PIXELS, to_bytes, white_of
from helpers.opening import check_size, contents, open_file

PAIRED_NAME = re.compile(r"(.*)(images|imgs|labels)(?:[-._](?:idx|ubyte).*|\.npz)", re.IGNORECASE)


class Array(NamedTuple):
    file: Path
    name: str
    shape: tuple[int, ...]

    def load(self) -> np.ndarray:
        if not _is_npz(self.file):
            return read_idx(self.file)
        with open_file(self.file) as file:
            return np.load(file)[self.name]


def is_array_file(path: Path) -> bool:
    with open_file(path) as file:
        return _is_npz(path) or bool(PAIRED_NAME.fullmatch(path.name)) or file.read(2) == b"\0\0"


def array_files(folder: Path) -> list[Path]:
    """Return one file for each dataset of arrays in a folder."""
    files = [file for file in _files(folder) if _is_npz(file) or PAIRED_NAME.fullmatch(file.name)]
    return sorted({_key(file)[0]: file for file in files}.values())


def pair_of(path: Path) -> dict[str, Path]:
    """Return the "images" and "labels" files that go by the same name as `path`."""
    folder = path.parent.parent if PAIRED_NAME.fullmatch(path.parent.name) else path.parent
    files = [*_files(folder), *_files(path.parent), path]
    return {_key(file)[1]: file for file in files if _key(file)[0] == _key(path)[0]}


def read_arrays(path: Path) -> tuple[np.ndarray, np.ndarray | None, str]:
    """Return the images, their labels (or None), and where those came from."""
    pair = pair_of(path)
    if "images" not in pair:
        raise ValueError(f"{path} holds labels without images: put the images file beside it.")
    path, inside = pair["images"], _headers(pair["images"])
    stacks = {Path(array.name): array for array in inside if _holds_images(array.shape)}
    if not stacks:
        raise ValueError(
            f"{path} holds arrays of shape {[array.shape for array in inside]}, not 28x28 images: "
            "check that it is the images file, or use a folder of pictures."
        )
    images = stacks[only_one(path, for_training(stacks))]
    count = images.shape[0]
    others = [a for a in inside if a != images and part_of(a.name) == part_of(images.name)]
    others = _headers(pair["labels"]) if "labels" in pair else others
    fitting = [array for array in others if array.shape in ((count,), (count, 1))]
    if others and len(fitting) != 1:
        listed = ", ".join(f"{array.name} has shape {array.shape}" for array in others)
        raise ValueError(
            f"{path} has {count:,} images but {listed}: it needs just one array of {count:,} "
            "labels. Download both again from the same source, or save them again."
        )
    pixels = images.load().reshape(count, PIXELS)
    pixels = to_bytes(pixels, white_of(pixels), lambda row, _: f"{path}, image {row},")
    labels = fitting[0].load().ravel() if fitting else None
    if labels is not None and labels.dtype.kind == "f" and (labels == labels.round()).all():
        labels = labels.astype(int)
    source = f"labels from {fitting[0].name}" if fitting else "no labels are beside them"
    return pixels.reshape(-1, 28, 28), labels, f"images from {images.name}, {source}"


def _headers(path: Path) -> list[Array]:
    with open_file(path) as file:
        if not _is_npz(path):
            return [Array(path, path.name, read_shape(path, file))]
        archive, found = zipfile.ZipFile(file), []
        for name in archive.namelist():
            try:
                np.lib.format.read_magic(member := archive.open(name))
                shape, _, dtype = np.lib.format.read_array_header_1_0(member)
            except ValueError:
                raise EOFError from None
            check_size(path, size := math.prod(shape) * dtype.itemsize)
            if dtype.hasobject:
                raise ValueError(f"{path} holds Python objects, unsafe to load: save plain arrays.")
            if size > archive.getinfo(name).file_size:
                raise EOFError
            found.append(Array(path, name.removesuffix(".npy"), shape))
        return found


def _holds_images(shape: tuple[int, ...]) -> bool:
    return [side for side in shape[1:] if side != 1] in ([28, 28], [PIXELS]) and shape[0] > 0


def _is_npz(path: Path) -> bool:
    return path.suffix.lower() == ".npz"


def _key(file: Path) -> tuple[str, str]:
    """Return ("train-", "labels") for train-labels-idx1-ubyte. Any other file stands alone."""
    found = PAIRED_NAME.fullmatch(file.name.lower())
    return (found[1], found[2].replace("imgs", "images")) if found else (file.name, "images")


def _files(folder: Path) -> list[Path]:
    """Some unzippers put each file in a folder of the same name."""
    paths = contents(folder)
    wrappers = [path for path in paths if PAIRED_NAME.fullmatch(path.name) and path.is_dir()]
    return [path for path in sum(map(contents, wrappers), paths) if path.is_file()]
