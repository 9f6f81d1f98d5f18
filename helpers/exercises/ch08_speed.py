"""The exercises and questions of chapter 08."""

from functools import partial

import numpy as np

from helpers import data
from helpers.exercises.comparing import compare, random_arrays
from helpers.exercises.definition import Answer, Exercise, Mistake, Question
from helpers.exercises.watching import image_model, watch


class TriangleRate(Exercise):
    name = "triangle_rate"
    starter = """
        def triangle_rate(step: int, warm_steps: int, total_steps: int, peak: float) -> float:
            return ...
    """
    hint = "There are two cases. On the way down, what share of the falling steps is still to come?"
    solution = """
        def triangle_rate(step: int, warm_steps: int, total_steps: int, peak: float) -> float:
            if step < warm_steps:
                return peak * step / warm_steps
            return peak * (total_steps - step) / (total_steps - warm_steps)
    """
    explanation = "Like the cosine, it starts gently, goes high, and ends at zero."
    wrong_answers = {
        solution.replace("(total_steps - warm_steps)", "total_steps"): "end of the warm-up",
        solution.replace("step < warm_steps", "True"): "keeps rising",
        solution.replace("(total_steps - step)", "(total_steps - warm_steps)"): "stays at its peak",
        solution.replace("(total_steps - step)", "(step - warm_steps)"): "rises again",
        solution.replace("peak * ", ""): "multiply by the peak",
    }

    def check(self, answer: Answer) -> None:
        def triangle(step: int, warm: int, total: int, peak: float) -> float:
            return np.interp(step, (0, warm, total), (0, peak, 0))

        def after_warm_up(rest: Answer) -> Answer:
            return lambda s, w, t, p: p * (s / w if s < w else rest(s, w, t))

        compare(
            answer,
            [(step, 20, 100, 0.01) for step in (5, 70, 0, 21, 100)] + [(6, 4, 10, 3.0)],
            triangle,
            {
                "The fall should start from the peak, at the end of the warm-up.": (
                    after_warm_up(lambda s, w, t: 1 - s / t)
                ),
                "The rate keeps rising. After the warm-up it should fall.": (
                    after_warm_up(lambda s, w, t: s / w)
                ),
                "The rate stays at its peak. Let it fall to 0 at the last step.": (
                    after_warm_up(lambda s, w, t: 1)
                ),
                "After the warm-up it drops to 0 and rises again. Count the steps still to come.": (
                    after_warm_up(lambda s, w, t: (s - w) / (t - w))
                ),
                "The shape is right. Now multiply by the peak.": (
                    lambda s, w, t, p: triangle(s, w, t, 1)
                ),
            },
        )


class NormaliseBatch(Exercise):
    name = "normalise_batch"
    starter = """
        def normalise_batch(sums: np.ndarray) -> np.ndarray:
            return ...
    """
    hint = "Each neuron needs its own mean and variance, taken down its column. Which axis is that?"
    solution = """
        def normalise_batch(sums: np.ndarray) -> np.ndarray:
            return (sums - sums.mean(axis=0)) / np.sqrt(sums.var(axis=0) + 0.001)
    """
    explanation = "A neuron that never varies now gives 0 for every example, and not NaN."
    wrong_answers = {
        solution.replace("axis=0", "axis=1, keepdims=True"): "each example",
        solution.replace("axis=0", "axis=1"): "axis=0",
        solution.replace("axis=0", ""): "whole table",
        solution.replace("np.sqrt", ""): "square root",
        solution.replace("var(axis=0)", "var()"): "axis=0 too",
        solution.replace(" + 0.001", ""): "Add 0.001",
        solution.replace("np.sqrt(sums.var", "(sums.std"): "goes inside",
    }

    def check(self, answer: Answer) -> None:
        def scaled(values: np.ndarray, axis: int | None = 0, power: float = 0.5) -> np.ndarray:
            centred = values - values.mean(axis, keepdims=True)
            return centred / (np.mean(centred**2, axis, keepdims=True) + 0.001) ** power

        (tall,) = random_arrays((6, 3))
        compare(
            answer,
            [(np.array([[10, 5], [20, 1], [61, 4]]),), (tall,), (tall * [1, 0, 1],)],
            scaled,
            {
                "You normalised each example. Normalise each neuron, over the batch: axis=0.": (
                    partial(scaled, axis=1)
                ),
                "You used one mean for the whole table. Each neuron needs its own: axis=0.": (
                    partial(scaled, axis=None)
                ),
                "The mean is right, but the variance needs axis=0 too.": (
                    lambda v: (v - v.mean(0)) / np.sqrt(v.var() + 0.001)
                ),
                "You divided by the variance. Divide by its square root.": partial(scaled, power=1),
                "Add 0.001 to the variance, or a neuron that never varies gives 0 / 0.": (
                    lambda v: (v - v.mean(0)) / v.std(0)
                ),
                "The 0.001 goes inside the square root.": (
                    lambda v: (v - v.mean(0)) / (v.std(0) + 0.001)
                ),
            },
            errors={"broadcast": "You need one number for each column, which is axis=0."},
        )


class SmoothLabels(Exercise):
    name = "smooth_labels"
    starter = """
        def smooth_labels(one_hot: np.ndarray, amount: float) -> np.ndarray:
            return ...
    """
    hint = "Shrink every number, and then add the same share to all. Each row must add up to 1."
    solution = """
        def smooth_labels(one_hot: np.ndarray, amount: float) -> np.ndarray:
            return one_hot * (1 - amount) + amount / one_hot.shape[1]
    """
    explanation = "Keras does this to the targets when its loss is given `label_smoothing`."
    wrong_answers = {
        solution.replace(" + amount / one_hot.shape[1]", ""): "Share out",
        solution.replace(" * (1 - amount)", ""): "more than 1",
        solution.replace("shape[1]", "shape[0]"): "number of examples",
        solution.replace("one_hot.shape[1]", "10"): "not always ten",
        solution.replace("/ one_hot.shape[1]", "* (1 - one_hot) / (len(one_hot.T) - 1)"): "among",
        solution.replace(" / one_hot.shape[1]", ""): "the whole amount",
    }

    def check(self, answer: Answer) -> None:
        compare(
            answer,
            [(np.eye(4)[[2, 0]], 0.2), (np.eye(10, dtype=int)[[7, 7, 1]], 0.1), (np.eye(2), 0.0)],
            lambda t, a: np.where(t == 1, 1 - a + a / len(t.T), a / len(t.T)),
            {
                "The rows no longer add up to 1. Share out what you took away.": (
                    lambda t, a: t * (1 - a)
                ),
                "The rows add up to more than 1. Take the amount from the right class first.": (
                    lambda t, a: t + a / len(t.T)
                ),
                "Share the amount among all the classes, the right one included.": (
                    lambda t, a: np.where(t == 1, 1 - a, a / (len(t.T) - 1))
                ),
                "You divided by the number of examples. Divide by the number of classes.": (
                    lambda t, a: t * (1 - a) + a / len(t)
                ),
                "There are not always ten classes. Count the columns.": (
                    lambda t, a: t * (1 - a) + a / 10
                ),
                "Each class gets the whole amount. Divide it by the number of classes.": (
                    lambda t, a: np.where(t == 1, 1, a)
                ),
            },
        )


class BestBatchSize(Exercise):
    name = "best_batch_size"
    starter = """
        def best_batch_size() -> int:
            return ...
    """
    hint = """
        Loop over the sizes. Each time build, `compile`, `fit`, and store the accuracy, the second
        thing that `evaluate` returns, in a dictionary. `max(scores, key=scores.get)` is the key
        with the largest value.
    """
    solution = """
        def best_batch_size() -> int:
            scores = {}
            for batch_size in 32, 128, 512:
                keras.utils.set_random_seed(seed)
                model = mlp()
                model.compile(
                    optimizer="adam", loss="sparse_categorical_crossentropy", metrics=["accuracy"]
                )
                model.fit(search_images, search_labels, batch_size=batch_size, epochs=1, verbose=0)
                images, labels = clothes_validation
                _, scores[batch_size] = model.evaluate(images, labels, batch_size=500, verbose=0)
            return max(scores, key=scores.get)
    """
    explanation = """
        In one epoch, batches of 32 get 500 steps and batches of 512 get 32. The answer belongs to
        this budget and this rate: with equal seconds, or a rate swept for each, it could differ.
    """
    wrong_answers = {
        solution.replace("32, 128, 512", "[512]"): "32, 128 and 512",
        solution.replace("mlp()", "model if scores else mlp()"): "fresh model",
        solution.replace("epochs=1", "epochs=1 + batch_size // 512"): "same budget",
        solution.replace("= clothes_validation", "= clothes_test"): "validation set",
        solution.replace("_, scores[batch_size]", "scores[batch_size], _"): "scored best",
    }

    def check(self, answer: Answer) -> None:
        run = watch(answer)
        models = {fit.arguments["batch_size"] or 32: fit.model for fit in run.fits}
        if models.keys() != {32, 128, 512}:
            raise Mistake("Call `fit` with each `batch_size`: 32, 128 and 512.")
        if len(set(map(id, models.values()))) < 3:
            raise Mistake("Build a fresh model for each trial, or it inherits the last's training.")
        if len({(fit.arguments["epochs"], len(fit.arguments["x"])) for fit in run.fits}) > 1:
            raise Mistake("Give every trial the same budget: one epoch of the same images.")
        _, (images, labels) = data.split(*data.load_fashion_mnist()[0])
        if any(not np.array_equal(call.arguments["x"], images) for call in run.evaluations):
            raise Mistake("Choose on the validation set, and on nothing else.")
        scores = {size: _accuracy(model, images, labels) for size, model in models.items()}
        if not np.isscalar(run.result) or scores.get(run.result) != max(scores.values()):
            found = ", ".join(f"{score:.1%} at {size}" for size, score in scores.items())
            raise Mistake(f"Return the batch size that scored best. Your models get {found}.")


class SmallButGood(Exercise):
    name = "small_but_good"
    budget, to_beat = 8_000, 0.97
    starter = """
        def small_but_good() -> keras.Model:
            return ...
    """
    hint = """
        One dense layer on the raw pixels already costs 7,850. Shrink the image with two strided
        convolutions, and go straight from `Flatten` to the output layer.
    """
    solution = """
        def small_but_good() -> keras.Model:
            keras.utils.set_random_seed(seed)
            model = keras.Sequential(
                [
                    keras.Input(shape=(28, 28)),
                    layers.Rescaling(1 / 255),
                    layers.Reshape((28, 28, 1)),
                    layers.Conv2D(8, kernel_size=5, strides=2, activation="relu"),  # 12 x 12 x 8
                    layers.Conv2D(20, kernel_size=3, strides=2, activation="relu"),  # 5 x 5 x 20
                    layers.Flatten(),
                    layers.Dense(10, activation="softmax"),
                ]
            )
            schedule = rise_and_fall(0.02, 2 * steps_per_epoch, warm_up=0.2)
            model.compile(keras.optimizers.Adam(schedule), loss="categorical_crossentropy")
            model.fit(digit_images, digit_targets, batch_size=128, epochs=2, verbose=0)
            return model
    """
    explanation = """
        That is 6,678 parameters, about a quarter as many as chapter 02's first network has. A
        filter's few weights are used at every position, which is what makes them go so far.
    """
    wrong_answers = {
        solution.replace("model.fit(", "# model.fit("): "Is it trained",
        "def small_but_good(): return best_cnn": "over the budget",
        solution.replace(
            "images, digit_targets", "images[:3000], digit_targets[:3000]"
        ): "not beat",
        solution.replace(
            "digit_images, digit_targets", "digits_validation[0], np.eye(10)[digits_validation[1]]"
        ): "images that judge it",
    }

    def check(self, answer: Answer) -> None:
        run = watch(answer)
        model, _ = image_model(lambda: run.result)
        if (count := model.count_params()) > self.budget:
            raise Mistake(
                f"It has {count:,} parameters, over the budget of {self.budget:,}. Most are "
                "usually in the first Dense layer: shrink the feature maps before you flatten them."
            )
        _, (images, labels) = data.split(*data.load_mnist()[0])
        if any(np.array_equal(fit.arguments["x"], images) for fit in run.fits):
            raise Mistake("It was trained on the images that judge it. Train on `digits_train`.")
        accuracy = _accuracy(model, images, labels)
        if accuracy < 0.3:
            raise Mistake(f"It scores only {accuracy:.1%}. Is it trained, on the digits?")
        if accuracy <= self.to_beat:
            raise Mistake(
                f"Within budget, but {accuracy:.1%} does not beat {self.to_beat:.0%}. Sweep the "
                "rate. Convolutions get the most from a parameter, and epochs cost no parameters."
            )


def _accuracy(model: Answer, images: np.ndarray, labels: np.ndarray) -> float:
    return float(np.mean(np.argmax(model(images), axis=1) == labels))


QUESTIONS = [
    Question(
        "You sweep the rates 0.0001, 0.0003 and 0.001, and the last is the best. What next?",
        right={
            "Try 0.003 and 0.01.": "The best is at the edge, so the top of the hill may lie beyond."
        },
        wrong={
            "Keep 0.001, since it won.": "It beat only lower rates, on one side of the hill.",
            "Try 0.0009 and 0.0011.": (
                "Rates a tenth apart behave so alike that you would be measuring seed noise."
            ),
        },
    ),
    Question(
        "Network A scores 88% after 2 epochs, and B scores 90% after 10. What have you learned?",
        right={
            "Either design could be the better one.": (
                "Two things changed, the design and the budget. A might reach 91% in 10 epochs."
            )
        },
        wrong={
            "B is the better design, by two points.": (
                "B had five times the training, which could explain it."
            ),
            "A is better, since it gains more for each epoch.": (
                "Every network gains most in its first epochs. B might also have had 88% after 2."
            ),
        },
    ),
    Question(
        "How does batch normalisation treat a single image when the network is predicting?",
        right={
            "It uses the running averages that it kept in training.": (
                "So an image gets the same answer whatever else is in its batch."
            )
        },
        wrong={
            "It is switched off, as dropout is.": (
                "The later layers learned from normalised numbers, and still need them."
            ),
            "It uses the mean and spread of that image's own sums.": (
                "Each neuron is compared with itself on other examples. A dense neuron has just "
                "one sum for one image, and subtracting its mean would always leave 0."
            ),
        },
    ),
    Question(
        "With label smoothing, your loss stops falling at about 0.5. What is the likely reason?",
        right={
            "Matching the soft targets exactly would still cost about 0.5.": (
                "Every class now has a target above 0, so every class adds to the loss."
            )
        },
        wrong={
            "The network gets about half of the images wrong.": (
                "A loss is not an error rate. `best_cnn` has this loss and gets over 99% right."
            ),
            "The learning rate has fallen too low to make progress.": (
                "No rate would take it lower. The floor comes from the targets."
            ),
        },
    ),
    Question(
        "Dropout lowers the score in your two-epoch trials. What about the long run?",
        right={
            "Train at full length with it, and without.": (
                "Dropout slows learning and cures overfitting. A short trial sees only the first."
            )
        },
        wrong={
            "Leave it out, since the budgets were equal.": (
                "The comparison was fair, but it answers the question for that budget alone."
            ),
            "Put it in, since dropout pays off in long runs.": (
                "It helps a network that overfits. One that is too small only gets worse."
            ),
        },
    ),
]
