"""An editable 3x3 filter, sliding over a digit."""

from collections.abc import Callable

import numpy as np

from helpers.widgets.responder import Json, Responder, listed

PRESETS: dict[str, list[list[float]]] = {
    "Vertical edges": [[-1, 0, 1], [-1, 0, 1], [-1, 0, 1]],
    "Horizontal edges": [[-1, -1, -1], [0, 0, 0], [1, 1, 1]],
    "Diagonal edges": [[0, 1, 1], [-1, 0, 1], [-1, -1, 0]],
    "Outline": [[-1, -1, -1], [-1, 8, -1], [-1, -1, -1]],
    "Blur": [[0.11] * 3] * 3,
    "Copy": [[0, 0, 0], [0, 1, 0], [0, 0, 0]],
}
FIRST_KERNEL = PRESETS["Vertical edges"]


class FilterEditor(Responder):
    """Show `convolve(image, kernel)`, for an image with pixels from 0 to 1."""

    script = "filters.js"
    first_question = {"kernel": FIRST_KERNEL}

    def __init__(
        self, image: np.ndarray, convolve: Callable[[np.ndarray, np.ndarray], np.ndarray]
    ) -> None:
        self.image, self.convolve = np.array(image), convolve
        self.first_map = np.array(self.respond(FIRST_KERNEL)["map"], dtype=float)
        self.window = [int(i) for i in divmod(self.first_map.argmax(), self.first_map.shape[1])]

    def scene(self) -> Json:
        return {"image": listed(self.image), "presets": PRESETS, "window": self.window}

    def respond(self, kernel: list[list[float]]) -> Json:
        return {"map": listed(self.convolve(self.image, np.array(kernel, dtype=float)))}
