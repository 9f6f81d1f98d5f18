"""A progress bar, above loss and accuracy curves that grow while Keras trains."""

import time
from typing import TYPE_CHECKING

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from helpers.plots.charts import draw_history
from helpers.plots.figures import Json, picture

if TYPE_CHECKING:
    import keras

SECONDS_BETWEEN_REPORTS = 0.25
SECONDS_BETWEEN_PICTURES = 3  # Drawing takes a tenth of a second from the training.


class Curves:
    """One training run's two outputs: its progress, and the picture of its history."""

    def __init__(self, epochs: int, steps: int | None) -> None:
        self.epochs, self.steps = epochs, steps
        self.history: dict[str, list[float]] = {}
        self.began = self.reported = self.drawn = time.monotonic()
        self.progress, self.chart = DisplayHandle(), DisplayHandle()
        for output in self.progress, self.chart:
            output.display({"text/plain": ""}, raw=True)

    def report(self, epoch: int, step: int) -> None:
        if time.monotonic() - self.reported < SECONDS_BETWEEN_REPORTS:
            return
        self.reported = time.monotonic()
        done = epoch - 1 + (step / self.steps if self.steps else 0)
        place = f"{min(step, self.steps)} of {self.steps}" if self.steps else step
        text = f"Epoch {epoch} of {self.epochs}, step {place}, {self.reported - self.began:.0f} s"
        bar = f'<progress value="{done:.3f}" max="{self.epochs}"></progress> {text}'
        self.progress.update({"text/plain": text, "text/html": bar}, raw=True)

    def record(self, logs: Json) -> None:
        for name, value in logs.items():
            if name.removeprefix("val_") == "loss" or name.endswith("accuracy"):
                self.history.setdefault(name, []).append(float(value))
        if time.monotonic() - self.drawn > SECONDS_BETWEEN_PICTURES:
            self.draw()

    def draw(self) -> None:
        prefix, examples = (
            ("val_", "validation") if "val_loss" in self.history else ("", "training")
        )
        latest = [
            f"{name.removeprefix(prefix)} {values[-1]:{'.3f' if name.endswith('loss') else '.1%'}}"
            for name, values in self.history.items()
            if name.startswith(prefix)
        ]
        title = f"After epoch {len(self.history['loss'])}: {examples} {', '.join(latest)}"
        data, metadata = picture(lambda: draw_history(self.history, title=title))
        self.chart.update(data, metadata=metadata, raw=True)
        self.drawn = time.monotonic()

    def finish(self) -> None:
        if finished := len(self.history.get("loss", [])):
            self.draw()
        text = f"Ran {finished} of {self.epochs} epochs in {time.monotonic() - self.began:.0f} s."
        self.progress.update({"text/plain": text}, raw=True)


def live_curves() -> "keras.callbacks.Callback":
    """Return a callback for `model.fit(..., verbose=0, callbacks=[live_curves()])`."""
    import keras

    shell = get_ipython()

    class LiveCurves(keras.callbacks.Callback):
        curves: Curves | None = None

        def on_train_begin(self, logs: Json | None = None) -> None:
            self.finish()
            if shell:
                self.curves = Curves(self.params["epochs"], self.params["steps"])
                # Keras tells its callbacks nothing of an interrupt, but the cell still ends.
                shell.events.register("post_run_cell", self.finish)

        def on_epoch_begin(self, epoch: int, logs: Json | None = None) -> None:
            self.epoch = epoch + 1

        def on_train_batch_end(self, batch: int, logs: Json | None = None) -> None:
            if self.curves:
                self.curves.report(self.epoch, batch + 1)

        def on_epoch_end(self, epoch: int, logs: Json | None = None) -> None:
            if self.curves:
                self.curves.record(logs or {})

        def on_train_end(self, logs: Json | None = None) -> None:
            self.finish()

        def finish(self, _result: object = None) -> None:
            curves, self.curves = self.curves, None
            if shell and curves:
                shell.events.unregister("post_run_cell", self.finish)
                curves.finish()

    return LiveCurves()
