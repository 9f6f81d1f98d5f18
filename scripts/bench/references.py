"""The well-known recipes that the course's models race against, with their published settings.

Each trains on raw images, and returns a function from raw images to class probabilities.
"""

from collections.abc import Callable

import keras
import numpy as np
from keras import layers
from sklearn.neural_network import MLPClassifier

Predictor = Callable[[np.ndarray], np.ndarray]


def sklearn(images: np.ndarray, labels: np.ndarray) -> Predictor:
    """scikit-learn's MLPClassifier at its defaults."""
    model = MLPClassifier(random_state=0).fit(images.reshape(-1, 784) / 255, labels)
    return lambda unseen: model.predict_proba(unseen.reshape(-1, 784) / 255)


def deep_mlp(images: np.ndarray, labels: np.ndarray) -> Predictor:
    """Chapter 04's first network."""
    hidden = [layers.Dense(units, activation="relu") for units in (512, 216, 128, 64, 32, 16)]
    return _fit([layers.Flatten(), *hidden], images, labels, batch_size=15, epochs=20)


def convnet(images: np.ndarray, labels: np.ndarray) -> Predictor:
    """The recipe of Keras's "Simple MNIST convnet" example."""
    middle = []
    for filters in 32, 64:
        middle += [layers.Conv2D(filters, 3, activation="relu"), layers.MaxPooling2D()]
    middle += [layers.Flatten(), layers.Dropout(0.5)]
    return _fit(middle, images, labels, batch_size=128, epochs=15)


def _fit(middle: list, images: np.ndarray, labels: np.ndarray, **settings: int) -> Predictor:
    def scaled(raw: np.ndarray) -> np.ndarray:
        return raw[..., None] / np.float32(255)

    keras.utils.set_random_seed(0)
    model = keras.Sequential([keras.Input((28, 28, 1)), *middle, layers.Dense(10, "softmax")])
    model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
    # With no progress bar and no validation pass, which would only add to the reference's time.
    model.fit(scaled(images), labels, verbose=0, **settings)
    return lambda unseen: model.predict(scaled(unseen), verbose=0)
