"""Estimate the test error from the sample alone."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.assessment.errors import losses, without_rounding
from core.assessment.folds import Split, dealt, given_folds
from core.checks import Floats, Indices, InputError
from core.models.base import Model, decide
from core.models.estimator import as_model
from core.reporting import each, reporting
from core.results import Result
from core.sample import Sample, require_sample

MOST_REFITS = 500


@dataclass(frozen=True)
class Estimate(Result):
    levels: tuple[float, ...]
    per_fold: Floats  # (folds, levels)

    @cached_property
    def mean(self) -> Floats:
        """(levels,): the plain average of the fold errors."""
        return np.asarray(self.per_fold.mean(axis=0))

    @cached_property
    def standard_error(self) -> Floats | None:
        """(levels,): sd / √folds. None for one fold."""
        folds = len(self.per_fold)
        return self.per_fold.std(axis=0, ddof=1) / np.sqrt(folds) if folds > 1 else None


@dataclass(frozen=True)
class CrossValidation(Estimate):
    fold_ids: Indices = field(repr=False)  # (n,) numbered from 0; -1 for a row that always trains
    predictions: Floats = field(repr=False)  # as model.predict, for the rows that have a fold


@reporting
def cross_validate(
    model: Model,
    sample: Sample,
    folds: int | ArrayLike,
    *,
    seed: int = 0,
    stratify: bool = False,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    n_jobs: int | None = None,
) -> CrossValidation:
    """The error of `model` on each fold when fitted to the rest. All levels share the folds.

    `folds` is a count (n is leave-one-out), or a fold id for each row (-1: always trains).
    `seed` and `stratify` say how a count is dealt out. Rows with one label in `groups` share a
    fold. With `times`, the later half is cut into folds, and each is predicted from its past.
    """
    model = as_model(model)
    require_sample(sample)
    if np.isscalar(folds):
        split = dealt(sample, folds, seed, stratify, groups, times)  # type: ignore[arg-type]
    elif groups is None and times is None:
        split = Split(given_folds(sample, folds))
    else:
        raise InputError("With groups or times, folds must be a count, not an id for each row.")
    return validate(model, sample, split, n_jobs)


def validate(
    model: Model, sample: Sample, split: Split, n_jobs: int | None = None
) -> CrossValidation:
    """`cross_validate`, on folds that are already dealt."""
    fold_ids, tested = split.ids, split.tested
    model.require_support(sample, split.tightest)
    if model.has_shortcut(fold_ids) and not split.forward:
        predictions = model.held_out(sample, fold_ids)
    else:
        predictions = refit_each_fold(model, sample, fold_ids, split.forward, n_jobs)

    loss = losses(decide(predictions) if sample.classes else predictions, sample.subset(tested))
    sizes = np.bincount(fold_ids[tested])
    by_fold = loss[:, np.argsort(fold_ids[tested], kind="stable")]
    per_fold = (np.add.reduceat(by_fold, sizes.cumsum() - sizes, axis=1, dtype=float) / sizes).T
    return CrossValidation(
        model.levels,
        without_rounding(per_fold, sample.y),
        fold_ids,
        predictions,
        about=model.about(sample),
    )


def refit_each_fold(
    model: Model,
    sample: Sample,
    fold_ids: Indices,
    forward: bool = False,
    n_jobs: int | None = None,
) -> Floats:
    count = int(fold_ids.max()) + 1
    if count > MOST_REFITS:
        raise InputError(
            f"{type(model).__name__} must be refitted for each of the {count} folds, and the limit "
            f"is {MOST_REFITS}. Use fewer folds, such as 10."
        )
    classes = (len(sample.classes),) if sample.classes else ()
    predictions = np.empty((len(model.levels), len(sample), *classes))

    def held_out(fold: int) -> Floats:
        held = fold_ids == fold
        train = sample.subset(fold_ids < fold if forward else ~held)
        return model.fit(train).predict(sample.x[held])

    for fold, predicted in enumerate(each(held_out, range(count), "Folds", n_jobs)):
        predictions[:, fold_ids == fold] = predicted
    return predictions[:, fold_ids >= 0]


def lowest(errors: Floats) -> int:
    """The position of the lowest error; of equal ones the first, the most rigid on a ladder."""
    return int(np.flatnonzero(errors <= errors.min() * (1 + 1e-12))[0])


def within_one_standard_error(estimate: Estimate) -> int:
    """The first position whose error is within one standard error of the lowest.

    The levels must run from rigid to flexible.
    """
    best = lowest(estimate.mean)
    slack = 0.0 if estimate.standard_error is None else estimate.standard_error[best]
    return int(np.flatnonzero(estimate.mean <= estimate.mean[best] + slack)[0])
