"""What a chapter does before its lesson begins."""

import os
import platform
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from helpers import checks, data


def check_parameters(
    seed: int,
    output_dir: str,
    train_size: int = data.FULL_TRAIN_SIZE,
    repeats: int = 1,
    *,
    epochs: int = 1,
    usual_train_size: int = data.FULL_TRAIN_SIZE,
    fewest_repeats: int = 1,
    **switches: bool,
) -> None:
    """Refuse senseless parameters, and tell `expect` whether its usual ranges apply."""
    fix = data.CHANGE_THE_PARAMETER
    limits = [("seed", seed, 0, 10**9), ("repeats", repeats, 1, 1000), ("epochs", epochs, 1, 1000)]
    for name, value, low, high in limits:
        if type(value) is not int or not low <= value <= high:
            raise ValueError(
                f"{name} is {value!r}, but must be a whole number from {low} to {high:,}. {fix}"
            )
    for name, switch in switches.items():
        if not isinstance(switch, bool):  # papermill passes "false" on as text, which is truthy
            raise ValueError(f"{name} is {switch!r}, but must be True or False. {fix}")
    if not isinstance(output_dir, str | Path) or not output_dir or Path(output_dir).is_file():
        raise ValueError(f"output_dir is {output_dir!r}, but must name a folder. {fix}")
    data.check_train_size(train_size)
    if train_size != usual_train_size:
        checks.set_not_comparable(f"train_size is not {usual_train_size:,}")
    elif repeats < fewest_repeats:
        checks.set_not_comparable(f"repeats is under {fewest_repeats}")
    else:
        checks.set_not_comparable("")


def start_tensorflow() -> None:
    """Import TensorFlow as Keras's backend, without the notices that it prints on starting."""
    os.environ["KERAS_BACKEND"] = "tensorflow"
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    # TensorFlow leaves its oneDNN kernels off on older x86 processors, where they still pool and
    # convolve grey images several times faster.
    if platform.machine().lower() in ("x86_64", "amd64"):
        os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")
    with quietly():
        import tensorflow as tf

        tf.config.list_physical_devices()
        tf.zeros(1)
    # Building many small models, as the lessons do on purpose, draws advice about retracing.
    tf.get_logger().setLevel("ERROR")


@contextmanager
def quietly() -> Iterator[None]:
    """Hide the notices and warnings of TensorFlow and LiteRT. An error is still raised."""
    # Most come from C++ and ignore the log level, so the descriptor itself is redirected.
    sys.stderr.flush()
    original = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere, warnings.catch_warnings(action="ignore"):
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(original, 2)
        os.close(original)
