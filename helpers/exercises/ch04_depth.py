"""The exercises and questions of chapter 04."""

from functools import partial
from typing import Any

import numpy as np

from helpers.exercises.checker import call
from helpers.exercises.comparing import compare, numbers
from helpers.exercises.definition import Answer, Exercise, Mistake, Question
from helpers.exercises.programs import check_curves, check_scaling, run_program, small_sets
from helpers.exercises.watching import Call, image_model


class CountParameters(Exercise):
    name = "count_parameters"
    starter = """
        def count_parameters(sizes: list[int]) -> int:
            return ...
    """
    hint = """
        Each row of the table comes from two neighbours in the list, `sizes[i]` and `sizes[i + 1]`.
        Loop over those pairs, and keep a running total.
    """
    solution = """
        def count_parameters(sizes: list[int]) -> int:
            total = 0
            for i in range(len(sizes) - 1):
                inputs, neurons = sizes[i], sizes[i + 1]
                total += inputs * neurons + neurons
            return total
    """
    explanation = """
        The count grows with the product of neighbouring sizes, so two wide layers side by side
        are expensive.
    """
    right_answers = (
        """
        def count_parameters(sizes):
            return sum((a + 1) * b for a, b in zip(sizes, sizes[1:]))
        """,
    )
    wrong_answers = {
        solution.replace(" + neurons", ""): "forgot the biases",
        solution.replace("+ neurons", "+ inputs"): "not to its inputs",
        solution.replace("+ neurons", "+ 1"): "of its own",
        solution.replace("total = 0", "total = sizes[0]"): "only data",
        solution.replace("len(sizes) - 1", "len(sizes)"): "one fewer",
    }

    def check(self, answer: Answer) -> None:
        def weights(sizes: list[int]) -> int:
            return int(np.dot(sizes[:-1], sizes[1:]))

        compare(
            answer,
            [([3, 4, 2],), ([4, 20, 16],), ([784, 10],), ([78, 51, 21, 12, 6, 10],)],
            lambda s: weights(s) + sum(s[1:]),
            {
                "You counted the weights but forgot the biases: one for each neuron.": weights,
                "Biases belong to a layer's neurons, not to its inputs.": (
                    lambda s: weights(s) + sum(s[:-1])
                ),
                "The inputs are only data, so they have no biases.": lambda s: weights(s) + sum(s),
                "Each neuron has a bias of its own, not one for the layer.": (
                    lambda s: weights(s) + len(s) - 1
                ),
            },
            errors={"index out of range": "There is one fewer layer than there are sizes."},
        )


class StoppingEpoch(Exercise):
    name = "stopping_epoch"
    starter = """
        def stopping_epoch(epoch_losses: list[float], patience: int) -> int:
            return ...
    """
    hint = """
        Keep two variables as you loop: the best loss so far, and how many epochs you have waited
        since it was set. `float("inf")` is infinity, which any first loss will beat.
    """
    solution = """
        def stopping_epoch(epoch_losses: list[float], patience: int) -> int:
            lowest, waited = float("inf"), 0
            for epoch, loss in enumerate(epoch_losses, start=1):
                if loss < lowest:
                    lowest, waited = loss, 0
                else:
                    waited += 1
                if waited == patience:
                    return epoch
            return len(epoch_losses)
    """
    explanation = """
        In the example, epoch 5 would have been the best of all. Too little patience stops too
        soon, and too much only costs time.
    """
    right_answers = (
        """
        def stopping_epoch(epoch_losses, patience):
            for end in range(1, len(epoch_losses) + 1):
                if end - 1 - np.argmin(epoch_losses[:end]) >= patience:
                    break
            return end
        """,
    )
    wrong_answers = {
        solution.replace("start=1", "start=0"): "counted from 1",
        solution.replace("lowest, waited = loss, 0", "lowest = loss"): "back to zero",
        solution.replace("waited += 1", "lowest, waited = loss, waited + 1"): "best so far",
        solution.replace("waited == patience", "waited > patience"): "too late",
        solution.replace("loss < lowest", "loss <= lowest"): "tie",
        solution.replace("return epoch", "return epoch - patience"): "the best epoch",
        solution.replace("return len(epoch_losses)", ""): "returned None",
    }

    def check(self, answer: Answer) -> None:
        def stop(losses: list[float], patience: int, mistake: str = "", shift: int = 0) -> int:
            """The right epoch, or the one that the mistake "last", "ever" or "tie" leads to."""
            earlier = np.array(losses) if mistake == "last" else np.minimum.accumulate(losses)
            worse = np.greater if mistake == "tie" else np.greater_equal
            failed = np.r_[0, worse(losses[1:], earlier[:-1])]
            tally = failed.cumsum() if mistake == "ever" else np.convolve(failed, [1] * patience)
            ends = np.flatnonzero(tally[: len(losses)] >= patience)
            return int(ends[0]) + 1 + shift if len(ends) else len(losses)

        compare(
            answer,
            [
                ([0.9, 0.5, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], 3),
                ([0.9, 0.5, 0.8, 0.7, 0.6, 0.4, 0.5, 0.6, 0.7], 2),
                ([0.9, 1.0, 0.7, 0.8, 0.5, 0.6, 0.7, 0.8], 2),
                ([2.3, 2.3, 2.3, 2.4, 1.9], 2),
                ([2.9, 1.8, 1.7], 1),
            ],
            stop,
            {
                "Compare each loss with the best so far, not with the epoch before.": (
                    partial(stop, mistake="last")
                ),
                "A new best loss should set the count back to zero.": partial(stop, mistake="ever"),
                "A tie does not beat the best loss. Use <, not <=.": partial(stop, mistake="tie"),
                "One too early. Epochs are counted from 1.": partial(stop, shift=-1),
                "One too late. Stop when the count reaches `patience`.": partial(stop, shift=1),
                "That is the best epoch so far. Training goes on for `patience` more.": (
                    lambda losses, patience: stop(losses, patience, shift=-patience)
                ),
            },
        )


class StopInTime(Exercise):
    name = "stop_in_time"
    starter = """
        def stop_in_time(
            images: np.ndarray, labels: np.ndarray, new_images: np.ndarray, new_labels: np.ndarray
        ) -> keras.Model:
            # new_images and new_labels are the validation set.
            model = build_mlp([64])
            model.compile(
                optimizer=keras.optimizers.Adam(learning_rate=0.01),
                loss="sparse_categorical_crossentropy",
                metrics=["accuracy"],
            )
            # Make the stopper here.
            model.fit(...)
            return model
    """
    hint = """
        The history calls the validation accuracy `"val_accuracy"`. `fit` needs the images, the
        labels, `epochs`, `validation_data` and `callbacks`, which is a list.
    """
    solution = starter.replace(
        "# Make the stopper here.",
        """accuracy_stopper = keras.callbacks.EarlyStopping(
                monitor="val_accuracy", patience=2, restore_best_weights=True
            )""",
    ).replace(
        "fit(...)",
        """fit(
                images,
                labels,
                epochs=30,
                validation_data=(new_images, new_labels),
                verbose=0,
                callbacks=[accuracy_stopper, widgets.live_curves()],
            )""",
    )
    explanation = """
        The curves run on for two epochs after the best one, but the model that you return has the
        best epoch's weights.
    """
    wrong_answers = {
        solution.replace("[accuracy_stopper, ", "[").replace("=30", "=4"): "was not given",
        solution.replace('"val_accuracy"', '"val_loss"'): 'monitor="val_accuracy"',
        solution.replace('"val_accuracy"', '"val_accuracy", mode="min"'): "wrong way",
        solution.replace("patience=2", "patience=1"): "should be 2",
        solution.replace(", restore_best_weights=True", ""): "last epoch's weights",
        solution.replace("epochs=30,", ""): "no chance",
    }

    def check(self, answer: Answer) -> None:
        from helpers import data

        fit = run_program(answer, *small_sets(data.load_mnist, 320, 160)).fits[-1]
        patience = _stopper(fit, "val_accuracy").patience
        if patience != 2:
            raise Mistake(f"The patience should be 2, but yours is {patience}.")


class DropOut(Exercise):
    name = "drop_out"
    starter = """
        def drop_out(values: np.ndarray, rate: float, rng: np.random.Generator) -> np.ndarray:
            return ...
    """
    hint = """
        Compare the random numbers with `rate` to get a mask of the values to keep. At a rate of
        0.2, a share of 0.8 survives, and 7 became 8.75. What was it divided by?
    """
    solution = """
        def drop_out(values: np.ndarray, rate: float, rng: np.random.Generator) -> np.ndarray:
            survives = rng.random(values.shape) >= rate
            return values * survives / (1 - rate)
    """
    explanation = "Because the scaling happens in training, predicting needs no correction at all."
    right_answers = (
        """
        def drop_out(values, rate, rng):
            return np.where(rng.random(values.shape) < 1 - rate, values / (1 - rate), 0)
        """,
    )
    wrong_answers = {
        solution.replace(" / (1 - rate)", ""): "scale up",
        solution.replace(">= rate", "< rate"): "not to keep",
        solution.replace(">= rate", ">= 0.5"): "should be about",
        solution.replace("values.shape", "values.shape[1]"): "whole rows or columns",
        solution.replace("values.shape", "len(values)"): "is 2-D",
        solution.replace("(1 - rate)", "rate"): "share that is kept",
        solution.replace("/ (1 - rate)", "* (1 + rate)"): "share that is kept",
        solution.replace("values * survives", "values[survives]"): "input's shape",
        solution.replace(" * survives", ""): "Nothing was set to zero",
        solution.replace("rng.random", "np.random.default_rng(0).random"): "same values",
    }

    def check(self, answer: Answer) -> None:
        values = np.random.default_rng(0).uniform(1, 9, (200, 100))
        errors = {"broadcast": "`values` is 2-D, so draw random numbers in its whole shape."}
        results = []
        for seed, rate in enumerate((0.25, 0.6, 0.6), start=1):
            result = numbers(call(answer, values, rate, np.random.default_rng(seed), errors=errors))
            self._check_one(values, rate, result)
            results.append(result)
        if np.array_equal(results[1], results[2]):
            raise Mistake("Every call drops the same values. Use the `rng` that you are given.")

    def _check_one(self, values: np.ndarray, rate: float, result: np.ndarray) -> None:
        if result.shape != values.shape:
            raise Mistake(
                f"The result should have the input's shape, {values.shape}, not {result.shape}."
            )
        dropped = result == 0
        if not dropped.any():
            raise Mistake("Nothing was set to zero.")
        if (dropped == dropped[0]).all() or (dropped[:, 0] == dropped.T).all():
            raise Mistake("You drop whole rows or columns. Draw a random number for every value.")
        told = f"At a rate of {rate} you dropped {dropped.mean():.0%}."
        if abs(dropped.mean() - (1 - rate)) < 0.03:
            raise Mistake(f"{told} The rate is the share to drop, not to keep.")
        if abs(dropped.mean() - rate) > 0.03:
            raise Mistake(f"{told} It should be about {rate:.0%}.")
        growth = (result / values)[~dropped]
        if np.allclose(growth, 1):
            raise Mistake("The right share is dropped. Now scale up the survivors to make up.")
        if not np.allclose(growth * (1 - rate), 1, atol=0.04):
            raise Mistake(
                f"At a rate of {rate} the survivors were multiplied by {growth.mean():.2f}. "
                "Divide them by the share that is kept."
            )


class GuardedMlp(Exercise):
    name = "guarded_mlp"
    starter = """
        def guarded_mlp() -> keras.Model:
            model = ...
            model.compile(...)
            return model
    """
    hint = """
        A dropout rate is the share that is dropped. Each step of `AdamW` takes away the learning
        rate times `weight_decay`, and 0.1% is 0.001.
    """
    solution = """
        def guarded_mlp() -> keras.Model:
            model = keras.Sequential(
                [
                    keras.Input(shape=(28, 28)),
                    layers.Rescaling(1 / 255),
                    layers.Flatten(),
                    layers.Dense(128, activation="relu"),
                    layers.Dropout(0.4),
                    layers.Dense(64, activation="relu"),
                    layers.Dropout(0.1),
                    layers.Dense(10, activation="softmax"),
                ]
            )
            model.compile(
                optimizer=keras.optimizers.AdamW(learning_rate=0.004, weight_decay=0.25),
                loss="sparse_categorical_crossentropy",
            )
            return model
    """
    explanation = """
        0.004 × 0.25 is 0.001. Since the two are multiplied, changing the learning rate also
        changes how fast the weights shrink.
    """
    right_answers = (
        solution.replace("AdamW", "Adam").replace(
            '"sparse_categorical_crossentropy"', "keras.losses.SparseCategoricalCrossentropy()"
        ),
    )
    wrong_answers = {
        solution.replace("Dense(64", "Dense(32"): "128, 64 and 10",
        solution.replace('64, activation="relu"', "64"): "activations should be",
        solution.replace("layers.Rescaling(1 / 255),", ""): "Scale them",
        solution.replace("layers.Dropout(0.1),", ""): "after each hidden layer",
        solution.replace('"softmax"),', '"softmax"), layers.Dropout(0.1),'): "erase",
        solution.replace("(0.4)", "(0.6)").replace("(0.1)", "(0.9)"): "share to drop",
        solution.replace("model.compile(", "dict("): "Compile the model",
        solution.replace("sparse_", ""): "Plain labels",
        solution.replace("0.004", "0.002"): "learning rate should be",
        solution.replace("AdamW", "Adam").replace(", weight_decay=0.25", ""): "no weight decay",
        solution.replace("0.25", "0.001"): "learning rate times",
    }

    def check(self, answer: Answer) -> None:
        model, _ = image_model(answer)
        self._check_layers(model)
        if not model.compiled:
            raise Mistake("Compile the model before you return it.")
        if "sparsecategoricalcrossentropy" not in str(model.loss).lower().replace("_", ""):
            raise Mistake('Plain labels need loss="sparse_categorical_crossentropy".')
        rate = float(model.optimizer.learning_rate)
        if not np.isclose(rate, 0.004):
            raise Mistake(f"The learning rate should be 0.004, but yours is {rate:.3g}.")
        shrinking = rate * _weight_decay(model)
        if not np.isclose(shrinking, 0.001):
            raise Mistake(
                "Each step takes away the learning rate times weight_decay. Yours takes "
                f"{100 * shrinking:.2g}%, and it should take 0.1%."
            )

    def _check_layers(self, model: Any) -> None:
        from keras.layers import Dense, Dropout

        dense = [layer for layer in model.layers if isinstance(layer, Dense)]
        if (sizes := [layer.units for layer in dense]) != [128, 64, 10]:
            raise Mistake(f"The Dense layers should have 128, 64 and 10 neurons, not {sizes}.")
        if [layer.activation.__name__ for layer in dense] != ["relu", "relu", "softmax"]:
            raise Mistake('The Dense layers\' activations should be "relu", "relu" and "softmax".')
        check_scaling(model, np.full((1, 28, 28), 255), "brightest")
        rates = _dropout_rates(model)
        order = [type(layer) for layer in model.layers if isinstance(layer, Dense | Dropout)]
        if order != [Dense, Dropout, Dense, Dropout, Dense]:
            raise Mistake("Put one Dropout layer after each hidden layer, and none elsewhere.")
        if not np.allclose(rates, (0.4, 0.1)):
            raise Mistake(
                f"Your layers keep {1 - rates[0]:.0%} and {1 - rates[1]:.0%}, and should keep 60% "
                "and 90%. Dropout is given the share to drop."
            )


class CuredProgram(Exercise):
    name = "cured_program"
    starter = """
        def cured_program(
            images: np.ndarray, labels: np.ndarray, new_images: np.ndarray, new_labels: np.ndarray
        ) -> keras.Model:
            # new_images and new_labels are the validation set.
            # Build, compile, fit, plot, and return the model.
            return ...
    """
    hint = """
        Each cure has its own place. `layers.Dropout` goes in the model, `keras.optimizers.AdamW`
        in `compile`, and `keras.callbacks.EarlyStopping` in `fit`. The curves are the history's
        `"loss"` and `"val_loss"`: give each to `plt.plot` with a `label`.
    """
    solution = """
        def cured_program(
            images: np.ndarray, labels: np.ndarray, new_images: np.ndarray, new_labels: np.ndarray
        ) -> keras.Model:
            model = keras.Sequential(
                [
                    keras.Input(shape=(28, 28)),
                    layers.Rescaling(1 / 255),
                    layers.Flatten(),
                    layers.Dense(128, activation="relu"),
                    layers.Dropout(0.3),
                    layers.Dense(10, activation="softmax"),
                ]
            )
            model.compile(
                optimizer=keras.optimizers.AdamW(learning_rate=0.003, weight_decay=0.1),
                loss="sparse_categorical_crossentropy",
                metrics=["accuracy"],
            )
            stopper = keras.callbacks.EarlyStopping(
                monitor="val_loss", patience=3, restore_best_weights=True
            )
            history = model.fit(
                images,
                labels,
                batch_size=64,
                epochs=30,
                validation_data=(new_images, new_labels),
                verbose=2,
                callbacks=[stopper],
            ).history

            epochs = range(1, len(history["loss"]) + 1)
            plt.plot(epochs, history["loss"], label="training")
            plt.plot(epochs, history["val_loss"], "--", label="validation")
            plt.xlabel("epoch")
            plt.ylabel("loss")
            plt.legend()
            plt.show()
            return model
    """
    explanation = """
        Nothing here comes from the course's helpers, so you can paste it into any project. The
        number of epochs is not known in advance, which is why the chart takes it from the history.
    """
    _brief = solution.replace("epochs=30", "epochs=5")
    wrong_answers = {
        _brief.replace("layers.Dropout(0.3),", ""): "no dropout",
        _brief.replace("AdamW", "Adam").replace(", weight_decay=0.1", ""): "no weight decay",
        _brief.replace("patience=3, ", ""): "first bump",
        _brief.replace("plt.legend()", ""): "which curve is which",
        _brief.replace("return model", "return history"): "Return the model",
        _brief.replace("weight_decay=0.1", "weight_decay=200"): "too strong",
    }

    def check(self, answer: Answer) -> None:
        from helpers import data

        run = run_program(answer, *small_sets(data.load_fashion_mnist, 1000, 500))
        fit = run.fits[-1]
        if not any(_dropout_rates(fit.model)):
            raise Mistake("The model has no dropout. Put layers.Dropout after a hidden layer.")
        _weight_decay(fit.model)
        _stopper(fit, "val_loss")
        check_curves(run, "loss")
        if run.result is not fit.model:
            raise Mistake("Return the model that you trained.")
        images, labels = map(np.asarray, fit.arguments["validation_data"][:2])
        truth = labels if labels.ndim == 1 else labels.argmax(axis=1)
        accuracy = np.mean(np.argmax(fit.model(images.astype("float32")), axis=1) == truth)
        if accuracy < 0.7:
            raise Mistake(
                f"All the parts are there, but it gets only {accuracy:.0%} of the validation "
                "images right. Look at your curves. A cure may be too strong, the network too "
                "small, the epochs too few, or the learning rate too high or too low."
            )


def _stopper(fit: Call, measure: str) -> Any:
    """The EarlyStopping that `fit` was given, which must be able to keep the best `measure`."""
    import keras

    callbacks = keras.tree.flatten(fit.arguments["callbacks"])
    stopper = next((c for c in callbacks if isinstance(c, keras.callbacks.EarlyStopping)), None)
    if stopper is None:
        raise Mistake("fit was not given an EarlyStopping. Put one in its list of callbacks.")
    if stopper.monitor != measure:
        raise Mistake(f'The stopper watches "{stopper.monitor}". Give it monitor="{measure}".')
    if stopper.mode == ("max" if measure == "val_loss" else "min"):
        raise Mistake(f"The stopper wants {measure} to go the wrong way. Leave out `mode`.")
    if not stopper.patience:
        raise Mistake("With no patience, the stopper gives up at the first bump in the curve.")
    if not stopper.restore_best_weights:
        raise Mistake("You keep the last epoch's weights. Add restore_best_weights=True.")
    if (epochs := fit.arguments["epochs"]) <= stopper.patience + 1:
        raise Mistake(f"With epochs={epochs} the stopper has no chance to act. Allow up to 30.")
    return stopper


def _dropout_rates(model: Any) -> list[float]:
    """The rate of each Dropout layer, none of which may follow the output layer."""
    from keras.layers import Dropout

    if isinstance(model.layers[-1], Dropout):
        raise Mistake("Dropout after the output layer would erase the answers. Take that one out.")
    return [layer.rate for layer in model.layers if isinstance(layer, Dropout)]


def _weight_decay(model: Any) -> float:
    """The optimiser's weight decay, which must be switched on."""
    if not model.optimizer.weight_decay:
        raise Mistake(
            "The optimiser has no weight decay. Use keras.optimizers.AdamW, with a weight_decay."
        )
    return model.optimizer.weight_decay


QUESTIONS = [
    Question(
        "Each pair is a loss at epoch 5 and then at epoch 20. Which run is overfitting?",
        right={
            "Training 0.30, then 0.05. Validation 0.35, then 0.50.": (
                "What it learned after epoch 5 helped on the training set and hurt on new data."
            )
        },
        wrong={
            "Training 0.30, then 0.15. Validation 0.60, then 0.40.": (
                "There is a gap, but validation is still improving, and faster than training. "
                "Watch which way the curves are going."
            ),
            "Training 1.90, then 1.88. Validation 1.91, then 1.90.": (
                "Validation is stuck, but so is training. That is underfitting."
            ),
        },
    ),
    Question(
        "A network gets 62% on its training set and 61% on validation, and both curves are flat. "
        "Others get 90% on this data. What should you try?",
        right={
            "A larger network, or another learning rate.": (
                "It does badly even on the images that it trains on, so it is underfitting."
            )
        },
        wrong={
            "Dropout, since the validation score is low.": (
                "Dropout holds back a network that fits its training set too closely. Here it "
                "would only make the fit worse."
            ),
            "More training images of the same kind.": (
                "More data helps a network that is memorising. This one cannot even fit the data "
                "that it has."
            ),
        },
    ),
    Question(
        "Over ten epochs, the validation loss rises and so does the validation accuracy. How?",
        right={
            "There are fewer mistakes, but they are surer ones.": (
                "Accuracy counts mistakes. One very confident mistake can add more to the loss "
                "than many hesitant ones."
            )
        },
        wrong={
            "There are more mistakes, but they are less sure ones.": (
                "That would lower the accuracy, which only counts mistakes. It is the loss that "
                "measures how sure they are."
            ),
            "The network has memorised the validation images.": (
                "`fit` only scores those images and never learns from them. Memorising them "
                "would also lower their loss."
            ),
        },
    ),
    Question(
        "A model has `Dropout(0.5)`. You call `predict` twice on one image. What happens?",
        right={
            "The answers match, because every neuron takes part.": (
                "Dropout acts only in training, where the survivors are scaled up so that "
                "predicting needs no change."
            )
        },
        wrong={
            "The answers differ, because other neurons are dropped.": (
                "That happens from one training step to the next. Keras turns dropout off to "
                "predict and to score validation."
            ),
            "The answers match, because half the neurons are gone for good.": (
                "No neuron is ever removed. Each is silenced only for one image in one step."
            ),
        },
    ),
    Question(
        "Weight decay shrinks every weight at every step. Why do they not all end up at zero?",
        right={
            "The gradient keeps pushing the useful ones back.": (
                "A weight settles where the push from the data cancels the shrinking."
            )
        },
        wrong={
            "It shrinks only the weights that are above some limit.": (
                "There is no limit. Every weight loses the same fraction of its size."
            ),
            "It lowers the learning rate, so the shrinking dies out.": (
                "Lowering the rate is a schedule's job. Weight decay acts on the weights, and "
                "leaves the rate alone."
            ),
        },
    ),
    Question(
        "One run takes 100 seconds for 20 epochs. With larger batches, another takes 15 seconds "
        "for 3 epochs. Had both run for 20 epochs, what would the larger batches have saved?",
        right={
            "Nothing, to judge by these times.": (
                "Both runs take 5 seconds an epoch. The second is shorter only because it has "
                "fewer epochs."
            )
        },
        wrong={
            "About 85% of the training time.": (
                "Two things changed, and the fall from 20 epochs to 3 explains all of that."
            ),
            "About 15% of the training time.": (
                "15 seconds is 15% of 100, but those runs had different numbers of epochs. Divide "
                "each time by its epochs before you compare."
            ),
        },
    ),
    Question(
        "Why does it help to lower the learning rate towards the end of training?",
        right={
            "Each batch's slope is noisy, and small steps let the weights settle.": (
                "Near the bottom the true slope is almost zero, so long steps are mostly random "
                "kicks."
            )
        },
        wrong={
            "Small steps take less time to compute, so the last epochs are quicker.": (
                "A step is the same arithmetic whatever the rate. A schedule changes where the "
                "weights end up, and not the seconds per epoch."
            ),
            "A low rate keeps the weights small, which holds back overfitting.": (
                "That is weight decay. A low rate makes the changes small, and leaves large "
                "weights as large as they were."
            ),
        },
    ),
]
