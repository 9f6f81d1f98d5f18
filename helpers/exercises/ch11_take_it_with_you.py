"""The exercises and questions of chapter 11."""

import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from helpers.exercises.checker import call
from helpers.exercises.comparing import compare, numbers
from helpers.exercises.definition import Answer, Exercise, Mistake, Question


class ClassifyFile(Exercise):
    name = "classify_file"
    starter = """
        def classify_file(folder: Path, file: Path) -> tuple[str, float]:
            return ...
    """
    hint = """
        Load the model and the names from `folder`. Then `_, height, width, _ = ...input_shape`
        gives the size, and the four steps follow, with `convert("RGB")` in the first.
    """
    solution = """
        def classify_file(folder: Path, file: Path) -> tuple[str, float]:
            network = keras.models.load_model(folder / "model.keras")
            facts = json.loads((folder / "about.json").read_text(encoding="utf-8"))
            _, height, width, _ = network.input_shape
            image = np.array(Image.open(file).convert("RGB").resize((width, height)))
            row = network.predict_on_batch(image[np.newaxis])[0]
            return facts["class_names"][row.argmax()], row.max()
    """
    explanation = """
        Nothing here comes from the course, so you can paste it into any project. A program that
        names many pictures should load the model once, outside the function.
    """
    right_answers = (
        solution.replace("predict_on_batch(image[np.newaxis])", "predict(image[None], verbose=0)"),
        solution.replace("row.max()", "round(float(row.max()), 3)"),
    )
    wrong_answers = {
        solution.replace("(width, height)", "(height, width)"): "(width, height)",
        solution.replace("(width, height)", "(28, 28)"): "input_shape",
        solution.replace('.convert("RGB")', ""): "three channels",
        solution.replace("image[np.newaxis]", "image"): "batch of one",
        solution.replace("image[np.newaxis]", "image[np.newaxis] / 255"): "rescales",
        solution.replace('facts["class_names"][row.argmax()]', "row.argmax()"): "not its number",
        solution.replace('facts["class_names"]', 'sorted(facts["class_names"])'): "in the order",
        solution.replace("row.max()", "row"): "one probability",
        solution.replace("row.max()", "100 * row.max()"): "from 0 to 1",
        solution.replace(", row.max()", ""): "two things",
    }

    NAMES = ["tomato", "lime", "plum"]
    WEIGHTS = np.array([[3.0, -1.0, 0.5], [-0.5, 2.5, -1.5], [0.2, -2.0, 3.5]])
    # Each picture is one colour all over, so that any way of resizing gives the same answer.
    CASES = [
        ((6, 10), "RGB", (200, 60, 40)),
        ((6, 10), "RGBA", (50, 190, 30, 255)),
        ((9, 4), "L", (150,)),
    ]
    SHAPES = (
        "The model needs a batch of one, with three channels, at the size in its input_shape. "
        "Pillow's resize takes (width, height)."
    )

    def check(self, answer: Answer) -> None:
        from PIL import Image

        for shape, mode, colour in self.CASES:
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                self._save_model(folder, shape)
                Image.new(mode, (31, 17), colour).save(folder / "picture.png")
                errors = dict.fromkeys(["shape", "Shape"], self.SHAPES)
                result = call(answer, folder, folder / "picture.png", errors=errors)
            self._judge(result, np.resize(colour, 3))

    def _save_model(self, folder: Path, shape: tuple[int, int]) -> None:
        import keras

        # A functional model checks every axis of its input, where pooling alone would not.
        inputs = keras.Input(shape=(*shape, 3))
        means = keras.layers.GlobalAveragePooling2D()(keras.layers.Rescaling(1 / 255)(inputs))
        dense = keras.layers.Dense(3, activation="softmax", use_bias=False)
        model = keras.Model(inputs, dense(means))
        dense.set_weights([self.WEIGHTS])
        model.save(folder / "model.keras")
        about = {"format": 2, "class_names": self.NAMES}
        (folder / "about.json").write_text(json.dumps(about), encoding="utf-8")

    def _judge(self, result: Any, colour: np.ndarray) -> None:
        if not isinstance(result, tuple | list) or len(result) != 2:
            raise Mistake("Return two things: the class's name, and then its probability.")
        name, confidence = result[0], numbers(result[1])
        if not isinstance(name, str):
            raise Mistake("The first result should be the class's name, not its number.")
        if confidence.size != 1:
            raise Mistake("The second result should be one probability: the largest.")
        if not 0 <= confidence.item() <= 1:
            raise Mistake(f"A probability runs from 0 to 1, but yours is {confidence.item():.4g}.")
        right, scaled_twice = (self._probabilities(colour / by) for by in (1, 255))
        if abs(confidence.item() - scaled_twice.max()) < 0.001:
            raise Mistake("The model rescales the pixels itself. Give it 0 to 255.")
        wanted = self.NAMES[right.argmax()]
        if abs(confidence.item() - right.max()) > 0.006:
            raise Mistake(
                f"For a picture of the colour {colour.tolist()} I expected {wanted!r} with "
                f"{right.max():.3f}, but got {name!r} with {confidence.item():.3f}."
            )
        if name != wanted:
            raise Mistake(
                f"The probability is right, but it belongs to {wanted!r}, not {name!r}. Use the "
                "names in this folder's about.json, in the order that it gives them."
            )

    def _probabilities(self, colour: np.ndarray) -> np.ndarray:
        powers = np.exp(colour / 255 @ self.WEIGHTS)
        return powers / powers.sum()


def _by_matching(labels: np.ndarray, theirs: list, ours: list, missing: int = -1) -> np.ndarray:
    matches = np.array(theirs)[labels][:, np.newaxis] == np.array(ours)
    return np.where(matches.any(axis=1), matches.argmax(axis=1), missing)


class Renumbered(Exercise):
    name = "renumbered"
    starter = """
        def renumbered(labels: np.ndarray, their_names: list, our_names: list) -> np.ndarray:
            return ...
    """
    hint = """
        Go from number to name to number. For each label, find its name in `their_names`. If
        `name in our_names`, its new number is `our_names.index(name)`.
    """
    solution = """
        def renumbered(labels: np.ndarray, their_names: list, our_names: list) -> np.ndarray:
            table = [our_names.index(name) if name in our_names else -1 for name in their_names]
            return np.array(table)[labels]
    """
    explanation = """
        `table` has one entry for each of their classes, and indexing it with `labels` looks up
        every picture at once. Leave out the pictures marked −1 before calling `evaluate`, and
        report how many there were: the model cannot get them right.
    """
    right_answers = (
        """
        def renumbered(labels, their_names, our_names):
            places = {name: place for place, name in enumerate(our_names)}
            return [places.get(their_names[label], -1) for label in labels]
        """,
    )
    wrong_answers = {
        solution.replace(" if name in our_names else -1", ""): "before you call index",
        solution.replace("else -1", "else 0"): "0 is a real class",
        solution.replace("np.array(table)[labels]", "np.array(table)"): "for each label",
        solution.replace("our_names.index", "their_names.index"): "still their numbers",
    }

    def check(self, answer: Answer) -> None:
        compare(
            answer,
            [
                (np.array([0, 1, 1]), ["sandal", "sneaker"], ["boot", "sandal", "sneaker"]),
                (np.array([2, 0, 1, 2, 0]), ["ash", "elm", "oak"], ["oak", "yew", "ash", "elm"]),
                (np.array([1, 2, 0, 1]), ["cat", "dog", "hen"], ["hen", "cat"]),
            ],
            _by_matching,
            {
                "0 is a real class. A name that the model lacks should become -1.": (
                    lambda labels, theirs, ours: _by_matching(labels, theirs, ours, missing=0)
                ),
                "That is one number for each of their classes. Return one for each label.": (
                    lambda _, theirs, ours: _by_matching(np.arange(len(theirs)), theirs, ours)
                ),
                "Those are still their numbers. Find each name's position in our_names.": (
                    lambda labels, *names: np.where(_by_matching(labels, *names) < 0, -1, labels)
                ),
            },
            errors={"not in list": "Test whether a name is in the list before you call index."},
        )


class LikelyClasses(Exercise):
    name = "likely_classes"
    starter = """
        def likely_classes(probabilities: np.ndarray, class_names: list, smallest: float) -> list:
            return ...
    """
    hint = """
        `np.argsort(-probabilities)` gives the class numbers from the most probable to the least.
        Loop over those, and use each one to look up both a name and a probability.
    """
    solution = """
        def likely_classes(probabilities: np.ndarray, class_names: list, smallest: float) -> list:
            pairs = [(class_names[i], probabilities[i]) for i in np.argsort(-probabilities)]
            return [pair for pair in pairs if pair[1] >= smallest]
    """
    explanation = """
        Sorting the positions, and not the probabilities themselves, keeps each number with its
        name.
    """
    right_answers = (
        """
        def likely_classes(probabilities, class_names, smallest):
            pairs = sorted(zip(probabilities.tolist(), class_names), reverse=True)
            return [[name, p] for p, name in pairs if p >= smallest]
        """,
    )
    wrong_answers = {
        solution.replace("(-probabilities)", "(probabilities)"): "most probable first",
        solution.replace(">=", ">"): "exactly",
        solution.replace(" if pair[1] >= smallest", ""): "I expected",
        solution.replace("[pair for", "[pair[0] for"): "(name, probability)",
        solution.replace("probabilities[i]", "np.sort(probabilities)[i]"): "its own probability",
    }

    def check(self, answer: Answer) -> None:
        names = ["oak", "ash", "yew", "elm"]
        for row, smallest in [
            ([0.3, 0.05, 0.5, 0.15], 0.1),
            ([0.125, 0.5625, 0.0625, 0.25], 0.25),
            ([0.2, 0.27, 0.23, 0.3], 0.4),
        ]:
            truth = dict(zip(names, row, strict=True))
            pairs = self._pairs(call(answer, np.array(row), names, smallest))
            if any(abs(truth.get(name, np.inf) - value) > 0.006 for name, value in pairs):
                raise Mistake(f"Keep each name with its own probability. For {truth}: got {pairs}.")
            got = [name for name, _ in pairs]
            ranked = sorted(names, key=truth.__getitem__, reverse=True)
            wanted = [name for name in ranked if truth[name] >= smallest]
            if got == wanted:
                continue
            if sorted(got) == sorted(wanted):
                raise Mistake("Those are the right classes. Now put the most probable first.")
            if got == [name for name in wanted if truth[name] != smallest]:
                raise Mistake("A probability of exactly `smallest` counts too.")
            raise Mistake(f"For {truth} and {smallest} I expected {wanted}, but got {got}.")

    def _pairs(self, result: Any) -> list[tuple[str, float]]:
        try:
            return [(str(name), float(value)) for name, value in result]
        except (TypeError, ValueError):
            raise Mistake("Return a list of (name, probability) pairs, in that order.") from None


def _in_steps(weights: np.ndarray, reach: float, rounding: Answer = np.rint) -> tuple:
    step = reach / 127
    return rounding(weights / step), step


def _reach(weights: np.ndarray) -> float:
    return max(weights.max(), -weights.min())


class OneByteWeights(Exercise):
    name = "one_byte_weights"
    starter = """
        def one_byte_weights(weights: np.ndarray) -> tuple[np.ndarray, float]:
            return ...
    """
    hint = """
        The scale is the largest of `np.abs(weights)`, divided by 127. Divide the weights by it,
        round them, and only then use `astype("int8")`.
    """
    solution = """
        def one_byte_weights(weights: np.ndarray) -> tuple[np.ndarray, float]:
            scale = np.abs(weights).max() / 127
            return np.round(weights / scale).astype("int8"), scale
    """
    explanation = """
        No weight moves by more than half a step. One huge weight would make the steps coarse for
        all the others, so real converters often keep a scale for each neuron or filter.
    """
    right_answers = (solution.replace("np.round(weights / scale)", "np.rint(weights / scale)"),)
    wrong_answers = {
        solution.replace("np.round", ""): "Round first",
        solution.replace("np.abs(weights)", "weights"): "may be negative",
        solution.replace("(weights).max()", "(weights.max())"): "before max",
        solution.replace('.astype("int8")', ""): "one byte each",
        solution.replace('"int8"', '"uint8"'): "one byte each",
        solution.replace('"), scale', '")'): "two things",
    }

    def check(self, answer: Answer) -> None:
        cases = [
            (np.array([0.5, -2.54, 0.035]),),
            (np.array([[0.31, -0.07, 0.9], [-0.62, 0.18, 0.44]]),),
        ]
        result = call(answer, *cases[0])
        if not isinstance(result, tuple | list) or len(result) != 2:
            raise Mistake("Return two things: the array of whole numbers, and then the scale.")
        if getattr(result[0], "dtype", None) != np.int8:
            raise Mistake('The first result should be an "int8" array: one byte each, with a sign.')
        if np.allclose(numbers(result[1]), cases[0][0].max() / 127):
            raise Mistake("The weight furthest from zero may be negative. Take np.abs before max.")
        compare(
            answer,
            cases,
            lambda weights: _in_steps(weights, _reach(weights)),
            {
                "astype cuts off the fraction, so 1.75 becomes 1. Round first.": (
                    lambda weights: _in_steps(weights, _reach(weights), np.trunc)
                )
            },
        )


QUESTIONS = [
    Question(
        "Your model scored 95% on its test set. In a friend's program it gives those same pictures "
        "all one class, with no error. What do you check first?",
        right={
            "The range and look of the pixels that reach the network.": (
                "Scaling twice makes every picture nearly black, and so nearly the same."
            )
        },
        wrong={
            "Whether the model was overfitted by too many epochs.": (
                "The 95% was on pictures that it had not trained on, and the weights are the same."
            ),
            "Whether the class names are listed in the right order.": (
                "That would swap the names about, but different pictures would still differ."
            ),
            "Whether they compiled the model after loading it.": (
                "Compiling attaches a loss and an optimiser. Predicting needs neither."
            ),
        },
    ),
    Question(
        "You send a friend model.keras and nothing else. They have Keras. What do they lack?",
        right={
            "The class names in order, and how to prepare a picture.": (
                "The network only turns one array into another. What the arrays mean is not in it."
            )
        },
        wrong={
            "The code that built the network, layer by layer.": (
                "The file lists the layers as well as the weights, and load_model rebuilds them."
            ),
            "The training pictures, to compare new ones with.": (
                "A network consults no pictures when it answers. What it learned is in its weights."
            ),
        },
    ),
    Question(
        "Why can the app do without TensorFlow?",
        right={
            "Predicting is a fixed list of sums, which a runtime can follow.": (
                "The export holds the operations and the weights. Slopes are only for training."
            )
        },
        wrong={
            "The export stores the answer for each picture that it has seen.": (
                "It holds no pictures and no answers. It works each answer out from the weights."
            ),
            "LiteRT sends each picture to a server that has TensorFlow.": (
                "Everything runs on the computer that has the app, and needs no connection."
            ),
            "The export trains a simpler network to imitate the first.": (
                "Nothing is trained. The weights are the same, and so are the answers."
            ),
        },
    ),
    Question(
        "Your friend uses the app on a thousand pictures. What happens to the model?",
        right={
            "Nothing: it answers the last as it would have the first.": (
                "Weights change only in training, which needs labels, a loss and an optimiser."
            )
        },
        wrong={
            "It slowly gets better at the kind of picture that they take.": (
                "Nobody tells it the right answers, and inference never changes a weight."
            ),
            "It slowly overfits, and should be exported afresh.": (
                "Overfitting happens during training. Using a model does not wear it out."
            ),
        },
    ),
    Question(
        "LiteRT and Keras agree on every test picture. What does that show?",
        right={
            "That the export kept the model's behaviour on those pictures.": (
                "That includes its mistakes. How good the model is needs labels to tell."
            )
        },
        wrong={
            "That the answers are right, since two programs reached them.": (
                "Both use the same weights, so they are one opinion and not two."
            ),
            "That the app will do as well on your friend's own pictures.": (
                "Theirs may differ in light, background or subject. Only scoring some can tell."
            ),
        },
    ),
]
