import gzip
import hashlib

import numpy as np
import pytest

from helpers import data

# MD5 of the uncompressed files, as published: (MNIST, Fashion-MNIST).
CHECKSUMS = {
    "train-images-idx3": ("6bbc9ace898e44ae57da46a324031adb", "f4a8712d7a061bf5bd6d2ca38dc4d50a"),
    "train-labels-idx1": ("a25bea736e30d166cdddb491f175f624", "9018921c3c673c538a1fc5bad174d6f9"),
    "t10k-images-idx3": ("2646ac647ad5339dbf082846283269ea", "8181f5470baa50b63fa0f6fddb340f0a"),
    "t10k-labels-idx1": ("27ae3e4e09519cfbb04c329615203637", "15d484375f8d13e6eb1aabb0c3f46965"),
}


@pytest.mark.parametrize("name", CHECKSUMS)
def test_files_are_the_published_ones(name):
    files = [folder / f"{name}-ubyte.gz" for folder in (data.MNIST_FOLDER, data.FASHION_FOLDER)]
    sums = [hashlib.md5(gzip.decompress(file.read_bytes())).hexdigest() for file in files]
    assert tuple(sums) == CHECKSUMS[name]


@pytest.mark.parametrize(
    ("load", "first_labels"), [(data.load_mnist, [5, 0, 4]), (data.load_fashion_mnist, [9, 0, 0])]
)
def test_arrays_are_laid_out_as_in_keras(load, first_labels):
    train, test = load()
    shapes = [(60_000, 28, 28), (60_000,), (10_000, 28, 28), (10_000,)]
    assert [array.shape for array in train + test] == shapes
    assert all(array.dtype == np.uint8 and array.flags.writeable for array in train + test)
    assert train[1][:3].tolist() == first_labels


def test_split_is_fixed_balanced_and_apart():
    rows, labels = np.arange(60_000), data.load_mnist()[0][1]
    (train, train_labels), (validation, validation_labels) = data.split(rows, labels)
    assert sorted([*train, *validation]) == list(rows)
    assert (labels[train] == train_labels).all() and (labels[validation] == validation_labels).all()
    assert np.bincount(validation_labels).tolist() == [600] * 10
    (fewer, fewer_labels), (same, _) = data.split(rows, labels, 500)
    assert (fewer == train[:500]).all() and (same == validation).all()
    assert set(fewer_labels) == set(range(10))


def test_split_refuses_part_of_a_dataset():
    with pytest.raises(ValueError, match="Use train_size"):
        data.split(np.zeros(100), np.zeros(100))
