"""Sums up a kernel's variables, so that a test can see whether a cell changed them."""

import hashlib
import re

import numpy as np
import pandas as pd

# Timings differ from run to run, and so, on purpose, do the folders that models are saved in.
MAY_DIFFER = re.compile(r"^_|^(In|Out|started|entries)$|seconds")


def fingerprint(namespace):
    return {
        name: _summary(value) for name, value in namespace.items() if not MAY_DIFFER.search(name)
    }


def changed(before, namespace):
    return [name for name, summary in fingerprint(namespace).items() if summary != before.get(name)]


def _summary(value):
    if isinstance(value, bool | int | float | str | np.generic):
        return repr(value)
    if isinstance(value, np.ndarray) and value.dtype == object:  # Its bytes are only addresses.
        return value.shape, _summary(value.ravel()[:: 1 + value.size // 1000].tolist())
    if isinstance(value, np.ndarray):
        # Every 7th row of a whole dataset is enough to see it rescaled or shuffled.
        sample = value[::7] if value.size > 10**6 else value
        return value.shape, hashlib.sha1(sample.tobytes()).hexdigest()
    if isinstance(value, pd.DataFrame):
        return _summary(value.drop(columns="seconds", errors="ignore").to_numpy())
    if isinstance(value, dict):
        return _summary(list(value.items()))
    if isinstance(value, list | tuple):
        return [_summary(item) for item in value]
    if not isinstance(value, type):
        for method in "get_weights", "numpy", "to_numpy":
            if hasattr(type(value), method):
                return _summary(getattr(value, method)())
    return type(value).__name__
