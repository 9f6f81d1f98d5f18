"""Opening a saved model's folder, and listing what it is to name. See docs/saved-models.md."""

import json
import zipfile
from pathlib import Path

import numpy as np

from helpers import files
from helpers.files import folders
from helpers.preparing import PREPARATIONS

SHOE_MODEL = Path(__file__).parent / "data" / "shoe-model"
FORMAT = 2

Sources = dict[str, Path | np.ndarray]


def read_about(folder: str | Path) -> dict:
    """Check a saved model's folder, and return its about.json in the newest format."""
    folder = Path(folder).expanduser()
    _check_files(folder)
    path = folder / "about.json"
    try:
        about = json.loads(path.read_bytes())
        if about["format"] == 1:
            preparation = {False: "grey", True: "symbol"}[about["handwriting"]]
            about = {"format": 2, "class_names": about["class_names"], "preparation": preparation}
        is_known = about["format"] == FORMAT and about["preparation"] in PREPARATIONS
        names = about["class_names"] if is_known else []
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path} is damaged: copy it again, or save the model again.") from None
    if not is_known:
        raise ValueError(f"{path} has an unknown format or preparation: upgrade the course.")
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise ValueError(f"{path} must give class_names as a list of names in quotes.")
    return about


def list_sources(place: str | Path) -> tuple[Sources, list[str]]:
    """Return each picture's path or table row's image, by name, and their labels as text."""
    place = Path(place).expanduser()
    sources: Sources
    if place.exists() and isinstance(folders.find(place.absolute()), folders.Pictures):
        paths, labels, names = files.list_picture_folder(place)
        top = place if place.is_dir() else place.parent
        inside = [path.relative_to(top.absolute()) for path in paths]
        sources = {path.as_posix(): top / path for path in inside}
    else:
        dataset = files.read_dataset(place)
        if dataset.file_names:  # They have been made 28x28 grey, whatever the model needs.
            raise ValueError(f"{place} holds picture files: unzip it, and give the folder.")
        sources = {f"row {number}": image for number, image in enumerate(dataset.images, start=1)}
        labels, names = dataset.labels, dataset.class_names
    return sources, [] if labels is None else [names[label] for label in labels]


def _check_files(folder: Path) -> None:
    if not folder.is_dir():
        raise ValueError(
            f"{folder} is not a folder, starting from {Path.cwd()}. Give the one that chapter 06 "
            'or 10 printed when it saved the model, such as "outputs/06/model-1".'
        )
    for name in "about.json", "model.keras":
        if not (folder / name).is_file():
            inside = sorted(path.parent.name for path in folder.glob("*/model.keras"))
            advice = f"Choose one of its subfolders: {', '.join(inside)}." if inside else ""
            raise ValueError(
                f"{folder} has no {name}, so it is not a whole saved model. "
                + (advice or "Copy the whole folder that chapter 06 or 10 saved.")
            )
    if not zipfile.is_zipfile(folder / "model.keras"):
        raise ValueError(f"{folder / 'model.keras'} is damaged or cut short: copy it again.")
