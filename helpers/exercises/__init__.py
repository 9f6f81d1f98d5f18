"""Exercises that check themselves, and name the mistake when an answer is wrong."""

from helpers.exercises.checker import mark
from helpers.exercises.showing import check, questions

__all__ = ["check", "mark", "questions"]
