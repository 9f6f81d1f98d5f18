"""Exercises that check themselves, and name the mistake when an answer is wrong."""

from helpers.exercises import (  # noqa: F401  (importing a chapter registers its exercises)
    clinic,
    convolutions,
    depth,
    first_keras,
    from_scratch,
    neurons,
    own_images,
    speed,
)
from helpers.exercises.checker import check, mark

__all__ = ["check", "mark"]
