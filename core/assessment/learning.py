"""Learning curves: the expected training and test error as the training set grows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.assessment.bias_variance import training_sets
from core.assessment.errors import error_on, training_error
from core.checks import Floats, whole_number
from core.models.base import Model, checked_levels
from core.models.estimator import as_model
from core.populations.base import Population, require_population
from core.reporting import each, reporting
from core.results import Result


@dataclass(frozen=True)
class LearningCurve(Result):
    ns: tuple[int, ...]
    levels: tuple[float, ...]
    train: Floats  # (ns, levels)
    test: Floats  # (ns, levels)


@reporting
def learning_curve(
    model: Model,
    population: Population,
    ns: int | Iterable[int],
    *,
    seed: int = 0,
    draws: int = 50,
    n_jobs: int | None = None,
) -> LearningCurve:
    """The errors of `model`, averaged over `draws` training sets of each size in `ns`.

    Each training set grows by taking more points, so the sizes differ by n and not by luck.
    """
    model = as_model(model)
    require_population(population)
    sizes = tuple(int(n) for n in checked_levels(ns, "n", whole_number, 1))
    count = whole_number(draws, "draws", 1)
    job = partial(errors_at_sizes, model, population, sizes, seed)
    train, test = np.mean(list(each(job, range(count), "Training sets", n_jobs)), axis=0)
    return LearningCurve(sizes, model.levels, train, test, about=model.about(population))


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
