"""From a picture file to a saved model's answer, prepared as the model's training pictures were.

Chapter 11 copies this file into each app, so it must never import Keras or the course's data.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from helpers import pictures
from helpers.opening import open_file

PREPARATIONS = ("grey", "symbol", "digits", "photo")

Predict = Callable[[np.ndarray], np.ndarray]


class Answer(NamedTuple):
    name: str  # a class's name, or the text that a digit reader read
    confidence: float
    seen: np.ndarray  # what the network was shown; several digits stand side by side


def answer(source: Path | np.ndarray, about: dict, predict: Predict, size: int) -> Answer:
    """Name a picture file, or a table's 28x28 image. A ValueError says why there is no answer.

    `about` is what about.json holds, and `size` is the width of the model's input.
    """
    preparation = about["preparation"]
    if isinstance(source, np.ndarray):
        if preparation == "photo":
            raise ValueError("This model needs colour photos, and a table holds grey images.")
        image = source
    elif preparation == "digits":
        return _read_digits(source, predict)
    elif preparation == "symbol":
        from helpers.handwriting import find_symbol  # Only the apps that need it have it.

        image = find_symbol(source)
    else:
        image = {"grey": pictures.open_small_grey, "photo": open_photo}[preparation](source, size)
    probabilities, names = predict(image[np.newaxis])[0], about["class_names"]
    if len(names) != len(probabilities):
        raise ValueError(
            f"about.json names {len(names)} classes, but the model has {len(probabilities)}: "
            "copy both files from the same saved model."
        )
    return Answer(names[probabilities.argmax()], float(probabilities.max()), image)


def open_photo(path: Path, size: int) -> np.ndarray:
    """The whole picture, upright, in colour and laid on white, stretched to a square."""
    formats = list(pictures.FORMATS)
    with suppress(ImportError):  # Colab has no pi-heif.
        pictures.enable_heic()
        formats.append("HEIF")
    with open_file(path) as file:
        try:
            opened = Image.open(file, formats=formats)
            opened.draft("RGB", (size, size))
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey at 255.
                picture = picture.convert("I").point(lambda value: value / 256)
            picture = picture.convert("RGBA")
        except Exception as error:  # Damaged files fail in many ways.
            raise ValueError(
                f"{path} is damaged, too large or not a picture: save it as a JPEG or PNG."
            ) from error
    white = Image.new("RGBA", picture.size, color="white")
    return np.array(Image.alpha_composite(white, picture).convert("RGB").resize((size, size)))


def _read_digits(path: Path, predict: Predict) -> Answer:
    from helpers.handwriting import read  # Only the apps that need it have it.

    reading = read(path, predict)
    if reading.confidence is None:
        raise ValueError(f"{path} shows no digits. {reading.note}")
    return Answer(reading.text, reading.confidence, np.hstack(list(reading.images)))
