"""Gradient descent on two weights, at a learning rate of the learner's choosing."""

from collections.abc import Callable

import contourpy
import numpy as np
from matplotlib.figure import Figure

from helpers.plots import style
from helpers.widgets.base import Json, Widget, listed, source

SMALL_RATE, GOOD_RATE, LARGE_RATE = 0.05, 0.8, 1.4


class LearningRateSlider(Widget):
    """Show the path `descend(rate)`, of shape (steps + 1, 2), on a map of `loss(weights)`."""

    _esm = source("shared.js", "rate.js")

    def __init__(
        self, loss: Callable[[np.ndarray], float], descend: Callable[[float], np.ndarray]
    ) -> None:
        self.loss, self.descend = loss, descend
        start, *_, self.lowest = np.asarray(descend(GOOD_RATE))
        reach = 1.35 * np.abs(start - self.lowest).max()
        self.limits = self.lowest[:, None] + [-reach, reach]
        across, up = (np.linspace(low, high, 49) for low, high in self.limits)
        heights = np.array([[float(loss(np.array([x, y]))) for x in across] for y in up])
        # Squared levels make evenly spaced rings in a bowl.
        levels = heights.min() + np.ptp(heights) * np.linspace(0.07, 0.93, 11) ** 2
        lines = contourpy.contour_generator(across, up, heights).multi_lines(levels)
        self.contours = [np.asarray(line) for level in lines for line in level]
        super().__init__(
            {"rate": SMALL_RATE},
            contours=[listed(line) for line in self.contours],
            limits=listed(self.limits),
            lowest=listed(self.lowest),
        )

    def respond(self, rate: float) -> Json:
        with np.errstate(over="ignore", invalid="ignore"):
            path = np.asarray(self.descend(float(rate)))
            losses = [float(self.loss(weights)) for weights in path]
            verdict, reason = judge(path, losses)
        return {"path": listed(path), "losses": listed(losses), "verdict": verdict, "why": reason}

    def draw(self, figure: Figure) -> str:
        figure.set_size_inches(7, 3)
        figure.suptitle("The learning rate decides whether gradient descent arrives")
        panels = figure.subplots(1, 3, sharey=True)
        titles = []
        for axes, rate in zip(panels, (SMALL_RATE, GOOD_RATE, LARGE_RATE), strict=True):
            answer = self.respond(rate)
            path = np.array(answer["path"], dtype=float)
            titles.append(f"Rate {rate}: {answer['verdict'].lower()}")
            for line in self.contours:
                axes.plot(*line.T, color=style.GREY, linewidth=0.5)
            axes.plot(*self.lowest, "*", color=style.ORANGE, markersize=15)
            axes.plot(*path.T, ".-", color=style.BLUE, linewidth=1)
            arrow = {"arrowstyle": "-|>", "color": style.BLUE, "mutation_scale": 14}
            axes.annotate("", path[1], path[0], arrowprops=arrow, annotation_clip=False)
            axes.annotate("start", path[0], (-12, 6), textcoords="offset points")
            axes.set(xlim=self.limits[0], ylim=self.limits[1], aspect="equal")
            axes.set(title=titles[-1], xlabel="first weight")
        panels[0].set_ylabel("second weight")
        return f"Three paths over contours of the loss, lowest at a star. {'. '.join(titles)}."


def judge(path: np.ndarray, losses: list[float]) -> tuple[str, str]:
    """Say how a descent went, and why."""
    if losses[-1] <= losses[0] / 1000:
        return "Converges", "The steps reach the bottom and settle there."
    if not losses[-1] < losses[-2]:
        return "Blows up", "Each step overshoots the bottom by more than the last."
    if (path[-1] - path[-2]) @ (path[-2] - path[-3]) < 0:
        return "Zigzags", "Each step overshoots, and lands only a little lower."
    return "Crawls", "The steps go downhill, but are too short to arrive in time."
