"""What chapter 04's prose says, beyond its `expect` lines."""

import numpy as np


def hold(lesson):
    the_deep_network_overfits_but_still_gains(lesson)
    the_thermometer_curve_overfits_and_is_cured(lesson)
    the_cures_hold_back_memorising(lesson)
    quicker_training_works(lesson)


def the_deep_network_overfits_but_still_gains(lesson):
    deep = {name: np.array(values) for name, values in lesson.deep_history.items()}
    assert lesson.deep_model.count_params() == 551_538
    assert deep["val_accuracy"][0] > deep["accuracy"][0]
    assert deep["accuracy"][-1] > 0.99 and 0.97 < deep["val_accuracy"][-1] < 0.988
    assert 1 - deep["val_accuracy"][-1] > 2.5 * (1 - deep["accuracy"][-1])
    assert deep["loss"][-5:].mean() < 0.5 * deep["loss"][1:4].mean()
    assert deep["val_loss"][-5:].mean() > 0.85 * deep["val_loss"][1:4].mean()
    assert deep["val_accuracy"][-5:].mean() > deep["val_accuracy"][1:4].mean() + 0.002
    assert np.mean(lesson.sureness > 0.99) > 0.05


def the_thermometer_curve_overfits_and_is_cured(lesson):
    weights = np.transpose([*lesson.curve_weights.values(), lesson.decayed_weights])

    def losses(times, readings):
        return np.mean((lesson.hidden_layer(times) @ weights - readings[:, None]) ** 2, axis=0)

    short, middle, long, decayed = losses(lesson.times, lesson.readings)
    assert short > middle > 20 * long and decayed > long
    short, middle, long, decayed = losses(lesson.new_times, lesson.new_readings)
    assert min(short, long) > 2 * max(middle, decayed)
    _, middle, long, decayed = np.abs(weights).max(axis=0)
    assert long > 4 * max(middle, decayed)


def the_cures_hold_back_memorising(lesson):
    uncured, cured = lesson.uncured, lesson.cured
    right_labels = np.mean(lesson.few_labels == lesson.train_labels[:2000])
    assert abs(right_labels - 0.73) < 0.015
    assert uncured["accuracy"][-1] > 0.85 and uncured["val_accuracy"][lesson.best] > 0.78
    assert lesson.dropped["accuracy"][-1] < 0.73
    assert lesson.memorised(lesson.uncured_model) > 0.6
    for model in lesson.dropped_model, lesson.decayed_model:
        assert lesson.memorised(model) < 0.33
    for run in lesson.dropped, lesson.decayed:
        assert run["val_loss"][-1] < run["loss"][-1]
    assert len(cured["loss"]) == lesson.kept + 4 < 60
    ends = [run["val_accuracy"][-1] for run in (lesson.dropped, lesson.decayed)]
    for score in *ends, cured["val_accuracy"][lesson.kept]:
        assert uncured["val_accuracy"][-1] + 0.04 < score < 0.93
    plain, decayed = (m.get_weights()[0] for m in (lesson.uncured_model, lesson.decayed_model))
    assert np.abs(decayed).mean() < 0.5 * np.abs(plain).mean()


def quicker_training_works(lesson):
    quick = lesson.average(lesson.deep_runs, "val_accuracy")[-1]
    assert np.mean(lesson.deep_history["val_accuracy"][-5:]) - 0.007 < quick < 0.983
    high, low, falling = (np.abs(np.array(path[-20:]) - 3).mean() for path in lesson.paths.values())
    assert falling < min(high, low)
    assert 0.97 < lesson.average(lesson.small_runs, "val_accuracy")[-1] < 0.982
    for accuracy in lesson.small_accuracy, lesson.quick_accuracy:
        assert 0.973 < accuracy < 0.986
