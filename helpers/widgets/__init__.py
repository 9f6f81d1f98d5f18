"""Things to touch. Each also leaves a still picture, for readers with no running Python."""

from helpers.widgets import bits, boundary, drawing, filters, pad, rate
from helpers.widgets.base import as_widget
from helpers.widgets.curves import live_curves

bending_boundary = as_widget(boundary.BendingBoundary, drawing.draw_boundaries)
bit_switches = as_widget(bits.BitSwitches, drawing.draw_wires)
drawing_pad = as_widget(pad.DrawingPad, drawing.draw_reading)
filter_editor = as_widget(filters.FilterEditor, drawing.draw_feature_map)
learning_rate_slider = as_widget(rate.LearningRateSlider, drawing.draw_paths)

__all__ = [
    "bending_boundary",
    "bit_switches",
    "drawing_pad",
    "filter_editor",
    "learning_rate_slider",
    "live_curves",
]
