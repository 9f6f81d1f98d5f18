"""The exercises of chapter 04."""

from functools import partial

import numpy as np

from helpers.exercises.checker import Answer, Mistake, call, compare, exercise, numbers


@exercise
def count_parameters(answer: Answer) -> None:
    def weights(sizes: list[int]) -> int:
        return int(np.dot(sizes[:-1], sizes[1:]))

    compare(
        answer,
        [([4, 20, 16],), ([784, 10],), ([784, 512, 216, 128, 64, 32, 16, 10],)],
        lambda s: weights(s) + sum(s[1:]),
        {
            "You counted the weights but forgot the biases: one for each unit.": weights,
            "Biases belong to a layer's units, not to its inputs.": (
                lambda s: weights(s) + sum(s[:-1])
            ),
            "The inputs are only data, so they have no biases.": lambda s: weights(s) + sum(s),
            "Each unit has a bias of its own, not one for the layer.": (
                lambda s: weights(s) + len(s) - 1
            ),
        },
    )


@exercise
def stopping_epoch(answer: Answer) -> None:
    def stop(losses: list[float], patience: int, mistake: str = "") -> int:
        """The right epoch, or the one that the mistake "last", "ever" or "tie" leads to."""
        earlier = np.array(losses) if mistake == "last" else np.minimum.accumulate(losses)
        worse = np.greater if mistake == "tie" else np.greater_equal
        failed = np.r_[0, worse(losses[1:], earlier[:-1])]
        tally = np.cumsum(failed) if mistake == "ever" else np.convolve(failed, np.ones(patience))
        ends = np.flatnonzero(tally[: len(losses)] >= patience)
        return int(ends[0]) + 1 if len(ends) else len(losses)

    compare(
        answer,
        [
            ([0.9, 0.5, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], 3),
            ([0.9, 0.5, 0.8, 0.7, 0.6, 0.4, 0.5, 0.6, 0.7], 2),
            ([0.9, 1.0, 0.7, 0.8, 0.5, 0.6, 0.7, 0.8], 2),
            ([0.5, 0.5, 0.5, 0.4], 2),
            ([0.9, 0.8, 0.7], 1),
        ],
        stop,
        {
            "Compare each loss with the best so far, not with the epoch before.": (
                partial(stop, mistake="last")
            ),
            "A new best loss should reset the count of bad epochs to zero.": (
                partial(stop, mistake="ever")
            ),
            "A tie does not beat the best loss. Use <, not <=.": partial(stop, mistake="tie"),
            "One too early. Epochs are counted from 1.": lambda *case: stop(*case) - 1,
            "One too late. Stop when the count reaches `patience`.": (
                lambda *case: stop(*case) + 1
            ),
            "That is the best epoch. Training goes on for `patience` epochs after it.": (
                lambda losses, _: np.argmin(losses) + 1
            ),
        },
    )


@exercise
def drop_out(answer: Answer) -> None:
    for rate in 0.25, 0.6:
        values = np.random.default_rng(0).uniform(1, 2, (200, 100))
        result = numbers(call(answer, values, rate, np.random.default_rng(1)))
        if result.shape != values.shape:
            raise Mistake(
                f"The result should have the input's shape, {values.shape}, not {result.shape}."
            )
        dropped = result == 0
        if not dropped.any():
            raise Mistake("Nothing was set to zero.")
        if (dropped == dropped[0]).all() or (dropped[:, 0] == dropped.T).all():
            raise Mistake("You drop whole rows or columns. Draw a random number for every value.")
        if abs(dropped.mean() - rate) > 0.03:
            raise Mistake(
                f"At rate {rate} you dropped {dropped.mean():.0%}. "
                "The rate is the share to drop, not to keep."
            )
        growth = (result / values)[~dropped]
        if np.allclose(growth, 1):
            raise Mistake(
                "The right share is dropped. Now scale up the survivors to make up for it."
            )
        if not np.allclose(growth * (1 - rate), 1, atol=0.04):
            raise Mistake(
                f"At rate {rate} survivors grew {growth.mean():.2f} times. "
                "Divide them by the share that is kept."
            )
