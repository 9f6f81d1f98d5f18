"""Hidden neurons bending a boundary round points on a plane, as they train."""

import copy
from collections.abc import Callable

import numpy as np

from helpers.widgets.responder import Json, Responder, listed

Parameters = list[np.ndarray]
MOST_NEURONS, MOST_STEPS, STRIDE = 8, 300, 10
STRIPES = 125


class BendingBoundary(Responder):
    """Show where `forward(inputs, parameters)` is above 0.5, among `points` with 0 or 1 `targets`.

    `start(hidden, attempt)` returns new parameters, led by the hidden weights and biases, and
    `train(parameters, steps)` returns them that many steps later.
    """

    script = "boundary.js"
    first_question = {"hidden": 4, "steps": 0, "attempt": 0}

    def __init__(
        self,
        points: np.ndarray,
        targets: np.ndarray,
        start: Callable[[int, int], Parameters],
        train: Callable[[Parameters, int], Parameters],
        forward: Callable[[np.ndarray, Parameters], np.ndarray],
    ) -> None:
        self.points, self.targets = np.array(points, dtype=float), np.ravel(targets) > 0.5
        if self.points.shape != (len(self.targets), 2):
            raise ValueError(
                f"points has shape {self.points.shape}, but needs two columns, and a row for each "
                f"of the {len(self.targets)} targets."
            )
        self.start, self.train, self.forward = start, train, forward
        self.reach = 1.1 * float(np.abs(self.points).max())
        self.runs: dict[tuple[int, int], list[Parameters]] = {}

    def scene(self) -> Json:
        return {
            "ones": listed(self.points[self.targets]),
            "zeros": listed(self.points[~self.targets]),
            "limits": [-self.reach, self.reach],
            "mostNeurons": MOST_NEURONS,
            "mostSteps": MOST_STEPS,
            "stride": STRIDE,
        }

    def respond(self, hidden: int, steps: int, attempt: int) -> Json:
        with np.errstate(over="ignore", invalid="ignore"):
            parameters = self._trained(hidden, steps, attempt)
            right = np.sum(self._says_one(self.points, parameters) == self.targets)
            return {
                "shading": listed(self._shading(parameters)),
                "creases": listed(creases(parameters[0], parameters[1], 2 * self.reach)),
                "score": f"{right} of {len(self.points)} right",
            }

    def _trained(self, hidden: int, steps: int, attempt: int) -> Parameters:
        """Every stride is kept, so that dragging the slider never repeats any training."""
        run = self.runs.setdefault((hidden, attempt), [self.start(hidden, attempt)])
        while len(run) <= steps // STRIDE:
            run.append(self.train(copy.deepcopy(run[-1]), STRIDE))
        return run[steps // STRIDE]

    def _says_one(self, inputs: np.ndarray, parameters: Parameters) -> np.ndarray:
        return np.ravel(self.forward(inputs, parameters)) > 0.5

    def _shading(self, parameters: Parameters) -> list:
        """Where the network says 1, as thin rectangles: a top left and a bottom right corner."""
        edges = np.linspace(-self.reach, self.reach, STRIPES + 1)
        middles = (edges[:-1] + edges[1:]) / 2
        grid = np.stack(np.meshgrid(middles, middles), axis=-1).reshape(-1, 2)
        shaded = self._says_one(grid, parameters).reshape(STRIPES, STRIPES)
        return [
            [(edges[first], edges[row + 1]), (edges[last], edges[row])]
            for row, changes in enumerate(np.diff(shaded, prepend=False, append=False))
            for first, last in np.flatnonzero(changes).reshape(-1, 2)
        ]


def creases(weights: np.ndarray, biases: np.ndarray, length: float) -> np.ndarray:
    """The two ends of the line along which each neuron's sum is zero."""
    sizes = np.linalg.norm(weights, axis=0)
    usable = np.isfinite(sizes) & (sizes > 0)
    across = weights[:, usable] / sizes[usable]
    nearest = -across * biases[usable] / sizes[usable]
    along = length * np.array([-across[1], across[0]])
    return np.stack([(nearest - along).T, (nearest + along).T], axis=1)
