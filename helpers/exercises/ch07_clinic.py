"""The exercises and questions of chapter 07: errors to mend, then nine silent faults."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from helpers.exercises import symptoms
from helpers.exercises.comparing import compare
from helpers.exercises.definition import Answer, Exercise, Mistake, Question, Unsolved
from helpers.exercises.patients import (
    EXPECTS_LOGITS,
    EXPECTS_PROBABILITIES,
    Patient,
    blank,
    program,
)
from helpers.exercises.watching import watch


@contextmanager
def _unsolved_while_it_raises(words: str) -> Iterator[None]:
    """The starter's own error is the task, and not yet the learner's mistake."""
    try:
        yield
    except Mistake as mistake:
        if words in str(mistake.__cause__):
            raise Unsolved(f"It still raises ValueError: {mistake.__cause__}") from None
        raise


class MendedLayer(Exercise):
    name = "mended_layer"
    starter = """
        def mended_layer(images: np.ndarray, weights: np.ndarray) -> np.ndarray:
            logits = images @ weights
            powers = np.exp(logits)
            return powers / powers.sum(axis=1)
    """
    hint = """
        Print the shape on each side of the `@`, and then on each side of the `/`. The weights
        have a row for each of 784 pixels. The totals need to be a column.
    """
    solution = """
        def mended_layer(images: np.ndarray, weights: np.ndarray) -> np.ndarray:
            logits = images.reshape(len(images), 784) @ weights
            powers = np.exp(logits)
            return powers / powers.sum(axis=1, keepdims=True)
    """
    explanation = """
        The first error hid the second, as errors often do. A new message means progress.
    """
    wrong_answers = {
        solution.replace(", keepdims=True", ""): "into a column",
        solution.replace("axis=1, keepdims=True", "axis=0"): "each column add up to 1",
        solution.replace("axis=1, keepdims=True", ""): "whole table add up to 1",
    }
    right_answers = (
        solution.replace(
            "powers / powers.sum(axis=1, keepdims=True)", "(powers.T / powers.sum(1)).T"
        ),
    )

    def check(self, answer: Answer) -> None:
        def powers(images: np.ndarray, weights: np.ndarray) -> np.ndarray:
            return np.exp([image.ravel() @ weights for image in images])

        rng = np.random.default_rng(0)
        cases = [(rng.random((n, 28, 28)), rng.normal(0, 0.05, (784, 10))) for n in (5, 10, 1)]
        with _unsolved_while_it_raises("size 784 is different from 28"):
            compare(
                answer,
                cases,
                lambda *case: [row / sum(row) for row in powers(*case)],
                {
                    "The error has gone, but you made each column add up to 1. An image is a "
                    "row.": lambda *case: powers(*case) / powers(*case).sum(axis=0),
                    "The error has gone, but you made the whole table add up to 1. Each row "
                    "should.": lambda *case: powers(*case) / powers(*case).sum(),
                },
                errors={
                    "broadcast": "To divide each row by its total, make the totals into a column."
                },
            )


# What red, green and blue count for in Pillow's convert("L"), which then rounds.
_PILLOW_GREY = [share / 2**16 for share in (19595, 38470, 7471)]


class AsBatch(Exercise):
    name = "as_batch"
    starter = """
        def as_batch(picture: np.ndarray) -> np.ndarray:
            return ...
    """
    hint = """
        Only if `picture.ndim == 3` are there channels to remove, and `picture[:, :, :3]` keeps
        the first three. Take their mean along the last axis, scale, and add the batch axis.
    """
    solution = """
        def as_batch(picture: np.ndarray) -> np.ndarray:
            if picture.ndim == 3:
                picture = picture[:, :, :3].mean(axis=2)
            return picture[np.newaxis] / 255
    """
    explanation = """
        Pillow's `convert("L")` does much the same, but counts green for more than red or blue, as
        the eye does.
    """
    wrong_answers = {
        solution.replace("[:, :, :3]", ""): "alpha",
        solution.replace("[np.newaxis]", ""): "batch axis",
        solution.replace(" / 255", ""): "still run up to 255",
        solution.replace("picture.ndim == 3", "True"): "no axis of channels",
        solution.replace(
            "picture[:, :, :3].mean(axis=2)",
            "(picture[:, :, 0] + picture[:, :, 1] + picture[:, :, 2]) / 3",
        ): "wraps round",
        solution.replace(":3].mean(axis=2)", "0]"): "only the red",
        solution.replace(
            "picture[:, :, :3].mean(axis=2)", f"(picture[:, :, :3] @ {_PILLOW_GREY} + 0.5) // 1"
        ): "Pillow's grey",
    }
    right_answers = (
        """
        def as_batch(picture):
            grey = picture if picture.ndim == 2 else picture[..., :3].sum(axis=-1) / 3
            return grey.reshape(1, 28, 28).astype("float32") / 255
        """,
    )

    def check(self, answer: Answer) -> None:
        def grey(picture: np.ndarray, channels: int = 3) -> np.ndarray:
            return np.average(np.atleast_3d(picture).transpose(2, 0, 1)[:channels], axis=0)

        def pillow_grey(picture: np.ndarray) -> np.ndarray:
            return picture if picture.ndim == 2 else (picture[:, :, :3] @ _PILLOW_GREY + 0.5) // 1

        rgba = np.random.default_rng(0).integers(0, 256, (28, 28, 4), dtype=np.uint8)
        rgba[:, :, 3] = 255
        compare(
            answer,
            [(rgba[:, :, 0],), (rgba[:, :, :3],), (rgba,)],
            lambda picture: [grey(picture) / 255],
            {
                "The fourth channel, alpha, is not a colour. Averaging it in makes black "
                "grey.": lambda picture: [grey(picture, channels=4) / 255],
                "The pixels are right, but the batch axis is missing: the shape should be "
                "(1, 28, 28).": lambda picture: grey(picture) / 255,
                "The shape is right, so Keras would not complain, but the pixels still run up to "
                "255.": lambda picture: [grey(picture)],
                "You kept only the red channel, so pure blue would come out black. Take the mean "
                "of all three.": lambda picture: [grey(picture, channels=1) / 255],
                "That is Pillow's grey, which is sound, but counts green for more. Here, take the "
                "plain mean of the three.": lambda picture: [pillow_grey(picture) / 255],
            },
            errors={"too many indices": "A grey picture has no axis of channels: test its `ndim`."},
        )


class MendedFit(Exercise):
    name = "mended_fit"
    starter = """
        def mended_fit(images: np.ndarray, labels: np.ndarray) -> keras.Model:
            model = untrained()
            model.compile(optimizer="adam", loss="categorical_crossentropy")
            validation = (images[200:], labels[200:])
            model.fit(images[:200], labels, validation_data=validation, verbose=0)
            return model
    """
    hint = """
        First count the images and the labels that `fit` is given. Then ask what kind of labels
        this loss takes. Last, ten outputs are numbered 0 to 9, in both sets.
    """
    solution = """
        def mended_fit(images: np.ndarray, labels: np.ndarray) -> keras.Model:
            labels = labels - 1
            model = untrained()
            model.compile(optimizer="adam", loss="sparse_categorical_crossentropy")
            validation = (images[200:], labels[200:])
            model.fit(images[:200], labels[:200], validation_data=validation, verbose=0)
            return model
    """
    explanation = """
        Keeping the loss and making the labels one-hot, with `np.eye(10)[labels - 1]`, is as good.
        Either way, remember to add the 1 back when you report a prediction.
    """
    wrong_answers = {
        solution.replace("sparse_", ""): "one-hot labels",
        solution.replace("labels - 1", "labels"): "numbered 0 to 9",
        solution.replace("labels - 1", "np.minimum(labels, 9)"): "a number of its own",
        solution.replace("images[:200], labels[:200]", "images, labels"): "first 200 images",
        solution.replace("model.fit", "# model.fit"): "validation data",
    }
    right_answers = (
        solution.replace("sparse_", "").replace("labels - 1", "np.eye(10)[labels - 1]"),
    )

    def check(self, answer: Answer) -> None:
        rng = np.random.default_rng(0)
        images = rng.random((250, 28, 28), dtype=np.float32)
        labels = rng.integers(1, 11, 250, dtype=np.uint8)
        causes = {
            "must have the same rank": "This loss takes one-hot labels, and was given plain ones.",
            "outside the valid range": "A label is out of range: ten outputs are numbered 0 to 9.",
        }
        with _unsolved_while_it_raises("cardinality"):
            fits = watch(answer, images, labels, errors=causes).fits
        if not fits or fits[-1].arguments["validation_data"] is None:
            raise Mistake("Keep the call to `fit`, with its validation data.")
        given = fits[-1].arguments
        held_images, held_labels = given["validation_data"]
        if not (
            np.array_equal(given["x"], images[:200]) and np.array_equal(held_images, images[200:])
        ):
            raise Mistake("Train on the first 200 images as they are, and validate on the rest.")
        used = np.concatenate([symptoms.plain(given["y"]), symptoms.plain(held_labels)])
        if len(set(zip(labels, used, strict=True))) != 10 or set(used) != set(range(10)):
            raise Mistake(
                "It runs, but the labels have lost their meaning. Each class needs a number of its "
                "own from 0 to 9, the same in both sets, and each image must keep its own label."
            )


_SHUFFLED = """
    order = np.random.default_rng(seed).permutation(len(train_labels))
    inputs, labels = train_inputs[order], train_labels[order]
"""
_SHUFFLED_SETS = "(inputs, labels), (validation_inputs, validation_labels)"
_SPLIT_SETS = "(inputs[kept], labels[kept]), (inputs[held], labels[held])"


class MendedA(Patient):
    name, cause = "mended_a", "scaled twice"
    starter = blank(name)
    faulty = program(
        name,
        cause,
        data="""
            inputs = train_images.astype("float32")
            held_inputs = validation_inputs.astype("float32")
            inputs, held_inputs = inputs / 255, held_inputs / 255
        """,
        optimiser="SGD(learning_rate=0.3)",
    )
    hint = """
        Training went well, so the model and the optimiser are innocent. Compare the two columns
        from the top. By what factor do the largest inputs differ?
    """
    solution = faulty.replace("validation_inputs", "validation_images")
    explanation = """
        `validation_inputs` already ran from 0 to 1, so its largest value became 1/255. The network
        was shown all but black images, and its biases decided the answer. One function that
        prepares both sets, or a Rescaling layer, leaves less room for this slip.
    """
    wrong_answers = {
        blank(name, '"gremlins"'): "Choose the cause from the suspects",
        blank(name, '"overfitting"'): "only later fall behind",
        blank(name, f'"{cause}"', "healthy"): "trained no network",
        blank(name, f'"{cause}"', "healthy_program()"): "another network",
        faulty.replace("train_images", "train_inputs"): "both are far too small",
        faulty.replace("held_inputs / 255", "held_inputs * 255"): "different scales",
        faulty.replace("(held_inputs, validation_labels)", "(inputs, train_labels)"): "set too",
    }
    right_answers = (
        solution.replace(" / 255", "").replace(
            "Flatten(),", "Flatten(), layers.Rescaling(1 / 255),"
        ),
    )


class MendedB(Patient):
    name, cause = "mended_b", "division by zero"
    starter = blank(name)
    faulty = program(
        name,
        cause,
        data="""
            table = pd.DataFrame(train_inputs.reshape(-1, 784))
            held_table = pd.DataFrame(validation_inputs.reshape(-1, 784))
            mean, spread = table.mean(), table.std()
            inputs = ((table - mean) / spread).to_numpy().reshape(-1, 28, 28)
            held_inputs = ((held_table - mean) / spread).to_numpy().reshape(-1, 28, 28)
        """,
        hidden='layers.Dense(64, activation="tanh")',
        output="layers.Dense(10)",
        loss=EXPECTS_LOGITS,
    )
    hint = """
        Find the first line of the report that is wrong. What is the standard deviation of a corner
        pixel? Whatever you divide by instead, think what it does to a validation image that has
        ink where no training image had any.
    """
    solution = faulty.replace("table.std()", "table.std() + 0.1")
    explanation = """
        Pixels near the edge are 0 in every training image, so they became 0 / 0. NumPy would have
        warned you, but pandas does not. Adding a tiny number such as 1e-12 only hides the NaN: a
        speck of ink at the edge of a validation image is then multiplied by a million million. Add
        something of the inputs' own size, or use one spread for all the pixels.
    """
    wrong_answers = {
        faulty: "NaN or infinity",
        faulty.replace("table.std()", "table.std() + 1e-12"): "different scales",
        faulty.replace("(inputs,", "(np.nan_to_num(inputs),").replace(
            "(held_inputs,", "(np.nan_to_num(held_inputs),"
        ): "different scales",
    }
    right_answers = (faulty.replace("table.std()", "table.std().replace(0, 1)"),)


class MendedC(Patient):
    name, cause = "mended_c", "sorted data"
    starter = blank(name)
    faulty = program(
        name,
        cause,
        data="""
            groups = [np.flatnonzero(train_labels == digit)[:150] for digit in range(10)]
            rows = np.concatenate(groups)
            inputs, labels = train_inputs[rows], train_labels[rows]
            order = np.arange(len(labels))
            cut = int(0.8 * len(labels))
            kept, held = order[:cut], order[cut:]
        """,
        optimiser="SGD(learning_rate=0.3)",
        sets=_SPLIT_SETS,
    )
    hint = "Guessing would score 10%. What could be worse than guessing? Print `labels[held]`."
    solution = faulty.replace("np.arange", "np.random.default_rng(seed).permutation")
    explanation = """
        Gathering the rows digit by digit sorted them, so the network trained on 0 to 7 and was
        asked about 8 and 9. Pictures loaded folder by folder are sorted in the same way, and
        Keras's `validation_split=0.2` also takes the last rows without shuffling. Shuffle first,
        or split each class separately.
    """
    wrong_answers = {faulty.replace("0.8", "0.95"): "validation set has only these classes: [9]"}
    right_answers = (
        faulty.replace("order[:cut], order[cut:]", "order[order % 5 > 0], order[order % 5 == 0]"),
    )


class MendedD(Patient):
    name, cause = "mended_d", "dead from the start"
    starter = blank(name)
    faulty = program(
        name,
        cause,
        data=f"{_SHUFFLED}    prior = keras.initializers.Constant(np.log(1 / 10))",
        hidden='layers.Dense(64, activation="relu", bias_initializer=prior)',
        output='layers.Dense(10, activation="softmax", bias_initializer=prior)',
        sets=_SHUFFLED_SETS,
    )
    hint = """
        One line of the report is wrong before the first step. What number is `np.log(1 / 10)`, and
        what does a ReLU do with a sum near that?
    """
    solution = faulty.replace('"relu", bias_initializer=prior', '"relu"')
    explanation = """
        The hidden biases started at -2.3, which put nearly every sum below zero. There a ReLU is
        flat, so no slope gets through it, and the neuron cannot learn its way out. Leave hidden
        biases at Keras's default, 0. The tip is meant for the output layer, when some classes are
        rare. With equal shares it does nothing there, since only the gaps between logits matter.
    """
    wrong_answers = {faulty.replace("np.log(1 / 10)", "-1.0"): "silent at the end"}
    right_answers = (faulty.replace('"relu"', '"leaky_relu"'),)


class MendedE(Patient):
    name, cause = "mended_e", "labels out of step"
    starter = blank(name)
    faulty = program(
        name,
        cause,
        data="""
            rng = np.random.default_rng(seed)
            inputs, labels = rng.permutation(train_inputs), rng.permutation(train_labels)
            prior = keras.initializers.Constant(np.log(1 / 10))
        """,
        output="layers.Dense(10, bias_initializer=prior)",
        loss=EXPECTS_LOGITS,
        sets=_SHUFFLED_SETS,
    )
    hint = """
        The network learns a little about its training set, and none of it carries over. Draw ten of
        its training inputs with their labels.
    """
    solution = faulty.replace(
        "inputs, labels = rng.permutation(train_inputs), rng.permutation(train_labels)",
        "order = rng.permutation(len(train_labels))\n"
        "    inputs, labels = train_inputs[order], train_labels[order]",
    )
    explanation = """
        Each call to a generator gives a new order, seed or no seed, so every image got a random
        label. No statistic of the images alone, or of the labels alone, can show that. Ten
        pictures show it at once.
    """
    wrong_answers = {faulty: "do not look alike"}


class MendedF(Patient):
    name, cause = "mended_f", "inverted images"
    starter = blank(name)
    faulty = program(
        name,
        cause,
        data="""
            inputs = np.where(train_images < 128, 0.0, 1.0)
            held_inputs = np.where(validation_images > 127, 0.0, 1.0)
        """,
        hidden='layers.Dense(64, activation="tanh")',
        optimiser="SGD(learning_rate=0.3)",
    )
    hint = "Most of an MNIST image is background. What would one with this mean look like?"
    solution = faulty.replace("> 127", "< 128")
    explanation = """
        The two means add up to 1, because one set is the negative of the other. To you, a black 3
        on white is the same digit. To the network there is ink everywhere except where it should
        be. Photos of paper arrive this way round, which is why chapter 06 inverts them.
    """
    wrong_answers = {faulty: "bright where the other's are dark"}


class MendedG(Patient):
    name, cause = "mended_g", "rate too high"
    starter = blank(name)
    faulty = program(
        name,
        cause,
        data="""
            inputs = np.where(train_images > 127, 1.0, 0.0)
            held_inputs = np.where(validation_images < 128, 0.0, 1.0)
        """,
        output="layers.Dense(10)",
        optimiser="Adam(learning_rate=0.3)",
        loss=EXPECTS_LOGITS,
    )
    hint = """
        The data is sound, and so is everything measured at the start. What acts only between the
        start and the end? Compare its setting with the healthy run's, which uses Adam too.
    """
    solution = faulty.replace("0.3", "0.003")
    explanation = """
        0.3 suited plain gradient descent, whose step is the rate times a small slope. Adam's first
        steps move each weight by about the whole rate, and the hidden weights start below 0.1.
        They were thrown so far that most neurons ended below zero for every image. Patient D's
        neurons were dead on arrival, and these were killed in training. A rate of 0.03 rescues most
        of the accuracy, but still silences too many neurons.
    """
    wrong_answers = {
        faulty.replace("0.3", "0.07"): "silent at the end",
        faulty.replace('"relu"', '"leaky_relu"'): "steps are too large",
        faulty.replace("0.3", "0.00001"): "validation accuracy is only",
    }
    right_answers = (faulty.replace("Adam", "SGD"),)


class MendedH(Patient):
    name, cause = "mended_h", "logits read as probabilities"
    starter = blank(name)
    faulty = program(name, cause, data=_SHUFFLED, output="layers.Dense(10)", sets=_SHUFFLED_SETS)
    hint = """
        The inputs are normal and no step has been taken, yet the loss is already wrong. What does
        the last layer give, and what does the loss take it for?
    """
    solution = faulty.replace(EXPECTS_PROBABILITIES, EXPECTS_LOGITS)
    explanation = """
        The loss took raw logits for probabilities. A negative number has no logarithm, so Keras
        quietly raised those to a tiny floor, which costs a great deal and has no slope. Either tell
        the loss `from_logits=True` or put softmax on the last layer.
    """
    wrong_answers = {
        faulty: "The loss expects probabilities",
        solution.replace("Dense(10)", 'Dense(10, activation="softmax")'): "not both",
    }
    right_answers = (faulty.replace("Dense(10)", 'Dense(10, activation="softmax")'),)


class MendedI(Patient):
    name, cause = "mended_i", "leakage"
    lowest_accuracy = 0.55  # It has few images to learn from, and fewer to be scored on.
    starter = blank(name)
    faulty = program(
        name,
        cause,
        data="""
            inks = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5]
            inputs = np.concatenate([ink * train_inputs[:300] for ink in inks])
            labels = np.concatenate([train_labels[:300] for ink in inks])
            order = np.random.default_rng(seed).permutation(len(labels))
            kept, held = order[:1440], order[1440:]
        """,
        output="layers.Dense(10)",
        loss=EXPECTS_LOGITS,
        sets=_SPLIT_SETS,
    )
    hint = """
        How could 300 images beat the healthy run's 2,000? Follow one image through the first five
        lines. The right cure makes the score go down.
    """
    solution = program(
        name,
        cause,
        data="""
            inks = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5]
            inputs = np.concatenate([ink * train_inputs[:240] for ink in inks])
            labels = np.concatenate([train_labels[:240] for ink in inks])
        """,
        output="layers.Dense(10)",
        loss=EXPECTS_LOGITS,
        sets="(inputs, labels), (train_inputs[240:300], train_labels[240:300])",
    )
    explanation = """
        Versions of each image landed on both sides of the split, so the score measured memory.
        Split first, and augment only the training side. Real leaks are near-copies too, such as two
        photos of one leaf, and no search for identical rows will find them. This is the most
        dangerous fault, because nobody looks for the cause of good news.
    """
    wrong_answers = {
        faulty.replace(
            "order =",
            "inputs += np.random.default_rng(1).normal(0, 0.1, inputs.shape)\n    order =",
        ): "versions of training images",
        faulty.replace(
            _SPLIT_SETS, "(train_inputs, train_labels), (validation_inputs, validation_labels)"
        ): "only the first 300",
        solution.replace("[:240]", "[:450]").replace("[240:300]", "[450:500]"): "only the first",
    }
    right_answers = (
        faulty.replace(
            "order[:1440], order[1440:]", "order[order % 300 >= 60], order[order % 300 < 60]"
        ),
    )

    def check_split(self, training: symptoms.Passage, validation: symptoms.Passage) -> None:
        from helpers import data

        (images, _), (held_images, _) = data.split(*data.load_mnist()[0], train_size=2_000)
        pool = np.concatenate([images, held_images[:1_000]])
        trained_on = symptoms.originals(training, pool)
        unchanged = np.isclose(training.inputs, pool.reshape(-1, 784)[trained_on] / 255).all(axis=1)
        # Both limits leave room for heavily augmented images that are traced to the wrong original.
        if np.mean(trained_on < 300) < 1 / 4 or np.any(trained_on[unchanged] >= 300):
            raise Mistake("This patient owns only the first 300 images. Train on no others.")
        if (leaked := np.isin(symptoms.originals(validation, pool), trained_on).mean()) > 1 / 2:
            raise Mistake(
                f"{leaked:.0%} of the validation images are versions of training images. Fading or "
                "noise does not make a new example: split the 300 originals first."
            )
        super().check_split(training, validation)


QUESTIONS = [
    Question(
        "You give `predict` one colour photo, 20 pixels square. Keras expects `(None, 20, 20, 3)` "
        "and says that it got `(20, 20, 3)`. What is wrong?",
        right={
            "The image needs an axis in front, to make it a batch of one.": (
                "`None` stands for any number of images, but that axis must be there."
            )
        },
        wrong={
            "The image holds a missing value, which Keras shows as None.": (
                "The message is about shapes, not values. In a shape, `None` means any length."
            ),
            "The image has three channels, and must be made grey first.": (
                "The expected shape ends in 3 too, so this model takes colour. Count the axes: it "
                "wants four and got three."
            ),
        },
    ),
    Question(
        "You have 500 labels and, after dropping some blurred ones, 480 images. `fit` complains, "
        "so you pass `labels[:480]`, and it runs. How many images may now have a wrong label?",
        right={
            "Most of those that come after the first dropped one.": (
                "A loud error has become a silent fault. Drop the same rows from both arrays."
            )
        },
        wrong={
            "None, since Keras checks that images and labels agree.": (
                "It checks only that there are as many of each. It cannot tell what an image is."
            ),
            "At most 20, which is one for each image that was dropped.": (
                "Dropping one early image moves every later image up a row, while the labels stay."
            ),
        },
    ),
    Question(
        "An untrained network for 100 classes starts with a loss of 4.6. What does that tell you?",
        right={
            "Nothing is wrong so far: that is the cost of even guessing.": (
                "Each class gets about 1/100, and -log(1/100) is 4.6."
            )
        },
        wrong={
            "The loss does not suit the outputs: it should start at 2.3.": (
                "2.3 is -log(1/10), so it holds only for ten classes."
            ),
            "The learning rate is too high, and has pushed the loss up.": (
                "No step has been taken, so the rate has had no effect yet."
            ),
        },
    ),
    Question(
        "Training accuracy climbs to 96%. Validation accuracy is near 10% after every epoch, "
        "the first included. What do you try first?",
        right={
            "Compare how the two sets were prepared.": (
                "The network can learn, and what it learns never applies. Probably the sets differ."
            )
        },
        wrong={
            "Add dropout, because it is overfitting.": (
                "An overfitting network first learns something general, so validation rises before "
                "it falls behind."
            ),
            "Lower the rate, because it is too high.": (
                "A rate that wrecked the network would spoil the training accuracy too."
            ),
        },
    ),
    Question(
        "After training, 95% of a network's hidden ReLUs are silent. Which measurement best tells "
        "you whether to mend the starting biases or the learning rate?",
        right={
            "The share that was silent before the first step.": (
                "The rate has had no effect by then. If they were awake, training silenced them."
            )
        },
        wrong={
            "The gap between training and validation accuracy.": (
                "Silent neurons are as useless on one set as on the other, whatever silenced them."
            ),
            "The share that is silent after ten more epochs.": (
                "No slope gets back through a silent neuron, so it stays silent in both cases."
            ),
        },
    ),
    Question(
        "You have ten photos of each of 50 leaves, and want to name the species of new leaves. "
        "How do you split the photos?",
        right={
            "By leaf, with all ten photos of a leaf on the same side.": (
                "Validation then asks what real use will ask: is it right about a new leaf?"
            )
        },
        wrong={
            "At random, since no two of the photos are identical.": (
                "Near-copies leak as well as exact ones. The network could score by recognising "
                "each leaf."
            ),
            "Eight and two from every leaf, so that the sets are alike.": (
                "Every validation leaf would then be a training leaf too, which is leakage."
            ),
        },
    ),
]
