"""Small datasets, in the forms that learners bring."""

import gzip
import struct
import tracemalloc
from contextlib import contextmanager

import numpy as np
from hypothesis import settings
from PIL import Image

QUICK = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def header(*shape):
    return struct.pack(f">HBB{len(shape)}I", 0, 8, len(shape), *shape)


def idx_bytes(array):
    return header(*array.shape) + array.astype(np.uint8).tobytes()


LABELS = [0] * 6 + [1] * 3 + [7] * 3  # Sorted, so the first rows cannot show where the labels are.
NAMES = [f"pixel{i}" for i in range(784)]


def make_images(seed=0):
    """Twelve images of noise in a black frame, with one lit corner as in Fashion-MNIST."""
    inside = np.random.default_rng(seed).integers(0, 256, (12, 24, 24), dtype=np.uint8)
    images = np.pad(inside, [(0, 0), (2, 2), (2, 2)])
    images[3, -1, -1] = 9
    return images


IMAGES = make_images()


def make_rows(images=IMAGES, labels=LABELS, names=None, where="first", index=False, spell=str):
    rows = [[spell(value) for value in image.ravel().tolist()] for image in images]
    extras = [[str(label)] for label in labels]
    numbers = [[str(number)] for number in range(len(rows))]
    if names:
        rows, extras, numbers = [list(names), *rows], [["label"], *extras], [[""], *numbers]
    return [
        number * index + extra * (where == "first") + row + extra * (where == "last")
        for number, extra, row in zip(numbers, extras, rows, strict=True)
    ]


def join(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def write(folder, files):
    """Write arrays in the format that each name suggests, and text as it is."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        elif isinstance(content, dict):
            np.savez_compressed(path, **content)
        elif name.endswith(".npz"):
            np.savez_compressed(path, np.array(content, np.uint8))
        elif name.lower().endswith((".png", ".jpg")):
            Image.fromarray(content).save(path)
        else:
            pack = gzip.compress if name.endswith(".gz") else bytes
            path.write_bytes(pack(idx_bytes(np.array(content))))
    return folder


@contextmanager
def memory_under(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * 10**6
    finally:
        tracemalloc.stop()
