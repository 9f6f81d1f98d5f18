"""MNIST and Fashion-MNIST, and the split that the whole course uses."""

from pathlib import Path

import numpy as np

from helpers.files.idx import read_idx

Examples = tuple[np.ndarray, np.ndarray]

MNIST_FOLDER = Path(__file__).parent / "mnist"
FASHION_FOLDER = MNIST_FOLDER.with_name("fashion-mnist")
FASHION_CLASSES = [
    "T-shirt/top", "Trouser", "Pullover", "Dress", "Coat",
    "Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot",
]  # fmt: skip

FULL_TRAIN_SIZE = 54_000
SMALLEST_TRAIN_SIZE = 500
VALIDATION_PER_CLASS = 600
CHANGE_THE_PARAMETER = "Change it in the parameters cell and run again from there."


def load_mnist() -> tuple[Examples, Examples]:
    """Return `(train_images, train_labels), (test_images, test_labels)` as uint8 arrays."""
    return _load(MNIST_FOLDER, "train"), _load(MNIST_FOLDER, "t10k")


def load_fashion_mnist() -> tuple[Examples, Examples]:
    """Return Fashion-MNIST, laid out as `load_mnist` returns MNIST."""
    return _load(FASHION_FOLDER, "train"), _load(FASHION_FOLDER, "t10k")


def split(
    images: np.ndarray, labels: np.ndarray, train_size: int = FULL_TRAIN_SIZE
) -> tuple[Examples, Examples]:
    """Shuffle the 60,000 official training images into `train` and `validation` examples.

    Validation is always the same 600 images of each class, whatever the seed or `train_size`.
    """
    check_train_size(train_size)
    if not len(images) == len(labels) == 60_000:
        raise ValueError(
            f"split needs all 60,000 training images and labels, not {len(images):,} and "
            f"{len(labels):,}. Use train_size to train on fewer."
        )
    # RandomState, unlike default_rng, promises the same shuffle in every NumPy release.
    shuffler = np.random.RandomState(0)
    order = shuffler.permutation(len(labels))
    held_out = np.zeros(len(labels), dtype=bool)
    for label in np.unique(labels):
        held_out[np.flatnonzero(labels[order] == label)[:VALIDATION_PER_CLASS]] = True
    train = shuffler.permutation(order[~held_out])[:train_size]
    validation = shuffler.permutation(order[held_out])
    return (images[train], labels[train]), (images[validation], labels[validation])


def check_train_size(train_size: object) -> None:
    """Refuse a `train_size` that no chapter can work with."""
    if not isinstance(train_size, int | np.integer) or not (
        SMALLEST_TRAIN_SIZE <= int(train_size) <= FULL_TRAIN_SIZE
    ):
        raise ValueError(
            f"train_size is {train_size!r}, but must be a whole number from {SMALLEST_TRAIN_SIZE} "
            f"(enough for several batches, with every class in them) to {FULL_TRAIN_SIZE} (all "
            f"the training images). {CHANGE_THE_PARAMETER}"
        )


def _load(folder: Path, part: str) -> Examples:
    return (
        read_idx(folder / f"{part}-images-idx3-ubyte.gz"),
        read_idx(folder / f"{part}-labels-idx1-ubyte.gz"),
    )
