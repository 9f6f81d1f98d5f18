"""What chapter 12's checks hand to one stage, in place of the learner's earlier stages."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from helpers.exercises.definition import Mistake

Rows = tuple[np.ndarray, np.ndarray]
SET_NAMES = ("training", "validation", "test")


@functools.cache
def load_sets() -> tuple[Rows, ...]:
    """Training, validation and test rows, each with True for malignant."""
    from sklearn.datasets import load_breast_cancer

    rows, labels = load_breast_cancer(return_X_y=True)
    order = np.random.default_rng(0).permutation(len(rows))
    return tuple((rows[part], labels[part] == 0) for part in np.split(order, [341, 455]))


def name_of(rows: object) -> str:
    """The set that these raw rows make up, in any order, or "" if they are no one whole set."""
    given = np.sort(np.asarray(rows, dtype=float), axis=0)
    for name, (known, _) in zip(SET_NAMES, load_sets(), strict=True):
        if given.shape == known.shape and np.allclose(given, np.sort(known, axis=0)):
            return name
    return ""


def small_network(rows: np.ndarray) -> Any:
    """A compiled, untrained Keras model that takes raw rows."""
    import keras

    keras.utils.set_random_seed(0)
    model = keras.Sequential(
        [
            keras.Input(rows.shape[1:]),
            keras.layers.Normalization(mean=rows.mean(axis=0), variance=rows.var(axis=0)),
            keras.layers.Dense(32, activation="relu"),
            keras.layers.Dense(1, activation="sigmoid"),
        ]
    )
    model.compile(keras.optimizers.Adam(0.01), "binary_crossentropy", metrics=["accuracy"])
    model.optimizer.build(model.trainable_variables)  # or Keras warns when the model is copied
    return model


def cross_entropy(chances: object, truth: np.ndarray) -> float:
    yes = np.asarray(chances, dtype=float).ravel()
    return float(-np.log(np.where(truth, yes, 1 - yes).clip(1e-7)).mean())


def history_of(losses: list[float], validation_losses: list[float]) -> Any:
    import keras

    history = keras.callbacks.History()
    history.epoch = list(range(len(losses)))
    history.history = {"loss": losses, "val_loss": validation_losses}
    return history


class StandIn:
    """Answers as a trained Keras model does, at once. Up to about 3, more `skill` is less loss."""

    def __init__(self, skill: float, may_see_test: bool = False) -> None:
        self.skill, self.may_see_test = skill, may_see_test

    def predict(self, x: Any, *_: object, **__: object) -> np.ndarray:
        rows, a_test_row = np.asarray(x, dtype=float), load_sets()[2][0][0]
        if not self.may_see_test and np.isclose(rows, a_test_row).all(axis=1).any():
            raise Mistake(
                "You scored a model on the test rows. Once they have helped to choose, their score "
                "flatters the winner. Choose on the validation rows."
            )
        # The column "worst concave points", roughly standardised, tells most rows apart alone.
        return 1 / (1 + np.exp(-self.skill * (rows[:, [27]] - 0.14) / 0.065))

    def __call__(self, x: Any, **_: object) -> Any:
        import keras

        return keras.ops.convert_to_tensor(self.predict(x))

    def evaluate(self, x: Any, y: Any, *_: object, return_dict: bool = False, **__: object) -> Any:
        chances = self.predict(x).ravel()
        scores = {"loss": cross_entropy(chances, y), "accuracy": np.mean((chances >= 0.5) == y)}
        return scores if return_dict else list(scores.values())

    def fit(self, *_: object, **__: object) -> None:
        raise Mistake(
            "Do not call fit in this stage. An experiment leaves training to `teach`, so that "
            "every model is treated alike, and a finished model learns nothing from its test."
        )


class Trial:
    """Supplies an experiment's `make` and `teach`, and judges how they were used."""

    def __init__(self, skills: Mapping[int, Sequence[float]]) -> None:
        self.skills = skills  # for each size, those of its first, second, ... model
        self.made: dict[int, list[tuple[int, StandIn]]] = {units: [] for units in skills}
        self.taught: list[StandIn] = []

    def __deepcopy__(self, memo: object) -> "Trial":
        return self  # `call` copies its arguments, and the records must stay here.

    def make(self, train_rows: np.ndarray, hidden_units: int, seed: int) -> StandIn:
        if name_of(train_rows) != "training":
            raise Mistake("Give `make` the training rows. Scaling learned from others is a leak.")
        if hidden_units not in self.skills:
            raise Mistake("Compare the two sizes that you are given, `small` and `big`.")
        skills, made = self.skills[hidden_units], self.made[hidden_units]
        made.append((seed, model := StandIn(skills[len(made) % len(skills)])))
        return model

    def teach(self, model: StandIn, train: Rows, validation: Rows) -> Any:
        if name_of(train[0]) != "training":
            raise Mistake("Teach every model on the same training rows: all of them, and no more.")
        if name_of(validation[0]) != "validation":
            raise Mistake("Early stopping makes a choice, so give `teach` the validation set.")
        if model in self.taught:
            raise Mistake("A model was taught twice, which is a head start. Make a fresh one.")
        self.taught.append(model)
        best, _ = model.evaluate(*validation)
        return history_of([0.9, 0.1, 0.05], [0.9, best, best + 0.1])

    def check_fairness(self) -> None:
        runs = self.made.values()
        if any(model not in self.taught for made in runs for _, model in made):
            raise Mistake("A model was made, but never taught.")
        if any(len({seed for seed, _ in made}) < 3 for made in runs):
            raise Mistake("One run may be luck. Try each size with at least three different seeds.")
        if len({len(made) for made in runs}) > 1:
            raise Mistake("One size had more runs than the other, which is unfair.")

    def losses(self) -> dict[int, np.ndarray]:
        """Each size's validation losses, lowest first."""
        return {
            units: np.sort([model.evaluate(*load_sets()[1])[0] for _, model in made])
            for units, made in self.made.items()
        }
