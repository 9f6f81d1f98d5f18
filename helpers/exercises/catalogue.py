"""Finding a chapter's exercises and questions in its file, chNN_topic.py."""

import functools
import importlib
import pkgutil
import re
from pathlib import Path
from types import ModuleType

from helpers.exercises.definition import Exercise, Question

FILES = {
    module.name[2:4]: module.name
    for module in pkgutil.iter_modules([str(Path(__file__).parent)])
    if re.match(r"ch\d\d_", module.name)
}


def exercises_of(chapter: str) -> list[Exercise]:
    module = _load(chapter)
    return [
        kind()
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Exercise) and "name" in vars(kind)
    ]


def questions_of(chapter: str) -> list[Question]:
    return _load(chapter).QUESTIONS


@functools.cache
def by_name() -> dict[str, Exercise]:
    return {exercise.name: exercise for chapter in FILES for exercise in exercises_of(chapter)}


def _load(chapter: str) -> ModuleType:
    if chapter not in FILES:
        raise ValueError(f"There is no chapter {chapter!r}. Give its number as text, as in '01'.")
    return importlib.import_module(f"{__package__}.{FILES[chapter]}")
