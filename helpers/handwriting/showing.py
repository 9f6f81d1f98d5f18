"""A picture with a box and an answer on each digit, and a dotted box on what was set aside."""

from matplotlib.patches import Rectangle

from helpers.handwriting.reading import Reading
from helpers.plots.figures import Drawing, new_figure, shown
from helpers.plots.style import BLUE, RED


@shown
def show_reading(reading: Reading, name: str) -> Drawing:
    title = f"{name}: {reading.text[:60] or 'no digits'}"
    height, width = reading.picture.shape
    figure = new_figure(title, width=6, height=0.8 + min(4.5, 6 * height / width))
    axes = figure.subplots()
    axes.imshow(reading.picture, vmin=0, vmax=255, interpolation="antialiased")
    for mark in [*reading.set_aside, *reading.answers]:
        answer = reading.answers.get(mark, "")
        colour = RED if answer in ("", "?") else BLUE
        top, left = mark.corners[0] - 2
        box = Rectangle((left, top), mark.width + 3, mark.height + 3, fill=False, color=colour)
        axes.add_patch(box).set_linestyle("-" if answer else ":")
        if answer:
            label = {"facecolor": colour, "edgecolor": "none", "pad": 1.5}
            axes.text(left, top, answer, color="white", size=11, va="bottom", bbox=label)
    axes.set(
        xticks=[],
        yticks=[],
        xlabel="solid box: in the text (? if not read)      dotted box: set aside",
    )
    return figure, f"{title}. The picture. Marks set aside: {len(reading.set_aside)}."
