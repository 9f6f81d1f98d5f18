"""Diagrams of a residual block, and of how ResNet-18 is reused."""

from itertools import pairwise

from helpers.diagrams.shapes import arrow, box, canvas
from helpers.plots.figures import Drawing, shown
from helpers.plots.style import BLUE, GREEN, GREY, ORANGE


@shown
def residual_connection() -> Drawing:
    """A plain block beside a residual one, each turning the same input into the same output."""
    title = "A residual block's layers have to learn only the change"
    figure, axes = canvas(title, 6.5, 4.2)
    blocks = (0.17, "plain", "3.2, 0.5, 7.1"), (0.62, "residual", "0.2, -0.5, 0.1")
    for x, name, made in blocks:
        axes.text(x, 0.96, name, ha="center", weight="bold")
        box(axes, (x, 0.85), "input: 3, 1, 7", GREY)
        arrow(axes, (x, 0.8), (x, 0.69))
        box(axes, (x, 0.6), f"two layers make\n{made}", BLUE)
        box(axes, (x, 0.08), "output: 3.2, 0.5, 7.1", GREY)
    arrow(axes, (0.17, 0.52), (0.17, 0.13))
    arrow(axes, (0.62, 0.52), (0.62, 0.37))
    box(axes, (0.62, 0.31), "+", ORANGE, shape="circle")
    arrow(axes, (0.62, 0.26), (0.62, 0.13))
    axes.plot([0.7, 0.82, 0.82, 0.7], [0.85, 0.85, 0.31, 0.31], color=ORANGE, lw=2.5)
    arrow(axes, (0.72, 0.31), (0.65, 0.31), ORANGE)
    axes.text(0.84, 0.58, "the skip\ncarries\n3, 1, 7", va="center")
    return figure, (
        f"{title}. To turn 3, 1, 7 into 3.2, 0.5, 7.1, a plain block's layers must make all of it. "
        "A residual block's make 0.2, -0.5, 0.1, and a skip round them adds the input."
    )


@shown
def resnet_stages(size: int) -> Drawing:
    """The shape of the maps after each stage, for a photo `size` wide, and the features taken."""
    title = "Each map's average is one feature, and a new head reads them all"
    figure, axes = canvas(title, 6.5, 4.8)
    heights = [0.94, 0.78, 0.62, 0.46, 0.3, 0.14]
    box(axes, (0.24, heights[0]), f"photo: {size} × {size} × 3", GREY)
    box(axes, (0.24, heights[1]), "a convolution, and pooling", BLUE)
    for upper, lower in pairwise(heights):
        arrow(axes, (0.24, upper - 0.04), (0.24, lower + 0.04))
    for stage, height in enumerate(heights[2:], start=1):
        side, maps = -(-size // 2 ** (stage + 1)), 32 * 2**stage
        box(axes, (0.24, height), f"stage {stage}: {side} × {side} × {maps}", BLUE)
        arrow(axes, (0.42, height), (0.62, height), GREEN)
        box(axes, (0.74, height), f"{maps} averages", GREEN)
    box(axes, (0.74, heights[1]), "960 features in all", GREEN)
    box(axes, (0.74, heights[0]), "the head: our classes", ORANGE)
    for lower, upper in pairwise(heights[2::-1]):
        arrow(axes, (0.74, lower + 0.04), (0.74, upper - 0.04), GREEN)
    for height in heights[2:-1]:
        axes.text(0.74, height - 0.08, "and", ha="center", va="center")
    axes.text(0.24, 0.02, "the backbone: two blocks to a stage", ha="center")
    return figure, (
        f"{title}. A photo passes through four stages, with 64, 128, 256 and 512 maps, each stage "
        "half as wide as the last. The average of every map makes 960 features, for the head."
    )
