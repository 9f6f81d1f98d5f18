"""Charts and galleries, in the one look that every figure has."""

from helpers.plots.charts import bars, confusion, histograms, history, lines, race, scores
from helpers.plots.galleries import DIGITS, guesses, images, mistakes, pixels

__all__ = [
    "DIGITS", "bars", "confusion", "guesses", "histograms", "history", "images", "lines",
    "mistakes", "pixels", "race", "scores",
]  # fmt: skip
