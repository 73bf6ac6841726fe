"""Local regression: at each input, a line by weighted least squares through the nearest points."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from core.checks import Floats, InputError, real_number
from core.models.base import Fit, Model, checked_levels
from core.sample import Sample

FEWEST_POINTS = 4  # the farthest has no weight, and a line passes through any two
CELLS_AT_ONCE = 2**15


class LocalLine(NamedTuple):
    radius: float  # of the window
    weights: Floats  # of the training points, from 0 to 1
    value: float
    slope: float


class LocalRegression(Model):
    """A local line with tricube weights, through the nearest share `span` of the points.

    It is statsmodels' `lowess` with `it=0`, except that a window never has under four points.
    """

    level_name = "span"
    needs_one_input = True

    def __init__(self, spans: float | Iterable[float]) -> None:
        self.levels = checked_levels(spans, "span", real_number, 0)
        if not 0 < min(self.levels) <= max(self.levels) <= 1:
            raise InputError(f"A span must be above 0 and at most 1, not {list(self.levels)}.")

    def _fit(self, train: Sample) -> "LocalFit":
        return LocalFit(train, self.levels)


class LocalFit(Fit):
    def __init__(self, train: Sample, spans: Iterable[float]) -> None:
        super().__init__(train)
        n, self._x = len(train), train.x[:, 0]
        self.counts = [min(n, max(FEWEST_POINTS, int(span * n + 1e-10))) for span in spans]
        self._ordered = np.sort(self._x)

    def predict(self, x: Floats) -> Floats:
        targets = self.train.targets
        centre = targets.mean(axis=0)
        values = centre + np.array(
            [
                np.vstack([rows @ (targets - centre) for rows in self._smoother(x, count)])
                for count in self.counts
            ]
        )
        return np.asarray(values if self.train.classes else values[..., 0])

    def noise_gain(self, x: Floats) -> Floats:
        return np.array(
            [
                np.concatenate([_row_products(rows, rows) for rows in self._smoother(x, count)])
                for count in self.counts
            ]
        )

    def line_at(self, x0: float, level: int) -> LocalLine:
        radius, offsets, weights = self._window(np.array([x0]), self.counts[level])
        value, slope = (it[0] @ self.train.y for it in _line_weights(offsets, weights))
        return LocalLine(radius[0], weights[0], value, slope / radius[0])

    def _smoother(self, x: Floats, count: int) -> Iterator[Floats]:
        """The weight of each outcome in each prediction, a few rows at a time."""
        step = max(1, CELLS_AT_ONCE // len(self._x))
        for start in range(0, len(x), step):
            yield _line_weights(*self._window(x[start : start + step, 0], count)[1:])[0]

    def _window(self, at: Floats, count: int) -> tuple[Floats, Floats, Floats]:
        """Its radii, and the points' offsets as shares of them, and their weights."""
        ordered = self._ordered
        first = np.searchsorted((ordered[:-count] + ordered[count:]) / 2, at)
        # A hair wider, so that points which all tie for farthest keep some weight.
        radius = np.maximum(at - ordered[first], ordered[first + count - 1] - at) * (1 + 1e-12)
        radius = np.maximum(radius, 1e-150)[:, None]
        offsets = np.clip(self._x - at[:, None], -radius, radius) / radius
        slack = 1 - np.abs(offsets * offsets * offsets)
        return radius[:, 0], offsets, slack * slack * slack


def _line_weights(offsets: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Those of the outcomes in the line's height at offset 0, and in its slope."""
    weights = weights / weights.sum(axis=1, keepdims=True)
    mean = _row_products(weights, offsets)[:, None]
    centred = offsets - mean
    slope = weights * centred
    spread = _row_products(slope, centred)[:, None]
    slope /= np.where(spread > 1e-14, spread, np.inf)  # with one value of x, the line is flat
    return weights - mean * slope, slope


def _row_products(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", first, second))
