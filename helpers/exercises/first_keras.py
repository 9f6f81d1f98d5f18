"""The exercises of chapter 03."""

from typing import Any

import numpy as np

from helpers.exercises.checker import Answer, Mistake, call, compare, exercise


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


@exercise
def count_steps(answer: Answer) -> None:
    compare(
        answer,
        [(100, 32, 1), (100, 32, 5), (640, 64, 3), (54_000, 32, 5), (10, 32, 2)],
        lambda examples, size, epochs: len(range(0, examples, size)) * epochs,
        {
            "The last, smaller batch of an epoch is a step too. Round up.": (
                lambda n, b, e: n // b * e
            ),
            "There is no such thing as part of a step. Round each epoch up.": (
                lambda n, b, e: n / b * e
            ),
            "That is one epoch's steps. Multiply by the epochs.": lambda n, b, e: -(-n // b),
            "Batches do not run on from one epoch to the next. Round up, then multiply.": (
                lambda n, b, e: -(-n * e // b)
            ),
            "When the batches fit exactly, there is no extra step.": (
                lambda n, b, e: (n // b + 1) * e
            ),
        },
    )


@exercise
def two_hidden_layers(answer: Answer) -> None:
    import keras

    model, outputs = image_model(answer)
    dense = [layer for layer in model.layers if isinstance(layer, keras.layers.Dense)]
    if (sizes := [layer.units for layer in dense]) != [64, 32, 10]:
        raise Mistake(f"The Dense layers should have 64, 32 and 10 units. Yours have {sizes}.")
    if not np.allclose(outputs.sum(axis=1), 1, atol=1e-4) or outputs.min() < 0:
        raise Mistake("The outputs are not probabilities. The last layer needs softmax.")

    def values_at(point: object, pixel: float) -> np.ndarray:
        return np.asarray(keras.Model(model.inputs[0], point)(np.full((1, 28, 28), pixel)))

    if not np.allclose([values_at(dense[0].input, pixel).max() for pixel in (0, 255)], [0, 1]):
        raise Mistake("Pixels should reach the first Dense layer as 0 to 1. Rescale by 1 / 255.")
    for layer, following in zip(dense[:-1], dense[1:], strict=True):
        biases = np.asarray(layer.bias) if layer.use_bias else 0
        sums = values_at(layer.input, 200) @ np.asarray(layer.kernel) + biases
        if not np.allclose(values_at(following.input, 200), np.maximum(sums, 0), atol=1e-4):
            raise Mistake(
                f"The layer of {layer.units} needs ReLU. Dense has no activation unless you ask."
            )


@exercise
def share_found(answer: Answer) -> None:
    compare(
        answer,
        [(np.array([[8, 2, 0], [1, 3, 1], [5, 0, 15]]),), (np.array([[1, 3], [0, 6]]),)],
        lambda counts: [row[index] / sum(row) for index, row in enumerate(counts)],
        {
            "You divided by the columns, which count the model's answers. True classes are rows.": (
                lambda c: np.diag(c) / c.sum(0)
            ),
            "You divided by all the images. Divide by each class's own number.": (
                lambda c: np.diag(c) / c.sum()
            ),
            "That is the overall accuracy. Give one number for each class.": (
                lambda c: np.trace(c) / c.sum()
            ),
            "Drop keepdims here: the diagonal is flat, so the totals should be too.": (
                lambda c: np.diag(c) / c.sum(1, keepdims=True)
            ),
            "Those are counts. Divide each by the number of images in its class.": np.diag,
        },
    )
