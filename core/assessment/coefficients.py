"""The textbook's standard errors and confidence intervals, for linear and logistic fits."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri, stdtrit

from core.checks import Floats, InputError, real_number
from core.models.base import Model
from core.models.estimator import as_model
from core.models.least_squares import LeastSquares, LinearBasis
from core.models.logistic import Logistic
from core.results import Result
from core.sample import Sample, require_sample


@dataclass(frozen=True)
class Coefficients(Result):
    """The intercept, then a slope for each input.

    With three or more classes there is a column for each but the first, which they are set against.
    """

    estimate: Floats
    standard_error: Floats
    low: Floats
    high: Floats


def coefficient_intervals(model: Model, sample: Sample, confidence: float = 0.95) -> Coefficients:
    """t intervals for least squares on a number, and Wald intervals for logistic log-odds.

    They assume that the model is right, that rows are independent, and for least squares that
    the noise is equal everywhere. Where they do not exist, an InputError says why.
    """
    model = as_model(model)
    require_sample(sample)
    if not 0 < real_number(confidence, "confidence") < 1:
        raise InputError(f"confidence must lie between 0 and 1, as 0.95 does, not be {confidence}.")
    if not has_intervals(model, sample):
        raise InputError(
            "Intervals are for LeastSquares() on a number and Logistic() on classes, "
            f"not for {model!r} on {'classes' if sample.classes else 'a number'}."
        )
    if len(sample) <= sample.inputs + 1:
        raise InputError(
            f"Intervals need more rows than the {sample.inputs + 1} coefficients, "
            f"but there are {len(sample)}."
        )
    basis = LinearBasis(sample)
    if basis.at_train.shape[1] <= sample.inputs:
        raise InputError(
            "An input is constant or follows from the others, so no coefficient has an interval."
        )
    found = _logistic if sample.classes else _linear
    estimate, error, reach = found(model, sample, basis, (1 + confidence) / 2)
    low, high = estimate - reach * error, estimate + reach * error
    return Coefficients(estimate, error, low, high, about=model.about(sample))


def has_intervals(model: Model, sample: Sample) -> bool:
    """Whether this kind of model has them on this kind of outcome."""
    return isinstance(model, Logistic if sample.classes else LeastSquares)


def _linear(
    model: Model, sample: Sample, basis: LinearBasis, quantile: float
) -> tuple[Floats, Floats, float]:
    fit, spare = model.fit(sample), len(sample) - sample.inputs - 1
    noise = np.sqrt(((sample.y - fit.fitted()[0]) ** 2).sum() / spare)
    # The weights on an orthonormal basis are uncorrelated, each with the noise's own variance.
    error = noise * np.linalg.norm(_to_coefficients(basis), axis=1)
    return np.asarray(fit.coefficients), error, float(stdtrit(spare, quantile))


def _logistic(
    model: Model, sample: Sample, basis: LinearBasis, quantile: float
) -> tuple[Floats, Floats, float]:
    if not np.bincount(sample.y, minlength=len(sample.classes)).all():
        raise InputError("A class has no rows, so its coefficients have no intervals.")
    fit, design = model.fit(sample), basis.at_train
    if fit.notices:
        raise InputError(
            "Some inputs tell the classes apart without fail, so their coefficients have no best "
            "value and no intervals."
        )
    chances = fit.fitted()[0, :, 1:]
    free = range(chances.shape[1])
    information = np.block(
        [
            [(design.T * (chances[:, j] * ((j == k) - chances[:, k]))) @ design for k in free]
            for j in free
        ]
    )
    mapped = np.kron(np.eye(len(free)), _to_coefficients(basis))
    variance = (mapped * np.linalg.solve(information, mapped.T).T).sum(axis=1)
    estimate, error = (
        np.asarray(fit.coefficients)[:, 1:],
        np.sqrt(variance).reshape(len(free), -1).T,
    )
    if len(free) == 1:
        estimate, error = estimate[:, 0], error[:, 0]
    return estimate, error, float(ndtri(quantile))


def _to_coefficients(basis: LinearBasis) -> Floats:
    """The matrix that takes weights on the basis to coefficients."""
    return basis.coefficients(np.eye(basis.at_train.shape[1]))
