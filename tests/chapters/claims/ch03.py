import keras
import numpy as np
import tensorflow as tf


def hold(lesson):
    hold_first_network(lesson)
    hold_adam(lesson)
    hold_grid(lesson)
    hold_clipping_aside()
    hold_noise_and_ideas(lesson)
    hold_whole_program(lesson)


def hold_first_network(lesson):
    assert lesson.first_model.layers[1].count_params() == 78_500
    assert 0.7 < lesson.first_history.history["accuracy"][0] < 0.8
    assert np.abs(lesson.untrained_logits).max(axis=1).mean() > 100
    assert lesson.raw_loss > 100
    assert np.isclose(lesson.raw_loss, lesson.trails_by.mean(), rtol=0.01)
    assert 2.1 < lesson.scaled_loss < 3


def hold_adam(lesson):
    weights, optimiser = keras.Variable(lesson.start), keras.optimizers.Adam(learning_rate=0.09)
    for ours in lesson.adam_path[1:]:
        slopes = tf.constant(lesson.valley_slopes(weights.numpy()), dtype=weights.dtype)
        optimiser.apply([slopes], [weights])
        assert np.allclose(weights.numpy(), ours, atol=1e-3)
    assert np.allclose(lesson.start - lesson.adam_path[1], 0.09)
    assert np.abs(lesson.adam_path[-1]).max() < 0.2
    assert 0.33 < lesson.plain_path[-1, 1] / lesson.start[1] < 0.5
    assert abs(lesson.plain_descent(lesson.start, rate=0.11, steps=10)[-1, 0]) > 1
    assert abs(lesson.plain_descent(lesson.start, rate=0.3, steps=4)[-1, 0]) > 200
    rolled = lesson.with_momentum(lesson.start, rate=0.3, steps=50)
    assert np.abs(rolled[:, 0]).max() <= 1
    assert np.abs(rolled[-1]).max() < 0.2
    assert lesson.adam_path[-1, 1] < 0 < lesson.adam_path[-2, 1] - lesson.adam_path[-1, 1] < 0.03


def hold_grid(lesson):
    means = lesson.means
    assert min(means, key=means.get) == "tanh, raw"
    assert means["no activation, scaled"] > means["no activation, raw"]
    assert 0.15 < means["tanh, scaled"] - means["tanh, raw"] < 0.3
    assert np.ptp(lesson.grid["no activation, raw"]) > np.ptp(lesson.grid["no activation, scaled"])
    assert means["tanh, raw"] > 0.5
    assert 70 < np.abs(lesson.raw_sums).mean() < 160
    assert np.mean(np.abs(lesson.raw_sums) > 3) > 0.95
    assert np.mean(np.abs(lesson.scaled_sums) > 3) < 0.01


def hold_clipping_aside():
    logits, label = tf.Variable([[0.0, 50.0]]), tf.constant([0])
    with tf.GradientTape(persistent=True) as tape:
        softmax = keras.activations.softmax(logits)
        from_layer = keras.losses.sparse_categorical_crossentropy(label, softmax)
        clipped = keras.losses.sparse_categorical_crossentropy(label, softmax * 1)
    assert np.allclose(tape.gradient(from_layer, logits), [[-1, 1]])
    assert np.allclose(tape.gradient(clipped, logits), 0)
    assert np.allclose(0.9 * clipped, 14.5, atol=0.01)


def hold_noise_and_ideas(lesson):
    for size, wobble in lesson.wobbles.items():
        assert np.isclose(wobble, lesson.standard_error(0.85, size), rtol=0.08)
    assert np.isclose(np.std(lesson.tossed), lesson.error, rtol=0.08)
    assert 0.62 < lesson.one < 0.73
    assert 0.93 < lesson.two < 0.975
    assert 0.004 < lesson.noise < 0.0055
    # The gap between two similar models wobbles less than either one's score.
    first, second = (
        run.model(lesson.validation_images).numpy().argmax(axis=1) == lesson.validation_labels
        for run in lesson.long_runs[:2]
    )
    assert np.std(first.astype(int) - second) < min(np.std(first), np.std(second))
    assert lesson.means["tanh, scaled"] > np.mean(lesson.baseline)
    gains = {name: np.mean(runs) - np.mean(lesson.baseline) for name, runs in lesson.ideas.items()}
    more_steps, fewer_steps = gains.pop("10 epochs"), gains.pop("batches of 256")
    assert 0.003 < more_steps < 0.016
    assert -0.03 < fewer_steps < -0.012
    assert lesson.verdicts["batches of 256"] == "worse"
    assert all(abs(gain) < more_steps for gain in gains.values()), gains


def hold_whole_program(lesson):
    confusion, shirt, tops, shoes = lesson.confusion, 6, [0, 2, 4], [5, 7, 9]
    assert confusion[shirt, tops].sum() > 0.7 * (confusion[shirt].sum() - confusion[shirt, shirt])
    assert confusion[shoes][:, [*tops, shirt]].sum() < 0.01 * confusion[shoes].sum()
    assert confusion[2, 4] + confusion[4, 2] > 60
    history = lesson.history.history
    assert 0 < history["val_accuracy"][-1] - lesson.test_accuracy < 0.02
    assert history["val_loss"][0] < history["loss"][0] < 1
    assert history["loss"][-1] < history["val_loss"][-1] < history["val_loss"][0]
    assert history["val_accuracy"][-1] > history["val_accuracy"][0]
