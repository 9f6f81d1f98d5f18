"""The exercises and questions of chapter 01."""

import dis
import inspect
import itertools
import math
from collections.abc import Callable
from functools import partial, reduce

import numpy as np

from helpers.exercises.checker import call
from helpers.exercises.comparing import compare, numbers, random_arrays
from helpers.exercises.definition import Answer, Exercise, Mistake, Question


class MajorityVote(Exercise):
    name = "majority_vote"
    starter = """
        def majority_vote() -> tuple[list[float], float]:
            weights = [..., ..., ...]
            bias = ...
            return weights, bias
    """
    hint = """
        Give every input the same weight, so that the sum counts the votes. Then use the bias to
        move the zero point.
    """
    solution = """
        def majority_vote() -> tuple[list[float], float]:
            weights = [1, 1, 1]
            bias = -1.5
            return weights, bias
    """
    explanation = """
        The votes add up to 0, 1, 2 or 3. Taking away 1.5 leaves the first two negative and the
        last two positive. A bias sets how much it takes to tip the neuron over.
    """
    right_answers = (solution.replace("[1, 1, 1]", "np.array([4, 5, 6])").replace("-1.5", "-7"),)
    wrong_answers = {
        solution.replace("-1.5", "-2"): "neither above nor below",
        solution.replace("-1.5", "-2.5"): "Two weights must outweigh",
        solution.replace("-1.5", "1.5"): "should be below zero",
        solution.replace("[1, 1, 1]", "[1, 1]"): "needs three weights",
        solution.replace("weights, bias", "weights"): "Return two things",
    }

    def check(self, answer: Answer) -> None:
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
                raise Mistake(
                    f"{seen}, but should be above zero. Two weights must outweigh the bias."
                )
            if not passes and not output < 0:
                raise Mistake(
                    f"{seen}, but should be below zero. The bias must be negative, "
                    "and outweigh any one weight."
                )


class MeanAbsoluteError(Exercise):
    name = "mean_absolute_error"
    starter = """
        def mean_absolute_error(outputs: np.ndarray, targets: np.ndarray) -> float:
            return ...
    """
    hint = "Find the errors, drop their signs with `abs`, and only then take the mean."
    solution = """
        def mean_absolute_error(outputs: np.ndarray, targets: np.ndarray) -> float:
            return abs(outputs - targets).mean()
    """
    explanation = """
        Here an error of 10 costs ten times as much as an error of 1. Squared, it would cost a
        hundred times as much. Choosing a loss is choosing which mistakes to care about.
    """
    right_answers = (
        solution.replace("abs(outputs - targets).mean()", "np.mean(np.abs(targets - outputs))"),
    )
    wrong_answers = {
        solution.replace("abs(", "("): "are cancelling",
        solution.replace("abs(outputs - targets)", "(targets - outputs)"): "cancel out",
        solution.replace("abs(", "abs((").replace("mean()", "mean())"): "after averaging",
        solution.replace(".mean()", ".sum()"): "total error",
        solution.replace("abs(outputs - targets)", "((outputs - targets) ** 2)"): "not its square",
        solution.replace(".mean()", ""): "separate errors",
    }

    def check(self, answer: Answer) -> None:
        compare(
            answer,
            [
                (np.array([3, 9, 1]), np.array([4, 5, 8])),
                (np.array([7.5, 2.0]), np.array([1, 3])),
                (np.array([0.5, -2.0, 6.0, 3.0]), np.array([0.25, 2.0, 1.0, 9.0])),
            ],
            lambda a, b: np.linalg.norm(a - b, 1) / len(a),
            {
                "Opposite errors are cancelling. Drop each sign first.": lambda a, b: np.mean(
                    a - b
                ),
                "Positive and negative errors cancel out. Drop each sign first.": lambda a, b: (
                    np.mean(b - a)
                ),
                "You dropped the sign after averaging, when the errors had already cancelled.": (
                    lambda a, b: abs(np.mean(a - b))
                ),
                "That is the total error. Take the mean instead.": lambda a, b: sum(abs(a - b)),
                "Take each error's size, not its square.": lambda a, b: np.mean((a - b) ** 2),
                "Those are the separate errors. Now average them.": lambda a, b: abs(a - b),
            },
        )


class DescendAndSlow(Exercise):
    name = "descend_and_slow"
    starter = """
        def descend_and_slow(slope: "Callable", weight: float, rate: float, steps: int) -> float:
            ...
            return weight
    """
    hint = """
        Loop `steps` times over two lines. One changes `weight`, using the slope at the place
        where the weight is now. The other changes `rate`.
    """
    solution = """
        def descend_and_slow(slope: "Callable", weight: float, rate: float, steps: int) -> float:
            for _ in range(steps):
                weight = weight - rate * slope(weight)
                rate = rate / 2
            return weight
    """
    explanation = """
        Large early steps cover ground, and small late ones settle. Halving is too harsh for real
        use, since all the later rates add up to less than the first.
    """
    right_answers = (solution.replace("weight = weight -", "weight -=").replace("/ 2", "* 0.5"),)
    wrong_answers = {
        solution.replace("weight - rate", "weight + rate"): "uphill",
        solution.replace("rate / 2", "rate"): "never changes",
        solution.replace("for _", "rate /= 2\n            for _"): "before the first step",
        solution.replace("/ 2", "// 2"): "Only one step counts",
        solution.replace("for _", "first = weight\n            for _").replace(
            "slope(weight)", "slope(first)"
        ): "only at the start",
        solution.replace("slope(weight)", "slope"): "is a function",
    }

    def check(self, answer: Answer) -> None:
        def walk(
            slope: Callable,
            start: float,
            rate: float,
            steps: int,
            first: float = 1,
            fall: float = 0.5,
        ) -> float:
            rates = first * rate * fall ** np.arange(steps)
            return reduce(lambda weight, size: weight - size * slope(weight), rates, start)

        compare(
            answer,
            [
                (lambda w: 2 * (w - 3), 0, 0.2, 3),
                (lambda w: w**3, 2.0, 0.1, 5),
                (math.sin, 1.5, 0.7, 1),
            ],
            walk,
            {
                "You are walking uphill. Subtract rate × slope.": partial(walk, first=-1),
                "The rate never changes. Halve it inside the loop.": partial(walk, fall=1),
                "You halve the rate before the first step. Step first, then halve.": partial(
                    walk, first=0.5
                ),
                "Only one step counts. Is `return` in the loop, or do you halve with //?": partial(
                    walk, fall=0
                ),
                "You measure the slope only at the start. Measure it again at every step.": (
                    lambda slope, start, rate, steps: walk(
                        lambda _: slope(start), start, rate, steps
                    )
                ),
            },
            errors={"'function'": "`slope` is a function: call it, as slope(weight)."},
        )


class RoofWeights(Exercise):
    name = "roof_weights"
    starter = """
        def roof_weights() -> list[float]:
            return [..., ..., ...]
    """
    hint = """
        The roof's slopes are 6, then -3, then 0. At each bend one more neuron joins in, and adds
        its weight to the slope so far.
    """
    solution = """
        def roof_weights() -> list[float]:
            return [6, -9, 3]
    """
    explanation = """
        The slopes are 6, then 6 - 9 = -3, then -3 + 3 = 0. Three neurons have made a bump that is
        zero everywhere else, and enough bumps side by side can follow any smooth curve.
    """
    right_answers = (solution.replace("[6, -9, 3]", "np.array([6.0, -9.0, 3.0])"),)
    wrong_answers = {
        solution.replace("-9, 3", "-3, 0"): "At x = 3 your sum is 12",
        solution.replace("-9, 3", "-9, 0"): "At x = 4 your sum is -3",
        solution.replace("[6", "[1"): "At x = 1 your sum is 1",
        solution.replace(", 3]", "]"): "three weights",
    }

    def check(self, answer: Answer) -> None:
        weights = numbers(call(answer))
        if weights.shape != (3,):
            raise Mistake("Return a list of three weights, one for each bend.")
        for x, wanted, why in [
            (1, 6, "Up to there, only the first neuron is awake."),
            (3, 0, "From 1 to 3 the slope is a + b, and the roof must come down by 6."),
            (4, 0, "The third neuron must cancel the slope of the other two together."),
        ]:
            total = np.maximum(x - np.array([0, 1, 3]), 0) @ weights
            if not math.isclose(total, wanted, abs_tol=1e-6):
                raise Mistake(f"At x = {x} your sum is {total:g}, but should be {wanted}. {why}")


class ProductByLoops(Exercise):
    name = "product_by_loops"
    starter = """
        def product_by_loops(inputs: np.ndarray, weights: np.ndarray) -> np.ndarray:
            example_count, input_count = inputs.shape
            neuron_count = weights.shape[1]
            result = np.zeros((example_count, neuron_count))
            ...
            return result
    """
    hint = """
        Use three loops, one inside another: over the examples, the neurons and the inputs. The
        innermost adds one product to `result[example, neuron]`.
    """
    solution = """
        def product_by_loops(inputs: np.ndarray, weights: np.ndarray) -> np.ndarray:
            example_count, input_count = inputs.shape
            neuron_count = weights.shape[1]
            result = np.zeros((example_count, neuron_count))
            for example in range(example_count):
                for neuron in range(neuron_count):
                    for i in range(input_count):
                        result[example, neuron] += inputs[example, i] * weights[i, neuron]
            return result
    """
    explanation = """
        `i` runs along a row of `inputs` and down a column of `weights` at the same time. That is
        why the two must have the same length, and why that length is not in the result's shape.
    """
    right_answers = (
        starter.replace(
            "...",
            "for e, n in np.ndindex(result.shape): result[e, n] = sum(inputs[e] * weights[:, n])",
        ),
        solution.replace("for i in", "for dot in").replace("i] * weights[i", "dot] * weights[dot"),
    )
    wrong_answers = {
        solution.replace("+=", "="): "only the last product",
        solution.replace("weights[i, neuron]", "weights[neuron, i]"): "ran off the edge",
        solution.replace("] * w", "] + w"): "Multiply each input",
        starter.replace("...", "result = inputs @ weights"): "with loops",
        starter.replace("...", "result = np.dot(inputs, weights)"): "with loops",
    }

    def check(self, answer: Answer) -> None:
        compare(
            answer,
            [
                (np.array([[10, 1], [8, 9]]), np.array([[2, 5, -4], [3, 7, 6]])),
                (np.array([[1, 0, 1, 1]]), *random_arrays((4, 2))),
                random_arrays((5, 3), (3, 4)),
            ],
            np.matmul,
            {
                "Each result holds only the last product. Add them up, with +=.": (
                    lambda a, b: np.outer(a[:, -1], b[-1])
                ),
                "Multiply each input by its weight. It is the products that are added.": (
                    lambda a, b: a.sum(axis=1)[:, None] + b.sum(axis=0)
                ),
            },
            errors={
                "out of bounds": "An index ran off the edge of a table. The order is "
                "inputs[example, input] and weights[input, neuron]."
            },
        )
        shortcuts = "@", "@=", "dot", "matmul", "einsum", "tensordot"
        if not inspect.isfunction(answer) or any(
            step.argrepr in shortcuts or step.argval in shortcuts
            for step in dis.get_instructions(answer)
            if step.argval not in answer.__code__.co_varnames  # a total may be named `dot`
        ):
            raise Mistake("The numbers are right, but NumPy found them. Do it with loops alone.")


class DeepOutputs(Exercise):
    name = "deep_outputs"
    starter = """
        def deep_outputs(inputs: np.ndarray, layers: list) -> np.ndarray:
            values = inputs
            ...
            return values
    """
    hint = """
        Loop over `layers[:-1]`, replacing `values` with each hidden layer's activations. After
        the loop, apply `layers[-1]` with no ReLU.
    """
    solution = """
        def deep_outputs(inputs: np.ndarray, layers: list) -> np.ndarray:
            values = inputs
            for weights, biases in layers[:-1]:
                values = np.maximum(values @ weights + biases, 0)
            weights, biases = layers[-1]
            values = values @ weights + biases
            return values
    """
    explanation = """
        Each layer treats the activations before it as its inputs. The output layer has no ReLU,
        or the network could never give a negative answer.
    """
    right_answers = (
        solution.replace(
            "np.maximum(values @ weights + biases, 0)", "(np.dot(values, weights) + biases).clip(0)"
        ),
    )
    wrong_answers = {
        solution.replace("return values", "return np.maximum(values, 0)"): "output layer has no",
        solution.replace("np.maximum(", "(").replace(", 0)", ")"): "need their ReLU",
        solution.replace(" + biases", ""): "biases are missing",
        solution.replace("+ biases, 0)", ", 0) + biases"): "before the ReLU",
        solution.replace("maximum(values", "maximum(inputs"): "do not fit",
        solution.replace("@", "*"): "item by item",
    }

    def check(self, answer: Answer) -> None:
        def run(
            values: np.ndarray, layers: list, hidden: Callable, last: Callable = np.add
        ) -> np.ndarray:
            (weights, biases), *rest = layers
            products = np.einsum("ei,in->en", values, weights)
            return (
                run(hidden(products, biases), rest, hidden, last)
                if rest
                else last(products, biases)
            )

        def bent(products: np.ndarray, biases: np.ndarray) -> np.ndarray:
            return (products + biases).clip(0)

        def case(*sizes: int) -> tuple:
            shapes = [shape for pair in itertools.pairwise(sizes) for shape in (pair, pair[1:])]
            inputs, *arrays = random_arrays((7, sizes[0]), *shapes)
            return inputs, list(zip(arrays[::2], arrays[1::2], strict=True))

        compare(
            answer,
            [case(2, 4, 3), case(4, 6, 5, 2), case(3, 5, 8, 6, 4)],
            partial(run, hidden=bent),
            {
                "The output layer has no ReLU: its sums are the answer.": partial(
                    run, hidden=bent, last=bent
                ),
                "The hidden layers need their ReLU.": partial(run, hidden=np.add),
                "The biases are missing.": partial(
                    run, hidden=lambda p, _: p.clip(0), last=lambda p, _: p
                ),
                "Add the biases before the ReLU, not after it.": partial(
                    run, hidden=lambda p, b: p.clip(0) + b
                ),
            },
            errors={
                "matmul": "The shapes do not fit. Each layer takes the previous layer's result on "
                "the left of @, and its own weights on the right.",
                "broadcast": "Two shapes could not be matched item by item. Weights need @, not *, "
                "and each layer adds its own biases.",
            },
        )


class LossOfOneExample(Exercise):
    name = "loss_of_one_example"
    starter = """
        def loss_of_one_example(logits: np.ndarray, right_class: int) -> float:
            return ...
    """
    hint = """
        There are four moves: `np.exp`, divide by the total, pick out the item at `right_class`,
        and take minus its `np.log`.
    """
    solution = """
        def loss_of_one_example(logits: np.ndarray, right_class: int) -> float:
            raised = np.exp(logits)
            probabilities = raised / raised.sum()
            return -np.log(probabilities[right_class])
    """
    explanation = """
        Only the right class is picked out, but every logit counts, through the total. So the loss
        falls when the right logit rises, and also when a wrong one falls.
    """
    right_answers = (starter.replace("...", "np.log(np.exp(logits).sum()) - logits[right_class]"),)
    wrong_answers = {
        solution.replace("-np.log", "np.log"): "minus sign",
        solution.replace("-np.log", ""): "Now turn it into a loss",
        solution.replace("np.log", "np.log10"): "natural logarithm",
        solution.replace(" / raised.sum()", ""): "Divide by the total",
        solution.replace("[right_class]", ".max()"): "favourite class",
        solution.replace("[right_class]", ""): "every class",
    }

    def check(self, answer: Answer) -> None:
        def loss(logits: np.ndarray, right: int) -> float:
            return np.logaddexp.reduce(logits - logits[right])

        compare(
            answer,
            [
                (np.array([2, 1, -1]), 1),
                (np.array([0.3, -1.2, 4.0, 2.5]), 0),
                (np.array([-3.0, 0.5]), 1),
            ],
            loss,
            {
                "log p is negative, so the loss needs a minus sign.": lambda z, k: -loss(z, k),
                "That is the right class's probability. Now turn it into a loss.": lambda z, k: (
                    np.exp(-loss(z, k))
                ),
                "Use the natural logarithm, np.log.": lambda z, k: loss(z, k) / math.log(10),
                "Divide by the total before taking the logarithm.": lambda z, k: -z[k],
                "You scored the network's favourite class. Score the right one.": lambda z, _: loss(
                    z, z.argmax()
                ),
                "That is a loss for every class. Pick out the right one.": (
                    lambda z, _: [loss(z, k) for k in range(len(z))]
                ),
            },
        )


QUESTIONS = [
    Question(
        "A weight is 3, and its slope is +2. What does gradient descent do with it?",
        right={
            "Lowers it, since raising it would raise the loss.": (
                "At a rate of 0.1 it becomes 3 - 0.1 × 2 = 2.8."
            )
        },
        wrong={
            "Raises it, since a positive slope means that it helps.": (
                "The slope is that of the loss, and we want less loss. We step against it."
            ),
            "Sets it to 1, since the slope says that it is 2 too high.": (
                "A slope says how steep the ground is here, and not how far away the bottom lies."
            ),
        },
    ),
    Question(
        "The loss grows at every step, faster and faster. What would you try first?",
        right={
            "A smaller learning rate.": (
                "Each step is overshooting, and landing where the slope is steeper still."
            )
        },
        wrong={
            "A larger learning rate.": "Longer steps would overshoot the bottom by even more.",
            "More steps of training.": (
                "That helps a loss that is falling slowly. This one would go on growing."
            ),
            "More hidden neurons.": (
                "Too few neurons make the loss level off. They do not make it grow."
            ),
        },
    ),
    Question(
        "`inputs` has shape (5, 3) and `weights` has shape (3, 2). What is in `inputs @ weights`?",
        right={
            "Ten sums: 5 examples, each through 2 neurons.": (
                "The shape is (5, 2). Each sum adds 3 products, so the 3 is used up."
            )
        },
        wrong={
            "Fifteen sums: 5 examples, each through 3 neurons.": (
                "The 3 counts the inputs. Neurons are the columns of `weights`, and there are 2."
            ),
            "Nothing: the shapes differ, so it is an error.": (
                "`*` would fail here. For `@`, only the two inner numbers must match, and they do."
            ),
        },
    ),
    Question(
        "You remove ReLU from a network with 100 hidden neurons. What happens on XOR?",
        right={
            "It fails, since it is now linear, like one neuron.": (
                "Weighted sums of weighted sums are weighted sums, however many there are."
            )
        },
        wrong={
            "It succeeds, since it has hundreds of parameters.": (
                "Whatever their values, each bit still adds a fixed amount to the output."
            ),
            "It fails, since its numbers now grow too large.": (
                "ReLU puts no ceiling on a number. It is there to bend, not to squash."
            ),
        },
    ),
    Question(
        "Two networks both get an example wrong. A gave the right class 0.1, and B gave it 0.001. "
        "How do their cross-entropies compare?",
        right={
            "B's is three times as large as A's.": (
                "Each tenfold fall in p adds 2.30, so A pays 2.30 and B pays 6.91."
            )
        },
        wrong={
            "B's is a hundred times as large as A's.": (
                "Its p is a hundred times smaller, but the logarithm turns that into adding 4.61."
            ),
            "They are equal, since both are wrong.": (
                "Accuracy sees only right and wrong. Cross-entropy also sees how wrong."
            ),
            "B's is about a tenth larger than A's.": (
                "That is true of 1 - p, which is 0.9 and 0.999. It hardly tells bad from dreadful."
            ),
        },
    ),
    Question(
        "A model gets every training example right. What do you know about new examples?",
        right={
            "Little, until you try some that were kept back.": (
                "Our neuron and our classifier were both perfect in training. Only one generalised."
            )
        },
        wrong={
            "It will do well, provided that its loss is low too.": (
                "The classifier's loss was under 0.005, and it missed every withheld pattern."
            ),
            "It will do badly, because it must have memorised.": (
                "The single neuron was perfect in training too, and it had found the real rule."
            ),
        },
    ),
]
