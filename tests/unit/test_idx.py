import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from helpers.files import read_dataset
from helpers.files.idx import read_idx
from tests.support.datasets import IMAGES, LABELS, QUICK, header, idx_bytes, memory_under, write

GOOD = idx_bytes(np.arange(2 * 28 * 28).reshape(2, 28, 28))


@QUICK
@given(arrays(np.uint8, array_shapes(max_dims=3, min_side=0, max_side=90)), st.booleans())
def test_round_trip(tmp_path_factory, array, zipped):
    path = tmp_path_factory.mktemp("idx") / "named-either-way.gz"
    path.write_bytes(gzip.compress(idx_bytes(array)) if zipped else idx_bytes(array))
    result = read_idx(path)
    np.testing.assert_array_equal(result, array, strict=True)
    assert result.flags.writeable


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_download_cut_at_any_byte_is_refused(tmp_path, pack):
    content = pack(idx_bytes(np.ones((2, 3, 3))))
    for size in range(len(content)):
        (tmp_path / "cut").write_bytes(content[:size])
        with pytest.raises(ValueError, match="cut .*download"):
            read_idx(tmp_path / "cut")


BAD = {
    "Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n",
    "web page": b"\n<!DOCTYPE html><title>404</title>",
    "not an IDX file": b"PK\x03\x04",
    "not an IDX file of bytes": b"\0\0\x0d\1" + bytes(8),
    "damaged": gzip.compress(GOOD)[:-8] + bytes(8),
    "more data than its header": gzip.compress(GOOD + bytes(10**7)),
    "truncated": gzip.compress(header(1_900_000, 28, 28)),
    "limit of 2 GB": header(2_600_000, 28, 28),
    "over the limit": header(1, 2**32 - 1, 2**32 - 1),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_files_are_refused_before_allocating(tmp_path, cause):
    (tmp_path / "bad").write_bytes(BAD[cause])
    with memory_under(2), pytest.raises(ValueError, match=f"bad .*{cause}"):
        read_idx(tmp_path / "bad")


def test_missing_file(tmp_path):
    with pytest.raises(ValueError, match="gone cannot be read"):
        read_idx(tmp_path / "gone")


@pytest.mark.parametrize(
    ("images", "labels", "cause"),
    [((20_000, 32, 32), (20_000,), "not 28x28"), ((20_000, 28, 28), (19_999,), "20,000 images")],
)
def test_a_wrong_shape_is_refused_from_the_header(tmp_path, images, labels, cause):
    shapes = {"a-images-idx3-ubyte.gz": images, "a-labels-idx1-ubyte.gz": labels}
    write(tmp_path, {name: np.zeros(shape, np.uint8) for name, shape in shapes.items()})
    with memory_under(2), pytest.raises(ValueError, match=cause):
        read_dataset(tmp_path)


TEST = {"x_test": 255 - IMAGES, "y_test": LABELS[::-1]}
NPZ = {
    "Keras": TEST | {"x_train": IMAGES, "y_train": LABELS},
    "MedMNIST": {"val_images": IMAGES[:2], "train_images": IMAGES, "train_labels": np.c_[LABELS]},
    "flat fractions": {"X": IMAGES.reshape(12, 784) / 255, "y": np.array(LABELS, float)},
    "one channel": {"arr_0": IMAGES[..., None].astype(int), "arr_1": np.array(LABELS, str)},
    "by column": {"images": np.asfortranarray(IMAGES), "labels": LABELS, "sizes": [28, 28]},
}


@pytest.mark.parametrize("form", NPZ)
def test_npz(tmp_path, form):
    write(tmp_path, {"mnist.npz": NPZ[form]})
    for path in tmp_path, tmp_path / "mnist.npz":
        found = read_dataset(path)
        np.testing.assert_array_equal(found.images, IMAGES, strict=True)
        assert [int(found.class_names[label]) for label in found.labels] == LABELS


BAD_NPZ = {
    "Python objects": {"x": IMAGES.astype(object)},
    "not 28x28": {"x": np.stack([IMAGES] * 3, axis=-1)},
    r"y has shape \(12, 8\)": {"x": IMAGES, "y": np.eye(8)[LABELS]},
    "several datasets": {"cats": IMAGES, "dogs": IMAGES},
    "image 0, holds -1": {"x": IMAGES / 127.5 - 1},
    "truncated": b"PK\x03\x04 and no more",
}


@pytest.mark.parametrize("cause", BAD_NPZ)
def test_bad_npz_files_name_the_cause(tmp_path, cause):
    with pytest.raises(ValueError, match=f"a.npz.*{cause}"):
        read_dataset(write(tmp_path, {"a.npz": BAD_NPZ[cause]}))
