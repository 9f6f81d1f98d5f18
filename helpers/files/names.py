"""What names say: which part of a dataset is for training, and which column has the labels."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

TRAINING = {"train", "training"}
TESTING = {"test", "testing", "val", "validation"}
HELD_OUT = TESTING | {"valid", "dev", "eval", "pred", "sample", "submission"}
FILLER = re.compile(r"(data|dataset|set|image|img|picture|photo|file)s?$")
LABEL_NAME = re.compile(r"(label|class|target|digit|category|y)s?", re.IGNORECASE)
INDEX_NAME = re.compile(r"|#|unnamed.*|index|idx|row|(image|img|row)?[ _]?id", re.IGNORECASE)


def part_of(name: str) -> str:
    """Return "train" for seg_train or trainingSet, "test" for any held-out part, or else ""."""
    words = _words(name)
    return "test" if words & HELD_OUT else "train" if words & TRAINING else ""


def folder_parts(folders: Sequence[Path]) -> dict[Path, str]:
    """Give each folder's part, or "" for a class such as test_tube or steam_train.

    A part's name says nothing else, or is one of a pair such as seg_train and seg_test.
    """
    rests = {folder: _words(folder.name) - TRAINING - HELD_OUT for folder in folders}
    named = {(part_of(folder.name), rest) for folder, rest in rests.items()}
    return {
        folder: part_of(folder.name)
        if {("train", rest), ("test", rest)} <= named
        or (not rest and _words(folder.name) & (TRAINING | TESTING))
        else ""
        for folder, rest in rests.items()
    }


def for_training(names: Iterable[Path]) -> list[Path]:
    """Keep the training parts; failing those, what is no part; failing that, everything."""
    paths = list(names)
    by_part = ([path for path in paths if part_of(path.name) == part] for part in ("train", ""))
    return next(filter(None, by_part), paths)


def only_one(where: Path, options: Sequence[Path]) -> Path:
    if len(options) > 1:
        listed = abridged([option.name for option in options])
        raise ValueError(f"{where} holds several datasets ({listed}): give just one of them.")
    return options[0]


def label_column(path: Path, names: dict[int, str]) -> int | None:
    """Choose the column that is named like labels, or else the only one that is no index."""
    columns = [column for column, name in names.items() if LABEL_NAME.fullmatch(name)] or [
        column for column, name in names.items() if not INDEX_NAME.fullmatch(name)
    ]
    if len(columns) > 1:
        raise ValueError(
            f"{path} has several columns that could be the labels ({names[columns[0]]!r}, "
            f"{names[columns[1]]!r}): name just one of them 'label' in a header row."
        )
    return columns[0] if columns else None


def abridged(names: Sequence[str]) -> str:
    return ", ".join(names if len(names) <= 10 else [*names[:5], "...", names[-1]])


def _words(name: str) -> frozenset[str]:
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+", name.replace("t10k", "test"))
    return frozenset(FILLER.sub("", word.lower()) for word in words) - {""}
