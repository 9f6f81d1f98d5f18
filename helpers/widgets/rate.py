"""Gradient descent on two weights, at a learning rate of the learner's choosing."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from helpers.widgets.responder import Json, Responder, listed

SMALL_RATE, GOOD_RATE, LARGE_RATE = 0.05, 0.8, 1.4


class LearningRateSlider(Responder):
    """Show the path `descend(rate)`, of shape (steps + 1, 2), on a map of `loss(weights)`."""

    script = "rate.js"
    first_question = {"rate": SMALL_RATE}

    def __init__(
        self, loss: Callable[[np.ndarray], float], descend: Callable[[float], np.ndarray]
    ) -> None:
        self.loss, self.descend = loss, descend
        start, *_, self.lowest = np.asarray(descend(GOOD_RATE))
        reach = 1.35 * np.abs(start - self.lowest).max()
        self.limits = self.lowest[:, None] + [-reach, reach]

    @cached_property
    def contours(self) -> list[np.ndarray]:
        import contourpy  # The website has none, and is given the scene ready-made.

        across, up = (np.linspace(low, high, 49) for low, high in self.limits)
        heights = np.array([[float(self.loss(np.array([x, y]))) for x in across] for y in up])
        # Squared levels make evenly spaced rings in a bowl.
        levels = heights.min() + np.ptp(heights) * np.linspace(0.07, 0.93, 11) ** 2
        lines = contourpy.contour_generator(across, up, heights).multi_lines(levels)
        return [np.asarray(line) for level in lines for line in level]

    def scene(self) -> Json:
        return {
            "contours": [listed(line) for line in self.contours],
            "limits": listed(self.limits),
            "lowest": listed(self.lowest),
        }

    def respond(self, rate: float) -> Json:
        with np.errstate(over="ignore", invalid="ignore"):
            path = np.asarray(self.descend(float(rate)))
            losses = [float(self.loss(weights)) for weights in path]
            verdict, reason = judge(path, losses)
        return {"path": listed(path), "losses": listed(losses), "verdict": verdict, "why": reason}


def judge(path: np.ndarray, losses: list[float]) -> tuple[str, str]:
    """Say how a descent went, and why."""
    if losses[-1] <= losses[0] / 1000:
        return "Converges", "The steps reach the bottom and settle there."
    if not losses[-1] < losses[-2]:
        return "Blows up", "Each step overshoots the bottom by more than the last."
    if (path[-1] - path[-2]) @ (path[-2] - path[-3]) < 0:
        return "Zigzags", "Each step overshoots, and lands only a little lower."
    return "Crawls", "The steps go downhill, but are too short to arrive in time."
