"""The exercises of chapter 02."""

from functools import partial

import numpy as np

from helpers.exercises.checker import Answer, compare, exercise, random_arrays

KEEP_DIMS = (
    "The shapes do not line up. To get one number for each row, use axis=1 and keepdims=True."
)


@exercise
def centre_rows(answer: Answer) -> None:
    compare(
        answer,
        [random_arrays(shape) for shape in [(3, 3), (2, 4), (5, 1)]],
        lambda rows: [row - np.mean(row) for row in rows],
        {
            "You took away each column's mean. For each row's, use axis=1.": (
                lambda r: r - r.mean(0)
            ),
            "You took away the mean of the whole table. Give `mean` an axis.": (
                lambda r: r - r.mean()
            ),
            "The means are right, but form a row. keepdims=True keeps them as a column.": (
                lambda r: r - np.resize(r.mean(1), r.shape[1])
            ),
        },
        errors={"broadcast": KEEP_DIMS},
    )


@exercise
def tempered_softmax(answer: Answer) -> None:
    from scipy.special import softmax

    def overflowing(logits: np.ndarray, temperature: float, shift: float = 0) -> np.ndarray:
        raised = np.exp((logits - shift) / temperature)
        return raised / raised.sum(1, keepdims=True)

    square, wide = random_arrays((3, 3), (2, 5))
    compare(
        answer,
        [(wide, 2.0), (square, 0.5), (np.array([[3.0, 2.0, 1.0], [-4.0, -5.0, -4.001]]), 0.001)],
        lambda z, t: softmax(z / t, axis=1),
        {
            "That is softmax over the batch: your columns add up to 1. For rows, use axis=1.": (
                lambda z, t: softmax(z / t, axis=0)
            ),
            "The whole batch adds up to 1. Each row should: give the sum axis=1.": (
                lambda z, t: softmax(z / t)
            ),
            "The temperature is not being used.": lambda z, t: softmax(z, axis=1),
            "You multiplied by the temperature. Divide by it.": lambda z, t: softmax(z * t, axis=1),
            "You divided the probabilities. Divide the logits, before softmax.": (
                lambda z, t: softmax(z, axis=1) / t
            ),
            "np.exp overflowed at a low temperature. Subtract each row's largest value first.": (
                overflowing
            ),
            "You subtract the batch's largest logit, so a low row gives 0 / 0. Use each row's.": (
                lambda z, t: overflowing(z, t, z.max())
            ),
        },
        errors={"broadcast": KEEP_DIMS},
    )


@exercise
def leaky_weight_slopes(answer: Answer) -> None:
    def by_nudging(
        inputs: np.ndarray, weights: np.ndarray, biases: np.ndarray, slopes: np.ndarray,
        leak: float = 0.1, use_biases: bool = True,
    ) -> np.ndarray:  # fmt: skip
        def loss(trial: np.ndarray) -> float:
            sums = inputs @ trial + biases * use_biases
            return (np.maximum(sums, leak * sums) * slopes).sum() / len(inputs)

        nudges = 1e-7 * np.eye(weights.size).reshape(-1, *weights.shape)
        rises = [loss(weights + nudge) - loss(weights) for nudge in nudges]
        return np.reshape(rises, weights.shape) / 1e-7

    def with_mask(make_mask: Answer) -> Answer:
        return lambda x, w, b, slopes: x.T @ (slopes * make_mask(x @ w + b, slopes)) / len(x)

    compare(
        answer,
        [
            random_arrays((n, a), (a, b), (b,), (n, b))
            for n, a, b in [(6, 4, 3), (4, 4, 4), (9, 2, 5)]
        ],
        by_nudging,
        {
            "That is the slope of the total loss. Divide by the batch size.": (
                lambda *case: by_nudging(*case) * len(case[0])
            ),
            "The mask is missing: where a sum is negative, only 0.1 of the slope passes back.": (
                partial(by_nudging, leak=1)
            ),
            "That is plain ReLU's mask. Where a sum is negative, use 0.1 in place of 0.": (
                partial(by_nudging, leak=0)
            ),
            "You left the biases out of the sums, so the mask is wrong in places.": (
                partial(by_nudging, use_biases=False)
            ),
            "Make the mask from the signs of the layer's sums, not the signs of the slopes.": (
                with_mask(lambda sums, slopes: np.where(slopes > 0, 1, 0.1))
            ),
            "You multiplied by the bend's output. Multiply by its slope, which is 1 or 0.1.": (
                with_mask(lambda sums, slopes: np.maximum(sums, 0.1 * sums))
            ),
            "Your result is transposed. It should have the same shape as `weights`.": (
                lambda *case: by_nudging(*case).T
            ),
        },
        errors={
            "matmul": "The inner sizes of an @ do not match. Is a transpose (.T) missing?",
            "broadcast": "Make the mask from this layer's sums, not from its inputs.",
        },
    )
