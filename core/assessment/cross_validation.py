"""Estimate the test error from the sample alone."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.assessment.errors import error_on, losses, without_rounding
from core.assessment.folds import Split
from core.assessment.scoring import scored, scorer_of
from core.assessment.splitters import Folding
from core.checks import Floats, Indices, InputError
from core.language import tr
from core.models.base import Fit, Model, decide
from core.models.estimator import as_model
from core.models.levels import rigid_first
from core.reporting import each, reporting
from core.results import Result
from core.sample import Sample, require_sample
from core.ties import lowest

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

    @property
    def best_level(self) -> Any:
        """That with the lowest error, or the highest score; of equal ones, the most rigid."""
        errors = self._as_errors()
        return errors.levels[lowest(errors.mean)]

    @property
    def one_standard_error_level(self) -> Any:
        """The most rigid level that is within one standard error of the best."""
        errors = self._as_errors()
        return errors.levels[within_one_standard_error(errors)]

    def _as_errors(self) -> "Estimate":
        """From rigid to flexible, without the levels that have no score."""
        order = rigid_first(self.about.level_name, self.levels)
        if not (order := [at for at in order if np.isfinite(self.mean[at])]):
            raise InputError(tr("No level has a score on every fold, so none is the best."))
        sign = -1 if self.about.scoring else 1
        return Estimate(tuple(self.levels[at] for at in order), sign * self.per_fold[:, order])


@dataclass(frozen=True)
class CrossValidation(Estimate):
    _fold_ids: Indices | None = field(repr=False)
    _predictions: Floats | None = field(repr=False)

    @property
    def fold_ids(self) -> Indices:
        """(n,) numbered from 0; -1 for a row that is never tested."""
        if self._fold_ids is None:
            raise InputError(tr("These folds test some rows twice, so a row has no one fold."))
        return self._fold_ids

    @property
    def predictions(self) -> Floats:
        """As `model.predict` gives them, for the rows that have a fold."""
        if self._predictions is None:
            said = tr("Predictions are not kept with scoring, or where a row is tested twice.")
            raise InputError(said)
        return self._predictions


@reporting
def cross_validate(
    model: Model,
    sample: Sample,
    folds: Any,
    *,
    seed: int = 0,
    stratify: bool = False,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    scoring: Any = None,
    n_jobs: int | None = None,
) -> CrossValidation:
    """The error of `model` on each fold when fitted to the rest. All levels share the folds.

    `folds` is a count (n is leave-one-out), a fold id for each row (-1: always trains), or one of
    scikit-learn's splitters. `seed` and `stratify` say how a count is dealt out. Rows with one
    label in `groups` share a fold. With `times`, the later half is cut into folds, and each is
    predicted from its past. `scoring` is scikit-learn's, and replaces the error.
    """
    model = as_model(model)
    require_sample(sample)
    folding = Folding(sample, folds, seed, stratify, groups, times)

    def on(usable: Sample) -> CrossValidation:
        found = validate(model, usable, folding.split(usable), n_jobs, scoring)
        if usable is sample or found._fold_ids is None:
            return found
        ids = np.full(len(sample), -1)
        ids[folding.kept(usable)] = found.fold_ids
        return replace(found, _fold_ids=ids)

    return model.despite_gaps(on, sample)


def validate(
    model: Model, sample: Sample, split: Split, n_jobs: int | None = None, scoring: Any = None
) -> CrossValidation:
    """`cross_validate`, on folds that are already dealt."""
    model.require_support(sample, None if split.pairs else split.tightest)
    about, ids, tested = model.about(sample), None if split.overlaps else split.ids, split.tested
    predictions = None
    if scoring is not None:
        per_fold = np.array(
            _refitted(model, sample, split, partial(scored, scorer_of(scoring)), n_jobs)
        )
        about = replace(about, scoring=scoring if isinstance(scoring, str) else "score")
    elif ids is None:
        per_fold = np.array(_refitted(model, sample, split, error_on, n_jobs))
    else:
        if model.has_shortcut(ids) and not split.forward and not split.pairs:
            predictions = model.held_out(sample, ids)
        else:
            predictions = refit_each_fold(model, sample, split, n_jobs)
        loss = losses(decide(predictions) if sample.classes else predictions, sample.subset(tested))
        sizes = np.bincount(ids[tested])
        by_fold = loss[:, np.argsort(ids[tested], kind="stable")]
        sums = np.add.reduceat(by_fold, sizes.cumsum() - sizes, axis=1, dtype=float)
        per_fold = without_rounding((sums / sizes).T, sample.y)
    return CrossValidation(model.levels, per_fold, ids, predictions, about=about)


def refit_each_fold(
    model: Model, sample: Sample, split: Split, n_jobs: int | None = None
) -> Floats:
    """Predictions for the rows that have a fold."""
    held_out = _refitted(model, sample, split, lambda fit, test: fit.predict_on(test), n_jobs)
    rows = np.concatenate([split.rows(fold)[1] for fold in range(split.count)])
    return np.concatenate(held_out, axis=1)[:, np.argsort(rows)]


def _refitted(
    model: Model,
    sample: Sample,
    split: Split,
    assess: Callable[[Fit, Sample], Floats],
    n_jobs: int | None,
) -> list[Floats]:
    if split.count > MOST_REFITS:
        raise InputError(
            tr(
                "{model} must be refitted for each of the {count} folds, and the limit is {most}. "
                "Use fewer folds, such as 10.",
                model=model.name,
                count=split.count,
                most=MOST_REFITS,
            )
        )

    def of_fold(fold: int) -> Floats:
        train, test = map(sample.subset, split.rows(fold))
        return assess(model.fit(train), test)

    return list(each(of_fold, range(split.count), "Folds", n_jobs))


def within_one_standard_error(estimate: Estimate) -> int:
    """The first position whose error is within one standard error of the lowest.

    The levels must run from rigid to flexible.
    """
    best = lowest(estimate.mean)
    slack = 0.0 if estimate.standard_error is None else estimate.standard_error[best]
    return int(np.flatnonzero(estimate.mean <= estimate.mean[best] + slack)[0])
