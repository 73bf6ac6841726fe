"""Put inputs on one scale, learned from the training set alone."""

from collections.abc import Callable

import numpy as np

from core.checks import Floats, Indices

CLOSEST = 1e-8  # as a share of the range; inputs any closer would swamp the arithmetic


def distinct_inputs(values: Floats) -> tuple[Floats, Indices]:
    """The values that a curve can tell apart, in order, and which of them each one given is."""
    unique, places = np.unique(values, return_inverse=True)
    is_new = np.diff(unique, prepend=-np.inf) > CLOSEST * np.ptp(unique)
    return unique[is_new], (is_new.cumsum() - 1)[places]


def centre_and_scale(x: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation. A constant column is left unscaled."""
    constant = np.ptp(x, axis=0) == 0
    deviation = x.std(axis=0)
    return (
        np.where(constant, x[0], x.mean(axis=0)),
        np.where(constant | (deviation == 0), 1.0, deviation),
    )


def to_unit_interval(x: Floats) -> Callable[[Floats], Floats]:
    """The map that takes a one-input matrix to a flat array in which `x` runs from 0 to 1."""
    low, width = x.min(), np.ptp(x) or 1.0
    return lambda points: (points[:, 0] - low) / width
