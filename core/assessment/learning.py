"""Learning curves: the expected training and test error as the training set grows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.assessment.bias_variance import training_sets
from core.assessment.errors import error_on, training_error
from core.assessment.splitters import Folding
from core.checks import Floats, InputError, whole_number
from core.language import tr
from core.models.base import Model, checked_levels
from core.models.estimator import as_model
from core.populations.base import Population, require_population
from core.randomness import Stream, child_seed, permutation
from core.reporting import each, reporting
from core.results import Result
from core.sample import Sample


@dataclass(frozen=True)
class LearningCurve(Result):
    ns: tuple[int, ...]
    levels: tuple[float, ...]
    train: Floats  # (ns, levels)
    test: Floats  # (ns, levels)


@reporting
def learning_curve(
    model: Model,
    population: Population | Sample,
    ns: int | Iterable[int],
    *,
    seed: int = 0,
    draws: int = 50,
    folds: Any = 10,
    stratify: bool = False,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    n_jobs: int | None = None,
) -> LearningCurve:
    """The errors of `model`, averaged over `draws` training sets of each size in `ns`.

    Each training set grows by taking more points, so the sizes differ by n and not by luck.
    A Sample may stand for the population. Then each of its `folds`, as in `cross_validate`, is
    predicted from a random n of its training rows.
    """
    model = as_model(model)
    sizes = tuple(int(n) for n in checked_levels(ns, "n", whole_number, 1))
    if isinstance(population, Sample):
        folding = Folding(population, folds, seed, stratify, groups, times)
        on_table = partial(_errors_over_folds, model, folding, sizes, seed, n_jobs)
        train, test = model.despite_gaps(on_table, population)
        return LearningCurve(sizes, model.levels, train, test, about=model.about(population))
    require_population(population)
    count = whole_number(draws, "draws", 1)
    job = partial(errors_at_sizes, model, population, sizes, seed)
    train, test = np.mean(list(each(job, range(count), "Training sets", n_jobs)), axis=0)
    return LearningCurve(sizes, model.levels, train, test, about=model.about(population))


def _errors_over_folds(
    model: Model,
    folding: Folding,
    ns: tuple[int, ...],
    seed: int,
    n_jobs: int | None,
    sample: Sample,
) -> Floats:
    split = folding.split(sample)
    if max(ns) > (most := min(len(split.rows(fold)[0]) for fold in range(split.count))):
        said = tr(
            "n = {n} is too large: the smallest training fold has {most} rows.",
            n=max(ns),
            most=most,
        )
        raise InputError(said)

    def of_fold(fold: int) -> Floats:
        rows, test = split.rows(fold)
        order = permutation(child_seed(seed, fold), Stream.FOLDS, len(rows))
        fits = (model.fit(sample.subset(rows[np.sort(order[:n])])) for n in ns)
        errors = [(training_error(fit), error_on(fit, sample.subset(test))) for fit in fits]
        return np.swapaxes(errors, 0, 1)

    return np.asarray(np.mean(list(each(of_fold, range(split.count), "Folds", n_jobs)), axis=0))


def errors_at_sizes(
    model: Model,
    population: Population,
    ns: tuple[int, ...],
    seed: int,
    draw: int,
    *,
    lenient: bool = False,
) -> Floats:
    """(2, ns, levels): one growing training set's training and test errors.

    With `lenient`, a level that a size cannot support is NaN, and not an InputError.
    """
    (largest,) = training_sets(population, max(ns), seed, range(draw, draw + 1), False)
    errors = np.full((2, len(ns), len(model.levels)), np.nan)
    for row, n in enumerate(ns):
        train = largest.subset(slice(n))
        most = model.limit(train)
        fitted = np.array([not lenient or level <= most for level in model.levels])
        if fitted.any():
            fit = model.at(at for at, ok in zip(model.levels, fitted, strict=True) if ok).fit(train)
            errors[:, row, fitted] = training_error(fit), error_on(fit, population, coarse=True)
    return errors
