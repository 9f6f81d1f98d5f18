"""An editable 3x3 filter, sliding over a digit."""

from collections.abc import Callable

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from helpers.plots import style
from helpers.widgets.base import Json, Widget, listed, source

PRESETS: dict[str, list[list[float]]] = {
    "Vertical edges": [[-1, 0, 1], [-1, 0, 1], [-1, 0, 1]],
    "Horizontal edges": [[-1, -1, -1], [0, 0, 0], [1, 1, 1]],
    "Diagonal edges": [[0, 1, 1], [-1, 0, 1], [-1, -1, 0]],
    "Outline": [[-1, -1, -1], [-1, 8, -1], [-1, -1, -1]],
    "Blur": [[0.11] * 3] * 3,
    "Copy": [[0, 0, 0], [0, 1, 0], [0, 0, 0]],
}
FIRST_KERNEL = PRESETS["Vertical edges"]


class FilterEditor(Widget):
    """Show `convolve(image, kernel)`, for an image with pixels from 0 to 1."""

    _esm = source("shared.js", "filters.js")

    def __init__(
        self, image: np.ndarray, convolve: Callable[[np.ndarray, np.ndarray], np.ndarray]
    ) -> None:
        self.image, self.convolve = np.array(image), convolve
        self.first_map = np.array(self.respond(FIRST_KERNEL)["map"], dtype=float)
        self.window = [int(i) for i in divmod(self.first_map.argmax(), self.first_map.shape[1])]
        super().__init__(
            {"kernel": FIRST_KERNEL}, image=listed(image), presets=PRESETS, window=self.window
        )

    def respond(self, kernel: list[list[float]]) -> Json:
        return {"map": listed(self.convolve(self.image, np.array(kernel, dtype=float)))}

    def draw(self, figure: Figure) -> str:
        image, kernel, result = figure.subplots(1, 3, width_ratios=[2, 1, 2])
        signed = LinearSegmentedColormap.from_list("signed", [style.BLUE, "white", style.RED])
        (row, column), largest = self.window, np.abs(self.first_map).max()
        image.imshow(self.image)
        kernel.imshow(FIRST_KERNEL, cmap=signed, vmin=-2, vmax=2)
        for (y, x), weight in np.ndenumerate(FIRST_KERNEL):
            kernel.text(x, y, str(weight), ha="center", va="center")
        kernel.set(title="Filter", xticks=[], yticks=[], frame_on=False)
        shades = result.imshow(self.first_map, cmap=signed, vmin=-largest, vmax=largest)
        figure.colorbar(shades, shrink=0.8, label="sum")
        for axes, size, title in (image, 3, "Image"), (result, 1, "Feature map"):
            corner = column - 0.5, row - 0.5
            axes.add_patch(Rectangle(corner, size, size, fill=False, color=style.GREEN, lw=2))
            axes.set(title=title, xlabel="column", ylabel="row")
        title = f"The window's nine products add up to {self.first_map[row, column]:.2f}"
        figure.suptitle(f"{title}: one pixel of the feature map")
        return f"A digit, a filter for vertical edges, and the feature map that it makes. {title}."
