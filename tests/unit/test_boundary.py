import json

import numpy as np
import pytest

from helpers import widgets
from helpers.widgets.boundary import creases

POINTS = np.array([[-2.0, 1.0], [0.5, -1.0], [1.5, 0.3]])
TARGETS = np.array([0, 1, 1])


def start(hidden, attempt):
    """Neurons that say 1 to the right of x = 1 + attempt."""
    return [np.array([[1.0] * hidden, [0.0] * hidden]), np.full(hidden, -0.5 - attempt)]


def train(parameters, steps):
    parameters[1] += steps / 100  # in place, as a learner's code might
    return parameters


def forward(inputs, parameters):
    return (inputs @ parameters[0] + parameters[1])[:, :1]


def test_the_shading_and_score_follow_the_lessons_training_forwards_and_back():
    widget = widgets.bending_boundary(POINTS, TARGETS, start, train, forward)
    for steps, attempt, edge, right in (100, 0, 0, 3), (0, 0, 1, 2), (200, 1, 0, 3):
        answer = widget.respond(hidden=3, steps=steps, attempt=attempt)
        corners = np.array(answer["shading"])
        assert corners[:, 0, 0] == pytest.approx(edge, abs=0.04)
        assert corners[:, 1, 0] == pytest.approx(2.2)
        assert answer["score"] == f"{right} of 3 right"
        assert len(answer["creases"]) == 3


def test_no_step_is_trained_twice():
    taken = []
    widget = widgets.bending_boundary(
        POINTS, TARGETS, start, lambda p, steps: taken.append(steps) or p, forward
    )
    taken.clear()
    for steps in 50, 20, 70:
        widget.respond(hidden=3, steps=steps, attempt=0)
    assert sum(taken) == 70


def test_a_crease_lies_where_its_neurons_sum_is_zero():
    weights, biases = np.array([[2.0, -1.0, 0.0], [3.0, 5.0, 0.0]]), np.array([4.0, -7.0, 1.0])
    lines = creases(weights, biases, length=6)
    assert len(lines) == 2  # A neuron with no weights has no crease.
    for neuron, ends in enumerate(lines):
        assert ends @ weights[:, neuron] + biases[neuron] == pytest.approx(0)
        assert np.linalg.norm(ends[1] - ends[0]) == pytest.approx(12)


def test_training_that_blows_up_still_gives_an_answer_that_can_be_sent():
    widget = widgets.bending_boundary(
        POINTS, TARGETS, start, lambda p, _: [array * np.nan for array in p], forward
    )
    answer = json.loads(json.dumps(widget.respond(2, 10, 0), allow_nan=False))
    assert answer == {"shading": [], "creases": [], "score": "1 of 3 right"}


def test_points_of_the_wrong_shape_get_a_clear_error():
    with pytest.raises(ValueError, match="needs two columns"):
        widgets.bending_boundary(POINTS.T, TARGETS, start, train, forward)
