"""Four switches wired to a trained network."""

from collections.abc import Callable

import numpy as np

from helpers.widgets.responder import Json, Responder, listed

ELEVEN = [1, 0, 1, 1]


class BitSwitches(Responder):
    """Show `forward(bits)`, which returns the hidden activations and the probabilities."""

    script = "bits.js"
    first_question = {"bits": ELEVEN}

    def __init__(
        self,
        forward: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]],
        hidden_weights: np.ndarray,
        output_weights: np.ndarray,
    ) -> None:
        self.forward = forward
        self.weights = [np.array(hidden_weights), np.array(output_weights)]

    def respond(self, bits: list[int]) -> Json:
        hidden, probabilities = map(np.ravel, self.forward(np.array(bits, dtype=np.float32)))
        # What a wire carries is the activation at its start times its weight.
        signals = np.array(bits)[:, None] * self.weights[0], hidden[:, None] * self.weights[1]
        return {
            "layers": [bits, listed(_relative(hidden)), listed(probabilities)],
            "wires": [listed(_relative(signal)) for signal in signals],
            "best": int(probabilities.argmax()),
        }


def _relative(values: np.ndarray) -> np.ndarray:
    return values / (np.abs(values).max() or 1)
