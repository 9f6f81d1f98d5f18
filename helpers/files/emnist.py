"""EMNIST stores its images sideways, and the names of its classes in a file of their own."""

import re
from pathlib import Path
from string import ascii_uppercase

import numpy as np

from helpers.opening import open_file


def turn_upright(images: np.ndarray) -> None:
    for part in np.array_split(images, 100):  # In place: EMNIST can be half a gigabyte.
        part[:] = part.swapaxes(1, 2)


def name_classes(source: Path, labels: list[str]) -> list[str]:
    """Name EMNIST's classes by its mapping file; any other label is its own name."""
    found = re.match(r"emnist[-_][a-z]+", source.name.lower())
    if not found or not all(map(str.isdigit, labels)):
        return labels
    mapping = source.with_name(f"{found[0]}-mapping.txt")
    if not mapping.exists():
        letters = {str(number): letter for number, letter in enumerate(ascii_uppercase, 1)}
        are_letters = found[0].endswith("letters") and set(labels) <= set(letters)
        return [letters[label] for label in labels] if are_letters else labels
    with open_file(mapping) as file:
        rows = [line.split() for line in file.read(10_000).splitlines()]
    try:  # Each line holds a label and a character code, or for letters one code for each case.
        names = {int(row[0]): chr(int(row[1])) for row in rows if row}
        return [names[int(label)] for label in labels]
    except (ValueError, LookupError, OverflowError):
        raise ValueError(
            f"{mapping} does not name every label in {source.name}: download it again."
        ) from None
