"""Four switches wired to a trained network."""

from collections.abc import Callable

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from helpers.plots import style
from helpers.widgets.base import Json, Widget, listed, source

ELEVEN = [1, 0, 1, 1]


class BitSwitches(Widget):
    """Show `forward(bits)`, which returns the hidden activations and the probabilities."""

    _esm = source("shared.js", "bits.js")

    def __init__(
        self,
        forward: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]],
        hidden_weights: np.ndarray,
        output_weights: np.ndarray,
    ) -> None:
        self.forward = forward
        self.weights = [np.array(hidden_weights), np.array(output_weights)]
        super().__init__({"bits": ELEVEN})

    def respond(self, bits: list[int]) -> Json:
        hidden, probabilities = map(np.ravel, self.forward(np.array(bits, dtype=np.float32)))
        # What a wire carries is the activation at its start times its weight.
        signals = np.array(bits)[:, None] * self.weights[0], hidden[:, None] * self.weights[1]
        return {
            "layers": [bits, listed(_relative(hidden)), listed(probabilities)],
            "wires": [listed(_relative(signal)) for signal in signals],
            "best": int(probabilities.argmax()),
        }

    def draw(self, figure: Figure) -> str:
        answer = self.respond(ELEVEN)
        layers = [np.array(layer, dtype=float) for layer in answer["layers"]]
        heights = [(np.arange(len(layer)) + 0.5) / len(layer) for layer in layers]
        figure.set_size_inches(7, 4)
        network, bars = figure.subplots(1, 2, width_ratios=[5, 2])
        for x, signals in enumerate(np.array(wires, dtype=float) for wires in answer["wires"]):
            for start, row in zip(heights[x], np.nan_to_num(signals), strict=True):
                wires = [[(x, start), (x + 1, end)] for end in heights[x + 1]]
                colours = [to_rgba(style.RED if s > 0 else style.BLUE, abs(s)) for s in row]
                network.add_collection(LineCollection(wires, colors=colours, lw=0.8, zorder=0))
        for x, (layer, y) in enumerate(zip(layers, heights, strict=True)):
            look: Json = {"cmap": "Greys", "vmin": 0, "vmax": 1, "edgecolors": style.GREY}
            network.scatter([x] * len(y), y, 80 if x else 250, layer, **look)
        network.set_xticks(range(3), ["input bits", "hidden layer", "outputs"])
        network.set_yticks(heights[0], map(str, ELEVEN))
        network.set(ylim=(1, 0), xlim=(-0.12, 2.08), frame_on=False)
        network.tick_params(length=0)
        bars.barh(range(len(layers[2])), layers[2], tick_label=range(len(layers[2])))
        bars.set(xlim=(0, 1), ylim=(len(layers[2]) - 0.5, -0.5), xlabel="probability")
        title = f"Given {' '.join(map(str, ELEVEN))}, the network answers {answer['best']}"
        figure.suptitle(title)
        network.set_title("Darker is more active. Orange wires add, blue wires subtract.", size=10)
        return f"{title}: a diagram of its three layers, beside a bar for each output."


def _relative(values: np.ndarray) -> np.ndarray:
    return values / (np.abs(values).max() or 1)
