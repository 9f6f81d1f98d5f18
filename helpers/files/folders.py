"""Finding the dataset in a folder, and writing a folder of pictures."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from helpers.files.arrays import array_files
from helpers.files.labels import label_pictures
from helpers.files.names import folder_parts, for_training, only_one, part_of
from helpers.files.sheets import Sheet, is_table
from helpers.opening import contents
from helpers.pictures import is_picture


@dataclass(frozen=True)
class Pictures:
    paths: list[Path]
    labels: np.ndarray | None  # as they were written
    kind: str
    table: Path | None = None

    @property
    def used(self) -> list[Path]:
        return [*self.paths, self.table] if self.table else self.paths


def find(path: Path) -> Path | Pictures:
    """Return the pictures that `path` means, or the one file that holds all its images."""
    if path.is_dir():
        return _search(path)
    if is_picture(path):
        return Pictures([path], None, "one picture")
    return (is_table(path) and _labelled_by([path], path.parent)) or path


def left_out(root: Path, used: list[Path]) -> list[str]:
    """Name everything under `root` that is not used and does not lead to something that is."""
    folders = {up for folder in {path.parent for path in used} for up in (folder, *folder.parents)}
    seen = {path for folder in folders if folder.is_relative_to(root) for path in contents(folder)}
    return sorted(path.relative_to(root).as_posix() for path in seen.difference(used, folders))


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


def _search(folder: Path) -> Path | Pictures:
    if arrays := for_training(array_files(folder)):
        return only_one(folder, arrays)
    tables = for_training(filter(is_table, contents(folder)))
    if labelled := _labelled_by(tables, folder):
        return labelled
    parts = folder_parts([sub for sub in _subfolders(folder) if contents(sub)])
    inside = {sub: list(_pictures_under(sub)) for sub in parts}
    if training := _training_folders(parts, inside):
        return _search(only_one(folder, training))

    classes = {sub: paths for sub, paths in inside.items() if paths and parts[sub] != "test"}
    names = np.array([sub.name for sub, paths in classes.items() for _ in paths])
    by_class = Pictures(sum(classes.values(), []), names, "one subfolder of pictures a class")
    if len(classes) > 1:
        return by_class
    if wide := [table for table in tables if Sheet(table).is_wide]:
        return only_one(folder, wide)
    loose = _pictures_in(folder)
    if len(loose) >= max(1, len(by_class.paths)):
        return Pictures(loose, None, "pictures with no class subfolders")
    if any(_pictures_in(sub) and sub.name != folder.name for sub in classes):
        return by_class
    if wrappers := list(classes) or for_training(parts):  # Unzipping often adds a level.
        return _search(only_one(folder, wrappers))
    if tables:
        return tables[0]  # Reading it will say what it lacks.
    raise ValueError(f"{folder} has no IDX files, table or pictures: choose another folder.")


def _training_folders(parts: dict[Path, str], inside: dict[Path, list[Path]]) -> list[Path]:
    """Return the subfolders that hold the training part. Among classes, a train is a vehicle."""
    training = [sub for sub, part in parts.items() if part == "train"]
    others = [sub for sub, part in parts.items() if not part and inside[sub]]
    if not training or (others and any(map(_pictures_in, training))):
        return []
    if others and "test" not in parts.values():
        raise ValueError(
            f"{training[0]} could be the training part, or a class like {others[0].name!r}: give "
            "its own path if it is the training part, or else rename it."
        )
    return training


def _labelled_by(tables: list[Path], folder: Path) -> Pictures | None:
    """Return the pictures under `folder` that one of `tables` gives labels to, if any does."""
    found = {}
    for sheet in (sheet for sheet in map(Sheet, tables) if not sheet.is_wide):
        everything = list(_pictures_under(folder, held_out_too=True))
        wanted = set(_pictures_under(folder))
        if part_of(sheet.path.name) == "test":
            wanted = set(everything) - wanted or wanted
        if labelled := label_pictures(sheet, everything, wanted):
            found[sheet.path] = Pictures(*labelled, sheet.path)
    return found[only_one(folder, list(found))] if found else None


def _subfolders(folder: Path) -> list[Path]:
    """A link back to a folder above would be followed for ever, so it is skipped."""
    subfolders = filter(Path.is_dir, contents(folder))
    above = {path.resolve() for path in (folder, *folder.parents)}
    return [sub for sub in subfolders if sub.resolve() not in above]


def _pictures_in(folder: Path) -> list[Path]:
    return list(filter(is_picture, contents(folder)))


def _pictures_under(folder: Path, held_out_too: bool = False) -> Iterator[Path]:
    yield from _pictures_in(folder)
    for sub, part in folder_parts(_subfolders(folder)).items():
        if held_out_too or part != "test":
            yield from _pictures_under(sub, held_out_too)
