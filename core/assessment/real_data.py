"""What comparing models on real data needs: a baseline, and a check on each model."""

import numpy as np

from core.assessment.cross_validation import validate
from core.assessment.folds import Split
from core.checks import InputError
from core.language import tr
from core.models.base import Model
from core.models.least_squares import LeastSquares
from core.sample import Sample


def baseline(sample: Sample, split: Split, evenly: bool = True) -> float:
    """The error of guessing the commonest class, or the cross-validated error of the mean.

    Where the folds are not dealt `evenly`, each counts alike, as it does in a model's estimate.
    """
    if not sample.classes:
        blind = Sample(np.zeros(len(sample)), sample.y)
        return float(validate(LeastSquares(), blind, split).mean[0])
    # Not refitted: among equal classes, leaving a row out makes its own class the rarest.
    ids, y = split.ids[split.tested], sample.y[split.tested]
    weights = np.ones(len(ids)) if evenly else 1 / np.bincount(ids)[ids]
    totals = np.bincount(y, weights)
    return float(1 - totals.max() / totals.sum())


def obstacle(model: Model, sample: Sample, split: Split) -> str | None:
    """Why the model cannot be cross-validated on these folds, if it cannot."""
    try:
        if model.needs_one_input and model.limit(sample, split.tightest) < min(model.levels):
            return tr("The input has too few different values for a curve.")
        supported = model.supported(sample, split.tightest)
        if model.needs_one_input and not split.forward:
            # Curves overflow where they extrapolate, so the folds with the two ends are the test.
            for fold in set(split.ids[[sample.x.argmin(), sample.x.argmax()]].tolist()):
                validate(supported, sample, split.part(range(fold, fold + 1))[1])
    except InputError as error:
        return str(error)
    if not model.is_affordable(sample):
        return tr("With so many inputs and classes, fitting would take too long.")
    return None
