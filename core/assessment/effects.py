"""A linear fit's coefficients as a report needs them, whether or not they have intervals."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.assessment.coefficients import coefficient_intervals
from core.checks import Floats, InputError
from core.models.base import Model
from core.sample import Sample

ROUNDING = 1e-9  # as a share of the largest effect


@dataclass(frozen=True)
class Effects:
    """Each array has the intercept and then a row for each input, and a column for each outcome."""

    estimate: Floats
    standard_error: Floats
    low: Floats
    high: Floats
    deviations: Floats  # of the inputs
    lacking: str = ""  # why there are no intervals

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


def effects(model: Model, sample: Sample) -> Effects:
    deviations, shape = sample.x.std(axis=0, ddof=1), (sample.inputs + 1, -1)
    try:
        found = coefficient_intervals(model, sample)
    except InputError as error:
        estimate = np.asarray(model.fit(sample).coefficients).reshape(shape)
        estimate = estimate[:, 1:] if sample.classes else estimate
        unknown = np.full(estimate.shape, np.nan)
        return Effects(estimate, unknown, unknown, unknown, deviations, str(error))
    arrays = (found.estimate, found.standard_error, found.low, found.high)
    estimate, spread, low, high = (values.reshape(shape) for values in arrays)
    return Effects(estimate, spread, low, high, deviations)
