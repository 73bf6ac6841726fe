"""How often a regression's intervals and tests are right, over repeats whose truth is known."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from core.assessment.linear_fit import Interval, LinearFit
from core.checks import Floats
from core.populations.plane import Plane


class BandCoverage(NamedTuple):
    """At each point, the share of repeats in which…"""

    mean: Floats  # the confidence interval holds the true mean
    new: Floats  # the prediction interval holds a new outcome
    misused: Floats  # the confidence interval holds a new outcome


class FalsePositives(NamedTuple):
    """Where no input matters, the share of repeats in which a test is significant."""

    first: float  # the first input's t-test
    some: float  # at least one input's
    f: float


def band_coverage(
    fits: LinearFit, plane: Plane, at: Floats, confidence: float = 0.95
) -> BandCoverage:
    """The new outcome is not drawn: its chance of falling inside is known."""
    truth, scatter = plane.truth(at), plane.scatter(at)

    def holds_new(band: Interval) -> Floats:
        inside = ndtr((band.high - truth) / scatter) - ndtr((band.low - truth) / scatter)
        return np.asarray(inside.mean(axis=0))

    narrow, wide = fits.band(at, confidence), fits.band(at, confidence, new=True)
    return BandCoverage(narrow.covers(truth).mean(axis=0), holds_new(wide), holds_new(narrow))


def false_positives(fits: LinearFit, level: float = 0.05) -> FalsePositives:
    significant = ~fits.intervals(1 - level).covers(0)[:, 1:]
    rates = significant[:, 0], significant.any(axis=1), fits.f_p < level
    return FalsePositives(*(float(it.mean()) for it in rates))
