"""Training and test error at every level: mean squared error, or the share misclassified."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.checks import Floats, Indices, InputError
from core.models.base import Fit, Model
from core.models.estimator import as_model
from core.models.levels import rigid_first
from core.populations.base import Population
from core.reporting import each, reporting
from core.results import Result
from core.sample import Sample, require_sample

ROUNDING = 1e-13  # a mean squared error, as a share of the outcomes' variance


@dataclass(frozen=True)
class ErrorCurve(Result):
    levels: tuple[float, ...]
    train: Floats
    test: Floats

    @property
    def best_level(self) -> Any:
        """That with the lowest test error; of equal ones, the most rigid."""
        order = rigid_first(self.about.level_name, self.levels)
        return self.levels[order[int(np.argmin(self.test[order]))]]


@reporting
def error_curve(
    model: Model, train: Sample, test: Population | Sample, *, n_jobs: int | None = None
) -> ErrorCurve:
    """The errors of `model` fitted to `train`, one for each level.

    Against a population, the test error is integrated: the true test error of this fit.
    """
    model = as_model(model)
    require_sample(train)

    def along_levels(train: Sample, test: Population | Sample) -> Floats:
        def errors(part: Model) -> tuple[Floats, Floats]:
            fit = part.fit(train)
            return training_error(fit), error_on(fit, test)

        return np.hstack(list(each(errors, model.apart(), "Levels", n_jobs)))

    on_train, on_test = model.despite_gaps(along_levels, train, matching(train, test))
    return ErrorCurve(model.levels, on_train, on_test, about=model.about(test))


def losses(guesses: NDArray[Any], sample: Sample) -> NDArray[Any]:
    """(levels, n): whether each guess is wrong, or its squared error."""
    if sample.classes:
        return np.asarray(guesses != sample.y.astype(guesses.dtype))
    return np.asarray((guesses - sample.y) ** 2)


def without_rounding(errors: Floats, outcomes: NDArray[Any]) -> Floats:
    """Zero for an exact fit, so that rounding error ranks no fit above another."""
    return np.where(errors < ROUNDING * outcomes.var(), 0.0, errors)


def training_error(fit: Fit) -> Floats:
    return without_rounding(_mean(losses(fit.guess(), fit.train)), fit.train.y)


def error_on(fit: Fit, test: Population | Sample, *, coarse: bool = False) -> Floats:
    """A `coarse` integral suits an error that is averaged over many fits."""
    test = matching(fit.train, test)
    if isinstance(test, Sample):
        return without_rounding(_mean(losses(fit.guess_on(test), test)), fit.train.y)
    if coarse:
        x, weights = test.nodes(coarse)
        truth = test.truth(x)
    else:
        (x, weights), truth = test.truth_at_nodes
    guesses = fit.guess(x)
    # Only the excess over the truth's own error is integrated, so no fit can come out below it.
    if not test.classes:
        return test.irreducible_error + without_rounding((guesses - truth) ** 2 @ weights, truth)
    regret = (truth.max(axis=1) - truth.T) * weights
    excess = sum((guesses == index) @ cost for index, cost in enumerate(regret))
    return np.asarray(test.irreducible_error + excess)


def _mean(each: NDArray[Any]) -> Floats:
    if each.dtype == bool:  # packed into bytes, mistakes count eight at a time
        return np.asarray(np.bitwise_count(np.packbits(each, axis=1)).sum(axis=1) / each.shape[1])
    return np.asarray(each.mean(axis=1))


def confusion(sample: Sample, guesses: NDArray[Any]) -> Indices:
    """Counts, with a row for each true class and a column for each guess."""
    count = len(sample.classes)
    return np.bincount(sample.y * count + guesses, minlength=count**2).reshape(count, count)


def matching(train: Sample, test: Population | Sample) -> Population | Sample:
    """The test, with its columns and classes in the training set's order, if it is of one task."""
    if not isinstance(test, Population | Sample):
        raise InputError(f"test must be a population or a Sample, not {type(test).__name__}.")
    if isinstance(test, Sample):
        test = train.aligned(test)
    if test.inputs != train.inputs:
        raise InputError(
            f"The training set has {train.inputs} input(s), but the test has {test.inputs}."
        )
    named_apart = isinstance(test, Sample) and test.classes != train.classes
    if named_apart or len(test.classes) != len(train.classes):
        raise InputError(
            f"The training set has classes {train.classes}, but the test has {test.classes}."
        )
    return test
