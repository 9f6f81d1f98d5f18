"""Loss and accuracy curves that grow while Keras trains."""

import time
from typing import TYPE_CHECKING

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from helpers.plots import style
from helpers.widgets.base import Json, View, listed, source, still

if TYPE_CHECKING:
    import keras

SECONDS_BETWEEN_UPDATES = 0.25
LOOKS = {"training": ("o-", style.BLUE), "validation": ("s--", style.ORANGE)}


class Curves(View):
    """One training run: a chart for each measure, with a line for each set of examples."""

    _esm = source("shared.js", "curves.js")

    def __init__(self, epochs: int, steps: int | None) -> None:
        self.charts: dict[str, dict[str, list[tuple[int, float]]]] = {}
        self.began = self.updated = time.monotonic()
        super().__init__(scene={"epochs": epochs, "steps": steps})
        self.report(epoch=1, step=0)

    def record(self, epoch: int, logs: Json) -> None:
        for key, value in logs.items():
            measure = key.removeprefix("val_")
            if measure == "loss" or measure.endswith("accuracy"):
                lines = self.charts.setdefault(measure, {})
                examples = "training" if key == measure else "validation"
                lines.setdefault(examples, []).append((epoch, float(value)))
        self.charts = dict(sorted(self.charts.items(), key=lambda chart: chart[0] != "loss"))

    def report(self, epoch: int, step: int) -> None:
        self.updated = time.monotonic()
        charts = {
            measure: {examples: listed(points) for examples, points in lines.items()}
            for measure, lines in self.charts.items()
        }
        seconds = round(self.updated - self.began)
        self.answer = {"epoch": epoch, "step": step, "seconds": seconds, "charts": charts}

    def draw(self, figure: Figure) -> str:
        # Fixed margins, since an automatic layout would double the time that this adds to a run.
        figure.set_layout_engine(None)
        figure.subplots_adjust(left=0.09, right=0.98, bottom=0.16, top=0.88, wspace=0.27)
        panels = figure.subplots(1, len(self.charts), squeeze=False)[0]
        findings = []
        for axes, (measure, lines) in zip(panels, self.charts.items(), strict=True):
            for examples, points in lines.items():
                line, colour = LOOKS[examples]
                axes.plot(*np.transpose(points), line, c=colour, ms=3.5, label=examples)
            examples, points = list(lines.items())[-1]
            epoch, last = points[-1]
            value = f"{last:.3f}" if measure == "loss" else f"{last:.1%}"
            findings.append(f"{examples.capitalize()} {measure} ends at {value}")
            axes.set(xlabel="epoch", ylabel=measure)
            axes.set_title(findings[-1], y=1)
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
            axes.yaxis.set_major_locator(MaxNLocator(5))
        panels[0].legend()
        return f"Curves of {' and '.join(self.charts)} to epoch {epoch}. {'. '.join(findings)}."


def live_curves() -> "keras.callbacks.Callback":
    """Return a callback for `model.fit(..., verbose=0, callbacks=[live_curves()])`."""
    import keras

    shell = get_ipython()

    class LiveCurves(keras.callbacks.Callback):
        output = None

        def on_train_begin(self, logs: Json | None = None) -> None:
            self.finish()
            self.curves = Curves(self.params["epochs"], self.params["steps"])
            if shell:
                self.output = display(self.curves, display_id=True)
                # Keras tells its callbacks nothing of an interrupt, but the cell still ends.
                shell.events.register("post_run_cell", self.finish)

        def on_epoch_begin(self, epoch: int, logs: Json | None = None) -> None:
            self.epoch = epoch + 1
            self.on_train_batch_end(-1)

        def on_train_batch_end(self, batch: int, logs: Json | None = None) -> None:
            if time.monotonic() - self.curves.updated > SECONDS_BETWEEN_UPDATES:
                self.curves.report(self.epoch, batch + 1)

        def on_epoch_end(self, epoch: int, logs: Json | None = None) -> None:
            self.curves.record(epoch + 1, logs or {})

        def on_train_end(self, logs: Json | None = None) -> None:
            self.finish()

        def finish(self, _result: object = None) -> None:
            """Swap the widget for a picture, which outlives the kernel."""
            output, self.output = self.output, None
            if shell and output:
                shell.events.unregister("post_run_cell", self.finish)
                too_soon: Json = {"text/plain": "Training stopped before an epoch finished."}
                data, metadata = still(self.curves.draw) if self.curves.charts else (too_soon, {})
                output.update(data, metadata=metadata, raw=True)

    return LiveCurves()
