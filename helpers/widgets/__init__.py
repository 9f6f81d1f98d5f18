"""Things to touch. Each also leaves a still picture, for readers with no running Python."""

from helpers.widgets.bits import BitSwitches as bit_switches
from helpers.widgets.boundary import BendingBoundary as bending_boundary
from helpers.widgets.curves import live_curves
from helpers.widgets.filters import FilterEditor as filter_editor
from helpers.widgets.pad import DrawingPad as drawing_pad
from helpers.widgets.rate import LearningRateSlider as learning_rate_slider

__all__ = [
    "bending_boundary",
    "bit_switches",
    "drawing_pad",
    "filter_editor",
    "learning_rate_slider",
    "live_curves",
]
