"""The exercises of chapter 05."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from helpers.exercises.checker import Answer, compare, exercise, random_arrays


@exercise
def strided_convolve(answer: Answer) -> None:
    from scipy.signal import convolve2d, correlate2d

    def right(image: np.ndarray, kernel: np.ndarray, stride: int) -> np.ndarray:
        return correlate2d(image, kernel, "valid")[::stride, ::stride]

    def crowded(image: np.ndarray, kernel: np.ndarray, stride: int) -> np.ndarray:
        rows, columns = right(image, kernel, stride).shape
        return right(image, kernel, 1)[:rows, :columns]

    compare(
        answer,
        [
            (*random_arrays(image, kernel), stride)
            for image, kernel, stride in [
                ((7, 7), (3, 3), 2),
                ((8, 8), (2, 2), 3),
                ((6, 9), (3, 3), 2),
                ((5, 5), (3, 3), 1),
            ]
        ],
        right,
        {
            "The stride is not being used.": lambda i, k, s: right(i, k, 1),
            "The shape is right, but the window moves only one pixel. Multiply by the stride.": (
                crowded
            ),
            "The last row and column are missing. The final window may touch the edge.": (
                lambda *case: right(*case)[:-1, :-1]
            ),
            "You stride in one direction only.": lambda i, k, s: right(i, k, 1)[::s],
            "The filter is flipped. Neural networks use it as it stands.": (
                lambda i, k, s: convolve2d(i, k, "valid")[::s, ::s]
            ),
            "You averaged each window. Add it up.": lambda i, k, s: right(i, k, s) / k.size,
            "You used @ on the window. Multiply item by item, with *.": (
                lambda i, k, s: (sliding_window_view(i, k.shape)[::s, ::s] @ k).sum((2, 3))
            ),
        },
        errors={
            "broadcast": "A window is not the filter's size. Does it run off the edge of the image?"
        },
    )


@exercise
def average_pool(answer: Answer) -> None:
    def windows(maps: np.ndarray) -> np.ndarray:
        return sliding_window_view(maps, (2, 2), axis=(0, 1))[::2, ::2]

    compare(
        answer,
        [random_arrays(shape) for shape in [(4, 4, 3), (2, 6, 2), (6, 4, 1)]],
        lambda maps: windows(maps).mean((3, 4)),
        {
            "That is max pooling. Take each window's mean.": lambda m: windows(m).max((3, 4)),
            "You added each window up. Divide by 4.": lambda m: windows(m).sum((3, 4)),
            "You averaged the channels together. Pool each one separately.": (
                lambda m: windows(m).mean((2, 3, 4))
            ),
            "You averaged pixels that are far apart. In the reshape, put each 2 after its // 2.": (
                lambda m: m.reshape(2, len(m) // 2, 2, -1, m.shape[2]).mean((0, 2))
            ),
            "You kept one corner of each window. Average all four values.": lambda m: m[::2, ::2],
        },
        errors={"reshape": "The array has three axes: rows, columns and channels. Keep the last."},
    )


@exercise
def count_conv_parameters(answer: Answer) -> None:
    compare(
        answer,
        [(3, 16, 32), (5, 1, 8), (1, 64, 10)],
        lambda size, channels, filters: np.prod((size, size, channels, filters)) + filters,
        {
            "You forgot the biases: one for each filter.": lambda k, c, f: k * k * c * f,
            "Each filter has a separate window of weights for every input channel.": (
                lambda k, c, f: (k * k + 1) * f
            ),
            "A filter has one bias, however many channels it reads.": (
                lambda k, c, f: (k * k + 1) * c * f
            ),
            "The window is square: size × size weights for each channel.": (
                lambda k, c, f: (k * c + 1) * f
            ),
        },
    )
