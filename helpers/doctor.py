"""Chapter 00's set-up check. It imports nothing that it checks, so it runs on a broken set-up."""

import os
import subprocess
import sys

_REINSTALL = "Run `make lab` (or `pip install` the course again), then restart the kernel."
_SECONDS_ALLOWED = 300

# What is checked: code that prints a result, and the fix if that fails.
CHECKS = {
    "Python": (
        "import sys; assert sys.version_info >= (3, 13), sys.version\n"
        "print(*sys.version_info[:3], sep='.')",
        "Install Python 3.13 or 3.14, and set the course up again with it.",
    ),
    "Arrays, tables and pictures": (
        "import matplotlib, numpy, pandas, PIL, scipy, skimage, sklearn\n"
        "print('NumPy', numpy.__version__)",
        _REINSTALL,
    ),
    "The datasets": (
        "from helpers import data\n"
        "sets = data.load_mnist() + data.load_fashion_mnist()\n"
        "print(format(sum(len(images) for images, _ in sets), ','), 'images')",
        f"A data file is missing or damaged. Fetch the course again. {_REINSTALL}",
    ),
    "Widgets": ("import anywidget; print('anywidget', anywidget.__version__)", _REINSTALL),
    "TensorFlow and Keras": (
        "import tensorflow as tf, keras\n"
        "assert int(keras.__version__.split('.')[0]) >= 3, 'Keras 3 is needed'\n"
        "keras.layers.Dense(1)(tf.ones((1, 1)))\n"
        "print(tf.__version__, 'and', keras.__version__)",
        f"{_REINSTALL} After a DLL error, install Microsoft's Visual C++ Redistributable. After a "
        "crash, this processor may lack the AVX instructions that TensorFlow needs: use Colab. "
        "Chapter 02 works without TensorFlow.",
    ),
}


def check_setup() -> None:
    """Try each part of the set-up in a process of its own, where a crash can do no harm."""
    failed = []
    for name, (code, fix) in CHECKS.items():
        works, detail = _attempt(code)
        print(f"✓ {name}: {detail}" if works else f"✗ {name}: {detail}\n  Fix: {fix}", flush=True)
        if not works:
            failed.append(name)
    if failed and os.environ.get("FIRST_NETS_STRICT") == "1":
        raise RuntimeError(f"The set-up check failed: {', '.join(failed)}.")
    print("Mend the lines marked ✗, then run this again." if failed else "You are ready.")


def _attempt(code: str) -> tuple[bool, str]:
    try:
        result = subprocess.run(
            [sys.executable, "-X", "utf8", "-c", code],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "KERAS_BACKEND": "tensorflow"},
            timeout=_SECONDS_ALLOWED,
        )
    except subprocess.TimeoutExpired:
        return False, f"no answer in {_SECONDS_ALLOWED} seconds"
    if result.returncode == 0:
        return True, result.stdout.strip()
    if result.returncode == 1 and result.stderr.strip():
        return False, result.stderr.strip().splitlines()[-1]
    return False, f"crashed with exit code {result.returncode}"
