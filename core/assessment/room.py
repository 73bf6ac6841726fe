"""Bias² and variance of a handful of fits, each to its own training set."""

import numpy as np

from core.checks import Floats
from core.populations.base import Nodes


def spread_of(fits: Floats, truth: Floats, nodes: Nodes) -> tuple[float, float]:
    """How far the average of these fits is from the truth, and they from their average.

    `fits` is (fits, nodes) values or (fits, nodes, classes) probabilities. The two add up to the
    fits' own average squared error, so neither is corrected for there being few of them.
    """

    def integrated(deviation: Floats) -> Floats:
        squares = (deviation**2).sum(axis=-1) / 2 if truth.ndim == 2 else deviation**2
        return np.asarray(squares @ nodes.weights)

    average = fits.mean(axis=0)
    return float(integrated(average - truth)), float(integrated(fits - average).mean())
