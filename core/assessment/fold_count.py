"""How good cross-validation's estimate is, for each number of folds, over many data sets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.assessment.cross_validation import cross_validate
from core.assessment.errors import error_on
from core.checks import Floats
from core.models.base import Model
from core.populations.base import Population


@dataclass(frozen=True)
class EstimateQuality:
    """Each is (fold counts, levels), unless it says otherwise."""

    expected: Floats  # (levels,) the expected test error of a fit to all n rows
    bias: Floats
    bias_error: Floats  # the standard error of `bias`
    variance: Floats
    wild: NDArray[np.bool_]  # (levels,) whether a few data sets dominate the averages
    # (levels,) how far the fewest folds lie above the most; zero unless by two standard errors
    clear_excess: Floats


def estimates_and_truth(
    model: Model, population: Population, n: int, seed: int, counts: Sequence[int]
) -> Floats:
    """(counts + 1, levels): one data set's estimates, then the true test error of its fit."""
    sample = population.sample(n, seed).with_seed(seed)
    estimates = [cross_validate(model, sample, count, seed=seed).mean for count in counts]
    return np.array([*estimates, error_on(model.fit(sample), population)])


def quality(results: Floats) -> EstimateQuality:
    """From `estimates_and_truth` of each data set, stacked. One data set shows no spread."""
    estimates, truth = results[:, :-1], results[:, -1:]
    misses, ddof = estimates - truth, int(len(results) > 1)
    extra = estimates[:, 0] - estimates[:, -1]
    excess = extra.mean(axis=0)
    return EstimateQuality(
        truth.mean(axis=0)[0],
        misses.mean(axis=0),
        misses.std(axis=0, ddof=ddof) / np.sqrt(len(results)),
        estimates.var(axis=0, ddof=ddof),
        (estimates.mean(axis=0) > 2 * np.median(estimates, axis=0) + 1e-3).any(axis=0),
        np.where(excess > 2 * extra.std(axis=0) / np.sqrt(len(results)), excess, 0),
    )
