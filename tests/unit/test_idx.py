import gzip
import struct
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from helpers.files.idx import read_idx, read_npz

QUICK = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def header(*shape):
    return struct.pack(f">HBB{len(shape)}I", 0, 8, len(shape), *shape)


def idx_bytes(array):
    return header(*array.shape) + array.astype(np.uint8).tobytes()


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
    "zip archive": b"PK\x03\x04",
    "not an IDX file of bytes": b"\0\0\x0d\1" + bytes(8),
    "damaged": gzip.compress(GOOD)[:-8] + bytes(8),
    "more data than its header": gzip.compress(GOOD + bytes(10**7)),
    "truncated": gzip.compress(header(1_900_000, 28, 28)),
    "limit of 2,000,000": header(2_000_001, 28, 28),
    "over the limit": header(1, 2**32 - 1, 2**32 - 1),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_files_are_refused_before_allocating(tmp_path, cause):
    (tmp_path / "bad").write_bytes(BAD[cause])
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=f"bad .*{cause}"):
            read_idx(tmp_path / "bad")
        assert tracemalloc.get_traced_memory()[1] < 2 * 10**6
    finally:
        tracemalloc.stop()


def test_missing_file(tmp_path):
    with pytest.raises(ValueError, match="gone cannot be read"):
        read_idx(tmp_path / "gone")


def test_npz(tmp_path):
    path, array = tmp_path / "a.npz", np.arange(6, dtype=np.uint8).reshape(2, 3)
    np.savez_compressed(path, array)
    np.testing.assert_array_equal(read_npz(path), array)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(ValueError, match="truncated"):
        read_npz(path)
    for content in [(array, array), (array / 2,), (array.T,), (array.astype(object),)]:
        np.savez(path, *content)
        with pytest.raises(ValueError, match="not one uint8 array"):
            read_npz(path)
