"""Thin-plate splines: the smoothing spline's counterpart for several inputs."""

from collections.abc import Callable, Iterable

import numpy as np

from core.checks import Floats, InputError, real_number
from core.language import tr
from core.models.base import Fit, Model, checked_levels
from core.sample import Sample


class ThinPlateSpline(Model):
    """A sheet that resists bending, for each penalty in `penalties`. At 0 it meets every point."""

    level_name = "penalty"

    def __init__(self, penalties: float | Iterable[float]) -> None:
        self.levels = checked_levels(penalties, "penalty", real_number, 0)

    def _fit(self, train: Sample) -> Fit:
        repeats = len(train) - len(np.unique(train.x, axis=0))
        if repeats and 0 in self.levels:
            raise InputError(f"At penalty 0 no input may be repeated, but {repeats} row(s) are.")
        return SheetFit(train, self.levels)


class SheetFit(Fit):
    def __init__(self, train: Sample, penalties: tuple[float, ...]) -> None:
        super().__init__(train)
        self._penalties = penalties
        self._sheets = self._through(train.targets if train.classes else train.y)

    def predict(self, x: Floats) -> Floats:
        return np.array([sheet(x) for sheet in self._sheets])

    def noise_gain(self, x: Floats) -> Floats:
        sheets = self._through(np.eye(len(self.train)))
        return np.array([(sheet(x) ** 2).sum(axis=1) for sheet in sheets])

    def _through(self, values: Floats) -> list[Callable[[Floats], Floats]]:
        from scipy.interpolate import RBFInterpolator  # slow to load, and seldom wanted

        try:
            return [RBFInterpolator(self.train.x, values, smoothing=p) for p in self._penalties]
        except ValueError as error:  # a singular matrix is one too
            raise InputError(
                tr(
                    "These {count} rows do not fix a thin-plate spline. It needs "
                    "more rows than inputs, and not all in a line.",
                    count=len(self.train),
                )
            ) from error
