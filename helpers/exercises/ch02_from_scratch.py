"""The exercises and questions of chapter 02. Right slopes are found by nudging, never by rule."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from helpers.exercises.checker import call
from helpers.exercises.comparing import compare, random_arrays
from helpers.exercises.definition import Answer, Exercise, Question

Network = list[tuple[np.ndarray, np.ndarray]]

_SHAPE_ERRORS = {
    "matmul": "The inner sizes of an @ do not match. Is a .T missing, or on the wrong table?",
    "broadcast": (
        "Two tables of different shapes met in a * or a -. Going through weights takes @, and a "
        "mask must come from the same layer as the slopes that it multiplies."
    ),
}
_NO_MASK = (
    "You let every slope through the bend unchanged. Multiply them by the bend's own slope, which "
    "is 1 only where the activation is above 0 (>, not >=)."
)
_MASK_OF_SLOPES = (
    "You tested the signs of the slopes. What matters is whether the neuron was switched on, so "
    "test its activations."
)
_TIMES_ACTIVATIONS = "You multiplied by the activations. Multiply by the bend's slope instead."


def _nudged(loss: Callable[[np.ndarray], float], values: np.ndarray) -> np.ndarray:
    nudges = 1e-6 * np.eye(values.size).reshape(-1, *values.shape)
    rises = [loss(values + nudge) - loss(values - nudge) for nudge in nudges]
    return np.reshape(rises, values.shape) / 2e-6


def _forward(network: Network, inputs: np.ndarray, leak: float) -> list[np.ndarray]:
    activations = [inputs]
    for weights, biases in network:
        sums = activations[-1] @ weights + biases
        activations.append(np.maximum(sums, leak * sums))
    return [*activations[:-1], np.exp(sums) / np.exp(sums).sum(axis=1, keepdims=True)]


def _example(count: int, sizes: list[int], leak: float) -> tuple[Network, list, np.ndarray]:
    """A random network, its activations on `count` examples, and their targets."""
    shapes = [shape for pair in pairwise(sizes) for shape in (pair, pair[1:])]
    inputs, *parameters = random_arrays((count, sizes[0]), *shapes)
    network = list(zip(parameters[::2], parameters[1::2], strict=True))
    targets = np.eye(sizes[-1], dtype=int)[np.arange(count) % sizes[-1]]
    return network, _forward(network, inputs, leak), targets


def _gradient(network: Network, activations: list, targets: np.ndarray, leak: float) -> Network:
    def loss(layer: int, table: np.ndarray) -> float:
        trial = [*network[:layer], (table[:-1], table[-1]), *network[layer + 1 :]]
        return -np.log(_forward(trial, activations[0], leak)[-1][targets == 1]).mean()

    # Each layer is nudged as one table, whose last row is its biases.
    tables = [_nudged(partial(loss, i), np.vstack(layer)) for i, layer in enumerate(network)]
    return [(table[:-1], table[-1]) for table in tables]


def _backward_mistakes(leak: float) -> dict[str, Answer]:
    """Backward passes with one fault each, by diagnosis."""

    def bend(slopes: np.ndarray, activations: np.ndarray) -> np.ndarray:
        return slopes * np.where(activations > 0, 1, leak)

    def walk(
        network: Network, activations: list, targets: np.ndarray, *,
        bend: Answer = bend, scale: Answer = lambda count: 1 / count, total: Answer = np.sum,
    ) -> Network:  # fmt: skip
        slopes = (activations[-1] - targets) * scale(len(targets))
        found: Network = []
        for (weights, _), inputs in zip(network[::-1], activations[-2::-1], strict=True):
            found.insert(0, (inputs.T @ slopes, total(slopes, axis=0)))
            slopes = bend(slopes @ weights.T, inputs)
        return found

    faults: dict[str, Answer] = {
        "Those are the slopes of the total loss. Divide by the number of examples.": (
            partial(walk, scale=lambda count: 1)
        ),
        "Every sign is reversed. Start from probabilities minus targets.": (
            partial(walk, scale=lambda count: -1 / count)
        ),
        "The biases' slopes were averaged twice. Use sum, since you have already divided.": (
            partial(walk, total=np.mean)
        ),
        "The layers are in reverse order. Return the first layer's slopes first.": (
            lambda *case: walk(*case)[::-1]
        ),
        _NO_MASK: partial(walk, bend=lambda slopes, _: slopes),
        _MASK_OF_SLOPES: partial(walk, bend=lambda slopes, _: bend(slopes, slopes)),
        _TIMES_ACTIVATIONS: partial(walk, bend=np.multiply),
    }
    if leak:
        plain = "That is plain ReLU's mask. Where the activation is negative, 0.1 gets through."
        faults[plain] = partial(walk, bend=lambda slopes, activations: slopes * (activations > 0))
        faults["You multiplied by what leaky ReLU gives out. Multiply by its slope: 1 or 0.1."] = (
            partial(walk, bend=lambda slopes, activations: bend(slopes * activations, activations))
        )
        faults[
            "Where the activation is negative, you set the slope to 0.1. Multiply it by 0.1."
        ] = partial(walk, bend=lambda slopes, activations: np.where(activations > 0, slopes, leak))
    return faults


def _check_backward(answer: Answer, cases: list[tuple], leak: float) -> None:
    right = partial(_gradient, leak=leak)

    def with_last_layer_right(*case: Any) -> list:
        result = call(answer, *case)
        return [*result[:-1], right(*case)[-1]] if isinstance(result, list | tuple) else []

    only_the_last = (
        "The last layer's slopes are right, but an earlier layer's are wrong or missing. Look at "
        "the step back: through the weights, then through the bend, to that layer's own inputs."
    )
    mistakes = {**_backward_mistakes(leak), only_the_last: with_last_layer_right}
    compare(answer, cases, right, mistakes, errors=_SHAPE_ERRORS)


class CentreRows(Exercise):
    name = "centre_rows"
    starter = """
        def centre_rows(rows: np.ndarray) -> np.ndarray:
            return ...
    """
    hint = "You want one mean for each row, kept as a column so that it is reused across the row."
    solution = """
        def centre_rows(rows: np.ndarray) -> np.ndarray:
            return rows - rows.mean(axis=1, keepdims=True)
    """
    explanation = """
        Without `keepdims` the means form a row. That is an error for most tables, and a silently
        wrong answer for square ones.
    """
    _loop = """
        def centre_rows(rows):
            centred = rows.copy()
            for i in range(len(rows)):
                centred[i] = rows[i] - rows[i].mean()
            return centred
    """
    wrong_answers = {
        solution.replace("axis=1", "axis=0"): "each column's mean",
        solution.replace("axis=1, keepdims=True", ""): "whole table",
        solution.replace(", keepdims=True", ""): "keepdims=True",
        _loop: "whole numbers",
    }
    right_answers = (_loop.replace("rows.copy()", "np.zeros(rows.shape)"),)

    def check(self, answer: Answer) -> None:
        pixels = np.array([[0, 200, 255, 31], [90, 7, 140, 18]], dtype=np.uint8)
        compare(
            answer,
            [(np.array([[1, 2, 7], [4, 9, 16]]),), (pixels,), random_arrays((3, 3))],
            lambda rows: [[x - sum(row) / len(row) for x in row] for row in rows.tolist()],
            {
                "You took away each column's mean. For each row's, use axis=1.": (
                    lambda rows: rows - rows.mean(0)
                ),
                "You took away the mean of the whole table. Give `mean` an axis.": (
                    lambda rows: rows - rows.mean()
                ),
                "A copy of a table of whole numbers can hold only whole numbers, so the fractions "
                "were cut off. Build the result from arithmetic, or in np.zeros(rows.shape).": (
                    lambda rows: (rows - rows.mean(1)[:, None]).astype(rows.dtype)
                ),
            },
            errors={
                "broadcast": "To get each row's mean, as a column, use axis=1 and keepdims=True.",
                "Cannot cast": "-= cannot put fractions in a table of integers. Use a plain -.",
            },
        )


class OneWeightSlope(Exercise):
    name = "one_weight_slope"
    starter = """
        def one_weight_slope(inputs: np.ndarray, slopes: np.ndarray, i: int, j: int) -> float:
            return ...
    """
    hint = """
        `inputs[:, i]` is input `i` in every example. Which column of `slopes` goes with it?
        Multiply the two, and add up over the examples.
    """
    solution = """
        def one_weight_slope(inputs: np.ndarray, slopes: np.ndarray, i: int, j: int) -> float:
            return (inputs[:, i] * slopes[:, j]).sum()
    """
    explanation = """
        That is the dot product of two columns. `inputs.T @ slopes` holds one such dot product for
        every pair of `i` and `j`.
    """
    wrong_answers = {
        solution.replace(".sum()", ".mean()"): "Add them up",
        solution.replace(".sum()", ""): "one number for each example",
        solution.replace("[:, i] * slopes[:, j]", "[:, i].sum() * slopes[:, j]"): "Multiply first",
        solution.replace("[:, i] * slopes[:, j]", "[:, j] * slopes[:, i]"): "column of `inputs`",
        solution.replace("[:, i] * slopes[:, j]", "[i] * slopes[j]"): "A row is an example",
    }
    right_answers = (
        solution.replace("(inputs[:, i] * slopes[:, j]).sum()", "inputs.T[i] @ slopes.T[j]"),
    )

    def check(self, answer: Answer) -> None:
        def by_nudging(inputs: np.ndarray, slopes: np.ndarray, i: int, j: int) -> float:
            weights = np.zeros((inputs.shape[1], slopes.shape[1]))
            return _nudged(lambda trial: (inputs @ trial * slopes).sum(), weights)[i, j]

        tables = random_arrays((5, 4), (5, 3))
        compare(
            answer,
            [(np.array([[2, 3], [5, 7], [4, 9]]), tables[1][:3], 0, 1), (*tables, 3, 1)],
            by_nudging,
            {
                "You averaged the examples. Add them up: any dividing is already in `slopes`.": (
                    lambda x, s, i, j: np.mean(x[:, i] * s[:, j])
                ),
                "You have one number for each example. They share the weight, so add them up.": (
                    lambda x, s, i, j: x[:, i] * s[:, j]
                ),
                "Multiply first, then add, so each input meets only its own example's slope.": (
                    lambda x, s, i, j: x[:, i].sum() * s[:, j].sum()
                ),
            },
            errors={
                "out of bounds": "`i` picks a column of `inputs`, and `j` a column of `slopes`.",
                "broadcast": "A row is an example. You need columns, such as inputs[:, i].",
            },
        )


class ChainSlopes(Exercise):
    name = "chain_slopes"
    starter = """
        def chain_slopes(x: float, first: float, second: float, target: float) -> tuple:
            hidden_sum = x * first
            activation = max(hidden_sum, 0)
            output = activation * second

            output_slope = ... * (output - target)
            second_slope = ... * output_slope
            activation_slope = ... * output_slope
            sum_slope = ... * activation_slope
            first_slope = ... * sum_slope
            return first_slope, second_slope
    """
    hint = """
        The five lines are the five numbered boxes of the diagram. For each, ask what a nudge gets
        multiplied by on that link. For ReLU it is `(1 if hidden_sum > 0 else 0)`.
    """
    solution = """
        def chain_slopes(x: float, first: float, second: float, target: float) -> tuple:
            hidden_sum = x * first
            activation = max(hidden_sum, 0)
            output = activation * second

            output_slope = 2 * (output - target)
            second_slope = activation * output_slope
            activation_slope = second * output_slope
            sum_slope = (1 if hidden_sum > 0 else 0) * activation_slope
            first_slope = x * sum_slope
            return first_slope, second_slope
    """
    explanation = """
        When the sum is negative both slopes are 0: a neuron that is switched off learns nothing
        from that example.
    """
    wrong_answers = {
        solution.replace("2 * (output - target)", "output - target"): "half",
        solution.replace("output - target", "target - output"): "signs are reversed",
        solution.replace(" if hidden_sum > 0 else 0", ""): "sum is negative",
        solution.replace("x * sum_slope", "first * sum_slope"): "not the weight itself",
        solution.replace("second * output_slope", "output_slope"): "through the second weight",
        solution.replace("if hidden_sum", "if activation_slope"): "signs of the slopes",
        solution.replace("(1 if hidden_sum > 0 else 0)", "activation"): "by 1 or by 0",
    }
    right_answers = (solution.replace("1 if hidden_sum > 0 else 0", "activation > 0"),)

    def check(self, answer: Answer) -> None:
        def right(x: float, first: float, second: float, target: float) -> np.ndarray:
            weights = np.array([first, second], dtype=float)
            return _nudged(lambda w: (max(x * w[0], 0) * w[1] - target) ** 2, weights)

        def gated_by(gate: Answer) -> Answer:
            def slopes(x: float, first: float, second: float, target: float) -> tuple:
                back = 2 * (max(x * first, 0) * second - target) * second
                return x * back * gate(back), right(x, first, second, target)[1]

            return slopes

        compare(
            answer,
            [(3, 5, 4, 53), (1.5, 4, -3, -25), (-3, 5, 4, 7), (-2, -0.5, 3, 8)],
            right,
            {
                "Both slopes are half what they should be. The slope of error² is 2 × error.": (
                    lambda *case: right(*case) / 2
                ),
                "Both signs are reversed. The error is the output minus the target.": (
                    lambda *case: -right(*case)
                ),
                "Right, except when the sum is negative. Then ReLU lets no slope back.": (
                    gated_by(lambda slope: 1)
                ),
                _MASK_OF_SLOPES: gated_by(lambda slope: slope > 0),
                "ReLU multiplies a nudge by 1 or by 0, and not by the activation.": (
                    lambda *case: right(*case) * (case[0] * case[1], 1)
                ),
                "The first weight's slope uses that weight's input, not the weight itself.": (
                    lambda *case: right(*case) * (case[1] / case[0], 1)
                ),
                "To reach the activation, go back through the second weight: multiply by it.": (
                    lambda *case: right(*case) / (case[2], 1)
                ),
            },
        )


class LayerBack(Exercise):
    name = "layer_back"
    starter = """
        def layer_back(slopes: np.ndarray, weights: np.ndarray, hidden: np.ndarray) -> np.ndarray:
            return ...
    """
    hint = """
        Two steps. Go back through the weights, which gives a table with the same shape as `hidden`.
        Then multiply it, item by item, by a mask made from `hidden`.
    """
    solution = """
        def layer_back(slopes: np.ndarray, weights: np.ndarray, hidden: np.ndarray) -> np.ndarray:
            activation_slopes = slopes @ weights.T
            return activation_slopes * (hidden > 0)
    """
    explanation = """
        You started with the slopes of one layer's sums, and ended with the slopes of the sums of
        the layer before. So the same step can be taken again, through any number of layers.
    """
    wrong_answers = {
        solution.replace(" * (hidden > 0)", ""): "through the bend unchanged",
        solution.replace("(hidden > 0)", "(activation_slopes > 0)"): "signs of the slopes",
        solution.replace("(hidden > 0)", "hidden"): "multiplied by the activations",
        solution.replace("> 0", ">= 0"): "not >=",
        solution.replace("(hidden > 0)", "hidden > 0"): "brackets",
        solution.replace(".T", ""): ".T missing",
        solution.replace("@", "*"): "takes @",
    }
    right_answers = (
        solution.replace(
            "activation_slopes * (hidden > 0)", "np.where(hidden, activation_slopes, 0)"
        ),
    )

    def check(self, answer: Answer) -> None:
        def by_nudging(slopes: np.ndarray, weights: np.ndarray, hidden: np.ndarray) -> np.ndarray:
            sums = np.where(hidden > 0, hidden, -1.0)
            return _nudged(lambda trial: (np.maximum(trial, 0) @ weights * slopes).sum(), sums)

        slopes, weights, sums = random_arrays((5, 3), (4, 3), (5, 4))
        whole = np.array([[14, -16]]), np.array([[4, 6], [9, 5], [-1, 3]]), np.array([[15, 0, 8]])
        compare(
            answer,
            [whole, (slopes, weights, np.maximum(sums, 0))],
            by_nudging,
            {
                _NO_MASK: lambda s, w, h: s @ w.T,
                _MASK_OF_SLOPES: lambda s, w, h: np.maximum(s @ w.T, 0),
                _TIMES_ACTIVATIONS: lambda s, w, h: s @ w.T * h,
                "Your result is True and False. Put brackets round the comparison.": (
                    lambda s, w, h: s @ w.T * h > 0
                ),
            },
            errors=_SHAPE_ERRORS,
        )


class TwoLayerBackward(Exercise):
    name = "two_layer_backward"
    starter = """
        def two_layer_backward(network: list, activations: list, targets: np.ndarray) -> list:
            inputs, hidden, probabilities = activations
            output_weights, output_biases = network[1]

            # 1. Find the slopes of the logits.
            # 2. From those, the slopes of the output layer's weights and of its biases.
            output_layer = (..., ...)
            # 3. Go back through the output weights, to the slopes of the hidden activations.
            # 4. Go back through ReLU, to the slopes of the hidden sums.
            # 5. From those, the slopes of the hidden layer's weights and of its biases.
            hidden_layer = (..., ...)
            return [hidden_layer, output_layer]
    """
    hint = """
        Steps 2 and 5 are both `inputs.T @ slopes` and `slopes.sum(axis=0)`. For the output layer,
        the inputs are `hidden` and the slopes are the logits'. Steps 3 and 4 are `layer_back`.
    """
    solution = """
        def two_layer_backward(network: list, activations: list, targets: np.ndarray) -> list:
            inputs, hidden, probabilities = activations
            output_weights, output_biases = network[1]

            logit_slopes = (probabilities - targets) / len(targets)
            output_layer = (hidden.T @ logit_slopes, logit_slopes.sum(axis=0))
            sum_slopes = (logit_slopes @ output_weights.T) * (hidden > 0)
            hidden_layer = (inputs.T @ sum_slopes, sum_slopes.sum(axis=0))
            return [hidden_layer, output_layer]
    """
    explanation = """
        That is a complete backward pass. The lines for the two layers have the same form, which is
        why a loop can take over.
    """
    wrong_answers = {
        solution.replace(" / len(targets)", ""): "total loss",
        solution.replace("probabilities - targets", "targets - probabilities"): "sign is reversed",
        solution.replace(".sum(", ".mean("): "averaged twice",
        solution.replace(" * (hidden > 0)", ""): "through the bend unchanged",
        solution.replace("(hidden > 0)", "hidden"): "multiplied by the activations",
        solution.replace("(hidden > 0)", "(inputs > 0)"): "same layer",
        solution.replace("hidden.T", "hidden"): ".T missing",
    }
    right_answers = (solution.replace("hidden.T @ logit_slopes", "(logit_slopes.T @ hidden).T"),)

    def check(self, answer: Answer) -> None:
        cases = [_example(6, [5, 4, 3], leak=0), _example(3, [2, 7, 4], leak=0)]
        _check_backward(answer, cases, leak=0)


class LeakyBackward(Exercise):
    name = "leaky_backward"
    starter = """
        def leaky_backward(network: list, activations: list, targets: np.ndarray) -> list:
            return ...
    """
    hint = """
        Start with the logits' slopes. Then, for each layer from last to first: record the slopes of
        its weights and biases, go back through its weights, and go back through the bend, whose
        slope is `np.where(inputs > 0, 1, 0.1)`. The inputs of layer `k` are `activations[k]`.
    """
    solution = """
        def leaky_backward(network: list, activations: list, targets: np.ndarray) -> list:
            gradients = []
            slopes = (activations[-1] - targets) / len(targets)
            for layer in reversed(range(len(network))):
                inputs = activations[layer]
                weights, biases = network[layer]
                gradients.insert(0, (inputs.T @ slopes, slopes.sum(axis=0)))
                slopes = (slopes @ weights.T) * np.where(inputs > 0, 1, 0.1)
            return gradients
    """
    explanation = """
        Only the bend's slope has changed. Any activation function fits into backpropagation in this
        way: on the way back, multiply by its slope.
    """
    _bend = "np.where(inputs > 0, 1, 0.1)"
    wrong_answers = {
        solution.replace(_bend, "(inputs > 0)"): "plain ReLU's mask",
        solution.replace(_bend, "np.where(inputs > 0, inputs, 0.1 * inputs)"): "gives out",
        solution.replace(
            f"(slopes @ weights.T) * {_bend}", "np.where(inputs > 0, slopes @ weights.T, 0.1)"
        ): "set the slope to 0.1",
        solution.replace("1, 0.1", "0.1, 1"): "last layer's slopes are right",
        solution.replace(_bend, "1"): "through the bend unchanged",
        solution.replace(_bend, "inputs"): "multiplied by the activations",
        solution.replace("inputs > 0", "slopes @ weights.T > 0"): "signs of the slopes",
        solution.replace("insert(0, ", "append("): "reverse order",
        solution.replace(" / len(targets)", ""): "total loss",
    }
    right_answers = (solution.replace(_bend, "(0.1 + 0.9 * (inputs > 0))"),)

    def check(self, answer: Answer) -> None:
        cases = [_example(6, sizes, leak=0.1) for sizes in ([5, 4, 3], [2, 5, 3, 7, 4], [4, 3])]
        _check_backward(answer, cases, leak=0.1)


QUESTIONS = [
    Question(
        "A pixel is 0 in one image. What does the image add to the slopes of that pixel's weights?",
        right={
            "Nothing, however wrong the answer was.": (
                "A weight's slope is its input times the slope of its sum. With an input of 0, "
                "nudging the weight moves nothing."
            )
        },
        wrong={
            "A lot, if the answer was badly wrong.": (
                "A bad answer makes the sums' slopes large, but each is then multiplied by 0."
            ),
            "It depends on how large each weight is.": (
                "The weight is the multiplier for the input's slope. For the weight's own slope, "
                "the multiplier is the input."
            ),
        },
    ),
    Question(
        "A neuron feeds two sums, by weights of 2 and 5. The sums have slopes of 3 and −1. "
        "What is the slope of the neuron's activation?",
        right={
            "1": (
                "Multiply along each route, and add the routes: 2 × 3 + 5 × −1. "
                "`slopes @ weights.T` does this for every hidden neuron."
            )
        },
        wrong={
            "−30": "That multiplies the two routes, 6 and −5. Both happen, so their effects add.",
            "2": "That adds the slopes, but a nudge is multiplied by a weight on its way to each.",
            "0.5": "That averages the routes. A nudge is not shared out: each gets all of it.",
        },
    ),
    Question(
        "A ReLU neuron's sum is 4, and its activation's slope is −3. What is its sum's slope?",
        right={"−3": "The sum is positive, so ReLU passes a nudge on unchanged."},
        wrong={
            "0": "The mask asks whether the sum was positive. The slope's sign plays no part.",
            "−12": "That multiplies by the activation. ReLU multiplies a nudge only by 1 or by 0.",
        },
    ),
    Question(
        "Each number in `inputs.T @ slopes` is a sum of products. What does that sum run over?",
        right={
            "The examples, since they all share the weight.": (
                "It pairs a column of `inputs` with a column of `slopes`, and each column has an "
                "item for every example."
            )
        },
        wrong={
            "The inputs, since a neuron adds them all up.": (
                "That is the forward pass, `inputs @ weights`. A weight reads only one input."
            ),
            "The neurons, since an input feeds them all.": (
                "That is `slopes @ weights.T`, the inputs' slopes. A weight feeds only one neuron."
            ),
        },
    ),
    Question(
        "You call `forward` and then `backward` on one batch. What has happened to the weights?",
        right={
            "Nothing: so far you have only their slopes.": (
                "Backpropagation finds the gradient. Taking a step is a separate job, done by "
                "gradient descent."
            )
        },
        wrong={
            "Each has moved one small step downhill.": (
                "That happens afterwards, in `weights -= rate * weight_slopes`. `backward` does "
                "not even know the learning rate."
            ),
            "Each has been nudged and then put back.": (
                "That is the gradient check. Backpropagation only multiplies and adds."
            ),
        },
    ),
    Question(
        "Why do we train with backpropagation, and not by nudging?",
        right={
            "It finds the same slopes with less work.": (
                "Nudging needs a forward pass for every parameter. Backpropagation reuses each "
                "layer's slopes for the layer before."
            )
        },
        wrong={
            "It finds a better direction to step in.": (
                "The gradient check showed that the two find the same slopes."
            ),
            "Nudging cannot reach the hidden layers.": (
                "It can: the gradient check nudged the weights of every layer. It is just slow."
            ),
        },
    ),
    Question(
        "With 6,400 training images and mini-batches of 64, what happens in one epoch?",
        right={
            "100 steps, each on 64 of the images.": (
                "Each step runs the whole network on a different 64 images."
            )
        },
        wrong={
            "64 steps, each on 100 of the images.": (
                "64 is the size of a batch, and not the number of batches."
            ),
            "One step, once all the images have been seen.": (
                "That is gradient descent on the full batch. We step after every mini-batch."
            ),
        },
    ),
    Question(
        "You try fifty networks, and keep the one with the best test score. Is that sound?",
        right={
            "It is not: the winner's test score now flatters it.": (
                "It won partly by luck on those very images. Choose on the validation set, and "
                "keep the test set for one last score."
            )
        },
        wrong={
            "It is: no network was trained on the test set.": (
                "The weights never saw it, but your choice did, and choosing is a kind of fitting."
            ),
            "It is not: you should choose by the training score.": (
                "That would favour whichever network memorises best."
            ),
        },
    ),
]
