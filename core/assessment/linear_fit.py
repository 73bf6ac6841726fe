"""Multiple regression as a textbook reports it: the summary, the bands and the diagnostics.

It is NumPy, not statsmodels, since one picture needs a thousand fits at each level of a slider.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import fdtrc, ndtri, stdtr, stdtrit

from core.checks import Floats

# Residuals this small, as a share of the outcome's spread, are rounding error. So is what a
# leverage lacks of 1.
ROUNDING = 1e-10


class Interval(NamedTuple):
    low: Floats
    high: Floats

    def covers(self, truth: ArrayLike) -> NDArray[np.bool_]:
        return np.less_equal(self.low, truth) & np.greater_equal(self.high, truth)


def p_value(t: ArrayLike, degrees_of_freedom: float) -> Floats:
    """Two-sided. With infinite degrees of freedom, t is a z."""
    return np.asarray(2 * stdtr(degrees_of_freedom, -np.abs(t)))


class LinearFit:
    """`x` is (n, p), and must pass `require_identifiable`. `y` is (n,), or (repeats, n).

    With repeats, whatever depends on y gains that first axis. The intercept comes first among
    the coefficients. An exact fit has no t, F or studentised residuals: they are NaN.
    """

    def __init__(self, x: Floats, y: Floats) -> None:
        self.x, self.y = x, y
        rows, self.inputs = x.shape
        self.df = rows - self.inputs - 1
        self._centre, mean = x.mean(axis=0), y.mean(axis=-1, keepdims=True)
        self._basis, triangle = np.linalg.qr(x - self._centre)
        self._to_basis = np.linalg.inv(triangle)
        centred = y - mean
        weights = centred @ self._basis
        slopes = weights @ self._to_basis.T
        self.estimate = np.concatenate([mean - slopes @ self._centre[:, None], slopes], axis=-1)
        self.residuals = centred - weights @ self._basis.T
        self.rss, self.tss = (np.einsum("...i,...i", it, it) for it in (self.residuals, centred))
        self.rse = np.sqrt(self.rss / self.df)
        self.is_exact = self.rss <= ROUNDING**2 * self.tss
        self._noise = np.where(self.is_exact, np.nan, self.rse)[..., None]

    @property
    def fitted(self) -> Floats:
        return np.asarray(self.y - self.residuals)

    @cached_property
    def standard_error(self) -> Floats:
        at_zero = self._leverage_at(np.zeros((1, self.inputs)))
        factors = np.append(at_zero, (self._to_basis**2).sum(axis=1))
        return np.asarray(self.rse[..., None] * np.sqrt(factors))

    @property
    def t(self) -> Floats:
        errors = np.where(np.isnan(self._noise), np.nan, self.standard_error)
        return np.asarray(self.estimate / errors)

    @property
    def p(self) -> Floats:
        return p_value(self.t, self.df)

    @property
    def r2(self) -> Floats:
        return np.asarray(1 - self.rss / self.tss)

    @property
    def adjusted_r2(self) -> Floats:
        return np.asarray(1 - (1 - self.r2) * (len(self.x) - 1) / self.df)

    @property
    def f(self) -> Floats:
        """Against the fit with no inputs."""
        return np.asarray(
            np.maximum(self.tss - self.rss, 0) / self.inputs / self._noise[..., 0] ** 2
        )

    @property
    def f_p(self) -> Floats:
        return np.asarray(fdtrc(self.inputs, self.df, self.f))

    def predict(self, at: Floats) -> Floats:
        return np.asarray(self.estimate[..., :1] + self.estimate[..., 1:] @ at.T)

    def intervals(self, confidence: float = 0.95) -> Interval:
        """For the coefficients."""
        return self._around(self.estimate, self.standard_error, confidence)

    def band(self, at: Floats, confidence: float = 0.95, *, new: bool = False) -> Interval:
        """For the mean of y at each of (m, p) points or, with `new`, for one new y there."""
        error = self.rse[..., None] * np.sqrt(self._leverage_at(at) + new)
        return self._around(self.predict(at), error, confidence)

    @cached_property
    def leverage(self) -> Floats:
        return np.asarray(1 / len(self.x) + (self._basis**2).sum(axis=1))

    @cached_property
    def studentised(self) -> Floats:
        """Each residual over its standard error in the fit that leaves its row out."""
        own = self._standardised
        if self.df == 1:
            return own * np.nan
        return np.asarray(own * np.sqrt((self.df - 1) / np.maximum(self.df - own**2, ROUNDING)))

    @property
    def cooks_distance(self) -> Floats:
        return np.asarray(self._standardised**2 * self.leverage / self._freedom / (self.inputs + 1))

    @property
    def normal_scores(self) -> Floats:
        """Where each studentised residual of one fit would be expected, were they normal."""
        known = ~np.isnan(self.studentised)
        ranks = np.argsort(np.argsort(self.studentised, kind="stable"))
        return np.where(known, ndtri((ranks + 0.5) / max(known.sum(), 1)), np.nan)

    @property
    def vif(self) -> Floats:
        squares = ((self.x - self._centre) ** 2).sum(axis=0)
        return np.asarray(squares * (self._to_basis**2).sum(axis=1))

    @property
    def _freedom(self) -> Floats:
        """1 − leverage. A row that has a coefficient to itself is met exactly, and has none."""
        return np.where(self.leverage < 1 - ROUNDING, 1 - self.leverage, np.nan)

    @property
    def _standardised(self) -> Floats:
        return np.asarray(self.residuals / self._noise / np.sqrt(self._freedom))

    def _leverage_at(self, at: Floats) -> Floats:
        on_basis = (at - self._centre) @ self._to_basis
        return np.asarray(1 / len(self.x) + (on_basis**2).sum(axis=1))

    def _around(self, middle: Floats, error: Floats, confidence: float) -> Interval:
        reach = stdtrit(self.df, (1 + confidence) / 2) * error
        return Interval(middle - reach, middle + reach)
