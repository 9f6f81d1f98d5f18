"""Running a learner's Keras code, and noting what it really trained on and drew."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from unittest import mock

import numpy as np

from helpers.exercises.checker import call
from helpers.exercises.definition import Answer, Mistake


@dataclass(frozen=True)
class Call:
    """One call of `fit` or `evaluate`. `arguments` has every argument by name, with defaults."""

    model: Any
    arguments: dict[str, Any]
    result: Any


@dataclass
class Run:
    result: Any = None
    fits: list[Call] = field(default_factory=list)
    evaluations: list[Call] = field(default_factory=list)
    # The matplotlib axes that were drawn on with `plot`.
    charts: list[Any] = field(default_factory=list)

    def chart_of(self, values: object) -> Any:
        """The axes on which these numbers are the heights of a line, or None."""
        wanted = np.asarray(values, dtype=float)
        for axes in self.charts:
            for heights in (np.asarray(line.get_ydata(), dtype=float) for line in axes.lines):
                if heights.shape == wanted.shape and np.allclose(heights, wanted):
                    return axes
        return None


def watch(answer: Answer, *arguments: object, errors: Mapping[str, str] | None = None) -> Run:
    """Call the learner's code, as `call` does, and return all that it did."""
    import keras
    from matplotlib.axes import Axes

    run, plot, busy = Run(), Axes.plot, []

    def noting(name: str, calls: list[Call]) -> Any:
        method = getattr(keras.Model, name)

        def noted(model: Any, *given: object, **named: object) -> Any:
            busy.append(name)
            try:
                result = method(model, *given, **named)
            finally:
                busy.pop()
            if not busy:  # `fit` calls `evaluate` for its validation data.
                bound = inspect.signature(method).bind(model, *given, **named)
                bound.apply_defaults()
                calls.append(Call(model, bound.arguments, result))
            return result

        return mock.patch.object(keras.Model, name, noted)

    def noted_plot(axes: Axes, *given: Any, **named: Any) -> object:
        if axes not in run.charts:
            run.charts.append(axes)
        return plot(axes, *given, **named)

    with (
        noting("fit", run.fits),
        noting("evaluate", run.evaluations),
        mock.patch.object(Axes, "plot", noted_plot),
    ):
        run.result = call(answer, *arguments, errors=errors)
    return run


def image_model(answer: Answer) -> tuple[Any, np.ndarray]:
    """The Keras model that `answer` returns, and its outputs for a few raw images."""
    import keras

    model = call(answer)
    if not isinstance(model, keras.Model):
        raise Mistake(f"Return a Keras model, not a {type(model).__name__}.")
    pictures = np.random.default_rng(0).uniform(0, 255, (4, 28, 28)).astype("float32")
    advice = "The model should take raw images, so start it with keras.Input((28, 28))."
    outputs = np.asarray(call(lambda: model(pictures), errors={"shape": advice}))
    if outputs.ndim > 2:
        raise Mistake(
            f"4 images gave outputs of shape {outputs.shape}. Keras does not flatten for you."
        )
    if outputs.shape != (4, 10):
        raise Mistake("The last layer needs 10 units, one for each class.")
    return model, outputs
