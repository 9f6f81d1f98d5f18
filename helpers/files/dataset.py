"""From a path to images and numbered classes, with one printed line on what was found."""

import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from helpers.files import arrays, emnist, folders, tables
from helpers.files.names import abridged
from helpers.opening import check_size, contents, open_file
from helpers.pictures import open_small_grey


@dataclass(frozen=True)
class Dataset:
    """Grey 28x28 images. Image i shows `class_names[labels[i]]`, unless `labels` is None."""

    images: np.ndarray
    labels: np.ndarray | None
    class_names: list[str]
    file_names: list[str]  # each image's own file; empty for arrays and tables


def read_dataset(path: str | Path, handwriting: bool = False) -> Dataset:
    """Read a file, folder or zip, and say what it held. A ValueError says what is wrong with it.

    With `handwriting`, each picture is prepared as MNIST's digits were.
    """
    path = _existing(path)
    if path.suffix.lower() == ".zip" and path.is_file():
        return _read_zip(path, handwriting)
    found = folders.find(path)
    if isinstance(found, folders.Pictures):
        images = np.stack([_read_picture(picture, handwriting) for picture in found.paths])
        written, used, file_names = found.labels, found.used, [p.name for p in found.paths]
        kind = found.kind + (", prepared as handwriting" if handwriting else ", as 28x28 grey")
    else:
        read = arrays.read_arrays if arrays.is_array_file(found) else tables.read_table
        images, written, kind = read(found)
        used, file_names = [found, *arrays.pair_of(found).values()], []
        if found.name.lower().startswith("emnist"):
            emnist.turn_upright(images)
            kind += "; turned upright, as the name says EMNIST"
    labels, names = _number_classes(written)
    if isinstance(found, Path):
        names = emnist.name_classes(found, names)
    if labels is not None:
        _check_classes(path, labels, names)
    _report(path, len(images), names, kind, used)
    return Dataset(images, labels, names, file_names)


def list_picture_folder(path: str | Path) -> tuple[list[Path], np.ndarray | None, list[str]]:
    """Return the paths, labels and class names that `read_dataset` finds, opening no picture."""
    path = _existing(path)
    found = folders.find(path)
    if not isinstance(found, folders.Pictures):
        raise ValueError(f"{found} is not a folder of pictures: give one, unzipped.")
    labels, names = _number_classes(found.labels)
    _report(path, len(found.paths), names, found.kind, found.used)
    return found.paths, labels, names


def _existing(path: str | Path) -> Path:
    if not str(path).strip():
        raise ValueError("The dataset's path is empty: give the name of a file or folder.")
    path = Path(path).expanduser().absolute()
    if not path.exists():
        raise ValueError(f"{path} does not exist: check the spelling, or upload it.")
    return path


def _read_zip(path: Path, handwriting: bool) -> Dataset:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, path.name)
        with open_file(path) as file, zipfile.ZipFile(file) as archive:
            check_size(path, sum(member.file_size for member in archive.infolist()))
            folder.mkdir()
            try:
                archive.extractall(folder)
            except RuntimeError:
                raise ValueError(f"{path} needs a password or another program: unzip it.") from None
        inside = contents(folder)
        start = inside[0] if len(inside) == 1 and inside[0].is_dir() else folder
        try:
            return read_dataset(start, handwriting)
        except ValueError as error:
            raise ValueError(str(error).replace(str(folder), str(path))) from None


def _read_picture(path: Path, handwriting: bool) -> np.ndarray:
    if handwriting:
        from helpers.handwriting import find_symbol  # Slow to import, and most never need it.

        return find_symbol(path)
    return open_small_grey(path, 28)


def _number_classes(written: np.ndarray | None) -> tuple[np.ndarray | None, list[str]]:
    if written is None:
        return None, []
    values, labels = np.unique(written, return_inverse=True)
    return labels, [str(value) for value in values]


def _check_classes(path: Path, labels: np.ndarray, names: list[str]) -> None:
    if len(names) == 1:
        raise ValueError(
            f"{path} has only one class, {names[0]!r}: add another to tell it from. To have the "
            "images predicted, remove the labels, or give the folder that the pictures are in."
        )
    if (counts := np.bincount(labels)).min() == 1:
        raise ValueError(
            f"{path} has only one image of class {names[counts.argmin()]!r}, too few to both "
            "train and test on: add more, correct its label or remove it."
        )


def _report(path: Path, count: int, names: list[str], kind: str, used: list[Path]) -> None:
    classes = f"in {len(names)} classes ({abridged(names)})" if names else "with no labels"
    unused = folders.left_out(path, used)
    rest = f"; left out {abridged(unused)}" if unused else ""
    print(f"Found {count:,} image{'s' * (count != 1)} {classes} in {path.name}: {kind}{rest}.")
