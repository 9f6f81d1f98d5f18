"""The helpers that take long enough for a learner to notice."""

import io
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
    data,
    files,
    handwriting,
    plots,
    startup,
    synthetic,
    widgets,
)
from helpers.widgets.pad import example

Job = Callable[[], object]
# What is timed, the job, and the bare library call that it is compared with, if there is one.
Case = tuple[str, Job, Job | None]


def reading(folder: Path) -> Iterator[Case]:
    yield "load_fashion_mnist", data.load_fashion_mnist, None
    images, labels = data.load_mnist()[0]
    for rows in 600, 60_000:
        table = folder / "table.csv"
        np.savetxt(table, np.column_stack([labels, images.reshape(-1, 784)])[:rows], "%d", ",")
        name = f"read_dataset, CSV of {rows:,}, against read_csv"
        yield name, partial(files.read_dataset, table), partial(pd.read_csv, table)
    for count in 100, 5000:
        pictures = folder / f"pictures-{count}"
        files.write_picture_folder(pictures, images[:count], labels[:count], plots.DIGITS)
        yield f"read_dataset, {count:,} pictures", partial(files.read_dataset, pictures), None
    synthetic.write_sheet(folder / "sheet.png")
    for width in 400, 4000:
        photo = folder / "photo.jpg"
        Image.open(folder / "sheet.png").resize((width, width * 3 // 4)).save(photo, quality=90)
        name = f"find_digits, {0.75 * width**2 / 1e6:g} megapixels"
        yield name, partial(handwriting.find_digits, photo), None


def drawing() -> Iterator[Case]:
    rng = np.random.default_rng(0)
    pictures, probabilities = rng.random((60, 28, 28)), rng.random((60, 10))
    counts, names = rng.integers(99, size=(60, 60)), list(map(str, range(60)))
    yield "guesses, 60 pictures", partial(plots.guesses, pictures, probabilities, title=""), None
    yield "confusion, 60 classes", partial(plots.confusion, counts, names, title=""), None
    pad = widgets.drawing_pad(lambda digits: probabilities[: len(digits)])
    yield "drawing_pad, one response", partial(pad.ask, {"strokes": example(3)}), None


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
        for cases in reading(Path(scratch)), drawing():
            for name, job, bare in cases:
                seconds = fastest(job)
                ratio = f"{seconds / fastest(bare):.2f}" if bare else ""
                print(f"| {name} | {1000 * seconds:,.0f} | {ratio} |", flush=True)
    with redirect_stdout(io.StringIO()):
        seconds, share = live_curves_share()
    print(f"| live_curves, in a {seconds:.0f} s run | {1000 * seconds * share:.0f} | {share:.1%} |")
