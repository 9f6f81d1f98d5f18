"""A learner's own dataset: IDX files, a table or a folder of pictures. See docs/datasets.md."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

import numpy as np
from PIL import Image

from helpers.files.idx import read_idx, read_npz
from helpers.files.opening import check_count, open_data
from helpers.files.tables import read_table
from helpers.handwriting import find_symbol
from helpers.pictures import is_picture, open_grey

ARRAY_NAME = re.compile(r"(.*)(images|imgs|labels)(?:[-._](?:idx|ubyte).*|\.npz)", re.IGNORECASE)
TABLE_NAME = re.compile(r".*(?<!classmap)\.[ct]sv(\.gz)?", re.IGNORECASE)
PART_NAME = re.compile(r"(train|test)(ing)?|val(id(ation)?)?", re.IGNORECASE)

# The images, their labels as the files give them, and what kind of files those were.
Found = tuple[np.ndarray, np.ndarray | None, str]


@dataclass(frozen=True)
class Dataset:
    """Grey 28x28 images. Image i shows `class_names[labels[i]]`, unless `labels` is None."""

    images: np.ndarray
    labels: np.ndarray | None
    class_names: list[str]
    file_names: list[str]  # each image's own file; empty for IDX files and tables


def read_dataset(path: str | Path, handwriting: bool = False) -> Dataset:
    """Read a file or folder, and say what it held. A ValueError says what is wrong with it.

    With `handwriting`, each picture in a folder is prepared as MNIST's digits were.
    """
    if not str(path).strip():
        raise ValueError("The dataset's path is empty: give the name of a file or folder.")
    path = Path(path).expanduser()
    if not path.exists():
        raise ValueError(f"{path.absolute()} does not exist: check the spelling, or upload it.")
    source, choice = _choose(path) if path.is_dir() else (path, "")
    (images, labels, kind), pictures = (
        _read_folder(source, handwriting) if source.is_dir() else (_read_file(source), [])
    )
    if source.is_file() and source.name.lower().startswith("emnist"):
        for start in range(0, len(images), 4096):  # In place: EMNIST can be half a gigabyte.
            images[start : start + 4096] = images[start : start + 4096].swapaxes(1, 2)
        kind += "; turned upright, as the name says EMNIST"

    names: list[str] = []
    classes = "with no labels"
    if labels is not None:
        values, labels, counts = np.unique(labels, return_inverse=True, return_counts=True)
        names = _class_names(source, values.tolist())
        if len(names) == 1:
            raise ValueError(
                f"{source} has only one class, {names[0]!r}: add another to tell it from, "
                "or remove the labels to have the images predicted."
            )
        if counts.min() == 1:
            raise ValueError(
                f"{source} has only one image of class {names[counts.argmin()]!r}, too few to both "
                "train and test on: add more, correct its label or remove it."
            )
        classes = f"in {len(names)} classes ({_abridged(names)})"
    count = f"{len(images):,} image{'s' * (len(images) != 1)}"
    print(f"Found {count} {classes} in {source.resolve().name}: {kind}{choice}.")
    return Dataset(images, labels, names, [picture.name for picture in pictures])


def write_picture_folder(
    folder: str | Path, images: np.ndarray, labels: np.ndarray, class_names: Sequence[str]
) -> None:
    """Write image i as `folder/class_names[labels[i]]/i.png`, leaving existing files alone."""
    # Fashion-MNIST's "T-shirt/top" cannot be a folder's name, and Windows forbids more.
    names = [re.sub(r'[<>:"/\\|?*]', "-", name).strip(". ") or "-" for name in class_names]
    if len({name.lower() for name in names}) < len(names):
        raise ValueError(f"Two classes would share a subfolder of {folder}: rename one of them.")
    for number, (image, label) in enumerate(zip(images, labels, strict=True)):
        path = Path(folder).expanduser() / names[label] / f"{number:05}.png"
        if not path.exists():
            content = io.BytesIO()  # Encoded first, so that a failure leaves no broken file.
            Image.fromarray(image).save(content, "PNG")
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content.getvalue())


def _abridged(names: Sequence[str]) -> str:
    return ", ".join(names if len(names) <= 10 else [*names[:5], "...", names[-1]])


def _left_out(paths: set[Path]) -> str:
    return f"; left out {_abridged(sorted(path.name for path in paths))}" if paths else ""


def _contents(folder: Path) -> tuple[list[Path], list[Path]]:
    """Return the files and the subfolders, without what systems and archivers leave behind."""
    try:
        paths = sorted(p for p in folder.iterdir() if not p.name.startswith((".", "__MACOSX")))
        return [p for p in paths if p.is_file()], [p for p in paths if p.is_dir()]
    except OSError as error:
        raise ValueError(
            f"{folder} cannot be read ({error.strerror}): check its permissions."
        ) from None


def _pictures(folder: Path) -> list[Path]:
    return list(filter(is_picture, _contents(folder)[0]))


def _array_files(folder: Path) -> dict[tuple[str, bool], Path]:
    """Map (dataset and part, holds labels) to a file, taking one of any side-by-side forms."""
    files, subfolders = _contents(folder)
    for subfolder in subfolders:  # Unzippers put each file in a folder of the same name.
        if ARRAY_NAME.fullmatch(subfolder.name):
            files += _contents(subfolder)[0]
    return dict(reversed([(key, file) for file in files if (key := _array_key(file))]))


def _array_key(file: Path) -> tuple[str, bool] | None:
    """Return ("train-", True) for train-labels-idx1-ubyte, or None if it is no array file."""
    found = ARRAY_NAME.fullmatch(file.name.lower())
    return (found[1], found[2] == "labels") if found else None


def _choose(folder: Path, depth: int = 0) -> tuple[Path, str]:
    """Pick the file, or the folder of pictures, that the learner means, and say what is left."""
    files, subfolders = _contents(folder)
    tables = [file for file in files if TABLE_NAME.fullmatch(file.name)]
    # One file stands for each pair: its images, or its labels if those are all there is.
    arrays = sorted(_array_files(folder).items(), reverse=True)
    options = sorted({part: file for (part, _), file in arrays}.values())
    if not options:
        pictures = _pictures(folder)
        classes = [sub for sub in subfolders if _pictures(sub)]
        inside = [sub for sub in subfolders if sub.name.lower() in ("train", "training")]
        if not all(PART_NAME.fullmatch(sub.name) for sub in classes):
            inside = [sub for sub in inside if sub not in classes]  # A train may be a vehicle.
        if len(subfolders) == 1 and not (pictures or classes or tables):
            inside = subfolders  # Unzipping often adds a level.
        if inside and depth < 5:
            source, choice = _choose(inside[0], depth + 1)
            return source, choice + _left_out(set(subfolders) - {inside[0]})
        if len(classes) > 1 or len(pictures) >= len(tables):
            return folder, ""
        options = tables
    # The chapter makes its own split, so a published test part stays unseen.
    best = [file for file in options if "train" in file.name.lower()] or options
    if len(best) > 1:
        raise ValueError(
            f"{folder} holds several datasets ({_abridged([file.name for file in best])}): "
            "give the path of one of these files."
        )
    return best[0], _left_out(set(options) - {best[0]})


def _read_file(path: Path) -> Found:
    """Read a table, or an array file together with its partner."""
    key = _array_key(path)
    if not key:
        with open_data(path) as file:
            is_idx = file.read(2) == b"\0\0"
        if is_idx or is_picture(path):
            raise ValueError(
                f"{path} is not a table, or named like train-images-idx3-ubyte: rename it if it "
                "is IDX, or give its folder if it is a picture."
            )
        return read_table(path)

    folder = path.parent.parent if _array_key(path.parent) else path.parent
    files = _array_files(folder) | _array_files(path.parent) | {key: path}
    image_file, label_file = files.get((key[0], False)), files.get((key[0], True))
    if not image_file:
        raise ValueError(f"{path} holds labels without images: put the images file beside it.")
    images = _read_array(image_file)
    if images.shape[1:] != (28, 28) or not len(images):
        raise ValueError(
            f"{image_file} holds an array of shape {images.shape}, not 28x28 images: "
            "check that it is the images file, or use a folder of pictures."
        )
    if not label_file:
        return images, None, "no labels file is beside it"
    labels = _read_array(label_file)
    if labels.shape != (len(images),):
        raise ValueError(
            f"{image_file} has {len(images):,} images but {label_file.name} has {labels.size:,} "
            "labels: download both again from the same source."
        )
    return images, labels, f"labels from {label_file.name}"


def _read_array(path: Path) -> np.ndarray:
    return read_npz(path) if path.suffix.lower() == ".npz" else read_idx(path)


def _read_folder(folder: Path, handwriting: bool) -> tuple[Found, list[Path]]:
    """Read one subfolder of pictures for each class, or else the folder's own pictures."""
    classes = {subfolder: _pictures(subfolder) for subfolder in _contents(folder)[1]}
    labelled = any(classes.values())
    groups = classes if labelled else {folder: _pictures(folder)}
    for group, pictures in groups.items():
        if not pictures:
            wanted = "pictures" if labelled else "IDX files, table or pictures"
            raise ValueError(
                f"{group} has no {wanted} directly in it: add some (unzipped), "
                f"or {'remove this class' if labelled else 'choose another folder'}."
            )
    paths = [path for pictures in groups.values() for path in pictures]
    check_count(folder, len(paths))
    images = np.empty((len(paths), 28, 28), np.uint8)
    for number, path in enumerate(paths):
        images[number] = _read_picture(path, handwriting)

    kind = "one subfolder of pictures a class" if labelled else "pictures with no class subfolders"
    kind += ", prepared as handwriting" if handwriting else ", as 28x28 grey"
    seen = {path for group in {folder, *groups} for part in _contents(group) for path in part}
    kind += _left_out(seen.difference(paths, groups))
    labels = np.array([path.parent.name for path in paths]) if labelled else None
    return (images, labels, kind), paths


def _read_picture(path: Path, handwriting: bool) -> np.ndarray:
    if handwriting:
        return find_symbol(path)
    picture = Image.fromarray(open_grey(path, longest_side=256))
    return np.asarray(picture.resize((28, 28), Image.Resampling.LANCZOS))


def _class_names(source: Path, values: list) -> list[str]:
    """Name EMNIST's classes by its mapping file; any other label is its own name."""
    found = re.match(r"emnist[-_][a-z]+", source.name.lower())
    if not found or not isinstance(values[0], int):
        return [str(value) for value in values]
    mapping = source.with_name(f"{found[0]}-mapping.txt")
    if not mapping.exists():
        letters = found[0].endswith("letters") and 1 <= values[0] <= values[-1] <= 26
        return [ascii_uppercase[value - 1] if letters else str(value) for value in values]
    with open_data(mapping) as file:
        rows = [line.split() for line in file.read(10_000).splitlines()]
    try:  # Each line holds a label and a character code, or for letters one code for each case.
        names = {int(row[0]): chr(int(row[1])) for row in rows if row}
        return [names[value] for value in values]
    except (ValueError, LookupError, OverflowError):
        raise ValueError(
            f"{mapping} does not name every label in {source.name}: download it again."
        ) from None
