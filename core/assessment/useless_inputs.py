"""KNN against least squares when only the first of p inputs matters."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.assessment.bias_variance import tally, training_sets
from core.checks import Floats
from core.models.knn import KNN
from core.models.least_squares import LeastSquares
from core.populations.catalogue import named_curve
from core.populations.surface import Surface

# With fewer rows to spare, the line's expected error is infinite, or too wild to estimate.
SPARE_ROWS = 8


class Contest(NamedTuple):
    """Expected test MSE. NaN where the line has too few rows."""

    knn: Floats  # (inputs, ks)
    line: Floats  # (inputs,)


def draws_for(n: int) -> int:
    """Large training sets differ less from each other, so fewer of them are averaged."""
    return int(np.clip(1600 // n, 2, 20))


def diluted(truth: str, noise: float, inputs: int) -> Surface:
    curve = named_curve(truth)
    return Surface(lambda x: curve.truth(x[:, 0]), noise, inputs)


def contest(
    truth: str, noise: float, n: int, inputs: Sequence[int], ks: Sequence[int], seed: int
) -> Contest:
    misses, gains = _noise_free(truth, n, tuple(inputs), tuple(ks), seed)
    errors = misses + noise**2 * (1 + gains)
    return Contest(errors[:, :-1], errors[:, -1])


def takeover(inputs: Sequence[int], result: Contest) -> int | None:
    """The fewest inputs at which the line beats KNN at its best K."""
    wins = np.flatnonzero(result.line < result.knn.min(axis=1))
    return inputs[wins[0]] if len(wins) else None


@lru_cache(maxsize=64)  # a few kB each. Neither K nor the noise then needs a new simulation.
def _noise_free(
    truth: str, n: int, inputs: tuple[int, ...], ks: tuple[int, ...], seed: int
) -> Floats:
    """(2, inputs, ks + 1): the squared miss without noise, and what unit noise adds to it."""
    widest, count = diluted(truth, 1, max(inputs)), draws_for(n)
    sets = list(training_sets(widest, n, seed, range(count), fixed_inputs=False))
    parts = np.full((2, len(inputs), len(ks) + 1), np.nan)
    for row, p in enumerate(inputs):
        population, narrow = diluted(truth, 1, p), [train.columns(slice(p)) for train in sets]
        entrants = [(KNN(ks), slice(-1)), (LeastSquares(), slice(-1, None))]
        for model, columns in entrants[: 1 + (n >= p + SPARE_ROWS)]:
            sums = tally(model, population, narrow, population.nodes(coarse=True))
            parts[:, row, columns] = sums.deviation_squared, sums.loss - sums.deviation_squared
    return np.asarray(parts / count)
