"""Random numbers that stay the same in every release, so that a link keeps its points.

NumPy promises only the raw PCG64 stream, so everything here is a transform of that stream.
"""

from enum import IntEnum
from functools import lru_cache
from pathlib import Path

import numpy as np
from scipy.special import ndtri

from core.checks import Floats, Indices, whole_number

# SciPy's first 8,192 in three dimensions, times 8,192. They serve the first picture, which loading
# scipy.stats would delay by half a second.
FIRST_SOBOL_POINTS = Path(__file__).with_name("sobol.npy")


class Stream(IntEnum):
    """What a draw is for. One seed gives each purpose independent numbers. Never renumber."""

    POINTS = 0
    CENTRES = 1
    TIES = 2
    FOLDS = 3
    REPEATS = 4
    OUTCOMES = 5
    STARTS = 6
    TEST_SET = 7


def uniforms(seed: int, stream: Stream, rows: int, columns: int = 1) -> Floats:
    """(rows, columns) numbers strictly between 0 and 1. More rows extend fewer."""
    source = np.random.PCG64([int(stream), whole_number(seed, "seed", 0)])
    bits = source.random_raw(rows * columns) >> np.uint64(12)
    return ((bits + 0.5) * 2.0**-52).reshape(rows, columns)


def to_normal(uniform: Floats) -> Floats:
    return np.asarray(ndtri(uniform))


def permutation(seed: int, stream: Stream, n: int) -> Indices:
    return np.argsort(uniforms(seed, stream, n)[:, 0], kind="stable")


def child_seed(seed: int, index: int, stream: Stream = Stream.REPEATS) -> int:
    """The seed of repeat `index` of a study, unrelated to other repeats and to other studies."""
    source = np.random.PCG64([int(stream), index + 1, whole_number(seed, "seed", 0)])
    return int(source.random_raw() >> 12)


@lru_cache(maxsize=8)
def evenly_spread(count: int, dimensions: int) -> Floats:
    """Sobol points in the open unit cube, for integration. `count` is a power of two."""
    points: Floats = np.load(FIRST_SOBOL_POINTS)[:count, :dimensions] / 8192
    if points.shape != (count, dimensions):
        from scipy.stats import qmc

        points = qmc.Sobol(dimensions, scramble=False).random(count)
    points += 0.5 / count
    points.flags.writeable = False
    return points
