"""The lessons' diagrams, drawn in code so that a notebook needs no picture files."""

from helpers.diagrams.convolutions import (
    channel_sum,
    conv_layer,
    grids,
    piles,
    receptive_field,
    sliding,
    window,
)
from helpers.diagrams.learning import (
    bends_on_a_wave,
    creases,
    nudge_on_curve,
    steps_on_curve,
    xor_square,
)
from helpers.diagrams.networks import chain, matrix_product, nesting, network, neuron, xor_network
from helpers.diagrams.overfitting import dropout_steps, early_stopping, fitted_curves
from helpers.diagrams.residuals import residual_connection, resnet_stages
from helpers.diagrams.slopes import (
    backward_pass,
    input_slopes,
    slope_chain,
    slope_fork,
    weight_slopes,
)

__all__ = [
    "backward_pass", "bends_on_a_wave", "chain", "channel_sum", "conv_layer", "creases",
    "dropout_steps", "early_stopping", "fitted_curves", "grids", "input_slopes", "matrix_product",
    "nesting", "network", "neuron", "nudge_on_curve", "piles", "receptive_field",
    "residual_connection", "resnet_stages", "sliding", "slope_chain", "slope_fork",
    "steps_on_curve", "weight_slopes", "window", "xor_network", "xor_square",
]  # fmt: skip
