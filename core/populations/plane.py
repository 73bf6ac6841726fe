"""The linear model as a population, with one of its assumptions broken at a time.

Repeats keep the inputs and draw fresh noise, as the theory of least squares does.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.checks import Floats
from core.randomness import Stream, to_normal, uniforms

REACH = 2.0  # evenly spaced inputs run from −REACH to REACH
# What each flaw comes to at a strength of 1.
BEND, FANNING, MEMORY, OUTLIER, LIKENESS = 1.25, 0.8, 0.9, 12.0, 0.99


def normals(seed: int, stream: Stream, rows: int, columns: int) -> Floats:
    return to_normal(uniforms(seed, stream, rows, columns))


def deviations(seed: int, n: int, repeats: int = 1) -> Floats:
    """(repeats, n) standard normal numbers. A larger n extends a smaller."""
    return np.ascontiguousarray(normals(seed, Stream.OUTCOMES, n, repeats).T)


def evenly_spaced(n: int) -> Floats:
    return np.linspace(-REACH, REACH, n)[:, None]


def with_companion(first: Floats, other: Floats, correlation: float) -> Floats:
    """`first` and a second input, made from `other`, with just this correlation in the sample."""
    pair = np.column_stack([first, other])
    basis, triangle = np.linalg.qr(pair - pair.mean(axis=0))
    mix = np.sign(np.diag(triangle)) * [correlation, np.sqrt(1 - correlation**2)]
    return np.column_stack([first, basis @ mix * np.sqrt(len(pair))])


@dataclass(frozen=True)
class Plane:
    """`flaw` is "curve", "unequal", "correlated", "outlier" or "collinear"; any other is none.

    Its `strength` runs from 0 to 1. A curve and unequal noise go along the first input.
    """

    coefficients: tuple[float, ...]  # the intercept, then the slopes
    noise: float = 1.0
    flaw: str = "none"
    strength: float = 0.0

    @property
    def bend(self) -> float:
        """The coefficient of x₁²."""
        return self._part("curve", BEND)

    @property
    def fanning(self) -> float:
        """The slope of the logarithm of the noise."""
        return self._part("unequal", FANNING)

    @property
    def memory(self) -> float:
        """The correlation of each row's error with that of the row before."""
        return self._part("correlated", MEMORY)

    @property
    def shift(self) -> float:
        """What is added by mistake to the outcome two thirds of the way down."""
        return self._part("outlier", OUTLIER) * self.noise

    @property
    def correlation(self) -> float:
        """Between two inputs. It nears 1 ever more slowly, as the harm it does grows faster."""
        return round(1 - math.pow(1 - LIKENESS, self._part("collinear", 1)), 4)

    def truth(self, x: Floats) -> Floats:
        intercept, *slopes = self.coefficients
        return np.asarray(intercept + x @ slopes + self.bend * x[:, 0] ** 2)

    def scatter(self, x: Floats) -> Floats:
        return np.asarray(self.noise * np.exp(self.fanning * x[:, 0]))

    def outcomes(self, x: Floats, standard: Floats) -> Floats:
        """From (…, n) standard normal numbers."""
        errors, memory = standard.copy(), self.memory
        for row in range(1, len(x) if memory else 0):
            errors[..., row] *= np.sqrt(1 - memory**2)
            errors[..., row] += memory * errors[..., row - 1]
        y = self.truth(x) + self.scatter(x) * errors
        y[..., 2 * len(x) // 3] += self.shift
        return y

    def _part(self, flaw: str, most: float) -> float:
        return round(self.strength * most, 6) if self.flaw == flaw else 0.0
