"""Choosing the cells that an exercise needs, by following names back from its answer."""

import builtins
from collections.abc import Sequence
from dataclasses import dataclass

from helpers.classroom.cells import EVERY_NAME, Cell, read_cell
from helpers.exercises.definition import Exercise


@dataclass(frozen=True)
class Plan:
    name: str
    cells: dict[int, str]  # by position among the code cells, in the order in which to run them
    arguments: str  # the code for the answer and its extras


def plan(exercise: Exercise, cells: Sequence[Cell]) -> Plan | None:
    """How to judge the notebook's last answer to this exercise; None if it has none."""
    name = exercise.name
    answers = [i for i, cell in enumerate(cells) if name in cell.defines]
    checks = [i for i, cell in enumerate(cells) if name in cell.checks]
    if not (answers or checks):
        return None
    last = (answers or checks)[-1]
    place = next((i for i in checks if i >= last), last)
    usual = ", ".join([name, *(f"{extra}={extra}" for extra in exercise.extras)])
    arguments = cells[place].checks.get(name) or usual
    wanted = read_cell(f"(lambda: 0)({arguments})").uses
    return Plan(name, {i: cells[i].source for i in _needed(wanted, place, cells)}, arguments)


def _needed(wanted: set[str], place: int, cells: Sequence[Cell]) -> list[int]:
    """The cells that give these names the values that they have just after cell `place`."""
    modules = {name for cell in cells for name in cell.imports}
    chosen: set[int] = set()
    waiting = [(name, place + 1) for name in wanted]
    while waiting:
        name, before = waiting.pop()
        for index in set(_providers(name, before, cells, name in modules)) - chosen:
            chosen.add(index)
            cell = cells[index]
            waiting += [(used, index) for used in cell.uses]
            # A function may be called by its own cell, or as late as the check.
            for used in cell.uses_later:
                waiting += [(used, index + 1), (used, max(index, place) + 1)]
    # A cell below the answer was run out of order, so the answer's own cell waits for it.
    return sorted(chosen, key=lambda index: (index == place, index))


def _providers(name: str, before: int, cells: Sequence[Cell], is_module: bool) -> list[int]:
    """The last cell above to define a name, and those since that change it; or else one below."""
    definers = [i for i, cell in enumerate(cells) if name in cell.defines]
    if above := [i for i in definers if i < before]:
        since = [] if is_module else range(above[-1] + 1, before)
        return [above[-1], *(i for i in since if name in cells[i].changes)]
    if hasattr(builtins, name):
        return []
    return definers[:1] or [i for i, cell in enumerate(cells) if EVERY_NAME in cell.defines]
