"""Galleries of pictures. Each takes arrays, and shows itself with alt text."""

from collections.abc import Sequence

import numpy as np

from helpers.plots.figures import Drawing, new_figure, shown

DIGITS = tuple("0123456789")
MOST_PICTURES = 60


@shown
def images(
    pictures: Sequence[np.ndarray] | np.ndarray, captions: Sequence[object] = (), *, title: str,
    columns: int = 10, size: float = 0.9, signed: bool = False,
) -> Drawing:  # fmt: skip
    """A gallery of the first 60 pictures. `signed` draws positive red and negative blue."""
    pictures = pictures[:MOST_PICTURES]
    columns = max(1, min(columns, len(pictures)))
    rows = max(1, -(-len(pictures) // columns))
    lines_of_text = max((str(caption).count("\n") + 1 for caption in captions), default=0)
    tallness = max((len(picture) / max(picture.shape[:2]) for picture in pictures), default=1)
    width, row_height = max(columns * size, 7), size * tallness + 0.17 * lines_of_text
    height = rows * row_height + 0.45
    figure = new_figure(title, width, height, panels_by_hand=True)
    # One set of axes, measured in inches: one for each of sixty pictures takes over a second.
    axes = figure.add_axes((0, 0, 1, 1))
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        middle = width / 2 + (column - (columns - 1) / 2) * size
        bottom = height - 0.37 - (row + 1) * row_height
        tall, wide = np.multiply(picture.shape[:2], (size - 0.08) / max(picture.shape[:2]))
        reach = np.abs(picture).max() or 1
        axes.imshow(
            picture,
            "RdBu_r" if signed else "gray",
            vmin=-reach if signed else 0,
            vmax=reach,
            extent=(middle - wide / 2, middle + wide / 2, bottom, bottom + tall),
            interpolation="antialiased" if max(picture.shape) > 100 * size else "nearest",
        )
        if index < len(captions):
            caption = str(captions[index])
            axes.text(middle, bottom + tall + 0.03, caption, ha="center", va="bottom", size=9)
    axes.set(xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    labelled = "; ".join(str(caption).replace("\n", ", ") for caption in captions[:20])
    return figure, f"{title}. {len(pictures)} pictures. {labelled}"


@shown
def pixels(picture: np.ndarray, caption: str, *, title: str) -> Drawing:
    """One picture, with its rows and columns numbered and a colour bar."""
    figure = new_figure(title)
    axes = figure.subplots()
    figure.colorbar(axes.imshow(picture), axes.inset_axes((1.05, 0, 0.05, 1)), label="pixel value")
    axes.set(title=caption, xlabel="column", ylabel="row")
    return figure, f"{title}. One picture, {caption}."


def mistakes(
    pictures: np.ndarray, labels: np.ndarray, probabilities: np.ndarray,
    names: Sequence[str] = DIGITS, count: int = 16,
) -> None:  # fmt: skip
    """The wrong answers that the model was surest of."""
    said, confidence = probabilities.argmax(axis=1), probabilities.max(axis=1)
    wrong = np.flatnonzero(said != labels)
    if len(wrong) == 0:
        print("No mistakes to show.")
        return
    worst = wrong[np.argsort(-confidence[wrong], kind="stable")][:count]
    captions = [
        f"label {names[labels[i]][:10]}\nsaid {names[said[i]][:10]}\n{confidence[i]:.0%}"
        for i in worst
    ]
    title = f"The most confident of {len(wrong):,} mistakes in {len(labels):,} images"
    images(pictures[worst], captions, title=title, columns=6, size=1.15)


def guesses(
    pictures: np.ndarray, probabilities: np.ndarray, names: Sequence[str] = DIGITS, *, title: str
) -> None:
    """Each picture under the model's top three guesses."""
    captions = [
        "\n".join(f"{names[k][:11]}: {row[k]:.0%}" for k in np.argsort(-row)[:3])
        for row in probabilities[:MOST_PICTURES]
    ]
    wordy = max(map(len, names)) > 4
    images(pictures, captions, title=title, columns=5 if wordy else 8, size=1.4 if wordy else 0.87)
