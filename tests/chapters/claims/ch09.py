import numpy as np
import pandas as pd
from sklearn import linear_model

from helpers.data import tabular


def hold(lesson):
    train, validation, _ = lesson.split_rows(lesson.diamonds)
    hold_table(lesson.diamonds)
    hold_scaling(lesson)
    hold_preparation(lesson, train)
    hold_rivals(lesson, train, validation)
    hold_saved_model(lesson, validation)
    hold_penguins(lesson)


def hold_table(diamonds):
    sizes = diamonds[["x", "y", "z"]]
    assert 20 <= ((sizes == 0) | (sizes > 20)).any(axis=1).sum() <= 28
    assert 140 < diamonds.duplicated().sum() < 160


def hold_scaling(lesson):
    assert 2700 < lesson.guess_error < 2900
    assert lesson.habit_errors[-1] > 0.9 * lesson.guess_error
    for one_repair in (lesson.column_errors, lesson.target_errors):
        assert one_repair[-1] < 0.5 * lesson.habit_errors[-1]
        assert lesson.both_errors[0] < min(1.1 * one_repair[-1], 0.7 * one_repair[0])
    read_as = lesson.by_their_own * lesson.spreads["carat"] + lesson.means["carat"]
    assert read_as.min() < 1 / 3 and read_as.max() < 1.5 < lesson.big.min()
    assert 730 < lesson.both_errors[-1] < 870


def hold_preparation(lesson, train):
    assert lesson.train_features.shape == (len(train), 29)
    assert np.allclose(lesson.train_features[:, :6], lesson.standardised, atol=1e-3)
    assert (lesson.train_features[:, 6:].sum(axis=1) == 3).all()
    first_stone = lesson.small_preparer(lesson.two_inputs).numpy()[0]
    assert 2 < first_stone[0] < 2.2 and first_stone[1:].tolist() == [0, 0, 0, 1, 0, 0, 0]
    assert lesson.lookup(["Superb"]).numpy().tolist() == [[1, 0, 0, 0, 0, 0]]


def hold_rivals(lesson, train, validation):
    assert 260 < lesson.network < 345
    assert lesson.linear > 2 * lesson.network
    assert np.allclose(lesson.test_errors, lesson.validation_errors, rtol=0.1)
    # The linear model's loss is not to blame.
    # Reweighting each row by its error turns least squares into least absolute error.
    line, weights = linear_model.LinearRegression(), None
    for _ in range(10):
        line.fit(lesson.train_features, train["price"], sample_weight=weights)
        weights = 1 / np.maximum(abs(line.predict(lesson.train_features) - train["price"]), 10)
    error = abs(line.predict(lesson.validation_features) - validation["price"]).mean()
    assert 1.8 * lesson.network < error < lesson.linear


def hold_saved_model(lesson, validation):
    def prices(model, rows):
        return model(lesson.as_inputs(rows, model)).numpy()

    rows = validation.head(50)
    assert np.allclose(prices(lesson.loaded, rows), prices(lesson.number_model, rows))
    gaps, usual = rows.assign(carat=np.nan), rows.assign(carat=lesson.means["carat"])
    assert np.allclose(prices(lesson.loaded, gaps), prices(lesson.loaded, usual), atol=1)
    assert lesson.new_rows["predicted"].between(4500, 8500).all()
    assert np.isclose(*lesson.new_rows["predicted"][:2], rtol=0.03)


def hold_penguins(lesson):
    birds = pd.read_csv(tabular.PENGUINS_CSV)
    assert (len(birds), birds["sex"].isna().sum(), len(lesson.validation)) == (344, 11, 67)
    assert lesson.train["nitrogen"].isna().any()
    assert all(0.82 < lesson.accuracies[name] < 0.98 for name in ("linear", "trees"))
    assert len(lesson.yes_history.epoch) < 100
    assert 0.6 < lesson.precision < lesson.recall
    precision, recall = lesson.trade.T
    assert (np.diff(recall) <= 0).all() and recall[0] > recall[-1] + 0.1
    assert precision[0] < precision[-5] - 0.1
    says_yes, truth = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [8, 2, 24, 966], axis=1) == 1
    assert lesson.precision_and_recall(says_yes, truth) == (0.25, 0.8)
