"""Put inputs on one scale, learned from the training set alone."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.checks import Floats, Indices
from core.sample import Sample

CLOSEST = 1e-8  # as a share of the range; inputs any closer would swamp the arithmetic
# scikit-learn's trees see 32 bits of an input, and never cut a gap below this.
TREE_GAP, TREE_LARGEST = 1e-7, 1e30
JUDGED_ROWS = 5000


class Rescaling(NamedTuple):
    """What is standardised before a fit."""

    inputs: bool = False
    outcome: bool = False


def inputs_only(_: Sample) -> Rescaling:
    return Rescaling(inputs=True)


def for_trees(sample: Sample) -> Rescaling:
    """Only what a tree would otherwise lose. Beside a wild value, standardising merges the rest."""
    x = np.sort(sample.x[:: -(-len(sample) // JUDGED_ROWS)], axis=0)
    centre, scale = centre_and_scale(x)
    inputs = np.abs(sample.x).max() > TREE_LARGEST
    if not inputs:
        gained = _cuts((x - centre) / scale) - _cuts(x)
        inputs = np.sum(gained / np.maximum((np.diff(x, axis=0) > 0).sum(axis=0), 1)) > 0.01
    # A node whose variance is below 2e-16, or is lost beside its mean's square, counts as pure.
    spread = 0 if sample.classes else sample.y.std()
    outcome = spread and not max(1e-4, 1e-3 * abs(sample.y.mean())) < spread < 1e15
    return Rescaling(bool(inputs), bool(outcome))


def _cuts(ordered: Floats) -> Indices:
    """In each column, the places where a tree can cut."""
    return np.asarray((np.diff(ordered.astype(np.float32), axis=0) > TREE_GAP).sum(axis=0))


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
