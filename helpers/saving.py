"""Writing without losing anything: whole files, and numbered folders that no run overwrites."""

import re
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that an interruption or a full disk cannot leave half of it."""
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def unused_path(folder: str | Path, stem: str) -> Path:
    """Create and return the empty folder `stem-N`, numbered after all that are there."""
    folder = Path(folder).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    name = re.compile(rf"{re.escape(stem)}-([1-9][0-9]*)")
    taken = [int(found[1]) for path in folder.iterdir() if (found := name.fullmatch(path.name))]
    number = max(taken, default=0)
    while True:
        number += 1
        path = folder / f"{stem}-{number}"
        try:
            path.mkdir()
        except FileExistsError:  # Another notebook got there first.
            continue
        return path
