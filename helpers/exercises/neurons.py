"""The exercises of chapters 00 and 01."""

import itertools
import math
from collections.abc import Callable
from functools import partial, reduce

import numpy as np

from helpers.exercises.checker import Answer, Mistake, call, compare, exercise, numbers


@exercise
def to_fraction(answer: Answer) -> None:
    compare(
        answer,
        [(51,), (255,), (0,), (200,)],
        lambda brightness: np.interp(brightness, (0, 255), (0, 1)),
        {
            "// throws away the fraction, so every grey becomes 0. Use /.": lambda b: b // 255,
            "White is 255, not 256, and it should come out as exactly 1.": lambda b: b / 256,
        },
    )


@exercise
def majority_vote(answer: Answer) -> None:
    result = call(answer)
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise Mistake("Return two things: a list of three weights, then the bias.")
    weights, bias = map(numbers, result)
    if weights.shape != (3,) or bias.size != 1:
        raise Mistake("The neuron needs three weights, one for each input, and a single bias.")
    for votes in itertools.product((0, 1), repeat=3):
        output, passes = (votes @ weights + bias).item(), sum(votes) >= 2
        seen = f"For inputs {votes} the output is {output:g}"
        if output == 0:
            raise Mistake(f"{seen}, neither above nor below zero. Move the bias a little.")
        if passes and not output > 0:
            raise Mistake(f"{seen}, but should be above zero. Two weights must outweigh the bias.")
        if not passes and not output < 0:
            raise Mistake(f"{seen}, but should be below zero. The bias must outweigh any one vote.")


@exercise
def mean_absolute_error(answer: Answer) -> None:
    compare(
        answer,
        [
            (np.array([3.0, 9.0, 1.0]), np.array([4.0, 5.0, 8.0])),
            (np.array([7.0, 2.0]), np.array([1.0, 3.0])),
            (np.array([0.5, -2.0]), np.array([0.5, 2.0])),
        ],
        lambda a, b: np.linalg.norm(a - b, 1) / len(a),
        {
            "Errors in opposite directions are cancelling. Drop each sign first.": (
                lambda a, b: np.mean(a - b)
            ),
            "Errors in opposite directions are cancelling. Drop the signs.": (
                lambda a, b: np.mean(b - a)
            ),
            "You dropped the sign after averaging, when the errors had already cancelled.": (
                lambda a, b: abs(np.mean(a - b))
            ),
            "That is the total error. Divide by the number of examples.": (
                lambda a, b: sum(abs(a - b))
            ),
            "That is the mean squared error. Take each error's size, not its square.": (
                lambda a, b: np.mean((a - b) ** 2)
            ),
            "Those are the separate errors. Now average them.": lambda a, b: abs(a - b),
        },
    )


@exercise
def descend_and_slow(answer: Answer) -> None:
    def walk(
        slope: Callable, start: float, rate: float, steps: int, first: float = 1, fall: float = 0.5
    ) -> float:
        rates = first * rate * fall ** np.arange(steps)
        return reduce(lambda weight, size: weight - size * slope(weight), rates, start)

    compare(
        answer,
        [
            (lambda w: 2 * (w - 3), 0.0, 0.2, 3),
            (lambda w: w**3, 2.0, 0.1, 5),
            (math.sin, 1.0, 1.0, 1),
        ],
        walk,
        {
            "You are walking uphill. Subtract rate × slope.": partial(walk, first=-1),
            "The rate never changes. Halve it inside the loop.": partial(walk, fall=1),
            "You halve the rate before the first step. Step first, then halve.": (
                partial(walk, first=0.5)
            ),
            "Only one step counts. Is `return` in the loop, or do you halve with //?": (
                partial(walk, fall=0)
            ),
            "You measure the slope only at the start. Measure it again at every step.": (
                lambda slope, start, rate, steps: walk(lambda _: slope(start), start, rate, steps)
            ),
        },
        errors={"'function'": "`slope` is a function: call it, as slope(weight)."},
    )


@exercise
def loss_of_guessing(answer: Answer) -> None:
    compare(
        answer,
        [(16,), (10,), (3,)],
        math.log,
        {
            "A loss cannot be negative. The minus sign is missing.": lambda n: -math.log(n),
            "That is the probability of the right class. Now turn it into a loss.": lambda n: 1 / n,
            "Use the natural logarithm, np.log, not base 2.": math.log2,
            "Use the natural logarithm, np.log, not base 10.": math.log10,
        },
    )
