"""Numbered folders for saved models, so that no run overwrites an earlier one."""

import re
from pathlib import Path


def unused_path(folder: str | Path, stem: str) -> Path:
    """Create and return the empty folder `stem-N`, numbered after all that are there."""
    folder = Path(folder).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    number = max(_numbered(folder, stem), default=0)
    while True:
        number += 1
        path = folder / f"{stem}-{number}"
        try:
            path.mkdir()
        except FileExistsError:  # Another notebook got there first.
            continue
        return path


def latest_path(folder: str | Path, stem: str) -> Path:
    """Return the highest-numbered folder `stem-N` that holds a model.keras."""
    folder = Path(folder).expanduser()
    for _, path in sorted(_numbered(folder, stem).items(), reverse=True):
        if (path / "model.keras").is_file():
            return path
    raise ValueError(
        f"{folder} holds no saved model such as {stem}-1/model.keras: train and save one first."
    )


def _numbered(folder: Path, stem: str) -> dict[int, Path]:
    name = re.compile(rf"{re.escape(stem)}-([1-9][0-9]*)")
    return {
        int(found[1]): path for path in folder.glob("*") if (found := name.fullmatch(path.name))
    }
