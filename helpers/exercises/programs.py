"""The diagnoses that any whole Keras program shares. A chapter's check adds its own after them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from helpers.exercises.definition import Answer, Mistake
from helpers.exercises.watching import Call, Run, watch

Examples = tuple[np.ndarray, np.ndarray]

_LOSS_AND_LABELS = (
    'Plain labels, such as 7, need the loss "sparse_categorical_crossentropy", and one-hot labels '
    'need "categorical_crossentropy".'
)
_CROSS_ENTROPY = f"To choose one class of several, use cross-entropy. {_LOSS_AND_LABELS}"
_FLATTEN = "Keras does not flatten for you: put layers.Flatten() before the first Dense layer."
_TEN_UNITS = "The last layer needs 10 units, one for each class."
# Words in an error message, and their likely cause. The first that matches is given.
_ERRORS = {
    "must call `compile()`": "Call model.compile(...) before model.fit(...).",
    "No loss to compute": "Give compile a loss, so that there is something to train on.",
    "must have the same rank": _LOSS_AND_LABELS,
    "Argument `target` must have rank": f"{_LOSS_AND_LABELS} If they fit, is Flatten missing?",
    "Argument `output` must have rank": f"{_LOSS_AND_LABELS} If they fit, is Flatten missing?",
    "up until the last dimension": _FLATTEN,
    "Error when computing loss": _CROSS_ENTROPY,
    "Dimensions must be equal": _CROSS_ENTROPY,
    "incompatible with the layer": "keras.Input needs the shape of one image, as fit is given it.",
    "Invalid input shape": "keras.Input needs the shape of one image, as fit is given it.",
    "Data cardinality is ambiguous": "Each set of images must go with its own labels.",
    "'History' object is not subscriptable": 'The lists are inside it: history.history["loss"].',
    "'val_loss'": "The history has a val_loss only if fit is given validation_data.",
    "'val_accuracy'": 'val_accuracy needs metrics=["accuracy"] in compile, and validation_data.',
    "'accuracy'": 'The history has an accuracy only if compile is given metrics=["accuracy"].',
    "Expected `metrics` argument to be a list": 'metrics takes a list: metrics=["accuracy"].',
    "unexpected keyword argument 'optimiser'": "Keras spells it the American way: optimizer.",
    "Graph execution error": f"Check the last layer. {_TEN_UNITS}",
}


def small_sets(load: Callable[[], tuple[Examples, Examples]], *sizes: int) -> list[Examples]:
    """Sets of raw images and plain labels, of these sizes, with no image in common."""
    (images, labels), _ = load()
    ends = np.cumsum(sizes)
    return [(images[a:b], labels[a:b]) for a, b in zip(ends - sizes, ends, strict=True)]


def run_program(
    answer: Answer,
    train: Examples,
    validation: Examples,
    test: Examples | None = None,
    *,
    errors: Mapping[str, str] | None = None,
) -> Run:
    """Call `answer` with each set's images and labels in turn, and check its every `fit`.

    The program may scale, reshape or one-hot its data outside the model. `errors` is as in `call`.
    """
    sets = {"training": train, "validation": validation} | ({"test": test} if test else {})
    own_errors = dict(errors or {})
    run = watch(
        answer,
        *(array for examples in sets.values() for array in examples),
        errors=own_errors | _ERRORS | own_errors,  # Its own are tried first, and keep their words.
    )
    if not run.fits:
        raise Mistake("The model was never trained. Call model.fit(...) after compiling it.")
    for fit in run.fits:
        _check_sets(fit, sets)
        _check_loss(fit)
        check_scaling(fit.model, fit.arguments["x"], "training")
        check_scaling(fit.model, fit.arguments["validation_data"][0], "validation")
    return run


def same_images(given: object, images: np.ndarray) -> bool:
    """Are these the same images, however they have been scaled, reshaped or shuffled?"""

    def brightnesses(pixels: object) -> np.ndarray:
        rows = np.asarray(pixels, dtype=float).reshape(len(images), -1)
        return np.sort((rows.mean(axis=1) - rows.min()) / np.ptp(rows))

    return np.size(np.asarray(given)) == images.size and np.allclose(
        brightnesses(given), brightnesses(images), atol=1e-4
    )


def check_scaling(model: Any, images: Any, which: str) -> None:
    """These images must be about 1 at their brightest when they meet the model's first weights."""
    import keras

    first = next(layer for layer in model.layers if hasattr(layer, "kernel"))
    arriving = keras.Model(model.inputs[0], first.input)(np.asarray(images[:32], dtype="float32"))
    largest = np.abs(arriving).max()
    reach = f"The {which} pixels reach the first weights as numbers up to {largest:.3g}."
    if largest > 10:
        raise Mistake(f"{reach} Scale them to run from 0 to 1, with layers.Rescaling(1 / 255).")
    if largest < 0.1:
        raise Mistake(f"{reach} They should run from 0 to 1. Have they been scaled twice?")


def check_curves(run: Run, measure: str = "loss") -> None:
    """The last fit's training and validation `measure` must share one labelled chart."""
    history = run.fits[-1].result.history
    if measure not in history:
        raise Mistake(f'The history has no {measure}. Give compile metrics=["{measure}"].')
    charts = []
    for key, which in ((measure, "training"), (f"val_{measure}", "validation")):
        chart = run.chart_of(history[key]) or run.chart_of(np.multiply(history[key], 100))
        if chart is None:
            raise Mistake(
                f'The {which} {measure} was not drawn. Give history.history["{key}"] to plt.plot.'
            )
        charts.append(chart)
    if charts[0] is not charts[1]:
        raise Mistake("Draw both curves on one chart, to compare them: call plt.show() after both.")
    axes = charts[0]
    # Stacked panels may share one label, under the lowest.
    if not (any(panel.get_xlabel() for panel in axes.figure.axes) and axes.get_ylabel()):
        raise Mistake("Label both axes, with plt.xlabel and plt.ylabel, before plt.show().")
    legends = [axes.get_legend(), *axes.figure.legends]
    if not any(legend and len(legend.get_texts()) >= 2 for legend in legends):
        raise Mistake(
            "Nothing says which curve is which. Give each plt.plot a label=, and call plt.legend()."
        )


def are_probabilities(outputs: np.ndarray) -> bool:
    return bool(outputs.min() >= 0 and np.allclose(outputs.sum(axis=1), 1, atol=1e-3))


def expects_logits(loss: Any) -> bool:
    """`loss` is as `compile` takes it: an object, a function or just a name."""
    return hasattr(loss, "get_config") and bool(loss.get_config().get("from_logits"))


def _check_sets(fit: Call, sets: Mapping[str, Examples]) -> None:
    def name_of(given: object) -> str:
        return next((name for name, (x, _) in sets.items() if same_images(given, x)), "")

    if (trained_on := name_of(fit.arguments["x"])) != "training":
        yours = f", not the {trained_on} images, which the model must never learn from"
        raise Mistake(f"Give fit all of the training images{yours if trained_on else ''}.")
    if fit.arguments["validation_data"] is None:
        raise Mistake(
            "fit was not given the validation set. Add "
            "validation_data=(validation_images, validation_labels)."
        )
    advice = {
        "training": "The training images cannot show how the model does on new ones.",
        "test": "The test images must stay unseen until every choice is made.",
        "": "Use the whole validation set.",
    }
    if (validated_on := name_of(fit.arguments["validation_data"][0])) != "validation":
        raise Mistake(f"{advice[validated_on]} Give validation_data the validation images.")


def _check_loss(fit: Call) -> None:
    import keras

    outputs = np.asarray(fit.model(np.asarray(fit.arguments["x"][:4], dtype="float32")))
    if outputs.ndim > 2:
        raise Mistake(_FLATTEN)
    if outputs.shape[1] != 10:
        raise Mistake(f"{_TEN_UNITS} Yours has {outputs.shape[1]}.")
    loss = keras.losses.get(fit.model.loss)
    name = str(getattr(loss, "fn", loss))
    if "categorical_crossentropy" not in name:
        raise Mistake(_CROSS_ENTROPY)
    probabilities, from_logits = are_probabilities(outputs), expects_logits(loss)
    if probabilities and from_logits:
        raise Mistake("The model ends in softmax, so its outputs are not logits: drop from_logits.")
    if not probabilities and not from_logits:
        raise Mistake('The loss expects probabilities. Give the last layer activation="softmax".')
