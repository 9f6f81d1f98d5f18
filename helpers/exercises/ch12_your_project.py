"""The stages of chapter 12's project, and its questions."""

import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from helpers.exercises import biopsies
from helpers.exercises.checker import call
from helpers.exercises.comparing import compare, numbers, random_arrays
from helpers.exercises.definition import Answer, Exercise, Mistake, Question
from helpers.exercises.programs import check_curves, expects_logits
from helpers.exercises.watching import Call, watch


def _pair(result: Any, wanted: str) -> Any:
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise Mistake(f"Return {wanted}.")
    return result


class TableReport(Exercise):
    name = "table_report"
    starter = """
        def table_report(table: pd.DataFrame) -> dict[str, float]:
            return ...
    """
    hint = (
        "Chapter 09 used `isna`, `duplicated`, `value_counts` and `std`. A DataFrame's `sum` gives "
        "a number for each column, so you may need to sum twice."
    )
    solution = """
        def table_report(table: pd.DataFrame) -> dict[str, float]:
            spreads = table.drop(columns="target").std()
            return {
                "gaps": table.isna().sum().sum(),
                "copies": table.duplicated().sum(),
                "commonest": table["target"].value_counts().max() / len(table),
                "spread_ratio": spreads.max() / spreads.min(),
            }
    """
    explanation = "Each number decides something: what to fill, drop, beat and scale."
    right_answers = (solution.replace(".std()", ".std(ddof=0)"),)
    wrong_answers = {
        solution.replace("isna().sum()", "isna().any(axis=1)"): "rows or columns that have",
        solution.replace("duplicated()", "duplicated(keep=False)"): "first of each",
        solution.replace("value_counts().max()", "sum()"): "whichever class",
        solution.replace('.drop(columns="target")', ""): "not a feature",
        solution.replace(".std()", ".var()"): "variances",
        solution.replace('"gaps"', '"holes"'): "these keys",
        solution.replace("isna().sum().sum()", "isna().sum()"): "one number",
    }

    def check(self, answer: Answer) -> None:
        import pandas as pd

        (values,) = random_arrays((20, 3))
        values = np.column_stack([values * [4, 30, 900], np.arange(20) % 4 == 0])
        values[[2, 2, 7], [0, 1, 1]] = np.nan
        values[17:] = values[[0, 1, 3]]
        spreads = np.nanstd(values, axis=0, ddof=1)
        ratio, ones = spreads[2] / spreads[0], values[:, 3].mean()
        # For each key: the right value, and the values that known mistakes give.
        facts: dict[str, tuple[float, dict[float, str]]] = {
            "gaps": (3, {2: "You counted the rows or columns that have gaps. Count the values."}),
            "copies": (3, {6: "The first of each group of equal rows is not a copy."}),
            "commonest": (1 - ones, {ones: "Give the share of whichever class is commoner."}),
            "spread_ratio": (
                ratio,
                {
                    spreads[2] / spreads[3]: "The target is not a feature. Leave it out.",
                    ratio**2: "You compared variances. Use the standard deviations.",
                },
            ),
        }
        table = pd.DataFrame(values, columns=["radius", "texture", "area", "target"])
        report = call(answer, table.astype({"target": int}))
        if not isinstance(report, dict) or not facts.keys() <= report.keys():
            raise Mistake(f"Return a dictionary with these keys: {', '.join(facts)}.")
        for key, (right, mistakes) in facts.items():
            if (got := numbers(report[key])).size != 1:
                raise Mistake(f'"{key}" should be one number, but yours holds {got.size}.')
            if not np.isclose(got, right, rtol=0.01):
                known = [why for value, why in mistakes.items() if np.isclose(got, value, 0.01)]
                gap = f'On my 20 rows, "{key}" should be {right:.4g}. You gave {got.item():.4g}.'
                raise Mistake(" ".join([gap, *known]))


class FeaturesAndTruth(Exercise):
    name = "features_and_truth"
    starter = """
        def features_and_truth(table: pd.DataFrame, class_names: list[str]) -> tuple:
            return ...
    """
    hint = '`class_names.index("malignant")` is the number that stands for malignant.'
    solution = """
        def features_and_truth(table: pd.DataFrame, class_names: list[str]) -> tuple:
            rows = table.drop(columns="target").to_numpy()
            truth = table["target"].to_numpy() == class_names.index("malignant")
            return rows, truth
    """
    explanation = "With yes and no swapped, you would have reported the recall of harmless lumps."
    right_answers = (
        """
        def features_and_truth(table, class_names):
            return table.values[:, :-1], np.array(class_names)[table["target"]] == "malignant"
        """,
    )
    wrong_answers = {
        solution.replace('.drop(columns="target")', ""): "a leak",
        solution.replace('class_names.index("malignant")', "1"): "1 means malignant",
        solution.replace('class_names.index("malignant")', "0"): "0 is right",
        solution.replace("return rows", "return (rows - rows.mean(0)) / rows.std(0)"): "all rows",
        solution.replace("rows, truth", "rows, truth * 1"): "booleans",
        solution.replace('"target").to_numpy()', '"target")'): "NumPy arrays",
    }

    def check(self, answer: Answer) -> None:
        import pandas as pd

        def on_table(rows: np.ndarray, labels: np.ndarray, names: list[str]) -> Any:
            table = pd.DataFrame(rows, columns=["radius", "area"]).assign(target=labels)
            result = _pair(call(answer, table, names), "the rows, and then the truth")
            if not all(isinstance(part, np.ndarray) for part in result):
                raise Mistake("Return two NumPy arrays. A table or column has to_numpy().")
            if result[1].dtype != bool:
                raise Mistake("The truth should be booleans, so that it can be used as a mask.")
            return result

        def truth(labels: Any, names: Any) -> list[bool]:
            return [names[label] == "malignant" for label in labels]

        (rows,), labels = random_arrays((5, 2)), np.array([0, 1, 1, 0, 1])
        names = ["malignant", "benign"]
        compare(
            on_table,
            [(rows, labels, names), (rows, labels, names[::-1])],
            lambda rows, labels, names: (rows, truth(labels, names)),
            {
                "The target is still among the features, which is a leak of the answer itself.": (
                    lambda rows, y, names: (np.column_stack([rows, y]), truth(y, names))
                ),
                "You assumed that 1 means malignant. Look at `class_names`.": (
                    lambda rows, labels, _: (rows, labels == 1)
                ),
                "0 is right for our table, but not for every one. Find it in `class_names`.": (
                    lambda rows, labels, _: (rows, labels == 0)
                ),
                "Scaling learned from all rows lets the test rows shape the model. Leave the "
                "numbers raw until you have split them.": (
                    lambda rows, y, names: ((rows - rows.mean(0)) / rows.std(0), truth(y, names))
                ),
            },
        )


class ThreeSets(Exercise):
    name = "three_sets"
    starter = """
        def three_sets(rows: np.ndarray, truth: np.ndarray) -> tuple:
            return ...
    """
    hint = (
        "Work with row numbers. For each class, shuffle `np.flatnonzero(truth == answer)` with a "
        "seeded generator, and cut it in three. Chapter 06 cut each class in two."
    )
    solution = """
        def three_sets(rows: np.ndarray, truth: np.ndarray) -> tuple:
            rng = np.random.default_rng(0)
            train, validation, test = [], [], []
            for members in np.flatnonzero(truth), np.flatnonzero(~truth):
                members = rng.permutation(members)
                first, second = round(0.6 * len(members)), round(0.8 * len(members))
                train.extend(members[:first])
                validation.extend(members[first:second])
                test.extend(members[second:])
            return tuple((rows[part], truth[part]) for part in (train, validation, test))
    """
    explanation = "The split has a seed of its own, so a new model seed never moves a test row."
    right_answers = (
        """
        def three_sets(rows, truth):
            from sklearn.model_selection import train_test_split as split
            a, rest, b, answers = split(rows, truth, train_size=0.6, stratify=truth, random_state=3)
            c, e, d, f = split(rest, answers, test_size=0.5, stratify=answers, random_state=3)
            return (a, b), (c, d), (e, f)
        """,
    )
    wrong_answers = {
        solution.replace("members[first:second]", "members[:second]"): "a leak",
        solution.replace("members[second:]", "members[second + 1:]"): "in no set",
        solution.replace("truth[part]", "truth[sorted(part)]"): "out of step",
        solution.replace("0.6", "0.4"): "60%",
        solution.replace("rng.permutation(members)", "members"): "Shuffle",
        solution.replace(
            "rng.permutation(members)", "np.concatenate([members[i::5] for i in range(5)])"
        ): "regular pattern",
        solution.replace("default_rng(0)", "default_rng()"): "Two calls",
        solution.replace("np.flatnonzero(truth), np.flatnonzero(~truth)", "[range(len(rows))]"): (
            "stratified"
        ),
        solution.replace("(rows[part],", "((rows - rows.mean(0))[part],"): "raw",
        solution.replace("(rows[part], truth[part])", "rows[part]"): "three pairs",
    }

    def check(self, answer: Answer) -> None:
        # The first column numbers the rows, so that each can be traced.
        rows = np.column_stack([np.arange(2000), *random_arrays((2000, 2))])
        truth = np.arange(2000) % 10 < 3
        parts = self._row_numbers(call(answer, rows, truth), rows, truth)
        times_used = np.bincount(np.concatenate(parts), minlength=len(rows))
        if times_used.max() > 1:
            raise Mistake("Some rows appear twice. One that is in two sets is a leak.")
        if times_used.min() == 0:
            raise Mistake("Some rows are in no set. Start each slice where the last one ended.")
        shares = [len(part) / len(rows) for part in parts]
        if not np.allclose(shares, [0.6, 0.2, 0.2], atol=0.01):
            yours = ", ".join(f"{share:.0%}" for share in shares)
            raise Mistake(f"The sets should hold 60%, 20% and 20% of the rows, not {yours}.")
        if any(abs(part.mean() / len(rows) - 0.5) > 0.1 for part in parts):
            raise Mistake("Shuffle before you cut. The top of a table is often unlike its end.")
        if any(abs(truth[part].sum() - truth.mean() * len(part)) > 1.5 for part in parts):
            raise Mistake(
                "The sets have different shares of malignant rows. Make the split stratified: "
                "cut each class in three separately."
            )
        places_in_class = np.flatnonzero(np.isin(np.flatnonzero(truth), parts[2]))
        if len(set(np.diff(places_in_class))) < 4:
            raise Mistake("Your test rows follow a regular pattern, as a table may too. Shuffle.")
        again = self._row_numbers(call(answer, rows, truth), rows, truth)
        if [set(part) for part in again] != [set(part) for part in parts]:
            raise Mistake(
                "Two calls gave different splits, so today's test rows would be tomorrow's "
                "training rows. Make a generator with a fixed seed inside the function."
            )

    def _row_numbers(self, sets: Any, rows: np.ndarray, truth: np.ndarray) -> list[np.ndarray]:
        wanted = "three pairs, each of rows and their truth: training, validation and test"
        if not isinstance(sets, tuple | list) or len(sets) != 3:
            raise Mistake(f"Return {wanted}.")
        parts = []
        for pair in sets:
            some, answers = map(numbers, _pair(pair, wanted))
            if some.shape[1:] != rows.shape[1:]:
                raise Mistake(f"Each set needs whole rows, but one has shape {some.shape}.")
            part = some[:, 0].astype(int).clip(0, len(rows) - 1)
            if not np.allclose(some, rows[part]):
                raise Mistake("Leave the rows raw. Each model will learn its own scaling.")
            if not np.array_equal(answers, truth[part]):
                raise Mistake("Rows and truth are out of step. Pick both with the same numbers.")
            parts.append(part)
        return parts


class BaselineChances(Exercise):
    name = "baseline_chances"
    starter = """
        def baseline_chances(train: tuple, new_rows: np.ndarray) -> tuple:
            return ...
    """
    hint = (
        "The guess is the mean of the training truth, and `np.full` repeats it. For "
        "`linear_model.LogisticRegression`, standardise both sets of rows as in chapter 09."
    )
    solution = """
        def baseline_chances(train: tuple, new_rows: np.ndarray) -> tuple:
            rows, truth = train
            guess = np.full(len(new_rows), truth.mean())
            mean, spread = rows.mean(axis=0), rows.std(axis=0)
            linear = linear_model.LogisticRegression().fit((rows - mean) / spread, truth)
            return guess, linear.predict_proba((new_rows - mean) / spread)[:, 1]
    """
    explanation = "A row must get the same answer alone as in a crowd. That is how I found leaks."
    right_answers = (
        """
        def baseline_chances(train, new_rows):
            from sklearn import pipeline, preprocessing
            steps = preprocessing.MinMaxScaler(), linear_model.LogisticRegression(C=10)
            chances = pipeline.make_pipeline(*steps).fit(*train).predict_proba(new_rows)
            return [train[1].mean()] * len(new_rows), chances[:, 1]
        """,
    )
    wrong_answers = {
        solution.replace("truth.mean()", "0.5"): "share of training rows",
        solution.replace("rows.mean(", "np.vstack([rows, new_rows]).mean("): "a leak",
        solution.replace("(new_rows - mean)", "(new_rows - new_rows.mean(axis=0))"): "a leak",
        solution.replace("rows.std(axis=0)", "255"): "units",
        solution.replace("[:, 1]", "[:, 0]"): "of benign",
        solution.replace("[:, 1]", ""): "shape (114,)",
        solution.replace("_proba", "").replace("[:, 1]", ""): "only yes or no",
        solution.replace("(new_rows - mean) / spread", "new_rows"): "same way",
    }

    def check(self, answer: Answer) -> None:
        (rows, truth), (new, new_truth), _ = biopsies.load_sets()

        def chances(rows: np.ndarray, new: np.ndarray) -> list[np.ndarray]:
            result = call(answer, (rows, truth), new)
            both = list(map(numbers, _pair(result, "the guess, and then the linear model's")))
            if any(part.shape != (len(new),) for part in both):
                raise Mistake(f"For {len(new)} new rows, each array needs shape ({len(new)},).")
            return both

        guess, linear = chances(rows, new)
        accuracy = np.mean((linear >= 0.5) == new_truth)
        if not np.allclose(guess, truth.mean()):
            raise Mistake("The guess should be the share of training rows that are malignant.")
        if accuracy < 0.2:
            raise Mistake("Those are the probabilities of benign. Malignant is in column 1.")
        if accuracy < 0.8:
            raise Mistake(
                f"The linear model is only {accuracy:.0%} accurate. Are the new rows prepared in "
                "the same way as the training rows?"
            )
        if np.isin(linear, [0, 1]).all():
            raise Mistake("`predict` gives only yes or no. Use `predict_proba`.")
        if not np.allclose(chances(rows, new[new_truth])[1], linear[new_truth], atol=1e-4):
            raise Mistake(
                "A row's answer changed when I took other new rows away, so they help to set the "
                "scaling. That is a leak: learn it from the training rows alone."
            )
        units = 2.0 ** (np.arange(rows.shape[1]) % 5)
        if not np.allclose(chances(rows * units, new * units)[1], linear, atol=0.01):
            raise Mistake(
                "The answers changed when I measured some columns in other units. Give each "
                "column its own scale, or the baseline is weaker than it should be."
            )


class FreshNetwork(Exercise):
    name = "fresh_network"
    starter = """
        def fresh_network(train_rows: np.ndarray, hidden_units: int, seed: int) -> keras.Model:
            return ...
    """
    hint = (
        "Set the seed first. After `keras.Input` comes `layers.Normalization`, whose `mean` and "
        "`variance` may be arrays with a number for each column. End as the penguins' model did."
    )
    solution = """
        def fresh_network(train_rows: np.ndarray, hidden_units: int, seed: int) -> keras.Model:
            keras.utils.set_random_seed(seed)
            mean, variance = train_rows.mean(axis=0), train_rows.var(axis=0)
            model = keras.Sequential(
                [
                    keras.Input(shape=(train_rows.shape[1],)),
                    layers.Normalization(mean=mean, variance=variance),
                    layers.Dense(units=hidden_units, activation="relu"),
                    layers.Dense(units=1, activation="sigmoid"),
                ]
            )
            adam = keras.optimizers.Adam(learning_rate=0.01)
            model.compile(optimizer=adam, loss="binary_crossentropy", metrics=["accuracy"])
            return model
    """
    explanation = "Whatever an experiment might change is an argument, and the rest is fixed."
    right_answers = (
        """
        def fresh_network(train_rows, hidden_units, seed):
            keras.utils.set_random_seed(seed)
            inputs, scale = keras.Input((30,)), layers.Normalization()
            scale.adapt(train_rows)
            hidden = layers.Dropout(0.2)(layers.Dense(hidden_units, "tanh")(scale(inputs)))
            model = keras.Model(inputs, layers.Dense(1, "sigmoid")(hidden))
            model.compile("adam", keras.losses.BinaryCrossentropy(), metrics=["accuracy"])
            return model
        """,
    )
    wrong_answers = {
        solution.replace("layers.Normalization", "# "): "unscaled",
        solution.replace("train_rows.mean", "table.to_numpy()[:, :30].mean"): "a leak",
        solution.replace(".var(", ".std("): "not the standard deviation",
        solution.replace("keras.Input", "# "): "keras.Input",
        solution.replace("units=hidden_units", "units=16"): "hidden_units",
        solution.replace(', activation="relu"', ""): "cannot bend",
        solution.replace("sigmoid", "softmax"): "one sigmoid neuron",
        solution.replace("model.compile", "# "): "compile",
        solution.replace("binary_crossentropy", "mse"): "binary cross-entropy",
        solution.replace(', metrics=["accuracy"]', ""): "accuracy",
        solution.replace("seed(seed)", "seed(0)"): "Different seeds",
        solution.replace("keras.utils", "# "): "same seed",
    }

    def check(self, answer: Answer) -> None:
        import keras

        sets = biopsies.load_sets()
        rows = sets[0][0]
        model = call(answer, rows, 7, 1)
        if not isinstance(model, keras.Model) or not getattr(model, "inputs", None):
            raise Mistake("Return a Keras model that starts with keras.Input.")
        if model.inputs[0].shape != (None, rows.shape[1]):
            raise Mistake(f"keras.Input needs the shape of one row, which is {rows.shape[1:]}.")
        dense = [layer for layer in model.layers if isinstance(layer, keras.layers.Dense)]
        if len(dense) != 2 or dense[0].units != 7:
            raise Mistake("Use one hidden layer of `hidden_units` neurons, and an output layer.")
        if dense[0].activation.__name__ == "linear" and dense[1].input is dense[0].output:
            raise Mistake("With no activation in its hidden layer, the network cannot bend.")
        if dense[1].units != 1 or model.layers[-1].get_config().get("activation") != "sigmoid":
            raise Mistake("For the probability of a yes, end with one sigmoid neuron.")
        arriving = np.asarray(keras.Model(model.inputs[0], dense[0].input)(rows))
        self._check_scaling(arriving, rows, np.vstack([some for some, _ in sets]))
        self._check_compiled(model)

        def weights(seed: int) -> list[list]:
            return [array.tolist() for array in call(answer, rows, 7, seed).get_weights()]

        if (first := weights(1)) != weights(1):
            raise Mistake("The same seed gave different weights. Set it before making any layer.")
        if first == weights(2):
            raise Mistake("Different seeds gave the same weights. Use the argument `seed`.")

    def _check_scaling(self, arriving: np.ndarray, rows: np.ndarray, whole: np.ndarray) -> None:
        if np.allclose(arriving, rows, rtol=0.01, atol=0.01):
            raise Mistake("The rows reach the hidden layer unscaled. Standardise in the model.")
        if not np.allclose(arriving.mean(axis=0), 0, atol=0.005):
            if np.allclose(np.sign(arriving), np.sign(rows.astype("float32") - whole.mean(axis=0))):
                raise Mistake("The scaling comes from the whole table: a leak. Use `train_rows`.")
            raise Mistake("Subtract each column's own mean, found from `train_rows` with axis=0.")
        if not np.allclose(arriving.std(axis=0), 1, atol=0.01):
            raise Mistake(
                "The scaled training columns should each have a spread of 1. Normalization takes "
                "the variance of each column of `train_rows`, not the standard deviation."
            )

    def _check_compiled(self, model: Any) -> None:
        import keras

        if not model.compiled or model.loss is None:
            raise Mistake("Call compile, with an optimiser and a loss, before you return it.")
        loss = keras.losses.get(model.loss)
        if "binary_crossentropy" not in str(getattr(loss, "fn", loss)) or expects_logits(loss):
            raise Mistake("The loss for a probability is binary cross-entropy, not from logits.")
        if "acc" not in str(model.get_compile_config()["metrics"]):
            raise Mistake("Ask compile to report the accuracy too.")


class TrainToBest(Exercise):
    name = "train_to_best"
    starter = """
        def train_to_best(model: keras.Model, train: tuple, validation: tuple) -> object:
            return ...
    """
    hint = "Allow far more epochs than you need, and give `fit` chapter 04's `EarlyStopping`."
    solution = """
        def train_to_best(model: keras.Model, train: tuple, validation: tuple) -> object:
            rows, truth = train
            stop = keras.callbacks.EarlyStopping(patience=5, restore_best_weights=True)
            return model.fit(
                x=rows,
                y=truth,
                batch_size=32,
                epochs=200,
                validation_data=validation,
                callbacks=[stop],
                verbose=0,
            )
    """
    explanation = "A big and a small network can now each train for as long as suits it."
    _brief = solution.replace("epochs=200", "epochs=1")
    wrong_answers = {
        _brief: "still be falling",
        solution.replace("=True", "=False"): "best epoch",
        _brief.replace("= train", "= map(np.concatenate, zip(train, validation))"): "a leak",
        _brief.replace("data=validation", "data=train"): "validation_data",
        _brief.replace("x=rows", "x=rows / 255"): "raw",
        "def train_to_best(model, train, validation): return model": "what `fit` returns",
    }

    def check(self, answer: Answer) -> None:
        train, (rows, truth), _ = biopsies.load_sets()
        # A few wrong labels punish growing confidence, so the loss turns early and clearly.
        validation = rows, truth ^ (np.arange(len(truth)) < 3)
        run = watch(answer, biopsies.small_network(train[0]), train, validation)
        if not run.fits or run.result is not run.fits[-1].result:
            raise Mistake("Train the model, and return what `fit` returns: its history.")
        fit = run.fits[-1]
        if len(fit.arguments["x"]) > len(train[0]):
            raise Mistake("You trained on more than the training rows, which is a leak.")
        if biopsies.name_of(fit.arguments["x"]) != "training":
            raise Mistake("Train on all the rows in `train`, raw. The model scales them itself.")
        given = fit.arguments["validation_data"]
        if given is None or biopsies.name_of(given[0]) != "validation":
            raise Mistake("Give validation_data the raw rows in `validation`, and their truth.")
        losses = run.result.history["val_loss"]
        if len(losses) - np.argmin(losses) <= 3:
            raise Mistake(
                "The validation loss may still be falling. Go on for at least three epochs after "
                "its lowest point."
            )
        if min(losses) > 0.5:
            raise Mistake("The model learned little. Does each set of rows have its own truth?")
        kept = fit.model.evaluate(*validation, verbose=0, return_dict=True)["loss"]
        if kept > min(losses) + 1e-4:
            raise Mistake(
                f"The model is left with a validation loss of {kept:.4f}, but its best epoch had "
                f"{min(losses):.4f}. Have that epoch's weights restored."
            )


class ShowCurves(Exercise):
    name = "show_curves"
    starter = """
        def show_curves(history: keras.callbacks.History, baseline_loss: float) -> int:
            return ...
    """
    hint = "`plt.axhline` draws a level line. `np.argmin` counts from 0, and epochs from 1."
    solution = """
        def show_curves(history: keras.callbacks.History, baseline_loss: float) -> int:
            losses = history.history
            epochs = range(1, len(losses["loss"]) + 1)
            plt.figure(figsize=(6.5, 3.4), layout="constrained")
            plt.plot(epochs, losses["loss"], label="training")
            plt.plot(epochs, losses["val_loss"], "--", label="validation")
            plt.axhline(baseline_loss, color="grey", linestyle=":", label="baseline")
            plt.xlabel("epoch")
            plt.ylabel("loss")
            plt.legend()
            plt.show()
            return int(np.argmin(losses["val_loss"])) + 1
    """
    explanation = "Only the validation curve can be compared with the baseline's line."
    right_answers = (solution.replace("axhline(baseline_loss", "plot([1, 7], [baseline_loss] * 2"),)
    wrong_answers = {
        solution.replace('plt.plot(epochs, losses["val_loss"]', "# "): "was not drawn",
        solution.replace("plt.axhline", "# "): "level line",
        solution.replace("])) + 1", "]))"): "from 1",
        solution.replace('argmin(losses["val_', 'argmin(losses["'): "training loss",
    }

    def check(self, answer: Answer) -> None:
        history = biopsies.history_of(
            [0.52, 0.27, 0.16, 0.11, 0.08, 0.06, 0.04], [0.4, 0.24, 0.18, 0.15, 0.17, 0.2, 0.22]
        )
        run = watch(answer, history, 0.13)
        run.fits.append(Call(None, {}, history))
        check_curves(run, "loss")
        lines = run.chart_of(history.history["loss"]).lines
        if not any(np.allclose(line.get_ydata(), 0.13) for line in lines):
            raise Mistake("Add a level line at `baseline_loss`, with plt.axhline.")
        if (epoch := numbers(run.result).tolist()) != 4:
            known = {"3.0": " Count from 1.", "7.0": " That is where the training loss is lowest."}
            raise Mistake(f"The validation loss is lowest at epoch 4.{known.get(str(epoch), '')}")


class FairTrial(Exercise):
    name = "fair_trial"
    starter = """
        def fair_trial(make: Callable, teach: Callable, sets: tuple, small: int, big: int) -> tuple:
            return ...
    """
    hint = (
        "Loop over the two sizes, and inside that over three seeds. Make a model, teach it, and "
        "evaluate it. Then compare the big size's worst loss with the small size's best."
    )
    solution = """
        def fair_trial(make: Callable, teach: Callable, sets: tuple, small: int, big: int) -> tuple:
            train, validation, test = sets
            losses = {small: [], big: []}
            for units in losses:
                for seed in range(3):
                    model = make(train[0], units, seed)
                    teach(model, train, validation)
                    loss, accuracy = model.evaluate(*validation, verbose=0)
                    losses[units].append(loss)
            return losses, big if max(losses[big]) < min(losses[small]) else small
    """
    explanation = "You were handed the test set, and the right thing to do with it was nothing."
    right_answers = (
        """
        def fair_trial(make, teach, sets, small, big):
            runs = {small: [], big: []}
            for seed in 11, 22, 33, 44:
                for units in big, small:
                    model = make(train_rows=sets[0][0], hidden_units=units, seed=seed)
                    runs[units].append(min(teach(model, *sets[:2]).history["val_loss"]))
            return runs, small if max(runs[big]) >= min(runs[small]) else big
        """,
    )
    wrong_answers = {
        solution.replace("*validation", "*test"): "Choose on the validation rows",
        solution.replace("train, validation)", "train, test)"): "Early stopping",
        solution.replace("teach(model, train,", "teach(model, validation,"): "same training rows",
        solution.replace("make(train[0]", "make(np.vstack([s[0] for s in sets])"): "a leak",
        solution.replace("range(3)", "range(1)"): "luck",
        solution.replace("units, seed)", "units, 0)"): "luck",
        solution.replace("range(3)", "range(3 if units == small else 6)"): "unfair",
        solution.replace("teach(model", "for _ in range(2): teach(model"): "head start",
        solution.replace("teach(model", "# "): "never taught",
        solution.replace("teach(model, train, validation)", "model.fit(*train)"): "`teach`",
        solution.replace("*validation", "*train"): "validation loss of each",
        solution.replace("append(loss)", "append(accuracy)"): "validation loss of each",
        solution.replace("max(", "min("): "overlap",
        solution.replace("max(", "np.mean(").replace("min(", "np.mean("): "overlap",
        solution.replace(" < ", " > "): "every big",
    }

    def check(self, answer: Answer) -> None:
        # The skills of successive small and big models, the right choice, and the reason.
        worlds = [
            ((1.0, 1.2, 1.1), (2.0, 1.8, 1.9), 40, "every big run beat every small one"),
            ((1.0, 1.4, 1.2), (1.9, 1.3, 1.8), 5, "the losses overlap (not every big run wins)"),
            ((2.0, 1.8, 1.9), (1.0, 1.2, 1.1), 5, "every small run beat every big one"),
        ]
        for small, big, right, reason in worlds:
            trial = biopsies.Trial({5: small, 40: big})
            result = call(answer, trial.make, trial.teach, biopsies.load_sets(), 5, 40)
            losses, chosen = _pair(result, "the dictionary of losses, and then the chosen size")
            trial.check_fairness()
            for units, wanted in trial.losses().items():
                got = numbers(losses.get(units, []) if isinstance(losses, dict) else [])
                if got.shape != wanted.shape or not np.allclose(np.sort(got), wanted, rtol=1e-3):
                    raise Mistake("Under each size, list the validation loss of each of its runs.")
            if numbers(chosen).tolist() != right:
                raise Mistake(f"With sizes 5 and 40, {reason}, so the choice should be {right}.")


class SurestMistakes(Exercise):
    name = "surest_mistakes"
    starter = """
        def surest_mistakes(chances: np.ndarray, truth: np.ndarray, threshold: float) -> tuple:
            return ...
    """
    hint = (
        "`np.flatnonzero` turns a mask into positions. `np.argsort(chances[positions])` is the "
        "order that puts those positions' lowest chance first, and `[::-1]` reverses an array."
    )
    solution = """
        def surest_mistakes(chances: np.ndarray, truth: np.ndarray, threshold: float) -> tuple:
            says_yes = chances >= threshold
            missed = np.flatnonzero(truth & ~says_yes)
            alarms = np.flatnonzero(says_yes & ~truth)
            return missed[np.argsort(chances[missed])], alarms[np.argsort(-chances[alarms])]
    """
    explanation = "A sure mistake is a hard case, a wrong label, or a sign of a missing feature."
    right_answers = (
        """
        def surest_mistakes(chances, truth, threshold):
            wrong = [i for i in np.argsort(chances) if (chances[i] >= threshold) != truth[i]]
            return [i for i in wrong if truth[i]], [i for i in wrong[::-1] if not truth[i]]
        """,
    )
    wrong_answers = {
        solution.replace(">= threshold", ">= 0.5"): "not 0.5",
        solution.replace(">=", ">"): "at the threshold",
        solution.replace("-chances", "chances"): "highest",
        solution.replace("missed[np.argsort(chances[missed])]", "missed"): "lowest",
    }

    def check(self, answer: Answer) -> None:
        chances = np.array([0.15, 0.4, 0.03, 0.9, 0.2, 0.75, 0.08, 0.97, 0.3, 0.01])
        truth = np.array([1, 0, 1, 1, 0, 0, 0, 0, 1, 0], dtype=bool)

        def right(chances: Any, truth: Any, threshold: float) -> tuple[list[int], list[int]]:
            ranked = sorted(range(len(chances)), key=chances.__getitem__)
            return (
                [i for i in ranked if truth[i] and chances[i] < threshold],
                [i for i in reversed(ranked) if not truth[i] and chances[i] >= threshold],
            )

        compare(
            answer,
            [(chances, truth, 0.2), (chances, truth, 0.7)],
            right,
            {
                "Use `threshold`, not 0.5.": lambda *case: right(case[0], case[1], 0.5),
                "A probability at the threshold counts as a yes.": (
                    lambda *case: right(case[0], case[1], case[2] + 1e-9)
                ),
                "The surest false alarm has the highest probability. Put it first.": (
                    lambda *case: (right(*case)[0], right(*case)[1][::-1])
                ),
                "The surest miss has the lowest probability. Sort the misses by it.": (
                    lambda *case: (sorted(right(*case)[0]), right(*case)[1])
                ),
            },
        )


class FinalScore(Exercise):
    name = "final_score"
    starter = """
        def final_score(model: keras.Model, threshold: float, test: tuple) -> tuple:
            return ...
    """
    hint = (
        "Flatten the model's answers with `ravel`. A share p, measured on n cases, has a standard "
        "error of `np.sqrt(p * (1 - p) / n)`. Which rows is recall measured on?"
    )
    solution = """
        def final_score(model: keras.Model, threshold: float, test: tuple) -> tuple:
            rows, truth = test
            says_yes = model.predict(rows, verbose=0).ravel() >= threshold
            found = np.sum(says_yes & truth)
            recall, precision = found / truth.sum(), found / says_yes.sum()
            return recall, precision, np.sqrt(recall * (1 - recall) / truth.sum())
    """
    explanation = "More benign rows would tell you nothing more about the recall."
    right_answers = (
        solution.replace("model.predict(rows, verbose=0).ravel()", "model(rows).numpy()[:, 0]"),
    )
    wrong_answers = {
        solution.replace(">= threshold", ">= 0.5"): "settled before",
        solution.replace("recall) / truth.sum()", "recall) / len(truth)"): "malignant rows alone",
        solution.replace("return recall, precision", "return precision, recall"): "swapped",
        solution.replace(".ravel()", ""): "ravel",
        solution.replace("= test", "= test; model.fit(rows, truth)"): "learns nothing",
    }

    def check(self, answer: Answer) -> None:
        model, (rows, truth) = biopsies.StandIn(2, may_see_test=True), biopsies.load_sets()[2]
        chances = model.predict(rows).ravel()

        def scored(threshold: float) -> np.ndarray:
            got = numbers(call(answer, model, threshold, (rows, truth)))
            if got.shape != (3,):
                raise Mistake("Return three numbers: recall, precision, and recall's error.")
            if got[0] > 1:
                raise Mistake(
                    "A recall cannot be above 1. Give it as a share, and ravel the model's "
                    "answers: with shape (n, 1), every one meets every truth."
                )
            return got

        def right(threshold: float, count: int = truth.sum()) -> list[float]:
            found = chances[truth] >= threshold
            return [found.mean(), truth[chances >= threshold].mean(), found.std() / count**0.5]

        if np.array_equal(scored(0.4), scored(0.7)):
            raise Mistake(
                "Your score ignores `threshold`. Use the one that was settled before the test, "
                "and not 0.5, or whichever suits the test rows best."
            )
        compare(
            scored,
            [(0.4,), (0.7,)],
            right,
            {
                "Recall is measured on the malignant rows alone, so n is their number.": (
                    lambda threshold: right(threshold, len(truth))
                ),
                "Recall and precision are swapped. Recall comes first.": (
                    lambda threshold: np.array(right(threshold))[[1, 0, 2]]
                ),
            },
        )


class PackUp(Exercise):
    name = "pack_up"
    starter = """
        def pack_up(model: keras.Model, columns: list[str], threshold: float, folder: Path) -> Path:
            return ...
    """
    hint = (
        "`folder.mkdir(parents=True, exist_ok=True)` makes the folder. `json.dumps` turns a "
        "dictionary into text, and a path's `write_text` stores that."
    )
    solution = """
        def pack_up(model: keras.Model, columns: list[str], threshold: float, folder: Path) -> Path:
            folder.mkdir(parents=True, exist_ok=True)
            model.save(folder / "model.keras")
            facts = {"columns": columns, "threshold": threshold, "yes_means": "malignant"}
            (folder / "facts.json").write_text(json.dumps(facts))
            return folder
    """
    explanation = "The scaling needs no entry, because you put it inside the model."
    wrong_answers = {
        solution.replace("folder.mkdir", "# "): "Make the folder",
        solution.replace("model.save", "# "): "model.keras",
        solution.replace("json.dumps", "str"): "json.dumps",
        solution.replace(": columns", ": sorted(columns)"): "in the order",
        solution.replace(": threshold", ": 0.5"): '"threshold"',
        solution.replace('"malignant"', '"benign"'): '"yes_means"',
    }

    def check(self, answer: Answer) -> None:
        import keras

        (rows,), columns = random_arrays((6, 3)), ["radius", "area", "texture"]
        model = biopsies.small_network(rows)
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "project", "model")
            errors = {"No such file": "Make the folder first, with any that are missing above it."}
            call(answer, model, columns, 0.15, folder, errors=errors)
            if not (folder / "model.keras").is_file():
                raise Mistake("There is no model.keras in `folder`.")
            if not np.allclose(keras.models.load_model(folder / "model.keras")(rows), model(rows)):
                raise Mistake("The saved model's answers differ from those of the one I gave you.")
            try:
                facts = dict(json.loads((folder / "facts.json").read_bytes()))
            except (OSError, ValueError, TypeError):
                raise Mistake("Write a dictionary to facts.json, with json.dumps.") from None
        for key, wanted, what in (
            ("columns", columns, "the columns' names, in the order that the model takes them"),
            ("threshold", 0.15, "the threshold that you were given"),
            ("yes_means", "malignant", '"malignant", the class for which the truth was True'),
        ):
            if facts.get(key) != wanted:
                raise Mistake(f'In facts.json, "{key}" should be {what}.')


QUESTIONS = [
    Question(
        "Your test score disappoints you, so you change the model until it scores better. How far "
        "can you trust the new score as a forecast for new rows?",
        right={
            "Less than the first, since the test has helped to choose.": (
                "It has become a second validation set. Say so, or collect new test rows."
            )
        },
        wrong={
            "As much as the first, since no test row was trained on.": (
                "What you learned from those rows reached the model through your choices."
            ),
            "More than the first, since it comes from a better model.": (
                "You would have stopped at any change that happened to suit these rows."
            ),
        },
    ),
    Question(
        "Three small networks have validation losses of 0.07, 0.09 and 0.08, and three large ones "
        "0.06, 0.10 and 0.08. What have you learned?",
        right={
            "That any effect of size is lost among the seeds.": (
                "That is a result, and a good reason to keep the small one."
            )
        },
        wrong={
            "That large is better, since it has the best run.": (
                "It has the worst run too. The best of several runs is partly luck."
            ),
            "That size can make no difference to this problem.": (
                "Six runs can miss a small effect. Not finding one does not show there is none."
            ),
        },
    ),
    Question(
        "A test has 1,000 benign rows and 10 malignant ones, and the model finds 9. How well do "
        "you know its recall?",
        right={
            "Only roughly, since it rests on ten rows.": (
                "One row is worth ten points. Only more malignant rows would help."
            )
        },
        wrong={
            "To about a point, since there are 1,010 rows.": (
                "The benign rows play no part in the recall."
            ),
            "Exactly, since the test was used only once.": (
                "Using it once keeps the score fair. It does not make the sample any larger."
            ),
        },
    ),
    Question(
        "A hospital's table has about five rows for each patient. You shuffle the rows and split "
        "them. How is the model likely to do on new patients?",
        right={
            "Worse than in the test, whose patients it had already met.": (
                "It can score by recognising them. Split the patients, and let their rows follow."
            )
        },
        wrong={
            "As well as in the test, since no row is in two sets.": (
                "Two rows of one patient can be near-copies, and leak as copies do."
            ),
            "As well as in the test, if the split was stratified.": (
                "That evens out the classes, and does nothing to keep a patient in one set."
            ),
        },
    ),
    Question(
        "You leave `optimiser.zero_grad()` out of a PyTorch training loop. What happens?",
        right={
            "Each step uses the sum of all the slopes so far.": (
                "`backward` adds to what is there, and no error tells you so."
            )
        },
        wrong={
            "The weights stay just as they were at the start.": (
                "That is what leaving out `optimiser.step()` does."
            ),
            "Nothing changes, as `backward` replaces the slopes.": (
                "It adds to them, which is why they have to be cleared."
            ),
        },
    ),
]
