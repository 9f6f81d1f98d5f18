"""Looking for chapter 07's silent faults in a `fit` that has really been run.

Each test raises Mistake, saying what it measured.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.exercises.definition import Mistake
from helpers.exercises.programs import are_probabilities, expects_logits
from helpers.exercises.watching import Call


@dataclass(frozen=True)
class Passage:
    """One set's way through the trained network, with a row for each image."""

    inputs: np.ndarray  # as the first Dense layer gets them, so after any Rescaling
    hidden: np.ndarray
    outputs: np.ndarray
    labels: np.ndarray


def passages(fit: Call) -> tuple[Passage, Passage]:
    """The training set's passage, and the validation set's."""
    given = fit.arguments
    training = _follow(fit.model, given["x"], given["y"])
    return training, _follow(fit.model, *given["validation_data"][:2])


def dense_sizes(model: Any) -> list[int]:
    return [layer.units for layer in model.layers if hasattr(layer, "units")]


def inputs_are_sound(training: Passage, validation: Passage) -> None:
    if not (np.isfinite(training.inputs).all() and np.isfinite(validation.inputs).all()):
        raise Mistake("The inputs hold NaN or infinity before the network has touched them.")
    if np.corrcoef(training.inputs.mean(axis=0), validation.inputs.mean(axis=0))[0, 1] < -0.5:
        raise Mistake("One set's images are bright where the other's are dark.")
    size, held_size = np.abs(training.inputs).mean(), np.abs(validation.inputs).mean()
    if held_size > 2 * size or size > 2 * held_size:
        raise Mistake(
            f"The two sets are on different scales. Leaving out signs, the average input is "
            f"{size:.3g} in training and {held_size:.3g} in validation, whose largest is "
            f"{np.abs(validation.inputs).max():.3g}. Prepare both in the same way. If you divide "
            "by a spread, keep it well away from zero: add 0.1 to it, not a tiny number."
        )
    if not 0.01 < size < 10:
        raise Mistake(
            f"The two sets agree, but both are far too {'small' if size < 1 else 'large'}: the "
            f"average input is {size:.3g}, and the healthy run's is about 0.13."
        )


def labels_are_sound(training: Passage, validation: Passage) -> None:
    for name, each in (("training", training), ("validation", validation)):
        classes = np.unique(each.labels)
        # A small set may lack a class or two by chance.
        if len(classes) < (10 if len(each.labels) >= 150 else 7):
            raise Mistake(f"The {name} set has only these classes: {classes.tolist()}.")
        means = np.array([each.inputs[each.labels == label].mean(axis=0) for label in classes])
        nearest = classes[np.argmax(each.inputs @ means.T - (means**2).sum(axis=1) / 2, axis=1)]
        if np.mean(nearest == each.labels) < 0.5:
            raise Mistake(
                f"In the {name} set, images that share a label do not look alike. Draw ten with "
                "their labels."
            )


def sets_are_apart(training: Passage, validation: Passage) -> None:
    known = {row.tobytes() for row in training.inputs}
    if repeated := sum(row.tobytes() in known for row in validation.inputs):
        raise Mistake(f"{repeated} of the validation images are in the training set too.")


def loss_suits_outputs(fit: Call, training: Passage) -> None:
    outputs = training.outputs
    probabilities, from_logits = are_probabilities(outputs), expects_logits(fit.model.loss)
    if probabilities and from_logits:
        raise Mistake(
            "The last layer now gives probabilities, but the loss is told to expect logits. Keras "
            "can sometimes notice, warn and cover for you; where it cannot, softmax is applied "
            "twice. Use softmax or `from_logits=True`, not both."
        )
    if not probabilities and not from_logits:
        raise Mistake(
            "The loss expects probabilities, but the model's outputs are not: they run from "
            f"{outputs.min():.3g} to {outputs.max():.3g}, and the first image's add up to "
            f"{outputs[0].sum():.3g}."
        )


def neurons_are_awake(training: Passage) -> None:
    if (silent := np.all(training.hidden == 0, axis=0).mean()) > 1 / 3:
        raise Mistake(
            f"{silent:.0%} of the hidden neurons are silent at the end, whatever the accuracy "
            "says. A healthy run loses under a fifth. If your report shows them awake before "
            "training, the steps are still too large: divide the rate by ten again, or try the "
            "healthy run's, which is 0.003 with Adam. If not, look at how their biases start."
        )


def loss_never_leaps(fit: Call) -> None:
    if (worst := max(fit.result.history["loss"])) > 3:
        raise Mistake(
            f"The training loss leaps to {worst:.3g}, when mere guessing costs 2.3. The neurons "
            "are awake, but the steps are too large. Try the healthy run's rate, which is 0.003 "
            "with Adam."
        )


def originals(each: Passage, images: np.ndarray) -> np.ndarray:
    """Which of `images` each input was made from. Correlation sees through fading and noise."""
    pool = images.reshape(len(images), -1).astype("float32")
    pool -= pool.mean(axis=1, keepdims=True)
    pool /= np.linalg.norm(pool, axis=1, keepdims=True)
    return np.argmax(each.inputs.astype("float32") @ pool.T, axis=1)


def _follow(model: Any, images: object, labels: object) -> Passage:
    import keras

    signal, entering_dense = np.asarray(images, dtype="float32"), []
    for layer in model.layers:
        if isinstance(layer, keras.layers.Dense):
            entering_dense.append(np.asarray(signal, dtype=float))
        if not isinstance(layer, keras.layers.InputLayer):
            signal = layer(signal)
    return Passage(entering_dense[0], entering_dense[-1], np.asarray(signal), plain(labels))


def plain(labels: object) -> np.ndarray:
    """Class numbers, whether they came as such or one-hot."""
    rows = np.asarray(labels)
    return rows.argmax(axis=1) if rows.size > len(rows) else rows.ravel()
