"""The widgets, driving small stand-ins for the lessons' functions."""

import numpy as np
from scipy.special import softmax

from helpers import data, widgets
from helpers.widgets.base import Widget

BITS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
NUMBERS = np.arange(4)


def loss(weights: np.ndarray) -> float:
    return np.mean((BITS @ weights - NUMBERS) ** 2)


def descend(rate: float) -> np.ndarray:
    path = [np.array([-1.0, 3.0])]
    for _ in range(20):
        path.append(path[-1] - rate * 2 * BITS.T @ (BITS @ path[-1] - NUMBERS) / len(BITS))
    return np.array(path)


def convolve(image: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    return np.array(
        [[np.sum(image[y : y + 3, x : x + 3] * kernel) for x in range(26)] for y in range(26)]
    )


def stand_ins() -> dict[str, Widget]:
    """Four of the widgets with controls, by name. Their networks are untrained."""
    random = np.random.default_rng(0)
    hidden_weights, output_weights = random.normal(size=(4, 20)), random.normal(size=(20, 16))
    first, second = random.normal(size=(784, 256)), random.normal(size=(256, 10))
    (images, _), _ = data.load_mnist()

    def forward(bits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hidden = np.maximum(bits @ hidden_weights, 0)
        return hidden, softmax(hidden @ output_weights)

    def predict(digits: np.ndarray) -> np.ndarray:
        return softmax(np.maximum(digits.reshape(-1, 784) / 255 @ first, 0) @ second, axis=1)

    return {
        "learning_rate_slider": widgets.learning_rate_slider(loss, descend),
        "bit_switches": widgets.bit_switches(forward, hidden_weights, output_weights),
        "filter_editor": widgets.filter_editor(images[0] / 255, convolve),
        "drawing_pad": widgets.drawing_pad(predict),
    }
