"""What comparing models on real data needs: a baseline, and a check that a model can cope."""

import numpy as np

from core.assessment.cross_validation import CrossValidation, cross_validate
from core.checks import Indices, InputError
from core.models.base import Model
from core.models.least_squares import LeastSquares
from core.sample import Sample


def baseline(sample: Sample, fold_ids: Indices) -> CrossValidation:
    """Guessing the mean, or the commonest class: least squares with nothing to go on."""
    blind = Sample(np.zeros(len(sample)), sample.y, sample.classes)
    return cross_validate(LeastSquares(), blind, fold_ids)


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
