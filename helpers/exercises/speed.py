"""The exercises of chapter 08."""

import numpy as np

from helpers import data
from helpers.exercises.checker import Answer, Mistake, compare, exercise, random_arrays
from helpers.exercises.first_keras import image_model

PARAMETER_BUDGET = 8_000
ACCURACY_TO_BEAT = 0.97


@exercise
def normalise_batch(answer: Answer) -> None:
    def scaled(values: np.ndarray, axis: int | None = 0, power: float = 0.5) -> np.ndarray:
        centred = values - values.mean(axis, keepdims=True)
        return centred / (np.mean(centred**2, axis, keepdims=True) + 0.001) ** power

    square, tall = random_arrays((4, 4), (6, 3))
    compare(
        answer,
        [(3 * square + 1,), (tall,), (tall * [1, 0, 1],)],
        scaled,
        {
            "You normalised each example. Normalise each unit, over the batch: axis=0.": (
                lambda v: scaled(v, axis=1)
            ),
            "You used one mean for the whole table. Each unit needs its own: axis=0.": (
                lambda v: scaled(v, axis=None)
            ),
            "The mean is right, but the variance needs axis=0 too.": (
                lambda v: (v - v.mean(0)) / np.sqrt(v.var() + 0.001)
            ),
            "You divided by the variance. Divide by its square root.": lambda v: scaled(v, power=1),
            "Add 0.001 to the variance, or a unit that never varies gives 0 / 0.": (
                lambda v: (v - v.mean(0)) / v.std(0)
            ),
            "The 0.001 goes inside the square root.": (
                lambda v: (v - v.mean(0)) / (v.std(0) + 0.001)
            ),
        },
    )


@exercise
def triangle_rate(answer: Answer) -> None:
    compare(
        answer,
        [(step, 20, 100, 0.01) for step in (5, 60, 0, 20, 100)] + [(7, 4, 10, 3.0)],
        lambda step, warm, total, peak: np.interp(step, (0, warm, total), (0, peak, 0)),
        {
            "The fall should start at the end of the warm-up, not at step 0.": (
                lambda s, w, t, p: p * (1 - s / t)
            ),
            "The rate keeps rising. After the warm-up it should fall.": (
                lambda s, w, t, p: p * s / w
            ),
            "The rate stays at its peak. Let it fall to 0 at the last step.": lambda s, w, t, p: p,
            "The shape is right. Now multiply by the peak.": (
                lambda s, w, t, p: np.interp(s, (0, w, t), (0, 1, 0))
            ),
        },
    )


@exercise
def smooth_labels(answer: Answer) -> None:
    def blend(targets: np.ndarray, right: float, wrong: float) -> np.ndarray:
        return np.where(targets == 1, right, wrong)

    compare(
        answer,
        [(np.eye(4)[[2, 0]], 0.2), (np.eye(10)[[7, 7, 1]], 0.1), (np.eye(2), 0.0)],
        lambda t, a: blend(t, 1 - a + a / len(t.T), a / len(t.T)),
        {
            "The rows no longer add up to 1. Share out what you took away.": (
                lambda t, a: blend(t, 1 - a, 0)
            ),
            "The rows add up to more than 1. Take the amount from the right class first.": (
                lambda t, a: t + a / len(t.T)
            ),
            "Share the amount among all the classes, the right one included.": (
                lambda t, a: blend(t, 1 - a, a / (len(t.T) - 1))
            ),
            "You divided by the number of examples. Divide by the number of classes.": (
                lambda t, a: t * (1 - a) + a / len(t)
            ),
            "There are not always ten classes. Count the columns.": (
                lambda t, a: t * (1 - a) + a / 10
            ),
            "Each class gets the whole amount. Divide it by the number of classes.": (
                lambda t, a: blend(t, 1, a)
            ),
        },
    )


@exercise
def small_but_good(answer: Answer) -> None:
    model, _ = image_model(answer)
    if (count := model.count_params()) > PARAMETER_BUDGET:
        raise Mistake(
            f"It has {count:,} parameters, over the budget of {PARAMETER_BUDGET:,}. Most are "
            "usually in the first Dense layer: shrink the feature maps before you flatten them."
        )
    _, (images, labels) = data.split(*data.load_mnist()[0])
    accuracy = np.mean(model.predict(images, batch_size=500, verbose=0).argmax(axis=1) == labels)
    if accuracy < 0.3:
        raise Mistake(
            f"It scores {accuracy:.1%}, little better than guessing. Is it trained, on the digits?"
        )
    if accuracy <= ACCURACY_TO_BEAT:
        raise Mistake(
            f"Within budget, but {accuracy:.1%} does not beat {ACCURACY_TO_BEAT:.0%}. Convolutions "
            "get far more from a parameter than Dense layers do, and epochs cost no parameters."
        )
