"""What chapter 02's prose says of its results, beyond its `expect` lines."""

import numpy as np


def hold(lesson):
    assert 0.78 < lesson.nearest_accuracy < 0.83
    assert 0.90 < lesson.linear_accuracy < 0.925
    assert 0.98 < lesson.better_accuracy < 0.99
    assert 0.3 < (1 - lesson.better_accuracy) / (1 - lesson.first_accuracy) < 0.7

    history = lesson.history
    assert history["loss"][-1] < history["val_loss"][-1] < history["val_loss"][0]
    assert history["accuracy"][-1] > history["val_accuracy"][-1]
    assert lesson.linear_weights[:, 0].reshape(28, 28)[12:17, 13:16].mean() < 0

    the_worked_cases_hold(lesson)
    the_simulations_hold(lesson)


def the_worked_cases_hold(lesson):
    nudged = lesson.gradient_by_nudging(lesson.few_loss, lesson.few_logits)
    assert np.allclose(nudged, lesson.softmax(lesson.few_logits) - lesson.few_targets, atol=1e-4)
    assert nudged.round(3).tolist() == [[0.786, -0.825, 0.039]]
    assert round(lesson.few_loss(), 2) == round(np.log(lesson.total_before) - 0.5, 2) == 1.74
    assert sum(table.size for layer in lesson.untrained for table in layer) == 25_450

    assert np.allclose(lesson.looped_weight_slopes, lesson.two_inputs.T @ lesson.two_slopes)
    assert np.isclose(lesson.looped_weight_slopes[0, 1], 3.7)

    chain = lesson.gradient_by_nudging(lesson.chain_loss, lesson.chain_weights)
    assert np.allclose(chain, [168, 210], atol=0.01)

    looped = lesson.looped_activation_slopes
    assert np.array_equal(looped, lesson.output_slopes @ lesson.layer_weights.T)
    assert looped[0, 0] == (lesson.fork_loss(16) - lesson.fork_loss(14)) / 2 == -40


def the_simulations_hold(lesson):
    for count, spread in lesson.sum_spreads.items():
        assert np.isclose(spread, count**0.5, rtol=0.08)

    assert np.isclose(np.mean(lesson.weighted**2), 0.09, rtol=0.05)

    sizes = lesson.activation_sizes
    steady = sizes["He scaling"]
    assert max(steady) / min(steady) < 3
    assert sizes["spread 0.3"][-1] > 1000 * steady[-1]
    assert sizes["spread 0.03"][-1] < steady[-1] / 1000
