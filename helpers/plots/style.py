"""One look for every figure and widget."""

from typing import Any

from matplotlib.rcsetup import cycler

# Okabe and Ito's palette, which stays distinct for colour-blind readers.
BLUE, ORANGE, GREEN, RED, PURPLE, _ = COLOURS = (
    "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9",
)  # fmt: skip
GREY = "#767676"

SETTINGS: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.figsize": (6.5, 3.4),
    "figure.titlesize": 12,
    "image.cmap": "gray",
    "image.interpolation": "nearest",
    "legend.frameon": False,
    # Class names and file names are text, even when they hold dollar signs.
    "text.parse_math": False,
}
