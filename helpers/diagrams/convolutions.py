"""Diagrams of filters, pooling and channels."""

import numpy as np
from matplotlib.patches import Rectangle

from helpers.plots.figures import Drawing, new_figure, shown

__all__ = ["window"]


@shown
def window(
    image: np.ndarray,
    result: np.ndarray,
    size: int,
    kernel: np.ndarray | None = None,
    *,
    title: str,
) -> Drawing:
    """Grids of numbers: the top left window of `image`, and the value that it gives in `result`."""
    grids = {"input": (image, size), "filter": (kernel, size), "output": (result, 1)}
    drawn = {name: (grid, side) for name, (grid, side) in grids.items() if grid is not None}
    figure = new_figure(title, 8, 3)
    for axes, (name, (grid, side)) in zip(
        figure.subplots(1, len(drawn)), drawn.items(), strict=True
    ):
        reach = 2.5 * np.abs(grid).max()
        axes.imshow(grid, cmap="RdBu_r", vmin=-reach, vmax=reach)
        for (row, column), value in np.ndenumerate(grid):
            axes.text(column, row, f"{value:g}", ha="center", va="center")
        axes.add_patch(Rectangle((-0.5, -0.5), side, side, fill=False, lw=3, clip_on=False))
        spare = (len(image) - len(grid)) / 2
        axes.set(title=name, xlim=(-0.5 - spare, len(grid) - 0.5 + spare))
        axes.set_ylim(axes.get_xlim()[::-1])
        axes.set_axis_off()
    return figure, f"{title}. The outlined window of the input gives {result[0, 0]:g}."
