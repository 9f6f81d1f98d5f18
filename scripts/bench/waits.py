"""The benchmark's second half: each public helper, on a small and a large input."""

import gzip
import io
import struct
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from IPython.core.interactiveshell import InteractiveShell
from PIL import Image

from helpers import (
    checks,
    data,
    diagrams,
    exercises,
    files,
    handwriting,
    plots,
    predictions,
    startup,
    synthetic,
    widgets,
)
from scripts import bench_widgets

Job = Callable[[], object]
# What is timed, the job, and the bare library call that it is compared with, if there is one.
Case = tuple[str, Job, Job | None]


def reading(folder: Path) -> Iterator[Case]:
    def gunzip(source: Path) -> list[bytes]:
        return [gzip.decompress(file.read_bytes()) for file in source.glob("*.gz")]

    yield "load_mnist, against gunzip", data.load_mnist, partial(gunzip, data.MNIST_FOLDER)
    yield (
        "load_fashion_mnist, against gunzip",
        data.load_fashion_mnist,
        partial(gunzip, data.FASHION_FOLDER),
    )
    images, labels = map(np.concatenate, zip(*data.load_mnist(), strict=True))
    yield "split", partial(data.split, images[:60_000], labels[:60_000]), None

    text = io.BytesIO()
    np.savetxt(text, np.column_stack([labels, images.reshape(-1, 784)])[:700], "%d", ",")
    for rows in 700, 70_000, 700_000:
        table = folder / "table.csv"
        table.write_bytes(text.getvalue() * (rows // 700))
        bare = partial(pd.read_csv, table) if rows <= 70_000 else None
        against = ", against read_csv" if bare else ""
        yield f"read_dataset, CSV of {rows:,}{against}", partial(files.read_dataset, table), bare
        (idx := folder / "idx").mkdir(exist_ok=True)
        for name, array in ("images-idx3", images), ("labels-idx1", labels):
            array = np.resize(array, (rows, *array.shape[1:]))
            header = struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape)
            (idx / f"train-{name}-ubyte").write_bytes(header + array.tobytes())
        yield f"read_dataset, IDX of {rows:,}", partial(files.read_dataset, idx), None
    for count in 100, 5000:
        pictures = folder / f"pictures-{count}"
        files.write_picture_folder(pictures, images[:count], labels[:count], plots.DIGITS)
        yield f"read_dataset, {count:,} pictures", partial(files.read_dataset, pictures), None


def photographs(folder: Path) -> Iterator[Case]:
    synthetic.write_sheet(folder / "sheet.png")
    for width in 400, 4000, 8000:
        photo = folder / "photo.jpg"
        Image.open(folder / "sheet.png").resize((width, width * 3 // 4)).save(photo, quality=90)
        megapixels = 0.75 * width**2 / 1e6
        yield (
            f"find_digits, {megapixels:g} megapixels",
            partial(handwriting.find_digits, photo),
            None,
        )
    rows = [("photo.jpg", "42", 0.5)] * 10_000
    yield (
        "write_predictions, 10,000",
        partial(predictions.write_predictions, rows, folder / "p.csv"),
        None,
    )


def drawing() -> Iterator[Case]:
    rng = np.random.default_rng(0)
    for size in 2, 16:
        series = {str(name): list(rng.random(size)) for name in range(size)}
        yield (
            f"plots.lines, {size} curves",
            partial(plots.lines, series, y_label="", title="", x_label=""),
            None,
        )
        yield (
            f"plots.bars, {size} panels",
            partial(plots.bars, series, y_label="y", columns=min(size, 4), title="", x_label=""),
            None,
        )
        yield f"plots.scores, {size} rows", partial(plots.scores, series, title=""), None
    for size in 10, 60:
        pictures, names = rng.random((size, 28, 28)), list(map(str, range(size)))
        yield (
            f"plots.guesses, {size} pictures",
            partial(plots.guesses, pictures, rng.random((size, 10)), title=""),
            None,
        )
        yield (
            f"plots.confusion, {size} classes",
            partial(plots.confusion, rng.integers(99, size=(size, size)), names, title=""),
            None,
        )
    record = dict.fromkeys(["loss", "accuracy", "val_loss", "val_accuracy"], list(rng.random(50)))
    yield "plots.history, 50 epochs", partial(plots.history, record, title=""), None
    yield (
        "diagrams.network, 400 wires",
        partial(diagrams.network, {"a": 4, "b": 20, "c": 16}, title=""),
        None,
    )


def responding() -> Iterator[Case]:
    yield "expect", partial(checks.expect, "", 1, (0, 2)), None
    yield "exercises.check", partial(exercises.check, "centre_rows", np.copy), None
    for name, respond in bench_widgets.responses().items():
        yield f"{name}, one response", respond, None


def live_curves_share() -> tuple[float, float]:
    """A training run's seconds, and the share of them spent inside the callback."""
    startup.start_tensorflow()
    import keras

    callback, spent = widgets.live_curves(), []

    def timed(hook: Callable, *arguments: object, **options: object) -> None:
        spent.append(timeit.timeit(partial(hook, *arguments, **options), number=1))

    for name in vars(type(callback)):
        if name.startswith("on_"):
            setattr(callback, name, partial(timed, getattr(callback, name)))
    layers = [keras.layers.Flatten(), keras.layers.Dense(256), keras.layers.Dense(10, "softmax")]
    model = keras.Sequential([keras.Input((28, 28)), *layers])
    model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
    examples, started = data.load_mnist()[0], time.perf_counter()
    model.fit(*examples, batch_size=64, epochs=3, verbose=0, callbacks=[callback])
    seconds = time.perf_counter() - started
    return seconds, sum(spent) / seconds


def fastest(job: Job) -> float:
    """The best of up to five runs; a slow job gets fewer."""
    times: list[float] = []
    with redirect_stdout(io.StringIO()):
        while len(times) < 5 and sum(times) < 8:
            times.append(timeit.timeit(job, number=1))
    return min(times)


def report() -> None:
    InteractiveShell.instance()  # so that figures and widgets take the path that they do in Jupyter
    print("\n| Helper | Milliseconds | Ratio |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for cases in reading(Path(scratch)), photographs(Path(scratch)), drawing(), responding():
            for name, job, bare in cases:
                seconds = fastest(job)
                ratio = f"{seconds / fastest(bare):.2f}" if bare else ""
                print(f"| {name} | {1000 * seconds:,.0f} | {ratio} |", flush=True)
    with redirect_stdout(io.StringIO()):
        seconds, share = live_curves_share()
    print(f"| live_curves, in a {seconds:.0f} s run | {1000 * seconds * share:.0f} | {share:.1%} |")
