"""Methods against problems: each picks its level from the sample, and meets the truth after."""

import numpy as np
from numpy.typing import NDArray

from core.assessment.cross_validation import cross_validate
from core.assessment.folds import random_folds
from core.checks import Floats
from core.models.base import Model
from core.sample import Sample
from core.ties import lowest

# As far as the integral of a test error can be trusted.
DECIMALS = 3


def for_folds(model: Model, train: Sample, folds: int, seed: int) -> Model:
    """The model at those of its levels that every stratified training fold supports."""
    return model.supported(train, random_folds(train, folds, seed, stratify=True))


def tuned_place(model: Model, train: Sample, folds: int, seed: int) -> int:
    """Where, among the model's levels, stratified cross-validation finds the lowest error."""
    if len(model.levels) == 1:
        return 0
    return lowest(cross_validate(model, train, folds, seed=seed, stratify=True).mean)


def winners(errors: Floats) -> NDArray[np.bool_]:
    """From (methods, problems) errors, which are the lowest on each problem. NaN never wins."""
    rounded = np.round(errors, DECIMALS)
    return np.asarray(rounded == np.fmin.reduce(rounded, axis=0, initial=np.inf))
