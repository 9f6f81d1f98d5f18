"""The exercises and questions of chapter 03."""

from typing import Any

import numpy as np

from helpers.exercises.checker import call
from helpers.exercises.comparing import compare, numbers, random_arrays
from helpers.exercises.definition import Answer, Exercise, Mistake, Question
from helpers.exercises.programs import (
    check_curves,
    check_scaling,
    run_program,
    same_images,
    small_sets,
)
from helpers.exercises.watching import Call, Run, image_model


def _check_settings(run: Run, epochs: int, batch_size: int) -> Call:
    """The program's one `fit`, which must have used Adam, these settings and the accuracy."""
    import keras

    if len(run.fits) > 1:
        raise Mistake("Call fit once. It loops over the epochs itself.")
    (fit,) = run.fits
    if not isinstance(fit.model.optimizer, keras.optimizers.Adam):
        raise Mistake('The optimiser should be Adam: give compile optimizer="adam".')
    for name, wanted, default in (("epochs", epochs, 1), ("batch_size", batch_size, 32)):
        if (used := fit.arguments[name] or default) != wanted:
            raise Mistake(f"Give fit {name}={wanted}. It used {used}.")
    if "accuracy" not in fit.result.history:
        raise Mistake('Keras reports only the loss, unless compile has metrics=["accuracy"].')
    return fit


def _check_relu_layers(model: Any, sizes: list[int]) -> None:
    import keras

    dense = [layer for layer in model.layers if isinstance(layer, keras.layers.Dense)]
    if (found := [layer.units for layer in dense]) != sizes:
        raise Mistake(f"The Dense layers should have {sizes} units. Yours have {found}.")
    picture = np.random.default_rng(0).uniform(0, 255, (1, *model.input_shape[1:]))
    arriving = keras.Model(model.inputs[0], [layer.input for layer in dense])(picture)
    for layer, inputs, outputs in zip(dense, arriving, arriving[1:], strict=False):
        sums = np.asarray(inputs) @ np.asarray(layer.kernel)
        sums += np.asarray(layer.bias) if layer.use_bias else 0
        if not np.allclose(outputs, np.maximum(sums, 0), atol=1e-2):
            raise Mistake(f'The layer of {layer.units} needs ReLU: give it activation="relu".')


def _is_score(result: object, score: float) -> bool:
    return numbers(result).shape == () and bool(np.isclose(numbers(result), score))


class CompileAndFit(Exercise):
    name = "compile_and_fit"
    starter = """
        def compile_and_fit(
            rows: np.ndarray,
            labels: np.ndarray,
            validation_rows: np.ndarray,
            validation_labels: np.ndarray,
        ) -> float:
            model = keras.Sequential(
                [
                    keras.Input(shape=(784,)),
                    layers.Dense(units=32, activation="relu"),
                    layers.Dense(units=32, activation="relu"),
                    layers.Dense(units=10, activation="softmax"),
                ]
            )
            model.compile(...)
            history = model.fit(...)
            return history.history[...]
    """
    hint = """
        `compile` needs `optimizer`, `loss` and `metrics`. `fit` needs `x` and `y`, then
        `batch_size`, `epochs` and `validation_data`. Each entry of `history.history` is a list,
        and `[-1]` takes a list's last item.
    """
    solution = """
        def compile_and_fit(
            rows: np.ndarray,
            labels: np.ndarray,
            validation_rows: np.ndarray,
            validation_labels: np.ndarray,
        ) -> float:
            model = keras.Sequential(
                [
                    keras.Input(shape=(784,)),
                    layers.Dense(units=32, activation="relu"),
                    layers.Dense(units=32, activation="relu"),
                    layers.Dense(units=10, activation="softmax"),
                ]
            )
            model.compile(
                optimizer="adam", loss="sparse_categorical_crossentropy", metrics=["accuracy"]
            )
            history = model.fit(
                x=rows,
                y=labels,
                batch_size=64,
                epochs=2,
                validation_data=(validation_rows, validation_labels),
            )
            return history.history["val_accuracy"][-1]
    """
    explanation = """
        Those two calls replace chapter 02's loss, backward pass and training loop.
    """
    right_answers = (
        solution.replace(', activation="softmax"', "").replace(
            '"sparse_categorical_crossentropy"',
            "keras.losses.SparseCategoricalCrossentropy(from_logits=True)",
        ),
    )
    wrong_answers = {
        solution.replace('"adam"', '"sgd"'): "should be Adam",
        solution.replace("optimizer", "optimiser"): "American",
        solution.replace("sparse_", ""): "Plain labels",
        solution.replace('loss="sparse_categorical_crossentropy", ', ""): "Give compile a loss",
        solution.replace('["accuracy"]', '"accuracy"'): "takes a list",
        solution.replace(', metrics=["accuracy"]', ""): "val_accuracy needs",
        solution.replace("sparse_categorical_crossentropy", "mse"): "use cross-entropy",
        solution.replace(
            '"sparse_categorical_crossentropy"',
            "keras.losses.SparseCategoricalCrossentropy(from_logits=True)",
        ): "drop from_logits",
        solution.replace("units=10", "units=9"): "10 units",
        solution.replace("y=labels", "y=labels[:64]").replace("x=rows", "x=rows[:64]"): "all of",
        solution.replace("=(validation_rows, validation_labels", "=(rows, labels"): "new ones",
        solution.replace("validation_data=", "# ").replace("val_acc", "acc"): "was not given",
        solution.replace("history = ", "for _ in range(2): history = "): "Call fit once",
        solution.replace("batch_size=64,", ""): "batch_size=64. It used 32",
        solution.replace("[-1]", ""): "one number",
        solution.replace('"val_accuracy"', '"accuracy"'): "training accuracy",
        solution.replace("history.history", "history"): "inside it",
        solution.replace("y=labels", "y=validation_labels"): "its own labels",
    }

    def check(self, answer: Answer) -> None:
        from helpers import data

        train, validation = [
            (images.reshape(-1, 784) / 255, labels)
            for images, labels in small_sets(data.load_mnist, 640, 199)
        ]
        run = run_program(answer, train, validation)
        history = _check_settings(run, epochs=2, batch_size=64).result.history
        one_number = isinstance(run.result, float | np.floating)
        if one_number and _is_score(run.result, history["val_accuracy"][-1]):
            return
        if one_number and _is_score(run.result, history["accuracy"][-1]):
            raise Mistake('That is the training accuracy. Validation\'s is under "val_accuracy".')
        raise Mistake('Return one number: the last item of history.history["val_accuracy"].')


class RmspropStep(Exercise):
    name = "rmsprop_step"
    starter = """
        def rmsprop_step(
            weights: np.ndarray, slopes: np.ndarray, average_square: np.ndarray, rate: float
        ) -> tuple[np.ndarray, np.ndarray]:
            new_average = ...
            new_weights = ...
            return new_weights, new_average
    """
    hint = """
        The new average is 0.9 of the old one plus 0.1 of `slopes**2`. Its square root is each
        slope's usual size. Divide the slopes by that size plus `1e-7`, and step downhill.
    """
    solution = """
        def rmsprop_step(
            weights: np.ndarray, slopes: np.ndarray, average_square: np.ndarray, rate: float
        ) -> tuple[np.ndarray, np.ndarray]:
            new_average = 0.9 * average_square + 0.1 * slopes**2
            new_weights = weights - rate * slopes / (np.sqrt(new_average) + 1e-7)
            return new_weights, new_average
    """
    explanation = """
        RMS stands for root mean square, which is the usual size that you worked out. In Keras
        this optimiser is `optimizer="rmsprop"`.
    """
    right_answers = (
        solution.replace("(np.sqrt(new_average) + 1e-7)", "(new_average + 1e-7)**0.5"),
    )
    wrong_answers = {
        solution.replace("weights - rate", "weights + rate"): "uphill",
        solution.replace("np.sqrt(new_average)", "new_average"): "square root",
        solution.replace("sqrt(new_average)", "sqrt(average_square)"): "old average",
        solution.replace("0.1 * slopes", "slopes"): "a tenth",
        solution.replace("0.9 *", "0.999 *").replace("0.1 *", "0.001 *"): "Adam's shares",
        solution.replace(" + 1e-7", ""): "0 divided by 0",
    }

    def check(self, answer: Answer) -> None:
        weights, slopes, sizes = random_arrays((2, 3), (2, 3), (2, 3))
        cases = [
            (np.array([1.0, 2.0]), np.array([30.0, -0.5]), np.array([400.0, 0.16]), 0.1),
            (weights, slopes, sizes**2, 0.03),
            (np.array([3, 5, 7]), np.array([0, 2, -4]), np.zeros(3), 0.5),
        ]

        def step(
            keep: float = 0.9, add: float = 0.1, sign: int = -1, power: float = 0.5,
            old: bool = False, tiny: float = 1e-7,
        ) -> Answer:  # fmt: skip
            def stepped(w: np.ndarray, s: np.ndarray, before: np.ndarray, rate: float) -> tuple:
                after = np.tensordot([keep, add], [before, s * s], axes=1)
                return w + sign * rate * s / ((before if old else after) ** power + tiny), after

            return stepped

        compare(
            answer,
            cases,
            step(),
            {
                "That step goes uphill. Subtract it from the weights.": step(sign=1),
                "The average is of squares, so divide by its square root.": step(power=1),
                "You divided by the old average. Use the new one.": step(old=True),
                "Only a tenth of each new square goes into the average.": step(add=1),
                "Those are Adam's shares. Here they are 0.9 and 0.1.": step(keep=0.999, add=0.001),
                "A weight with no slope gets 0 divided by 0. Add 1e-7 to the size.": step(tiny=0),
            },
        )


class TwoHiddenLayers(Exercise):
    name = "two_hidden_layers"
    starter = """
        def two_hidden_layers() -> keras.Model:
            return ...
    """
    hint = """
        It is one `keras.Sequential` list with six entries: the input's shape, the scaling, the
        flattening, and three `Dense` layers.
    """
    solution = """
        def two_hidden_layers() -> keras.Model:
            return keras.Sequential(
                [
                    keras.Input(shape=(28, 28)),
                    layers.Rescaling(scale=1 / 255),
                    layers.Flatten(),
                    layers.Dense(units=64, activation="relu"),
                    layers.Dense(units=32, activation="relu"),
                    layers.Dense(units=10, activation="softmax"),
                ]
            )
    """
    explanation = """
        Only the first entry needs a shape. Keras works out each layer's number of inputs from
        the layer before.
    """
    right_answers = (
        solution.replace('64, activation="relu"),', "64), layers.ReLU(),"),
        solution.replace("keras.Input(shape=(28, 28)),", ""),
    )
    wrong_answers = {
        solution.replace("layers.Flatten(),", ""): "does not flatten",
        solution.replace("(28, 28)", "(784,)"): "raw images",
        solution.replace("layers.Rescaling(scale=1 / 255),", ""): "Scale them",
        solution.replace("1 / 255", "255"): "Scale them",
        solution.replace("1 / 255", "1 / 255 / 255"): "scaled twice",
        solution.replace("units=64", "units=100"): "[100, 32, 10]",
        solution.replace("units=10", "units=9"): "10 units",
        solution.replace('32, activation="relu"', "32"): "32 needs ReLU",
        solution.replace(', activation="softmax"', ""): "softmax",
    }

    def check(self, answer: Answer) -> None:
        model, outputs = image_model(answer)
        if not np.allclose(outputs.sum(axis=1), 1, atol=1e-4) or outputs.min() < 0:
            raise Mistake("The outputs are not probabilities. The last layer needs softmax.")
        check_scaling(model, np.full((1, 28, 28), 255), "white")
        _check_relu_layers(model, [64, 32, 10])


class LikelyRange(Exercise):
    name = "likely_range"
    starter = """
        def likely_range(answers: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
            return ...
    """
    hint = """
        `answers == labels` is True for each right answer, so its mean is the accuracy, p. The
        number of images, n, is `len(labels)`. The square root goes round all of p × (1 − p) / n.
    """
    solution = """
        def likely_range(answers: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
            accuracy = np.mean(answers == labels)
            error = np.sqrt(accuracy * (1 - accuracy) / len(labels))
            return accuracy - 2 * error, accuracy + 2 * error
    """
    explanation = """
        This range is called a 95% confidence interval. It is a good guide so long as the test has
        at least ten or so right answers, and as many wrong ones.
    """
    right_answers = (
        solution.replace(
            "np.sqrt(accuracy * (1 - accuracy) / len(labels))",
            "np.std(answers == labels) / len(labels) ** 0.5",
        ),
    )
    wrong_answers = {
        solution.replace("2 * error", "error"): "only one standard error",
        solution.replace("np.sqrt", ""): "square root",
        solution.replace(" / len(labels))", ") / len(labels)"): "inside the root",
        solution.replace("==", "!="): "share of mistakes",
    }

    def check(self, answer: Answer) -> None:
        rng = np.random.default_rng(0)
        cases = []
        for images, mistakes in (100, 20), (250, 95):
            labels = rng.integers(10, size=images, dtype=np.uint8)
            cases.append(((labels + (rng.permutation(images) < mistakes)) % 10, labels))

        def ends(
            errors: int = 2, power: float = 0.5, count_power: float = 0.5, right: bool = True
        ) -> Answer:
            def of(answers: np.ndarray, labels: np.ndarray) -> np.ndarray:
                counted = (answers == labels) == right
                reach = errors * counted.var() ** power / len(counted) ** count_power
                return counted.mean() + np.array([-reach, reach])

            return of

        compare(
            answer,
            cases,
            ends(),
            {
                "That goes only one standard error each way. Go two.": ends(errors=1),
                "Take the square root of p × (1 − p) / n.": ends(power=1, count_power=1),
                "The division by n belongs inside the root.": ends(count_power=1),
                "That is the range for the share of mistakes. Count the right answers.": (
                    ends(right=False)
                ),
            },
        )


class ShareFound(Exercise):
    name = "share_found"
    starter = """
        def share_found(counts: np.ndarray) -> np.ndarray:
            return ...
    """
    hint = """
        `np.diag(counts)` gives the right answers. Which axis do you sum over to count the images
        in each true class?
    """
    solution = """
        def share_found(counts: np.ndarray) -> np.ndarray:
            return np.diag(counts) / counts.sum(axis=1)
    """
    explanation = """
        Dividing by the column totals answers a different question, called precision: when the
        model says "shirt", how often is it right?
    """
    right_answers = (
        """
        def share_found(counts: np.ndarray) -> np.ndarray:
            return [counts[i, i] / counts[i].sum() for i in range(len(counts))]
        """,
    )
    wrong_answers = {
        solution.replace("axis=1", "axis=0"): "True classes are rows",
        solution.replace("axis=1", ""): "all the images",
        solution.replace(
            "(counts) / counts.sum(axis=1)", "(counts).sum() / counts.sum()"
        ): "overall",
        solution.replace("axis=1", "axis=1, keepdims=True"): "Drop keepdims",
        solution.replace(" / counts.sum(axis=1)", ""): "Those are counts",
    }

    def check(self, answer: Answer) -> None:
        compare(
            answer,
            [(np.array([[8, 2, 0], [1, 3, 1], [5, 0, 15]]),), (np.array([[1, 3], [0, 6]]),)],
            lambda counts: [row[index] / sum(row) for index, row in enumerate(counts)],
            {
                "You divided by the columns, which count answers. True classes are rows.": (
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


class DigitsProgram(Exercise):
    name = "digits_program"
    starter = """
        def digits_program(
            train_images: np.ndarray,
            train_labels: np.ndarray,
            validation_images: np.ndarray,
            validation_labels: np.ndarray,
            test_images: np.ndarray,
            test_labels: np.ndarray,
        ) -> float:
            # Build, compile, fit, plot and evaluate.
            return ...
    """
    hint = """
        Build: `Input`, `Rescaling`, `Flatten` and two `Dense` layers. Compile: an optimiser, a
        loss and the metrics. Keep what `fit` returns, and plot its `"accuracy"` and
        `"val_accuracy"`. `evaluate` returns two numbers, of which you want the second.
    """
    solution = """
        def digits_program(
            train_images: np.ndarray,
            train_labels: np.ndarray,
            validation_images: np.ndarray,
            validation_labels: np.ndarray,
            test_images: np.ndarray,
            test_labels: np.ndarray,
        ) -> float:
            model = keras.Sequential(
                [
                    keras.Input(shape=(28, 28)),
                    layers.Rescaling(scale=1 / 255),
                    layers.Flatten(),
                    layers.Dense(units=128, activation="relu"),
                    layers.Dense(units=10, activation="softmax"),
                ]
            )
            model.compile(
                optimizer="adam", loss="sparse_categorical_crossentropy", metrics=["accuracy"]
            )
            history = model.fit(
                x=train_images,
                y=train_labels,
                batch_size=50,
                epochs=4,
                validation_data=(validation_images, validation_labels),
            )

            plt.plot([1, 2, 3, 4], history.history["accuracy"], label="training")
            plt.plot([1, 2, 3, 4], history.history["val_accuracy"], label="validation")
            plt.xlabel("epoch")
            plt.ylabel("accuracy")
            plt.legend()
            plt.show()

            loss, accuracy = model.evaluate(test_images, test_labels)
            return accuracy
    """
    explanation = """
        Nothing here comes from `helpers`, so it will run in any project that has Keras and
        matplotlib. Try it on the clothes: call it in a new cell with this chapter's six arrays.
    """
    right_answers = (
        solution.replace("layers.Rescaling(scale=1 / 255),", "")
        .replace("x=train_images", "x=train_images / 255")
        .replace("=(validation_images,", "=(validation_images / 255,")
        .replace("(test_images,", "(test_images / 255,"),
        solution.replace(
            "loss, accuracy = model.evaluate(test_images, test_labels)",
            "accuracy = np.mean(model.predict(test_images).argmax(axis=1) == test_labels)",
        ),
    )
    wrong_answers = {
        solution.partition("    history =")[0] + "    return 0.9": "never trained",
        solution.replace("model.compile(", "dict("): "before model.fit",
        solution.replace("layers.Flatten(),", ""): "latten",
        solution.replace("(28, 28)", "(784,)"): "shape of one image",
        solution.replace("layers.Rescaling(scale=1 / 255),", ""): "Scale them",
        right_answers[0].replace("=(validation_images / 255", "=(validation_images"): (
            "The validation pixels"
        ),
        solution.replace(', activation="softmax"', ""): "expects probabilities",
        solution.replace("validation_data=", "# "): "and validation_data",
        solution.replace("=(validation_images, validation_labels", "=(test_images, test_labels"): (
            "must stay unseen"
        ),
        solution.replace('history.history["val_accuracy"]', 'history.history["val_loss"]'): (
            "validation accuracy was not drawn"
        ),
        solution.replace('plt.ylabel("accuracy")', ""): "Label both axes",
        solution.replace('label="training")', 'label="training"); plt.figure()'): "on one chart",
        solution.replace("plt.legend()", ""): "which curve is which",
        solution.replace("plt.legend()", 'plots.history(history.history, title="")'): "matplotlib",
        solution.replace("(test_images, test_labels)", "(train_images, train_labels)"): (
            "Give evaluate the test"
        ),
        solution.replace("return accuracy", "return loss"): "the loss first",
        right_answers[0].replace("(test_images / 255,", "(test_images,"): "The test pixels",
    }

    def check(self, answer: Answer) -> None:
        from helpers import data

        if "plots" in getattr(getattr(answer, "__code__", None), "co_names", ()):
            raise Mistake("Draw the curves with matplotlib this time, and not with `plots`.")
        train, validation, test = small_sets(data.load_mnist, 600, 199, 211)
        run = run_program(answer, train, validation, test)
        fit = _check_settings(run, epochs=4, batch_size=50)
        _check_relu_layers(fit.model, [128, 10])
        check_curves(run, "accuracy")

        tests = [each for each in run.evaluations if same_images(each.arguments["x"], test[0])]
        if run.evaluations and not tests:
            raise Mistake("Give evaluate the test images and labels.")
        for evaluation in tests:
            check_scaling(fit.model, evaluation.arguments["x"], "test")
        # The test images, scaled and shaped as the program's training images were.
        trained_on = np.asarray(fit.arguments["x"], dtype=float)
        pixels = np.interp(test[0], (0, 255), (trained_on.min(), trained_on.max()))
        outputs = call(lambda: fit.model(pixels.reshape(-1, *trained_on.shape[1:])))
        accuracy = np.mean(np.argmax(outputs, axis=1) == test[1])
        if not (isinstance(run.result, float | np.floating) and _is_score(run.result, accuracy)):
            raise Mistake(
                f"Return one number, the test accuracy, which is {accuracy:.3f} for your model. "
                "evaluate gives the loss first and the accuracy second."
            )


QUESTIONS = [
    Question(
        "A model with ten classes gets 75% right, yet its loss is 20. How can that be?",
        right={
            "It is extremely sure of its wrong answers.": (
                "One confident mistake can cost hundreds. Look for inputs that were not scaled."
            )
        },
        wrong={
            "The loss is roughly the percentage that it gets wrong.": (
                "Loss is not an error rate. It depends on the probability given to the right class."
            ),
            "It spreads its probability evenly over the classes.": (
                "That costs only about 2.3. To lose more, it must favour a wrong class."
            ),
        },
    ),
    Question(
        "You build and compile a model, and then run `model.fit(..., epochs=5)` twice. What have "
        "you got?",
        right={
            "A model that has trained for ten epochs.": (
                "`fit` carries on from the weights that the model has. To start afresh, build it "
                "again."
            )
        },
        wrong={
            "A model that has trained for five epochs.": (
                "The second history lists only five, but `fit` never resets the weights. They are "
                "made when the model is built."
            ),
            "An error, until you compile it again.": (
                "`compile` only says how to learn, and that holds for every later `fit`."
            ),
        },
    ),
    Question(
        "One weight's slope is always 50, and another's always 0.5. How does Adam move them?",
        right={
            "Both by about the learning rate, at each step.": (
                "Each average slope is divided by its own usual size, which gives 1 for both."
            )
        },
        wrong={
            "The first a hundred times as far as the second.": (
                "Plain gradient descent would. Adam divides each slope by its usual size."
            ),
            "The first ten times as far, as it takes a square root.": (
                "The root only undoes the squaring, so the sizes are 50 and 0.5 again."
            ),
        },
    ),
    Question(
        "Why does a tanh layer learn badly from raw pixels?",
        right={
            "Its sums are so large that they land where tanh is flat.": (
                "Backpropagation multiplies by tanh's slope, which is almost zero there."
            )
        },
        wrong={
            "Its outputs are so large that they swamp the next layer.": (
                "The sums are large, but tanh's outputs never go beyond -1 and 1."
            ),
            "Raw pixels hold less information than scaled ones do.": (
                "Dividing by 255 adds and removes nothing. Only the size of the numbers changes."
            ),
        },
    ),
    Question(
        "One run scores 88.1% on 1,000 images. You add a layer, and one run scores 88.4%. What "
        "have you learned?",
        right={
            "That it may help or harm, for all that this shows.": (
                "The gap is three images, which another seed or another sample could easily "
                "reverse. Use several seeds, and more images."
            )
        },
        wrong={
            "That the layer helps, though only by a little.": (
                "It may, but two runs of the very same network can differ by as much."
            ),
            "That the layer makes no difference to this network.": (
                "A gap within the noise does not show that. The experiment is too small to tell."
            ),
        },
    ),
    Question(
        "An accuracy on 1,000 images has a standard error of 1 point. How can you halve that?",
        right={
            "Measure it on 4,000 images.": (
                "The error falls with the square root of the number of images."
            )
        },
        wrong={
            "Measure it on 2,000 images.": (
                "That divides the error by the square root of 2, leaving about 0.7 of a point."
            ),
            "Average four seeds on the same images.": (
                "That calms seed noise. A lucky sample of images is still lucky for all four."
            ),
        },
    ),
    Question(
        "In our kind of confusion matrix, the Coat row has 50 in the Shirt column. What does that "
        "say?",
        right={"50 coats were called shirts.": "A row is a true class, and a column is an answer."},
        wrong={
            "50 shirts were called coats.": (
                "Those are in the Shirt row and the Coat column, and their number can be different."
            ),
            "50 of each were taken for the other.": (
                "The two directions have a square each, on opposite sides of the diagonal."
            ),
        },
    ),
]
