"""The exercises and questions of chapter 10."""

from itertools import permutations
from typing import Any

import numpy as np

from helpers.exercises.checker import call
from helpers.exercises.comparing import compare
from helpers.exercises.definition import Answer, Exercise, Mistake, Question
from helpers.exercises.watching import watch


def _require_model(result: Any) -> None:
    import keras

    if not isinstance(result, keras.Model):
        raise Mistake(f"Return a Keras model, not a {type(result).__name__}.")


class MiddleSquare(Exercise):
    name = "middle_square"
    starter = """
        def middle_square(photo: np.ndarray) -> np.ndarray:
            return ...
    """
    hint = """
        The square's side is the smaller of the height and the width. Half of the spare rows lie
        above it, and half of the spare columns to its left. One of those two is zero.
    """
    solution = """
        def middle_square(photo: np.ndarray) -> np.ndarray:
            height, width = photo.shape[:2]
            side = min(height, width)
            top, left = (height - side) // 2, (width - side) // 2
            return photo[top : top + side, left : left + side]
    """
    explanation = """
        Pillow's `ImageOps.fit` crops like this and then resizes. Cropping keeps shapes true, and
        loses whatever is near the ends. Either way, prepare new photos as you did the old.
    """
    right_answers = (
        """
        def middle_square(photo):
            spare = abs(photo.shape[0] - photo.shape[1])
            kept = range(spare // 2, spare // 2 + min(photo.shape[:2]))
            return photo[kept] if photo.shape[0] > photo.shape[1] else photo[:, kept]
        """,
    )
    wrong_answers = {
        solution.replace("// 2", "* 0"): "top left",
        solution.replace("min(height, width)", "min(photo.shape)"): "number of channels",
        solution.replace("left + side]", "left + side, 0]"): "all three",
        solution.replace("// 2", "/ 2"): "whole numbers",
        solution.replace("top + side", "height - top").replace("left + side", "width - left"): (
            "spare pixels is odd"
        ),
        solution.replace("- side)", "- side + 1)"): "bottom or the right",
    }

    def check(self, answer: Answer) -> None:
        def middle(photo: np.ndarray, side: int = 0) -> np.ndarray:
            side = side or min(photo.shape[:2])
            starts = [-((length - side) // 2) for length in photo.shape[:2]]
            return np.roll(photo, starts, axis=(0, 1))[:side, :side]

        def trimmed_equally(photo: np.ndarray) -> np.ndarray:
            top, left = (np.array(photo.shape[:2]) - min(photo.shape[:2])) // 2
            return photo[top : photo.shape[0] - top, left : photo.shape[1] - left]

        rng = np.random.default_rng(0)
        shapes = (4, 8, 3), (10, 6, 3), (5, 5, 3), (4, 7, 3), (9, 4, 3)
        compare(
            answer,
            [(rng.integers(256, size=shape, dtype=np.uint8),) for shape in shapes],
            middle,
            {
                "That is the square at the top left. Start half of the spare pixels further in.": (
                    lambda photo: photo[: photo.shape[1], : photo.shape[0]]
                ),
                "Your side is 3, the number of channels. Compare only the height and the width.": (
                    lambda photo: middle(photo, side=3)
                ),
                "Keep all three colour channels.": lambda photo: middle(photo)[:, :, 0],
                "When the number of spare pixels is odd, trimming both ends equally leaves one "
                "too many. End each slice at its start plus the side.": trimmed_equally,
                "Cut the odd row or column from the bottom or the right: round the start down.": (
                    lambda photo: middle(photo[::-1, ::-1])[::-1, ::-1]
                ),
            },
            errors={"slice indices": "A slice needs whole numbers: divide with //, not /."},
        )


class ResidualDense(Exercise):
    name = "residual_dense"
    starter = """
        def residual_dense(size_in: int, size_out: int) -> keras.Model:
            inputs = keras.Input(shape=(size_in,))
            outputs = ...
            return keras.Model(inputs, outputs)
    """
    hint = """
        Follow `residual_block`, with `layers.Dense` for each convolution. Both paths start from
        `inputs`, so give their results different names. Join them with
        `layers.Add()([skip, change])`, and pass the sum through `layers.ReLU()`.
    """
    solution = """
        def residual_dense(size_in: int, size_out: int) -> keras.Model:
            inputs = keras.Input(shape=(size_in,))
            change = layers.Dense(units=size_out, activation="relu")(inputs)
            change = layers.Dense(units=size_out)(change)
            skip = inputs
            if size_in != size_out:
                skip = layers.Dense(units=size_out)(inputs)
            outputs = layers.ReLU()(layers.Add()([skip, change]))
            return keras.Model(inputs, outputs)
    """
    explanation = """
        Nothing about a skip needs pictures. The transformers behind language models have a
        residual connection round every one of their parts, Dense layers included.
    """
    right_answers = (
        """
        def residual_dense(size_in, size_out):
            x = keras.Input((size_in,))
            skip = x if size_in == size_out else layers.Dense(size_out, use_bias=False)(x)
            path = keras.Sequential([layers.Dense(size_out), layers.ReLU(), layers.Dense(size_out)])
            return keras.Model(x, keras.ops.relu(path(x) + skip))
        """,
    )
    wrong_answers = {
        solution.replace("layers.Add()([skip, change])", "change"): "never added",
        solution.replace("layers.ReLU()", ""): "after the sum",
        solution.replace(")(change)", ', activation="relu")(change)'): "never be negative",
        solution.replace(', activation="relu"', ""): "first Dense layer",
        solution.replace("size_in != size_out", "True"): "should have 2 Dense",
        solution.replace("size_in != size_out", "False"): "same size",
        solution.replace("layers.Add", "layers.Multiply"): "not what the block",
        solution.replace("keras.Model(inputs, outputs)", "outputs"): "Return a Keras model",
    }

    def check(self, answer: Answer) -> None:
        unequal = "Only arrays of the same size can be added. Does the skip need a Dense layer?"
        for sizes, wanted in ((6, 6), 2), ((5, 7), 3):
            model = call(answer, *sizes, errors={"incompatible shapes": unequal})
            _require_model(model)
            dense = self._dense_layers(model)
            if len(dense) != wanted:
                raise Mistake(
                    f"From {sizes[0]} numbers to {sizes[1]}, the block should have {wanted} Dense "
                    f"layers between its input and its output, but has {len(dense)}."
                )
            self._check_outputs(model, dense)

    def _dense_layers(self, layer: Any) -> list[Any]:
        if hasattr(layer, "layers"):
            return [dense for part in layer.layers for dense in self._dense_layers(part)]
        return [layer] if hasattr(layer, "units") else []

    def _check_outputs(self, model: Any, dense: list[Any]) -> None:
        rng = np.random.default_rng(0)
        model.set_weights([rng.normal(size=array.shape) for array in model.get_weights()])
        inputs = rng.normal(size=(8, model.input_shape[1]))
        outputs = np.asarray(model(inputs))

        def sums(layer: Any, values: np.ndarray) -> np.ndarray:
            weights, *biases = layer.get_weights()
            return values @ weights + sum(biases)

        # Keras does not say which layer plays which part, so every casting is tried.
        for first, second, *on_skip in permutations(dense):
            try:
                skip = sums(on_skip[0], inputs) if on_skip else inputs
                change = sums(second, sums(first, inputs).clip(0))
                blocks = {
                    "": (skip + change).clip(0),
                    "The input is never added to the change.": change.clip(0),
                    "A ReLU belongs after the sum.": skip + change,
                    "The second Dense layer needs no activation. With a ReLU there, the change "
                    "could never be negative.": (skip + change.clip(0)).clip(0),
                    "The first Dense layer needs a ReLU.": (
                        skip + sums(second, sums(first, inputs))
                    ).clip(0),
                }
            except ValueError:
                continue
            for diagnosis, block in blocks.items():
                if block.shape == outputs.shape and np.allclose(block, outputs, atol=0.02):
                    if diagnosis:
                        raise Mistake(diagnosis)
                    return
        raise Mistake(
            "The outputs are not what the block should give: ReLU(skip + change), where both "
            "paths start from the inputs and end with size_out numbers."
        )


class TransferProgram(Exercise):
    name = "transfer_program"
    starter = """
        def transfer_program(
            pretrained: keras.Model, classes: int, train_pair: tuple, validation_pair: tuple
        ) -> keras.Model:
            return ...
    """
    hint = """
        Set `pretrained.trainable` first. A whole model can be a layer of a `keras.Sequential`, so
        list `pretrained`, a layer that averages each map, and a Dense layer. Then compile, and fit
        on `train_pair[0]` and `train_pair[1]`.
    """
    solution = """
        def transfer_program(
            pretrained: keras.Model, classes: int, train_pair: tuple, validation_pair: tuple
        ) -> keras.Model:
            pretrained.trainable = False
            model = keras.Sequential(
                [
                    pretrained,
                    layers.GlobalAveragePooling2D(),
                    layers.Dense(units=classes, activation="softmax"),
                ]
            )
            model.compile(optimizer="adam", loss="sparse_categorical_crossentropy")
            images, labels = train_pair
            model.fit(images, labels, validation_data=validation_pair, epochs=3, verbose=0)
            return model
    """
    explanation = """
        The networks in `keras.applications` end in maps like these when you ask for
        `include_top=False`, so this program suits them too. Each has its own rule for scaling
        pixels. This way sends every photo through the backbone in every epoch: slower than
        storing the features, but it lets you put augmentation in front.
    """
    right_answers = (
        """
        def transfer_program(pretrained, classes, train_pair, validation_pair):
            for layer in pretrained.layers:
                layer.trainable = False
            features = layers.GlobalAveragePooling2D()(pretrained.outputs[0])
            outputs = layers.Dense(classes, activation="softmax")(layers.Dropout(0.2)(features))
            model = keras.Model(pretrained.inputs[0], outputs)
            model.compile("sgd", "sparse_categorical_crossentropy")
            model.fit(*train_pair, validation_data=validation_pair, verbose=0)
            return model
        """,
    )
    wrong_answers = {
        solution.replace("False", "True"): "Freeze",
        solution.replace("pretrained,\n", "layers.Identity(),\n"): "does not use",
        solution.replace("GlobalAveragePooling2D", "Flatten"): "Average each map",
        solution.replace("units=classes", "units=10"): "for each class",
        solution.replace(', activation="softmax"', ""): "softmax",
        solution.replace("model.fit(", "dict(x=").replace("images, labels, v", "1, v"): "never",
        solution.replace("validation_data=validation_pair, ", ""): "validation_data",
        solution.replace("data=validation_pair", "data=train_pair"): "validation_data",
        solution.replace("= train_pair", "= validation_pair"): "Train on",
    }

    def check(self, answer: Answer) -> None:
        import keras

        rng = np.random.default_rng(0)
        inputs = keras.Input((12, 12, 3))
        pixels = keras.layers.Rescaling(1 / 255)(inputs)
        pretrained = keras.Model(inputs, keras.layers.Conv2D(7, 3, activation="relu")(pixels))
        training, validation = (
            (rng.integers(256, size=(count, 12, 12, 3), dtype=np.uint8), np.arange(count) % 3)
            for count in (24, 9)
        )
        run = watch(answer, pretrained, 3, training, validation)
        _require_model(model := run.result)
        if not run.fits:
            raise Mistake("The model is never trained: call its fit.")
        fit = run.fits[-1].arguments
        if not np.array_equal(fit["y"], training[1]):
            raise Mistake("Train on the images and labels of train_pair, as they are.")
        held_out = fit["validation_data"]
        if held_out is None or not np.array_equal(held_out[1], validation[1]):
            raise Mistake("Give fit validation_data=validation_pair.")

        kernel = pretrained.get_weights()[0]
        if not any(array.shape == kernel.shape for array in model.get_weights()):
            raise Mistake("The model that you return does not use the pretrained network.")
        if not any(np.array_equal(array, kernel) for array in model.get_weights()):
            raise Mistake("The pretrained weights changed. Freeze them before you compile.")
        probabilities = np.asarray(call(lambda: model(validation[0])))
        if probabilities.shape != (9, 3):
            raise Mistake("The model should give one number for each class, for each photo.")
        if any(array.shape[0] == 10 * 10 * 7 for array in model.get_weights()):
            raise Mistake("Flatten gives the head a weight for every place. Average each map.")
        if probabilities.min() < 0 or not np.allclose(probabilities.sum(axis=1), 1, atol=1e-3):
            raise Mistake("The outputs should be probabilities: end with a softmax.")


class WorstGroup(Exercise):
    name = "worst_group"
    starter = """
        def worst_group(answers: np.ndarray, labels: np.ndarray, groups: np.ndarray) -> float:
            return ...
    """
    hint = """
        `answers == labels` is true where the model was right. Loop over `np.unique(groups)`, and
        use the mask `groups == group` to take the mean of that group's part of it.
    """
    solution = """
        def worst_group(answers: np.ndarray, labels: np.ndarray, groups: np.ndarray) -> float:
            right = answers == labels
            return min(right[groups == group].mean() for group in np.unique(groups))
    """
    explanation = """
        This is called worst-group accuracy. Report each group's size beside it: a small group's
        score is a rough one, and a group that is missing from the test set has no score at all.
    """
    right_answers = (
        """
        def worst_group(answers, labels, groups):
            scores = []
            for group in set(groups):
                scores.append(np.mean(answers[groups == group] == labels[groups == group]))
            return float(np.min(scores))
        """,
    )
    wrong_answers = {
        solution.replace("[groups == group]", ""): "all the examples together",
        solution.replace("min(", "max("): "best group",
        solution.replace("groups == group", "labels == group").replace("e(groups", "e(labels"): (
            "worst class"
        ),
        solution.replace(".mean()", ".sum() / len(right)"): "its own size",
    }

    def check(self, answer: Answer) -> None:
        def scores(answers: np.ndarray, labels: np.ndarray, groups: np.ndarray) -> np.ndarray:
            _, numbers, sizes = np.unique(groups, return_inverse=True, return_counts=True)
            return np.bincount(numbers, weights=answers == labels) / sizes

        rng, cases = np.random.default_rng(0), []
        for count, group_numbers in (40, [0, 0, 0, 1]), (70, [2, 5, 5, 9]):
            labels, guesses = rng.integers(3, size=(2, count))
            answers = np.where(rng.random(count) < 0.5, labels, guesses)
            cases.append((answers, labels, rng.choice(group_numbers, count)))
        compare(
            answer,
            cases,
            lambda *case: scores(*case).min(),
            {
                "That is the accuracy of all the examples together. Score each group alone.": (
                    lambda a, y, g: np.mean(a == y)
                ),
                "That is the best group's accuracy.": lambda a, y, g: scores(a, y, g).max(),
                "That is the worst class. Divide the examples by `groups`, not by `labels`.": (
                    lambda a, y, g: scores(a, y, y).min()
                ),
                "Divide each group's right answers by its own size, not by the total.": (
                    lambda a, y, g: np.unique(g[a == y], return_counts=True)[1].min() / len(g)
                ),
            },
        )


QUESTIONS = [
    Question(
        "A CNN trained from scratch on 100 photos gets all of them right, and 65% of the "
        "validation photos. Which change is likely to help most?",
        right={
            "Train a head on a pretrained network's features.": (
                "What is missing is experience of how things look, and that comes with the "
                "pretrained weights."
            )
        },
        wrong={
            "Train the same network for ten times as long.": (
                "It already gets every training photo right, so they have little more to teach it."
            ),
            "Switch to ResNet-18, starting from random weights.": (
                "ResNet's design makes depth trainable. Its knowledge of photos is all in the "
                "weights, and random ones have none."
            ),
        },
    ),
    Question(
        "The layers inside a residual block with a stride of 1 give all zeros. Leaving its last "
        "ReLU aside, what does the block give?",
        right={
            "Its input, unchanged.": (
                "The skip carries the input to the sum. Doing nothing is easy, so an extra block "
                "need do no harm."
            )
        },
        wrong={
            "All zeros, as its layers do.": "A plain block would. Here the input is added on.",
            "The network's remaining error.": (
                "Residual here means the difference between the block's output and its input. No "
                "block sees the labels."
            ),
        },
    ),
    Question(
        "You want to tell two kinds of leaf disease apart. Neither is one of ImageNet's classes. "
        "Can a network trained on ImageNet help?",
        right={
            "It can, since its features describe colours, textures and shapes.": (
                "We discard its last layer, which is the only part that names classes, and train "
                "our own. The validation set will say how well it works."
            )
        },
        wrong={
            "Only after fine-tuning, since frozen layers cannot serve new classes.": (
                "The new head learns the classes. The frozen layers need only describe the photo."
            ),
            "It cannot, since it answers only with its own 1,000 classes.": (
                "Those answers come from its last layer, which we leave out."
            ),
        },
    ),
    Question(
        "Why do we train the head first, and only then unfreeze some of the backbone?",
        right={
            "Otherwise good filters are changed to suit a head that is still poor.": (
                "The backbone's slopes pass through the head's weights, so they say how to help "
                "that head. Once it makes sense, they point to useful changes."
            )
        },
        wrong={
            "Keras cannot train old and new layers in the same call of fit.": (
                "It can, and does so when we fine-tune."
            ),
            "A backbone that has been frozen once can no longer overfit.": (
                "Freezing leaves no trace. Unfrozen, its millions of weights can overfit at once."
            ),
        },
    ),
    Question(
        "You photograph healthy plants in a greenhouse and sick ones in a field. A random fifth "
        "is held out, and the model gets 99% of it right. What have you learned?",
        right={
            "It can tell the two sets of photos apart, by some clue or other.": (
                "The held-out photos have the same link between place and health. Test it on sick "
                "plants in the greenhouse, and healthy ones in the field."
            )
        },
        wrong={
            "It recognises sickness, since it never trained on those photos.": (
                "Holding photos out exposes memorising. A shortcut works on the held-out ones too."
            ),
            "It has overfitted, and needs dropout or an earlier stop.": (
                "Overfitting shows as a poor validation score. The fault here would be in the "
                "data, which dropout cannot mend."
            ),
        },
    ),
]
