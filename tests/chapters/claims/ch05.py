"""What chapter 05's prose says, beyond its `expect` lines."""

import numpy as np


def hold(lesson):
    worked_sums(lesson)
    the_network(lesson)
    the_comparison(lesson)
    the_pipeline(lesson)


def worked_sums(lesson):
    assert lesson.convolve(lesson.tiny_image, lesson.tiny_filter)[0, 0] == 92
    assert lesson.convolve(lesson.stripe, lesson.edge_filter)[0].tolist() == [0, 3, 3, 0, 0, -3, -3]
    before, after = (
        lesson.convolve(image, lesson.edge_filter) for image in (lesson.one, lesson.moved_one)
    )
    assert not lesson.one[:, -6:].any()
    assert np.allclose(before[:, :-6], after[:, 6:])

    assert lesson.left_edges[2, 2] == lesson.top_edges[2, 2] == 2
    assert np.argwhere(lesson.corners).tolist() == [[2, 2]]

    subtotals = (lesson.pile[:2, :2] * lesson.deep_filter).sum(axis=(0, 1))
    assert subtotals.tolist() == [34, -18]
    assert lesson.by_keras[0, 0, :, 0].tolist() == [17, 146]
    assert lesson.by_keras[0, 0, 0].tolist() == [17, 34, -18]
    assert lesson.eight_inputs @ lesson.eight_weights + lesson.bias == 17 and lesson.total == 146
    numbers = [*lesson.pile.flat, *lesson.deep_filter.flat, lesson.bias, *subtotals, 17, 146]
    assert len(set(numbers)) == len(numbers)

    assert lesson.kernels[0, 1, 1, 0] == 12
    assert np.allclose(lesson.changes / 0.001, [[3, 8, 2], [5, 4, 9]])

    odd_map = before[5:16, 8:19].astype("float32")
    by_keras = lesson.layers.MaxPooling2D(pool_size=2)(odd_map[None, :, :, None])
    assert np.allclose(by_keras[0, :, :, 0], lesson.max_pool(odd_map))


def the_network(lesson):
    shapes = [layer.output.shape[1:] for layer in lesson.cnn.layers[1:7]]
    assert shapes == [(28, 28, 1), (26, 26, 16), (13, 13, 16), (11, 11, 32), (5, 5, 32), (800,)]
    counts = [layer.count_params() for layer in lesson.cnn.layers if layer.weights]
    assert counts[:2] == [160, 4640] and counts[2] > 100_000
    assert lesson.cnn_history["val_accuracy"][0] > lesson.cnn_history["accuracy"][0]

    # An edge detector is mostly a tilt from one side to the other. Of a random filter's variance,
    # a quarter is tilt.
    kernels = lesson.first_kernels[:, :, 0]
    tilt = sum(np.tensordot(ramp, kernels) ** 2 for ramp in np.mgrid[-1:2, -1:2]) / 6
    share = tilt / (9 * kernels.var(axis=(0, 1)))
    assert np.sum(share > 0.5) >= 5, share


def the_comparison(lesson):
    assert abs(lesson.mlp.count_params() / lesson.cnn.count_params() - 1) < 0.01
    assert 1 - lesson.mlp_accuracy > 2 * (1 - lesson.cnn_accuracy)
    assert lesson.cnn_accuracy - lesson.mlp_accuracy < 0.04
    assert (
        min(np.subtract(lesson.cnn_history["val_accuracy"], lesson.mlp_history["val_accuracy"])) > 0
    )
    assert lesson.cnn_moved[1] > 0.95
    before, after = np.array(lesson.maps_before), np.array(lesson.maps_after)
    assert before[lesson.busiest, :, :-1].any()
    assert np.allclose(before[:, :, :-1], after[:, :, 1:], atol=1e-4)
    assert 1 - lesson.rubbed_accuracy < (1 - lesson.cnn_moved[6]) / 3
    # The CNN never reads the last two columns.
    scribbled = lesson.seven.copy()
    scribbled[:, :, 26:] = 255
    assert np.allclose(lesson.feature_maps(scribbled, "last_pool"), before)
    scrambled_cnn = lesson.scrambled_cnn_history["val_accuracy"][-1]
    assert 0.85 < scrambled_cnn < lesson.scrambled_mlp_history["val_accuracy"][-1]


def the_pipeline(lesson):
    assert np.array_equal(lesson.x_official, lesson.mnist_images)
    assert np.array_equal(lesson.y_official, lesson.mnist_labels)
    assert 0.985 < lesson.final_history["val_accuracy"][-1] < 0.995
    # Plain labels give the saved model the lowest of the losses that one-hot labels reported.
    plain_loss = lesson.keras.losses.SparseCategoricalCrossentropy()(
        lesson.y_validation, lesson.validation_probabilities
    )
    assert np.isclose(plain_loss, min(lesson.final_history["val_loss"]), rtol=0.01)
