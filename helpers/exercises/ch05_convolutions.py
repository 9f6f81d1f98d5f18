"""The exercises and questions of chapter 05."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from helpers.exercises.comparing import compare, random_arrays
from helpers.exercises.definition import Answer, Exercise, Mistake, Question

_OVER_THE_EDGE = "A window is not the filter's shape. Does it hang over the edge of the image?"


def _pixels(*shape: int) -> np.ndarray:
    """Raw pixels, all different."""
    values = np.random.default_rng(0).permutation(256)[: np.prod(shape)]
    return values.astype(np.uint8).reshape(shape)


def _windows(maps: np.ndarray, size: int) -> np.ndarray:
    """Every window. The last two axes are the rows and columns within a window."""
    return sliding_window_view(maps.astype(float), (size, size), axis=(0, 1))


def _subtotals(maps: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    """Each channel's share of the sums: (rows, columns, channels), and then any filters axis."""
    return np.einsum("yxcij,ijc...->yxc...", _windows(maps, len(kernel)), kernel)


class StridedConvolve(Exercise):
    name = "strided_convolve"
    starter = """
        def strided_convolve(image: np.ndarray, kernel: np.ndarray, stride: int) -> np.ndarray:
            return ...
    """
    hint = """
        Start from the code of `convolve`. The window for row `row` of the map now starts at row
        `row * stride` of the image. There are `image.shape[0] - size` spare rows to slide into:
        how many whole strides fit in them? Add 1 for the place where the window starts.
    """
    solution = """
        def strided_convolve(image: np.ndarray, kernel: np.ndarray, stride: int) -> np.ndarray:
            size = len(kernel)
            rows = (image.shape[0] - size) // stride + 1
            columns = (image.shape[1] - size) // stride + 1
            feature_map = np.zeros((rows, columns))
            for row in range(rows):
                for column in range(columns):
                    top, left = row * stride, column * stride
                    window = image[top : top + size, left : left + size]
                    feature_map[row, column] = (window * kernel).sum()
            return feature_map
    """
    explanation = """
        A stride of 2 works out only about a quarter of the windows, which chapter 08 turns into
        speed. Pooling, which comes next, moves its window in the same way.
    """
    right_answers = (
        """
        def strided_convolve(image, kernel, stride):
            n = len(kernel)
            tops, lefts = (range(0, length - n + 1, stride) for length in image.shape)
            return [[np.sum(image[y : y + n, x : x + n] * kernel) for x in lefts] for y in tops]
        """,
    )
    wrong_answers = {
        solution.replace("    size =", "    stride = 1\n            size ="): "not being used",
        solution.replace(" * stride", ""): "moves only one pixel",
        solution.replace(" + 1", ""): "last row and column",
        solution.replace(") // stride + 1", " + 1) // stride"): "after dividing",
        solution.replace(".sum()", ".mean()"): "averaged",
        solution.replace("window * kernel", "window @ kernel"): "item by item",
        solution.replace(" - size)", ")"): "hang over the edge",
        solution.replace("// stride", "/ stride"): "whole number",
    }

    def check(self, answer: Answer) -> None:
        def right(image: np.ndarray, kernel: np.ndarray, stride: int) -> np.ndarray:
            return np.tensordot(_windows(image, len(kernel)), kernel)[::stride, ::stride]

        def crowded(image: np.ndarray, kernel: np.ndarray, stride: int) -> np.ndarray:
            rows, columns = right(image, kernel, stride).shape
            return right(image, kernel, 1)[:rows, :columns]

        def rounded_down(image: np.ndarray, kernel: np.ndarray, stride: int) -> np.ndarray:
            rows, columns = np.array(right(image, kernel, 1).shape) // stride
            return right(image, kernel, stride)[:rows, :columns]

        three, two = random_arrays((3, 3), (2, 2))
        compare(
            answer,
            [
                (_pixels(7, 7), three, 2),
                (_pixels(8, 12), two, 3),
                (_pixels(9, 6) / 255, three, 2),
                (_pixels(4, 5), np.array([[10, -1], [-2, 20]]), 1),
            ],
            right,
            {
                "The stride is not being used.": lambda i, k, s: right(i, k, 1),
                "The shape is right, but the window moves only one pixel at a time. Multiply its "
                "row and column by the stride.": crowded,
                "The last row and column are missing. Count the window's first place too.": (
                    lambda *case: right(*case)[:-1, :-1]
                ),
                "Your map is sometimes a row or a column short. Count the whole strides that fit "
                "in the spare pixels, and add 1 for the first place after dividing.": rounded_down,
                "You averaged each window's products. Add them up.": (
                    lambda i, k, s: right(i, k, s) / k.size
                ),
                "@ is the matrix product. Multiply the window item by item, with *.": (
                    lambda i, k, s: (_windows(i, len(k))[::s, ::s] @ k).sum(axis=(2, 3))
                ),
            },
            errors={
                "broadcast": _OVER_THE_EDGE,
                "as an integer": "A count of rows must be a whole number: divide with //, not /.",
            },
        )


class ConvolveChannels(Exercise):
    name = "convolve_channels"
    starter = """
        def convolve_channels(maps: np.ndarray, kernel: np.ndarray, bias: float) -> np.ndarray:
            return ...
    """
    hint = """
        Take the two loops of `convolve`. Inside them, do what the cell above does for one window:
        start a total at the bias, and add each channel's subtotal to it. There are
        `maps.shape[2]` channels.
    """
    solution = """
        def convolve_channels(maps: np.ndarray, kernel: np.ndarray, bias: float) -> np.ndarray:
            size = len(kernel)
            rows = maps.shape[0] - size + 1
            columns = maps.shape[1] - size + 1
            feature_map = np.zeros((rows, columns))
            for row in range(rows):
                for column in range(columns):
                    total = bias
                    for channel in range(maps.shape[2]):
                        window = maps[row : row + size, column : column + size, channel]
                        total = total + (window * kernel[:, :, channel]).sum()
                    feature_map[row, column] = total
            return feature_map
    """
    explanation = """
        You can do without the innermost loop. `maps[row : row + size, column : column + size, :]`
        is a window through all the channels, and has the same shape as the filter. Multiply the
        two with `*`, and one `.sum()` adds up every product.
    """
    right_answers = (
        """
        def convolve_channels(maps, kernel, bias):
            n = len(kernel)
            tops, lefts = (range(length - n + 1) for length in maps.shape[:2])
            sums = [[(maps[y : y + n, x : x + n] * kernel).sum() for x in lefts] for y in tops]
            return np.array(sums) + bias
        """,
    )
    wrong_answers = {
        solution.replace("total = bias", "total = 0"): "bias is missing",
        solution.replace("= bias", "= bias * maps.shape[2]"): "once for each channel",
        solution.replace("total + (", "bias + ("): "Only the last channel",
        solution.replace("maps.shape[2]", "2"): "any number of channels",
        solution.replace("kernel[:, :, channel]", "kernel[:, :, 0]"): "its own grid",
        solution.replace("return feature_map", "return np.maximum(feature_map, 0)"): "ReLU",
        solution.replace("kernel[:, :, channel]", "kernel[channel]"): "last axis",
        """
        def convolve_channels(maps, kernel, bias):
            n = len(kernel)
            tops, lefts = (range(length - n + 1) for length in maps.shape[:2])
            products = [[maps[y : y + n, x : x + n] * kernel for x in lefts] for y in tops]
            return np.sum(products, axis=(2, 3)) + bias
        """: "a map for each channel",
    }

    def check(self, answer: Answer) -> None:
        def right(maps: np.ndarray, kernel: np.ndarray, bias: float) -> np.ndarray:
            return _subtotals(maps, kernel).sum(axis=2) + bias

        shapes = (
            "Keep each window inside the maps, and choose a channel on the last axis, as in "
            "kernel[:, :, channel]."
        )
        compare(
            answer,
            [
                (_pixels(3, 4, 2), np.array([10, -3, -1, 12, -2, -8, 11, -6]).reshape(2, 2, 2), 5),
                (_pixels(6, 5, 4), *random_arrays((3, 3, 4)), -0.5),
                (*random_arrays((4, 6, 3), (2, 2, 3)), 1.5),
            ],
            right,
            {
                "The bias is missing. Add it to every sum.": lambda m, k, b: right(m, k, 0),
                "You added the bias once for each channel. A filter adds it just once.": (
                    lambda m, k, b: right(m, k, b * m.shape[2])
                ),
                "Only the last channel counts. Add each subtotal to the total so far.": (
                    lambda m, k, b: _subtotals(m, k)[:, :, -1] + b
                ),
                "You read only two channels. There may be any number of channels.": (
                    lambda m, k, b: right(m[:, :, :2], k[:, :, :2], b)
                ),
                "You used channel 0's weights throughout. Each channel has its own grid.": (
                    lambda m, k, b: right(m, np.broadcast_to(k[:, :, :1], k.shape), b)
                ),
                "Leave out the ReLU for now, so that negative sums stay negative.": (
                    lambda m, k, b: np.maximum(right(m, k, b), 0)
                ),
                "You made a map for each channel. One filter adds them into a single map.": (
                    lambda m, k, b: _subtotals(m, k) + b
                ),
            },
            errors={"broadcast": shapes, "out of bounds": shapes},
        )


class ConvLayer(Exercise):
    name = "conv_layer"
    starter = """
        def conv_layer(maps: np.ndarray, kernels: np.ndarray, biases: np.ndarray) -> np.ndarray:
            return ...
    """
    hint = """
        Loop over the filters. Filter `number` is `kernels[:, :, :, number]`, and its bias is
        `biases[number]`. Collect their maps in a list, pile them up with `np.stack` and `axis=2`,
        and finish with `np.maximum`.
    """
    solution = """
        def conv_layer(maps: np.ndarray, kernels: np.ndarray, biases: np.ndarray) -> np.ndarray:
            size = len(kernels)
            rows = maps.shape[0] - size + 1
            columns = maps.shape[1] - size + 1
            sums = np.zeros((rows, columns, len(biases)))
            for number in range(len(biases)):
                kernel, bias = kernels[:, :, :, number], biases[number]
                for row in range(rows):
                    for column in range(columns):
                        window = maps[row : row + size, column : column + size, :]
                        sums[row, column, number] = (window * kernel).sum() + bias
            return np.maximum(sums, 0)
    """
    explanation = """
        The two inner loops are `convolve_channels`, so if you have written that, they shrink to
        `sums[:, :, number] = convolve_channels(maps, kernel, bias)`. Keras gets the same numbers,
        only much faster, and for a whole batch at once.
    """
    right_answers = (
        """
        def conv_layer(maps, kernels, biases):
            n = len(kernels)
            tops, lefts = (range(length - n + 1) for length in maps.shape[:2])
            windows = np.array([[maps[y : y + n, x : x + n].ravel() for x in lefts] for y in tops])
            return np.maximum(windows @ kernels.reshape(-1, len(biases)) + biases, 0)
        """,
    )
    wrong_answers = {
        solution.replace("np.maximum(sums, 0)", "sums"): "ReLU is missing",
        solution.replace(" + bias", ""): "biases are missing",
        solution.replace("biases[number]", "biases[0]"): "its own bias",
        solution.replace(" + bias", "").replace("sums, 0)", "sums, 0) + biases"): "before the ReLU",
        solution.replace("(sums, 0)", "(sums, 0).transpose(2, 0, 1)"): "axis=2",
        solution.replace("(sums, 0)", "(sums, 0).sum(axis=2)"): "stay separate",
        solution.replace("kernels[:, :, :, number]", "kernels[number]"): "last axis",
    }

    def check(self, answer: Answer) -> None:
        import keras

        def by_keras(maps: np.ndarray, kernels: np.ndarray, biases: np.ndarray) -> np.ndarray:
            layer = keras.layers.Conv2D(len(biases), len(kernels), activation="relu")
            layer.build((1, *maps.shape))
            layer.set_weights([kernels, biases])
            return np.asarray(layer(maps[None].astype("float32")))[0]

        shapes = (
            "Keep each window inside the maps, and choose a filter on the last axis, as in "
            "kernels[:, :, :, number]."
        )
        # Whole numbers and quarters, which Keras's 32-bit arithmetic adds up exactly.
        rng = np.random.default_rng(0)
        compare(
            answer,
            [
                (_pixels(4, 5, 2), rng.permutation(24).reshape(2, 2, 2, 3) - 12, np.r_[7, -30, 50]),
                (_pixels(7, 5, 4), rng.integers(-8, 9, (3, 3, 4, 2)) / 4, np.r_[0.5, -1.25]),
            ],
            by_keras,
            {
                "The sums are right, but the ReLU is missing.": (
                    lambda m, k, b: _subtotals(m, k).sum(axis=2) + b
                ),
                "The biases are missing.": lambda m, k, b: by_keras(m, k, 0 * b),
                "You used the first bias throughout. Each filter has its own bias.": (
                    lambda m, k, b: by_keras(m, k, np.full(len(b), b[0]))
                ),
                "Add the bias before the ReLU, as any neuron does.": (
                    lambda m, k, b: by_keras(m, k, 0 * b) + b
                ),
                "The maps are right, but piled along the first axis. Give np.stack axis=2.": (
                    lambda m, k, b: by_keras(m, k, b).transpose(2, 0, 1)
                ),
                "You added the filters' maps together. They stay separate, as channels.": (
                    lambda m, k, b: by_keras(m, k, b).sum(axis=2)
                ),
            },
            errors={"broadcast": shapes, "out of bounds": shapes},
        )


class AveragePool(Exercise):
    name = "average_pool"
    starter = """
        def average_pool(maps: np.ndarray) -> np.ndarray:
            return ...
    """
    hint = """
        Start from the code of `max_pool`. Give the result a third axis, and add a third loop, so
        that each window is cut from just one channel.
    """
    solution = """
        def average_pool(maps: np.ndarray) -> np.ndarray:
            rows, columns, channels = maps.shape
            pooled = np.zeros((rows // 2, columns // 2, channels))
            for channel in range(channels):
                for row in range(rows // 2):
                    for column in range(columns // 2):
                        top, left = 2 * row, 2 * column
                        window = maps[top : top + 2, left : left + 2, channel]
                        pooled[row, column, channel] = window.mean()
            return pooled
    """
    explanation = """
        Keras calls this `AveragePooling2D`. An average asks how much of a feature there is in the
        window, where a maximum asks how strong it is at its best.
    """
    right_answers = (
        """
        def average_pool(maps):
            return maps.reshape(len(maps) // 2, 2, -1, 2, maps.shape[2]).mean(axis=(1, 3))
        """,
    )
    wrong_answers = {
        solution.replace(".mean()", ".max()"): "max pooling",
        solution.replace(".mean()", ".sum()"): "Divide by 4",
        solution.replace("left + 2, channel]", "left + 2]"): "channels together",
        solution.replace("2 * row, 2 * column", "row, column"): "windows overlap",
        """
        def average_pool(maps):
            return (maps[::2, ::2] + maps[1::2, ::2] + maps[::2, 1::2] + maps[1::2, 1::2]) / 4
        """: "uint8",
    }

    def check(self, answer: Answer) -> None:
        def right(maps: np.ndarray) -> np.ndarray:
            return _windows(maps, 2)[::2, ::2].mean(axis=(3, 4))

        def overlapping(maps: np.ndarray) -> np.ndarray:
            return _windows(maps, 2)[: len(maps) // 2, : maps.shape[1] // 2].mean(axis=(3, 4))

        compare(
            answer,
            [random_arrays((4, 6, 3)), random_arrays((2, 4, 1)), (_pixels(6, 4, 2),)],
            right,
            {
                "That is max pooling. Take each window's mean.": (
                    lambda m: _windows(m, 2)[::2, ::2].max(axis=(3, 4))
                ),
                "You added each window up. Divide by 4.": lambda m: 4 * right(m),
                "You averaged the channels together. Cut each window from just one channel.": (
                    lambda m: right(m).mean(axis=2, keepdims=True).repeat(m.shape[2], axis=2)
                ),
                "Your windows overlap. Each starts two pixels on from the last.": overlapping,
            },
        )


class TrainSmallCnn(Exercise):
    name = "train_small_cnn"
    starter = """
        def train_small_cnn(
            train_images: np.ndarray,
            train_labels: np.ndarray,
            validation_images: np.ndarray,
            validation_labels: np.ndarray,
        ) -> keras.Model:
            return ...
    """
    hint = """
        The layers go: `Input`, `Rescaling`, `Reshape`, then `Conv2D` and `MaxPooling2D` twice,
        `Flatten` and `Dense`. Nearly all our parameters were in the hidden dense layer. Do you
        need one? With fewer filters, `Flatten` also hands on fewer numbers. The two curves are
        `history.history["loss"]` and `history.history["val_loss"]`.
    """
    solution = """
        def train_small_cnn(
            train_images: np.ndarray,
            train_labels: np.ndarray,
            validation_images: np.ndarray,
            validation_labels: np.ndarray,
        ) -> keras.Model:
            model = keras.Sequential(
                [
                    keras.Input(shape=(28, 28)),
                    layers.Rescaling(scale=1 / 255),
                    layers.Reshape(target_shape=(28, 28, 1)),
                    layers.Conv2D(filters=8, kernel_size=3, activation="relu"),
                    layers.MaxPooling2D(pool_size=2),
                    layers.Conv2D(filters=16, kernel_size=3, activation="relu"),
                    layers.MaxPooling2D(pool_size=2),
                    layers.Flatten(),
                    layers.Dense(units=10, activation="softmax"),
                ]
            )
            model.compile(
                optimizer="adam", loss="sparse_categorical_crossentropy", metrics=["accuracy"]
            )
            history = model.fit(
                train_images,
                train_labels,
                epochs=3,
                validation_data=(validation_images, validation_labels),
            )
            plt.plot([1, 2, 3], history.history["loss"], label="training")
            plt.plot([1, 2, 3], history.history["val_loss"], label="validation")
            plt.xlabel("epoch")
            plt.ylabel("loss")
            plt.legend()
            plt.show()
            return model
    """
    explanation = """
        This one has 80 + 1,168 + 4,010 = 5,258 parameters. Even with no hidden dense layer, most
        of them come after `Flatten`. Another convolution and pooling would shrink that further.
    """
    right_answers = (
        """
        def train_small_cnn(x, y, x_held, y_held):
            images = maps = keras.Input((28, 28, 1))
            for filters in 4, 8:
                maps = layers.ReLU()(layers.AveragePooling2D(2)(layers.Conv2D(filters, 5)(maps)))
            model = keras.Model(images, layers.Dense(10, "softmax")(layers.Flatten()(maps)))
            model.compile("adam", "categorical_crossentropy", metrics=["accuracy"])
            held = x_held[..., None] / 255, np.eye(10)[y_held]
            fitted = model.fit(x[..., None] / 255, np.eye(10)[y], epochs=2, validation_data=held)
            _, axes = plt.subplots()
            for name in "loss", "val_loss":
                axes.plot(fitted.history[name], label=name)
            axes.set(xlabel="epoch", ylabel="loss")
            axes.legend()
            plt.show()
            return model
        """,
    )
    wrong_answers = {
        solution.replace("layers.Reshape(target_shape=(28, 28, 1)),", ""): "channels axis",
        solution.replace("kernel_size=3", "kernel_size=15"): "smaller than",
        solution.replace("layers.Conv2D(filters=16", "# "): "at least two Conv2D",
        solution.replace("layers.MaxPooling2D(pool_size=2),", ""): "pooling layer",
        solution.replace(', activation="relu"', ""): "needs a ReLU",
        solution.replace("filters=16", "filters=32"): "10,426 parameters",
        solution.replace(', metrics=["accuracy"]', ""): "as a metric",
        solution.replace("epochs=3", "epochs=1").replace("[1, 2, 3], ", ""): "at least 2 epochs",
        solution.replace('history["val_loss"]', 'history["loss"]'): "validation loss",
        solution.replace("return model", "return history"): "Return the model",
    }

    def check(self, answer: Answer) -> None:
        from helpers import data
        from helpers.exercises.programs import check_curves, run_program, small_sets

        too_small = "The maps have become smaller than a window. Work out each layer's shape."
        errors = {
            "expected min_ndim=4": (
                "Conv2D reads a pile, so each image needs a channels axis. Put "
                "layers.Reshape(target_shape=(28, 28, 1)) before it, and Flatten after the last."
            ),
            "Computed output size would be": too_small,
        }
        train, validation = small_sets(data.load_fashion_mnist, 256, 64)
        run = run_program(answer, train, validation, errors=errors)
        fit = run.fits[-1]
        self._check_layers(fit.model)
        if not any("acc" in measure for measure in fit.result.history):
            raise Mistake('Report accuracy as a metric: give compile metrics=["accuracy"].')
        if len(fit.result.epoch) < 2:
            raise Mistake("Train for at least 2 epochs, or the curves will be single points.")
        check_curves(run, "loss")
        if run.result is not fit.model:
            raise Mistake("Return the model that you trained, so that it can be used afterwards.")

    def _check_layers(self, model: Any) -> None:
        import keras

        def is_relu(layer: Any) -> bool:
            activation = getattr(layer, "activation", None)
            return isinstance(layer, keras.layers.ReLU) or activation is keras.activations.relu

        stack = model.layers
        starts = [n for n, layer in enumerate(stack) if isinstance(layer, keras.layers.Conv2D)]
        if len(starts) < 2:
            raise Mistake(f"Use at least two Conv2D layers. Yours has {len(starts)}.")
        if not any("Pooling2D" in type(layer).__name__ for layer in stack):
            raise Mistake("Add a pooling layer, such as layers.MaxPooling2D(pool_size=2).")
        for start in starts:
            later = (n for n in range(start + 1, len(stack)) if hasattr(stack[n], "kernel"))
            if not any(map(is_relu, stack[start : next(later, None)])):
                raise Mistake(
                    'Each Conv2D needs a ReLU: give it activation="relu". Keras applies no '
                    "activation unless you ask for one."
                )
        if model.count_params() >= 10_000:
            largest = max(stack, key=lambda layer: layer.count_params())
            raise Mistake(
                f"Your model has {model.count_params():,} parameters, and must have fewer than "
                f"10,000. Its largest layer is a {type(largest).__name__} with "
                f"{largest.count_params():,}. Make that smaller, or give it fewer numbers to read."
            )


QUESTIONS = [
    Question(
        "A Conv2D layer with 5 filters reads a colour photo, which has 3 channels. How many "
        "channels come out?",
        right={
            "5, one for each filter.": (
                "Each filter reads all 3 channels, and adds their products into a single map."
            )
        },
        wrong={
            "15, one for each filter and colour.": (
                "The layer does have 15 grids of weights, but a filter adds the subtotals from its "
                "3 grids together, as we added 34 and −18."
            ),
            "3, one for each colour.": (
                "Pooling keeps the channels that it is given. A convolution mixes them, and makes "
                "as many new ones as it has filters."
            ),
            "1, since everything is added up.": (
                "The adding happens within each filter. Different filters' maps stay separate."
            ),
        },
    ),
    Question(
        "A filter with a 3 × 3 window reads a pile of 2 channels. What parameters has it?",
        right={
            "18 weights and 1 bias.": (
                "It is one neuron with 3 × 3 × 2 inputs: a grid of weights for each channel."
            )
        },
        wrong={
            "9 weights and 1 bias.": (
                "Weights are shared between positions, but not between channels. With one grid for "
                "both, the filter could not treat left edges differently from top edges."
            ),
            "18 weights and 2 biases.": (
                "A bias belongs to a neuron, and the filter is one neuron that makes one sum."
            ),
        },
    ),
    Question(
        "We rebuild our CNN for images of 56 × 56 pixels. Which layers get more parameters?",
        right={
            "Only the first dense layer.": (
                "The maps are larger, so Flatten hands on more numbers, and each needs its own "
                "weights. The filters just slide further."
            )
        },
        wrong={
            "Only the two convolutions.": (
                "They do more arithmetic, but with the same weights at every position."
            ),
            "The convolutions and the pooling layers.": (
                "A filter's size does not depend on the image's, and pooling has no parameters."
            ),
        },
    ),
    Question(
        "Why did scrambling the pixels hurt the CNN, but not the MLP?",
        right={
            "Only the CNN relies on which pixels are neighbours.": (
                "A window is useful because its pixels belong together. A dense neuron reads every "
                "pixel, in whatever order they come."
            )
        },
        wrong={
            "The MLP has far more parameters to spare than the CNN.": (
                "A convolution has few parameters, but the two whole networks have almost the same "
                "number. The difference is in what they assume about their input."
            ),
            "Only the CNN had already learned the plain digits.": (
                "Both were trained from scratch, and neither had seen a plain digit."
            ),
        },
    ),
    Question(
        "A filter finds its feature anywhere. So why does our CNN fail on digits moved 6 pixels?",
        right={
            "Its dense layers have separate weights for each position.": (
                "The features are found, but they arrive at inputs of the dense layer that learned "
                "to expect something else."
            )
        },
        wrong={
            "Its filters were trained only for the middle of the image.": (
                "There are no filters for the middle: the same weights are used everywhere."
            ),
            "Its pooling layers throw away where each feature is.": (
                "Pooling forgets only the position within one small window, and that helps with "
                "shifts. Most of the position survives."
            ),
        },
    ),
    Question(
        "The validation losses of four epochs are 0.09, 0.04, 0.06 and 0.05. With "
        "`save_best_only`, which model is in the checkpoint file at the end?",
        right={
            "The one from epoch 2.": (
                "No later epoch reached a new low. The model in memory is epoch 4's, which is why "
                "we load the file before testing."
            )
        },
        wrong={
            "The one from epoch 4.": (
                "Epoch 4 improved on epoch 3, but it has to beat the best so far, which is 0.04."
            ),
            "All four, to choose among.": (
                "The file holds one model, and is replaced whenever there is a better one."
            ),
        },
    ),
]
