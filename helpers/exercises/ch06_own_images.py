"""The exercises and questions of chapter 06."""

from statistics import mode

import numpy as np

from helpers.exercises.comparing import compare
from helpers.exercises.definition import Answer, Exercise, Question


def _balance(image: np.ndarray) -> np.ndarray:
    places = np.indices(image.shape).reshape(2, -1)
    return np.average(places, axis=1, weights=image.ravel().astype(float))


def _wrapped(image: np.ndarray) -> np.ndarray:
    """The centre of mass, if its sums are kept in uint8, as a loop over the pixels keeps them."""
    return (np.indices(image.shape) * image).sum(axis=(1, 2)) % 256 / (image.sum() % 256)


class CentreOfMass(Exercise):
    name = "centre_of_mass"
    starter = """
        def centre_of_mass(image: np.ndarray) -> tuple[float, float]:
            row = ...
            column = ...
            return row, column
    """
    hint = """
        `image.sum(axis=1)` is the ink in each row, and `np.arange(image.shape[0])` is the row
        numbers. Multiply them, add up, and divide by all the ink.
    """
    solution = """
        def centre_of_mass(image: np.ndarray) -> tuple[float, float]:
            row = image.sum(axis=1) @ np.arange(image.shape[0]) / image.sum()
            column = image.sum(axis=0) @ np.arange(image.shape[1]) / image.sum()
            return row, column
    """
    explanation = """
        This differs from the middle of the box. A 6 is heavy at the bottom, so centring by mass
        moves it up. `sum` adds uint8 pixels in a wider type, so nothing wraps round.
    """
    _loop = """
        def centre_of_mass(image):
            row = column = total = 0
            for i in range(image.shape[0]):
                for j in range(image.shape[1]):
                    ink = image[i, j]
                    row, column, total = row + i * ink, column + j * ink, total + ink
            return row / total, column / total
    """
    wrong_answers = {
        solution.replace("return row, column", "return column, row"): "swapped",
        solution.replace("    row =", "    image = image > 0\n            row ="): "brighter",
        solution.replace("/ image.sum()", "/ image.size"): "number of pixels",
        solution.replace(" / image.sum()", ""): "Now divide",
        solution.replace("image.sum(axis=1) @", "image.sum(axis=0) *"): "each row's total",
        solution.replace("image.sum(axis=1) @", "image.sum(axis=0) @"): "each row's total",
        _loop: "wraps round",
        _loop.replace("/ total", "/ image.sum()"): "wraps round",
    }
    right_answers = (_loop.replace("image[i, j]", "int(image[i, j])"),)

    def check(self, answer: Answer) -> None:
        dots = np.zeros((5, 7), np.uint8)
        dots[[0, 1, 4], [6, 2, 5]] = 50, 255, 100
        smudge = np.triu(np.random.default_rng(0).integers(0, 256, (20, 14), np.uint8))
        wrong_axis = "Row numbers go with each row's total, which is sum(axis=1)."
        overflow = (
            "The pixels are uint8, whose arithmetic wraps round after 255, and your sums did. "
            "Begin with image = image.astype(float), or add up with .sum()."
        )
        compare(
            answer,
            [(dots,), (smudge,)],
            _balance,
            {
                "Those are the right numbers, swapped. Give the row first.": (
                    lambda image: _balance(image)[::-1]
                ),
                "You count all ink alike. A brighter pixel should weigh more.": (
                    lambda image: _balance(image > 0)
                ),
                "You divided by the number of pixels. Divide by the total brightness.": (
                    lambda image: _balance(image) * image.mean()
                ),
                "Now divide by the total brightness.": lambda image: _balance(image) * image.sum(),
                overflow: _wrapped,
            },
            errors={"broadcast": wrong_axis, "matmul": wrong_axis},
        )


class AnswerOrPass(Exercise):
    name = "answer_or_pass"
    starter = """
        def answer_or_pass(probabilities: np.ndarray, threshold: float) -> np.ndarray:
            return ...
    """
    hint = """
        You need both `max` and `argmax` along each row. Compare the first with the threshold, and
        let `np.where` choose between the second and -1.
    """
    solution = """
        def answer_or_pass(probabilities: np.ndarray, threshold: float) -> np.ndarray:
            sure = probabilities.max(axis=1) >= threshold
            return np.where(sure, probabilities.argmax(axis=1), -1)
    """
    explanation = """
        A higher threshold gives fewer answers and fewer mistakes. It is a hyperparameter, so choose
        it on validation data. As the scribbles showed, it won't catch everything.
    """
    _choice = "np.where(sure, probabilities.argmax(axis=1), -1)"
    wrong_answers = {
        solution.replace(">=", "<"): "Turn the test round",
        solution.replace(">=", ">"): "equal to the threshold",
        solution.replace("argmax", "max"): "not its probability",
        solution.replace(".max(axis=1)", ".max()"): "whole batch's",
        solution.replace(_choice, "probabilities.argmax(axis=1)"): "never passes",
        solution.replace(_choice, "0 if sure else -1"): "np.where",
    }
    right_answers = (
        """
        def answer_or_pass(probabilities, threshold):
            answers = probabilities.argmax(axis=1)
            answers[probabilities.max(axis=1) < threshold] = -1
            return answers
        """,
    )

    def check(self, answer: Answer) -> None:
        rows = [[0.1, 0.85, 0.05], [0.4, 0.33, 0.27], [0.2, 0.3, 0.5], [0.94, 0.06, 0.0]]
        table = np.array(rows, np.float32)
        compare(
            answer,
            [(table, 0.8), (table, 0.5), (table[:2], 0.99)],
            lambda p, t: [list(row).index(max(row)) if max(row) >= t else -1 for row in p],
            {
                "It never passes. Put -1 where the top probability is too low.": (
                    lambda p, t: p.argmax(1)
                ),
                "It passes when sure and answers when unsure. Turn the test round.": (
                    lambda p, t: np.where(p.max(1) < t, p.argmax(1), -1)
                ),
                "A probability equal to the threshold is enough: use >=.": (
                    lambda p, t: np.where(p.max(1) > t, p.argmax(1), -1)
                ),
                "Return the class (argmax), not its probability (max).": (
                    lambda p, t: np.where(p.max(1) >= t, p.max(1), -1)
                ),
                "You test the whole batch's top probability. Test each row's, with axis=1.": (
                    lambda p, t: np.where(p.max() >= t, p.argmax(1), -1)
                ),
            },
        )


class CommonestClassScore(Exercise):
    name = "commonest_class_score"
    starter = """
        def commonest_class_score(training: np.ndarray, validation: np.ndarray) -> float:
            return ...
    """
    hint = """
        The position of the largest count is the commonest class. Then ask what share of the
        validation labels equal it.
    """
    solution = """
        def commonest_class_score(training: np.ndarray, validation: np.ndarray) -> float:
            commonest = np.bincount(training).argmax()
            return np.mean(validation == commonest)
    """
    explanation = """
        An accuracy means little until you know this number. When classes are unequal, read the
        confusion matrix too.
    """
    _score = "np.mean(validation == commonest)"
    wrong_answers = {
        solution.replace("bincount(training)", "bincount(validation)"): "peeking",
        solution.replace("argmax", "max"): "largest count",
        solution.replace("validation ==", "training =="): "scored it on the training",
        solution.replace(_score, "1 / len(set(training))"): "random guess",
        solution.replace(_score, "commonest"): "class itself",
        solution.replace("np.mean", "np.sum"): "a count",
    }
    right_answers = (
        solution.replace(_score, "list(validation).count(commonest) / len(validation)"),
    )

    def check(self, answer: Answer) -> None:
        compare(
            answer,
            [
                (np.array([0, 1, 1, 1, 2, 1]), np.array([0, 0, 0, 1, 2])),
                (np.array([3, 3, 0], np.uint8), np.array([3, 3, 3, 1], np.uint8)),
                (np.array([2, 0, 2, 2, 1]), np.array([0, 1, 0])),
            ],
            lambda train, held: list(held).count(mode(train)) / len(held),
            {
                "You chose the class by peeking at the validation labels. Use the training ones.": (
                    lambda t, v: np.mean(v == mode(v))
                ),
                "You scored it on the training labels. Score it on the validation ones.": (
                    lambda t, v: np.mean(t == mode(t))
                ),
                "`max` gives the largest count. `argmax` gives the class that has it.": (
                    lambda t, v: np.mean(v == np.bincount(t).max())
                ),
                "That is the score of a random guess. Always answer the commonest class.": (
                    lambda t, v: 1 / len(set(t))
                ),
                "That is the class itself. Return the share that it gets right.": (
                    lambda t, v: mode(t)
                ),
                "That is a count. Divide it by the number of validation labels.": (
                    lambda t, v: np.sum(v == mode(t))
                ),
            },
        )


QUESTIONS = [
    Question(
        "A network scores 99% on validation images and 40% on your photos. What is the likeliest "
        "cause?",
        right={
            "The photos differ from the images that it was trained on.": (
                "That is distribution shift. Validation images come from the same source as the "
                "training images, so they cannot warn you of it."
            )
        },
        wrong={
            "It has overfitted, and learned its training images by heart.": (
                "Then it would do badly on the validation images too, which it never trained on."
            ),
            "It was stopped too soon, and needs several more epochs.": (
                "More epochs show it the same kind of picture again, and nothing of your kind."
            ),
        },
    ),
    Question(
        "Which augmentation would harm a network that tells left-pointing arrows from "
        "right-pointing ones?",
        right={
            "Mirroring half of the pictures from left to right.": (
                "The mirror image belongs to the other class, but keeps its old label. A "
                "distortion must never change the right answer."
            )
        },
        wrong={
            "Mirroring half of the pictures from top to bottom.": (
                "An arrow that points left still points left, so here this one is safe. For "
                "digits it would not be."
            ),
            "None of them, since more variety can only help.": (
                "Variety helps only while the labels stay true."
            ),
        },
    ),
    Question(
        "A network with ten digit classes says that a picture is an 8, with a confidence of 99%. "
        "What do you know?",
        right={
            "That 8 got a far higher logit than the nine other digits.": (
                "Softmax only compares the classes with each other. The picture may be a handbag."
            )
        },
        wrong={
            "That 99 in 100 such pictures are 8s, wherever they came from.": (
                "That may be roughly so for pictures like the training images. For others, the "
                "network has never been corrected."
            ),
            "That it is at least a digit, even if it may not be an 8.": (
                "The ten probabilities add up to 100% for any picture at all."
            ),
        },
    ),
    Question(
        'You add a class called "not a digit", trained on clothes and on the letters M, T '
        "and X. What will the network do with a letter S?",
        right={
            "It may well say 5, since nothing like an S was in that class.": (
                "The new class is learned from examples like any other, and an S is far more like "
                "a 5 than like any of them."
            )
        },
        wrong={
            'It will say "not a digit", since that class takes whatever is left.': (
                "The name means nothing to the network. It has only the examples to go by."
            ),
            "It will give all eleven classes about the same probability.": (
                "Nothing in training rewards doubt about pictures that it is never shown."
            ),
        },
    ),
    Question(
        "You send a friend your model.keras, and nothing else. What is she missing?",
        right={
            "The class names, and the way to prepare a picture.": (
                "The network turns one kind of array into class numbers. Without both of these it "
                "still answers, wrongly and with no error."
            )
        },
        wrong={
            "The augmenter, which her pictures must go through too.": (
                "Distortion is for training only. A picture to be read is left as it is."
            ),
            "The training images, which it compares new ones with.": (
                "All that it kept of them is in its weights, which are in the file."
            ),
        },
    ),
]
