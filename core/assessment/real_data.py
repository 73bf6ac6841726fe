"""What comparing models on real data needs: a baseline, and a check that a model can cope."""

from typing import Literal

import numpy as np

from core.assessment.cross_validation import cross_validate
from core.checks import Indices, InputError
from core.models.base import Model
from core.models.least_squares import LeastSquares
from core.sample import Sample

# The best of many models is often a standard error or two ahead of the baseline by luck alone.
Lead = Literal["none", "doubtful", "clear"]
DOUBTFUL_FROM, CLEAR_FROM = 1, 3


def baseline(sample: Sample, fold_ids: Indices) -> float:
    """The error of guessing the commonest class, or the cross-validated error of the mean."""
    if sample.classes:
        # Not refitted: among equal classes, leaving a row out makes its own class the rarest.
        return float(1 - np.bincount(sample.y).max() / len(sample))
    blind = Sample(np.zeros(len(sample)), sample.y)
    return float(cross_validate(LeastSquares(), blind, fold_ids).mean[0])


def lead_over_baseline(error: float, baseline: float, sample: Sample) -> Lead:
    """How an error compares with what luck gives where the inputs say nothing."""
    if error >= baseline:
        return "none"
    # A share of mistakes is binomial; the share of variance that noise explains is about χ² / n.
    gain = 1 - error / baseline
    squared = gain**2 * baseline / (1 - baseline) if sample.classes else gain
    z = np.sqrt(len(sample) * squared)
    return "clear" if z >= CLEAR_FROM else "doubtful" if z >= DOUBTFUL_FROM else "none"


def obstacle(model: Model, sample: Sample, fold_ids: Indices) -> str | None:
    """Why the model cannot be cross-validated on these folds, if it cannot."""
    try:
        supported = model.supported(sample, fold_ids)
        if model.needs_one_input:
            # Curves overflow where they extrapolate, so the folds with the two ends are the test.
            ends = fold_ids[[sample.x.argmin(), sample.x.argmax()]]
            cross_validate(supported, sample, np.where(np.isin(fold_ids, ends), fold_ids, -1))
    except InputError as error:
        return str(error)
    if not model.is_affordable(sample):
        return "With so many inputs and classes it would take too long."
    return None
