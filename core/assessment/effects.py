"""A linear fit's coefficients as a report needs them, whether or not they have intervals."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from core.assessment.coefficients import coefficient_intervals
from core.assessment.dependence import Dependence, serial_correlation
from core.assessment.folds import grouped_folds
from core.assessment.linear_fit import LinearFit, p_value
from core.checks import Floats, InputError
from core.language import tr
from core.models.base import Model
from core.sample import Sample

ROUNDING = 1e-9  # as a share of the largest effect
FEWEST_FOLDS, MOST_SPANS = 4, 20
# The jackknife refits as often as this many cells allow, from 20 to 200 times.
JACKKNIFE_CELLS = 2_000_000


@dataclass(frozen=True)
class Effects:
    """Each array has the intercept and then a row for each input, and a column for each outcome."""

    estimate: Floats
    standard_error: Floats
    low: Floats
    high: Floats
    deviations: Floats  # of the inputs
    lacking: str = ""  # why there are no intervals
    folds: int = 0  # how many the jackknife left out in turn, if the rows are tied
    spans: int = 0  # how many spans time was cut into for that
    df: float = math.inf  # of the t-tests; infinite for a logistic fit's z
    fit: LinearFit | None = None  # where the outcome is a number

    @property
    def t(self) -> Floats:
        """NaN for an exact fit, whose standard errors are rounding error."""
        is_exact = self.fit is not None and self.fit.is_exact
        unknown = is_exact | (self.standard_error == 0)
        return self.estimate / np.where(unknown, np.nan, self.standard_error)

    @property
    def p(self) -> Floats:
        return p_value(self.t, self.df)

    @property
    def columns(self) -> tuple[Floats, ...]:
        return self.estimate, self.standard_error, self.low, self.high

    @property
    def standardised(self) -> tuple[Floats, ...]:
        """The slopes and their intervals' ends, for one standard deviation of each input."""
        scale = self.deviations[:, None]
        return tuple(values[1:] * scale for values in (self.estimate, self.low, self.high))

    @property
    def is_clear(self) -> NDArray[np.bool_]:
        """Whether each slope's interval leaves out zero, by more than rounding error."""
        estimate, low, high = self.standardised
        slack = ROUNDING * np.abs(estimate).max()
        return np.asarray((low > slack) | (high < -slack))


def effects(model: Model, sample: Sample, dependence: Dependence) -> Effects:
    """The textbook's intervals for independent rows, and otherwise the jackknife's."""
    deviations, shape = sample.x.std(axis=0, ddof=1), (sample.inputs + 1, -1)
    try:
        found = coefficient_intervals(model, sample)
        arrays = (found.estimate, found.standard_error, found.low, found.high)
        estimate, spread, low, high = (values.reshape(shape) for values in arrays)
        plain = Effects(estimate, spread, low, high, deviations)
        if not sample.classes:
            fit = LinearFit(sample.x, sample.y)
            plain = replace(plain, df=fit.df, fit=fit)
        return plain if dependence.kind == "none" else _jackknifed(plain, model, sample, dependence)
    except InputError as error:
        estimate = _coefficients(model, sample)
        unknown = np.full(estimate.shape, np.nan)
        return Effects(estimate, unknown, unknown, unknown, deviations, str(error))


def _jackknifed(plain: Effects, model: Model, sample: Sample, dependence: Dependence) -> Effects:
    """Leaves out whole groups, or spans of time that are long beside the residuals' memory."""
    groups, spans = dependence.values, 0
    if dependence.kind == "time":
        fitted = model.fit(sample).fitted()[0].reshape(len(sample), -1)
        residuals = (sample.targets - fitted)[np.argsort(groups, kind="stable")]
        memory = serial_correlation(residuals).max()
        spans = min(int(len(sample) * (1 - memory) / (1 + memory) / 4), MOST_SPANS)
        groups = np.searchsorted(np.sort(groups), groups) * spans // len(groups)
    most = np.clip(JACKKNIFE_CELLS // (sample.x.size * max(len(sample.classes), 1)), 20, 200)
    count = int(min(len(np.unique(groups)), most))
    if count < FEWEST_FOLDS:
        raise InputError(
            tr("The rows are so closely tied that there is too little evidence for intervals.")
        )
    folds = grouped_folds(sample, count, groups)
    fits = [_coefficients(model, sample.subset(folds != fold)) for fold in range(count)]
    spread = np.sqrt((count - 1) * np.var(fits, axis=0))
    reach = stdtrit(count - 1, 0.975) * spread
    low, high = plain.estimate - reach, plain.estimate + reach
    found = replace(plain, standard_error=spread, low=low, high=high)
    return replace(found, folds=count, spans=spans, df=count - 1)


def _coefficients(model: Model, sample: Sample) -> Floats:
    estimate = np.asarray(model.fit(sample).coefficients).reshape(sample.inputs + 1, -1)
    return estimate[:, 1:] if sample.classes else estimate
