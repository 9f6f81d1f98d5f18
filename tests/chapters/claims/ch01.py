import numpy as np


def hold(lesson):
    assert abs(lesson.slope_by_nudging(lesson.first_weight_loss, 5) + 3) < 1e-4
    # The three rates: no overshoot, a zigzag that descends, and one that climbs.
    for name, crosses, falls in [
        ("rate 0.4", False, True),
        ("rate 1.8", True, True),
        ("rate 2.2", True, False),
    ]:
        offsets = np.array(lesson.paths[name]) - 8
        assert all((offsets[1:] * offsets[:-1] < 0) == crosses)
        assert all((np.diff(abs(offsets)) < 0) == falls)
    assert np.allclose(lesson.learned, [8, 4, 2, 1, 0], atol=0.005)

    assert np.allclose(lesson.xor_attempt, [0, 0, 0.5], atol=0.002)
    assert lesson.network(lesson.two_bits, lesson.wired_by_hand)[:, 0].tolist() == [0, 1, 1, 0]

    def fenced(hidden, attempt):
        trained = lesson.train_on_points(lesson.new_start(hidden, attempt), 300)
        return np.mean((lesson.network(lesson.points, trained)[:, 0] > 0.5) == lesson.inside)

    best_of_two = max(fenced(2, attempt) for attempt in range(5))
    assert fenced(8, 0) >= 0.9 > best_of_two
    assert max(fenced(3, attempt) for attempt in range(12)) >= 0.9

    assert 0.64 < np.mean(abs(lesson.draws) < 0.5) < 0.72
    assert abs(lesson.slope_by_nudging(lesson.one_minus_p, -8)) < 0.001
    assert abs(lesson.slope_by_nudging(lesson.minus_log_p, -8) + 1) < 0.001
    assert round(lesson.cross_entropy(lesson.two_rows, lesson.two_targets), 2) == 0.84
    first = lesson.first_losses
    assert abs(first[0, 0.1] - 2.77) < 0.1
    assert first[0.5, 0.1] < first[0, 0.7] < first[0.5, 0.7]

    for taped, nudged in zip(lesson.by_tape, lesson.by_nudging, strict=True):
        assert np.allclose(taped, nudged, atol=1e-4)
    assert np.mean(lesson.untrained.argmax(axis=1) == lesson.numbers) <= 0.25
    assert lesson.untrained.max(axis=1).mean() > 0.4
    assert lesson.softmax(lesson.logits[0])[0] > 0.9
    assert max(lesson.losses[-1], lesson.partly_taught_losses[-1]) < 0.005

    the_untried_variants_hold(lesson)


def the_untried_variants_hold(lesson):
    bits, one_hot, seen = lesson.bits, lesson.one_hot, lesson.seen

    smaller = lesson.random_parameters([4, 8, 16], mean=0.5, deviation=0.7, seed=lesson.seed)
    trained, _ = lesson.train_classifier(smaller, bits[seen], one_hot[seen])
    right = lesson.network(bits, trained).argmax(axis=1) == lesson.numbers
    assert np.flatnonzero(right).tolist() == seen

    by_plain_steps = [array.copy() for array in lesson.start]
    for _ in range(300):
        gradients = lesson.nudge_every_array(lesson.classifier_loss, by_plain_steps)
        for array, slopes in zip(by_plain_steps, gradients, strict=True):
            array -= 0.3 * slopes
    assert np.array_equal(lesson.network(bits, by_plain_steps).argmax(axis=1), lesson.numbers)
