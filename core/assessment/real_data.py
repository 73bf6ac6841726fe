"""What comparing models on real data needs: a baseline, and checks on inputs and models."""

import numpy as np

from core.assessment.cross_validation import validate
from core.assessment.folds import Split
from core.checks import InputError
from core.models.base import Model
from core.models.least_squares import LeastSquares
from core.sample import Sample

FEWEST_TO_GIVE_AWAY = 30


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


def giveaways(sample: Sample) -> list[int]:
    """The inputs that each settle the outcome alone, as a copy or a recoding of it would."""
    if len(sample) < FEWEST_TO_GIVE_AWAY:
        return []
    if not sample.classes:
        x, y = sample.x - sample.x.mean(axis=0), sample.y - sample.y.mean()
        explained = (y @ x) ** 2 > (1 - 1e-6) * (y @ y) * (x**2).sum(axis=0)
        return np.flatnonzero(explained).tolist()
    if np.bincount(sample.y).min() < FEWEST_TO_GIVE_AWAY // 3:
        return []
    parts = [sample.x[sample.y == label] for label in np.unique(sample.y)]
    lows, highs = (np.sort([end(part, axis=0) for part in parts], 0) for end in (np.min, np.max))
    # A rounded copy leaves a few rows on the border, in both classes.
    on_border = (sample.x[:, None] == highs[:-1]) & (highs[:-1] == lows[1:])
    is_apart = (highs[:-1] <= lows[1:]).all(axis=0) & (on_border.any(axis=1).mean(axis=0) < 0.02)
    return np.flatnonzero(is_apart).tolist()


def obstacle(model: Model, sample: Sample, split: Split) -> str | None:
    """Why the model cannot be cross-validated on these folds, if it cannot."""
    try:
        if model.needs_one_input and model.limit(sample, split.tightest) < min(model.levels):
            return "The input has too few different values for a curve."
        supported = model.supported(sample, split.tightest)
        if model.needs_one_input and not split.forward:
            # Curves overflow where they extrapolate, so the folds with the two ends are the test.
            for fold in set(split.ids[[sample.x.argmin(), sample.x.argmax()]].tolist()):
                validate(supported, sample, split.part(range(fold, fold + 1))[1])
    except InputError as error:
        return str(error)
    if not model.is_affordable(sample):
        return "With so many inputs and classes, fitting would take too long."
    return None
