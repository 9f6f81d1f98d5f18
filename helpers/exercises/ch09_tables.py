"""The exercises and questions of chapter 09."""

from typing import Any

import numpy as np

from helpers.exercises.checker import call
from helpers.exercises.comparing import compare, numbers, random_arrays
from helpers.exercises.definition import Answer, Exercise, Mistake, Question
from helpers.exercises.programs import check_curves
from helpers.exercises.watching import Call, watch


def _standardised(rows: np.ndarray, by: np.ndarray, power: float = 0.5, ddof: int = 0) -> Any:
    columns = [
        (column - source.mean()) / (source.var(ddof=ddof) ** power or 1)
        for column, source in zip(rows.T, by.T, strict=True)
    ]
    return np.transpose(columns)


class ScaleNewRows(Exercise):
    name = "scale_new_rows"
    starter = """
        def scale_new_rows(known: np.ndarray, new: np.ndarray) -> np.ndarray:
            return ...
    """
    hint = (
        "`known.mean(axis=0)` has one mean for each column. Find the standard deviations in the "
        "same way, and replace any that are 0 before you divide."
    )
    solution = """
        def scale_new_rows(known: np.ndarray, new: np.ndarray) -> np.ndarray:
            spread = known.std(axis=0)
            spread[spread == 0] = 1
            return (new - known.mean(axis=0)) / spread
    """
    explanation = "Nothing is learned from `new`, so a row is treated alike alone or in a crowd."
    right_answers = (
        """
        def scale_new_rows(known, new):
            spread = np.std(known, axis=0, ddof=1)
            return (new - np.mean(known, axis=0)) / np.where(spread > 0, spread, 1)
        """,
    )
    wrong_answers = {
        solution.replace("known.", "new."): "from `known` alone",
        solution.replace("known.", "np.vstack([known, new])."): "a leak",
        solution.replace(".std(", ".var("): "variance",
        solution.replace("spread[spread == 0] = 1", "pass"): "never changes",
        "def scale_new_rows(known, new): return (new - known.mean()) / known.std()": "axis=0",
        "def scale_new_rows(known, new): return [[1], [1, 2]]": "should be numbers",
    }

    def check(self, answer: Answer) -> None:
        known, new = random_arrays((7, 3), (4, 3))
        cases = [
            (known * [1, 20, 300] + [2, 60, 4000], new * [1, 20, 300] + [3, 50, 4500]),
            (np.array([[1, 7], [4, 7], [10, 7]]), np.array([[2, 7], [13, 9]])),
        ]
        # pandas divides by n - 1 where NumPy divides by n, and either is a standard deviation.
        as_pandas = _standardised(cases[0][1], cases[0][0], ddof=1)
        first = numbers(call(answer, *cases[0]))
        ddof = int(first.shape == as_pandas.shape and np.allclose(first, as_pandas))
        compare(
            answer,
            cases,
            lambda known, new: _standardised(new, known, ddof=ddof),
            {
                "You measured the new rows. Learn the mean and spread from `known` alone.": (
                    lambda known, new: _standardised(new, new)
                ),
                "The new rows helped to set the scale, which is a leak. Measure only `known`.": (
                    lambda known, new: _standardised(new, np.vstack([known, new]))
                ),
                "You divided by the variance. Use the standard deviation, its square root.": (
                    lambda known, new: _standardised(new, known, power=1)
                ),
                "A column that never changes made you divide by 0. Divide that one by 1.": (
                    lambda known, new: (new - known.mean(axis=0)) / known.std(axis=0, ddof=ddof)
                ),
                "Each column needs a mean and a spread of its own: use axis=0.": (
                    lambda known, new: (new - known.mean()) / known.std()
                ),
            },
        )


class FillAndFlag(Exercise):
    name = "fill_and_flag"
    starter = """
        def fill_and_flag(known: pd.Series, new: pd.Series) -> tuple[pd.Series, pd.Series]:
            filled = ...
            was_missing = ...
            return filled, was_missing
    """
    hint = "You need `median`, `fillna` and `isna`. Which of the two Series does each belong to?"
    solution = """
        def fill_and_flag(known: pd.Series, new: pd.Series) -> tuple[pd.Series, pd.Series]:
            filled = new.fillna(known.median())
            was_missing = new.isna()
            return filled, was_missing
    """
    explanation = "Given both columns, a model can learn to treat a filled value differently."
    right_answers = (
        """
        def fill_and_flag(known, new):
            return np.where(np.isnan(new), np.nanmedian(known), new), np.isnan(new)
        """,
    )
    wrong_answers = {
        solution.replace("known.median", "new.median"): "from the training rows",
        solution.replace("median", "mean"): "with the mean",
        solution.replace("new.isna", "filled.isna"): "before they are filled",
        solution.replace("known.median()", "np.median(known)"): "still there",
    }

    def check(self, answer: Answer) -> None:
        import pandas as pd

        def on_series(known: np.ndarray, new: np.ndarray) -> Any:
            # As after a split, the two have no row labels in common.
            return call(answer, pd.Series(known), pd.Series(new, index=range(20, 20 + len(new))))

        def filled(new: np.ndarray, value: Any) -> tuple[np.ndarray, np.ndarray]:
            return np.nan_to_num(new, nan=value), np.isnan(new)

        gap = np.nan
        compare(
            on_series,
            [
                (np.array([3, gap, 90, 5, 8, 4]), np.array([7, gap, 12, gap])),
                (np.array([2.5, 1, 11]), np.array([gap, 0, 6, 9, 4])),
            ],
            lambda known, new: filled(new, np.nanmedian(known)),
            {
                "You used the new rows' median. It must come from the training rows.": (
                    lambda known, new: filled(new, np.nanmedian(new))
                ),
                "You filled the gaps with the mean. Use the median.": (
                    lambda known, new: filled(new, np.nanmean(known))
                ),
                "Your flags are all False. Look for the gaps before they are filled.": (
                    lambda known, new: (filled(new, np.nanmedian(known))[0], np.zeros(len(new)))
                ),
                "Gaps are still there: np.median gives NaN if it meets one. pandas's skips them.": (
                    lambda known, new: filled(new, np.median(known))
                ),
            },
        )


def _thresholds_reaching(chances: np.ndarray, is_yes: np.ndarray, wanted: float) -> np.ndarray:
    """The real yeses' probabilities, highest first, from the one that makes up the recall."""
    ranked = np.sort(chances[is_yes])[::-1]
    return ranked[np.arange(1, len(ranked) + 1) / len(ranked) >= wanted]


class ThresholdForRecall(Exercise):
    name = "threshold_for_recall"
    starter = """
        def threshold_for_recall(chances: np.ndarray, is_yes: np.ndarray, wanted: float) -> float:
            return ...
    """
    hint = (
        "Loop over `sorted(chances, reverse=True)`, which starts with the highest. Work out the "
        "recall at each, and return the first that is good enough."
    )
    solution = """
        def threshold_for_recall(chances: np.ndarray, is_yes: np.ndarray, wanted: float) -> float:
            for cut_off in sorted(chances, reverse=True):
                found = np.sum((chances >= cut_off) & is_yes)
                if found / is_yes.sum() >= wanted:
                    return cut_off
    """
    explanation = "Run it on validation rows. On the test rows the recall may come out lower."
    right_answers = (
        """
        def threshold_for_recall(chances, is_yes, wanted):
            return max(t for t in chances if np.mean(chances[is_yes] >= t) >= wanted)
        """,
    )
    wrong_answers = {
        solution.replace(", reverse=True", ""): "the lowest",
        solution.replace("sorted(chances, reverse=True)", "chances"): "no special order",
        solution.replace("chances >= cut_off", "chances > cut_off"): "at the threshold",
        solution.replace(">= wanted", "> wanted"): "exactly `wanted`",
        solution.replace("is_yes.sum()", "np.sum(chances >= cut_off)"): "precision",
    }

    def check(self, answer: Answer) -> None:
        chances = np.array([0.35, 0.92, 0.08, 0.61, 0.77, 0.15, 0.5, 0.27, 0.84])
        is_yes = np.array([1, 1, 0, 0, 1, 1, 1, 0, 0], dtype=bool)

        def right(chances: np.ndarray, is_yes: np.ndarray, wanted: float) -> float:
            return _thresholds_reaching(chances, is_yes, wanted)[0]

        compare(
            answer,
            [(chances, is_yes, 0.5), (chances, is_yes, 0.8), (1 - chances, ~is_yes, 0.7)],
            right,
            {
                "That is the lowest threshold, which says yes to all. Find the highest that will "
                "do.": lambda chances, is_yes, wanted: chances.min(),
                "You took the first that will do, but `chances` is in no special order.": (
                    lambda chances, is_yes, wanted: chances[
                        chances <= right(chances, is_yes, wanted)
                    ][0]
                ),
                "A probability at the threshold counts as a yes: compare with >=.": (
                    lambda chances, is_yes, wanted: max(
                        chances[chances < right(chances, is_yes, wanted)]
                    )
                ),
                "A recall of exactly `wanted` is good enough: compare with >=.": (
                    lambda chances, is_yes, wanted: right(chances, is_yes, wanted + 1e-9)
                ),
                "You measured precision. Recall divides by the number of real yeses.": (
                    lambda chances, is_yes, wanted: max(
                        t for t in chances if is_yes[chances >= t].mean() >= wanted
                    )
                ),
            },
        )


class MassProgram(Exercise):
    name = "mass_program"
    starter = """
        def mass_program(known: pd.DataFrame, held_out: pd.DataFrame) -> keras.Model:
            # Prepare, build, compile, fit and draw.
            return ...
    """
    hint = (
        "Start with `make_preparer(known, ...)`, and carry on from its `output`. Masses are in "
        "the thousands, as prices were, so the model needs the same last two layers. `fit` takes "
        "`as_inputs(known, model)`, and the masses as an array."
    )
    solution = """
        def mass_program(known: pd.DataFrame, held_out: pd.DataFrame) -> keras.Model:
            numbers, categories = ["flipper", "bill_depth", "nitrogen"], ["species", "sex"]
            start = make_preparer(known, numbers=numbers, categories=categories)
            masses = known["mass"].to_numpy()

            hidden = layers.Dense(units=16, activation="relu")(start.output)
            output = layers.Dense(units=1)(hidden)
            output = layers.Rescaling(scale=masses.std(), offset=masses.mean())(output)
            model = keras.Model(inputs=start.input, outputs=output)

            adam = keras.optimizers.Adam(learning_rate=0.01)
            model.compile(optimizer=adam, loss="mean_absolute_error")
            history = model.fit(
                x=as_inputs(known, model),
                y=masses,
                batch_size=32,
                epochs=10,
                validation_data=(as_inputs(held_out, model), held_out["mass"].to_numpy()),
                verbose=0,
            )
            draw_curves(history, title="The error in a penguin's mass, in grams")
            return model
    """
    explanation = "`sex` was our target a moment ago. Any column can be, if the others are known."
    right_answers = (solution.replace("mean_absolute_error", "mean_squared_error"),)
    # Most mistakes show without any training.
    _brief = solution.replace("epochs=10", "epochs=0").replace("draw_curves", "# ")
    wrong_answers = {
        _brief.replace("return model", "return history"): "Return the Keras model",
        _brief.replace("return model", "return start"): "never trained",
        _brief.replace("model.compile", "# "): "before model.fit",
        _brief.replace('"nitrogen"]', '"nitrogen", "mass"]'): "gives the answer away",
        _brief.replace(', "sex"]', "]"): "a named input for each",
        _brief.replace("make_preparer(known", "make_preparer(held_out"): "training rows alone",
        _brief.replace("x=as_inputs(known", "x=as_inputs(held_out"): "its own masses",
        _brief.replace("y=masses", "y=masses / 1000"): "birds in `known`",
        _brief.replace("held_out, model), held_out", "known, model), known"): "birds in `held_out`",
        _brief.replace("units=1)", 'units=1, activation="sigmoid")'): "no activation",
        _brief.replace("output = layers.Rescaling", "# "): "should be in grams",
        _brief: "Check the learning rate",
        solution.replace("validation_data=", "# "): "only if fit is given validation_data",
    }

    features = {"flipper", "bill_depth", "nitrogen", "species", "sex"}
    errors = {
        "'val_loss'": "The history has a val_loss only if fit is given validation_data.",
        "must call `compile()`": "Call model.compile(...) before model.fit(...).",
        "Data cardinality is ambiguous": "Each set of birds must go with its own masses.",
    }

    def check(self, answer: Answer) -> None:
        import keras
        import pandas as pd

        from helpers.data.tabular import PENGUINS_CSV

        birds = pd.read_csv(PENGUINS_CSV).dropna(subset="mass").sample(frac=1, random_state=1)
        known, held_out = birds.iloc[:250], birds.iloc[250:]
        run = watch(answer, known, held_out, errors=self.errors)
        model = run.result
        if not isinstance(model, keras.Model):
            raise Mistake(f"Return the Keras model, not a {type(model).__name__}.")
        fits = [fit for fit in run.fits if fit.model is model]
        if not fits:
            raise Mistake("The model that you returned was never trained. Call its fit.")
        self._check_layers(model, known)
        for fit in fits:
            self._check_sets(fit, known, held_out)

        inputs = keras.tree.map_structure(
            keras.ops.convert_to_tensor, fits[-1].arguments["validation_data"][0]
        )
        grams = np.asarray(model(inputs))
        if not grams.mean() > 1000:
            raise Mistake(
                f"Your model's answers average {grams.mean():.3g}, but should be in grams. End it "
                "with a Rescaling layer that uses the training masses' spread and mean."
            )
        if (error := np.abs(grams - held_out[["mass"]].to_numpy()).mean()) >= 400:
            raise Mistake(
                f"Your model is out by {error:.0f} grams on average. Check the learning rate, the "
                "epochs, the loss, and the scale and offset of the last layer."
            )
        check_curves(run, "loss")

    def _check_layers(self, model: Any, known: Any) -> None:
        import keras

        names = set(model.input) if isinstance(model.input, dict) else set()
        if "mass" in names:
            raise Mistake("`mass` is the target. As a feature, it gives the answer away.")
        if names != self.features:
            raise Mistake(f"The model needs a named input for each of {sorted(self.features)}.")
        means = known.mean(numeric_only=True).to_numpy()
        for layer in model.layers:
            if isinstance(layer, keras.layers.Normalization):
                learned = np.asarray(layer.mean).reshape(-1, 1)
                if not np.isclose(learned, means, rtol=1e-5).any(axis=1).all():
                    raise Mistake("Learn the scaling from the training rows alone: `known`.")
        dense = [layer for layer in model.layers if isinstance(layer, keras.layers.Dense)]
        if not dense or dense[-1].units != 1 or dense[-1].activation.__name__ != "linear":
            raise Mistake("For a number, the last Dense layer is one neuron with no activation.")

    def _check_sets(self, fit: Call, known: Any, held_out: Any) -> None:
        def are_masses_of(given: Any, birds: Any) -> bool:
            return np.array_equal(np.sort(np.asarray(given), axis=None), np.sort(birds["mass"]))

        if not are_masses_of(fit.arguments["y"], known):
            raise Mistake("Train on all the birds in `known`, with their masses in grams as y.")
        validation = fit.arguments["validation_data"]
        if validation is None or not are_masses_of(validation[1], held_out):
            raise Mistake("Give validation_data the birds in `held_out`, and their masses.")


QUESTIONS = [
    Question(
        "A saved model is asked to price five new houses. How should their areas be standardised?",
        right={
            "With the mean and spread of the training rows.": (
                "The weights were learned on that scale, so it is part of the model."
            )
        },
        wrong={
            "With the mean and spread of the five houses.": (
                "Five mansions would then look like five ordinary houses."
            ),
            "Not at all, since scaling is only for training.": (
                "The weights expect numbers near 0, and would be handed hundreds."
            ),
        },
    ),
    Question(
        "A column names one of six cities. Why not just number them from 1 to 6?",
        right={
            "It would invent an order and distances among them.": (
                "City 3 would lie halfway between 2 and 4. One-hot gives each its own weights."
            )
        },
        wrong={
            "A network cannot take whole numbers as its inputs.": (
                "It can. A count of bedrooms is a fine input, because its order means something."
            ),
            "The numbers would be too large without being scaled.": (
                "Scaling would shrink them, and leave the false order just as it was."
            ),
        },
    ),
    Question(
        "Of 100 emails, 20 are spam. A filter flags 25, and 15 of those are spam. What is its "
        "precision?",
        right={"60%": "It said yes 25 times, and was right in 15 of them."},
        wrong={
            "75%": "That is its recall: it found 15 of the 20 real spam emails.",
            "85%": "That is its accuracy: 5 missed and 10 false alarms leave 85 right.",
        },
    ),
    Question(
        "One patient in 200 has an illness. A model is 99.5% accurate. What does that show?",
        right={
            "Little, since always saying no scores the same.": (
                "Ask for its recall and precision, which look at the rare yeses."
            )
        },
        wrong={
            "That it finds nearly all of those who are ill.": (
                "That is recall, which could be 0 here. The healthy make up nearly all the score."
            ),
            "That it is nearly always right when it says yes.": (
                "That is precision. It could raise a false alarm for every real case, and still "
                "score 99.5%."
            ),
        },
    ),
    Question(
        "You lower a model's threshold from 0.5 to 0.1. What can you be sure of?",
        right={
            "Its recall will not fall.": "Every row that was a yes is still a yes.",
        },
        wrong={
            "Its precision will not fall.": (
                "The added yeses are the doubtful ones, so precision usually does fall."
            ),
            "Its probabilities will rise.": (
                "The model is untouched. Only what we do with its probabilities has changed."
            ),
        },
    ),
    Question(
        "On 60 validation rows, a network gets 55 right and a linear model 54. What follows?",
        right={
            "They cannot be told apart, so the simpler will do.": (
                "The gap is one row, and each score has a standard error of about two rows."
            )
        },
        wrong={
            "The network is better, since it can bend as well.": (
                "Being able to bend helps only if the pattern bends, and there are rows enough to "
                "show how."
            ),
            "We should let the test set choose between them.": (
                "It is just as noisy, and once it has made a choice its score is no longer fair."
            ),
        },
    ),
]
