"""The one rule for errors that differ only by rounding."""

import numpy as np

from core.checks import Floats


def lowest(errors: Floats) -> int:
    """The position of the lowest error; of equal ones the first, the most rigid on a ladder."""
    least = np.fmin.reduce(errors)
    return int((errors <= least + 1e-12 * abs(least)).argmax())
