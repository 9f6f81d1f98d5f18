"""Is my result normal? Each result that a lesson states is held by one `expect` line."""

import os
import sys
from collections.abc import Sequence
from typing import SupportsFloat

import numpy as np

_LIKELY_CAUSES = (
    "If you changed something, this is your experiment's result. If not, cells may have run out "
    "of order: choose Kernel > Restart Kernel and Run All Cells. Now and then a seed is just "
    "unlucky."
)
_why_not_comparable = ""


class UnexpectedResult(AssertionError):
    """A result outside its usual range, under FIRST_NETS_STRICT=1."""


def set_not_comparable(reason: str) -> None:
    """Say why this run cannot be held to the usual ranges. An empty reason means that it can."""
    global _why_not_comparable
    _why_not_comparable = reason


def expect(
    what: str,
    value: SupportsFloat,
    usually: tuple[float, float] | None = None,
    *,
    above: SupportsFloat | None = None,
    by: float = 0.0,
    style: str = ".1%",
    any_size: bool = False,
    own_data: bool = False,
    causes: str = "",
) -> None:
    """Show `value` beside its usual range, or check that it is more than `by` `above` another.

    `any_size` marks a result that does not depend on `train_size`, and `own_data` one that comes
    from the learner's files. A surprise is explained; with FIRST_NETS_STRICT=1 it is raised.
    """
    result = float(value)
    if usually is not None and above is None:
        low, high = usually
        holds, shown = low <= result <= high, f"{result:{style}}"
        usual = f"usually {low:{style}}" + (f" to {high:{style}}" if high > low else "")
    elif above is not None and usually is None:
        holds = result - float(above) > by
        shown = f"{result:{style}} against {float(above):{style}}"
        usual = f"usually a gap of over {by:{style}}" if by else "the first is usually higher"
    else:
        raise TypeError("expect needs either a usual range or above=, and not both.")

    if own_data or (_why_not_comparable and not any_size):
        reason = "your own data" if own_data else _why_not_comparable
        print(f"· {what}: {shown}: not comparable ({reason})")
    elif holds:
        print(f"✓ {what}: {shown}: normal, {usual}")
    else:
        message = f"{what}: {shown}: unusual, {usual}\n{causes} {_LIKELY_CAUSES}"
        if os.environ.get("FIRST_NETS_STRICT") == "1":
            raise UnexpectedResult(message)
        print(f"✗ {message}")
    sys.stdout.flush()


def verdict(scores: Sequence[float], baseline: Sequence[float], noise: float) -> str:
    """Call `scores` better or worse only if the ranges are apart and the means `noise` apart."""
    gain = np.mean(scores) - np.mean(baseline)
    if gain > noise and min(scores) > max(baseline):
        return "better"
    if gain < -noise and max(scores) < min(baseline):
        return "worse"
    return "within noise"
