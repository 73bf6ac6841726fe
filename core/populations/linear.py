"""Populations whose truth is a straight line or a plane, over Gaussian inputs."""

from abc import abstractmethod
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from core.checks import Floats, InputError, input_matrix, real_number, whole_number
from core.populations.base import Nodes, Population
from core.randomness import Stream, child_seed, to_normal, uniforms
from core.sample import Sample

MOST_INPUTS = 250
SIGNAL = 2.0  # the length of a sparse population's vector of slopes
# The share of unequal noise's variance that is left at the middle of x.
QUIETEST = 0.1
# A confounder's correlation with x, and its own effect on y.
CONFOUNDER_CORRELATION, CONFOUNDER_EFFECT = 0.6, 0.75


class Linear(Population):
    """E(Y | x) = x · slopes, with inputs of mean 0 and variance 1, and Gaussian noise."""

    slopes: Floats
    correlation = 0.0  # between any two inputs

    @abstractmethod
    def scatter(self, x: Floats) -> Floats:
        """The standard deviation of Y at each of (…, p) points."""

    def sample(self, n: int, seed: int) -> Sample:
        n = whole_number(n, "n", 1)
        # Rows are as long as the widest population's, so adding an input leaves the others be.
        draws = uniforms(child_seed(seed, 0, Stream.POINTS), Stream.POINTS, n, self._row_length)
        normal = to_normal(draws[:, : self.inputs + 1])
        x = np.sqrt(self.correlation) * normal[:, :1]
        return self.outcomes(x + np.sqrt(1 - self.correlation) * normal[:, 1:], seed)

    def outcomes(self, x: Floats, seed: int) -> Sample:
        deviations = to_normal(uniforms(seed, Stream.OUTCOMES, len(x)))[:, 0]
        return Sample(x, self.truth(x) + self.scatter(x) * deviations)

    def truth(self, x: ArrayLike) -> Floats:
        return input_matrix(x, inputs=self.inputs) @ self.slopes

    def nodes(self, coarse: bool = False) -> Nodes:
        """Their mean and covariance are the population's, so a linear fit's error is exact."""
        white = _white_points(512 if coarse else 2048, self.inputs)
        own = np.sqrt(1 - self.correlation)
        shared = np.sqrt(own**2 + self.inputs * self.correlation) - own
        x = own * white + shared * white.mean(axis=1, keepdims=True)
        return Nodes(x, np.full(len(x), 1 / len(x)))

    @property
    def _row_length(self) -> int:
        return 2


class SparseLinear(Linear):
    """A plane over many inputs, of which only the first `useful` have a slope.

    Those slopes alternate in sign and fall evenly to a third of the first. Their squares always
    sum to 4. Any two inputs have the given `correlation`.
    """

    def __init__(
        self, inputs: int, useful: int, *, correlation: float = 0.0, noise: float = 1.0
    ) -> None:
        self.inputs = whole_number(inputs, "inputs", 1)
        self.useful = whole_number(useful, "useful", 1)
        self.correlation = real_number(correlation, "correlation", 0)
        self.noise = real_number(noise, "noise", 0)
        if self.inputs > MOST_INPUTS:
            raise InputError(f"inputs can be at most {MOST_INPUTS}, not {inputs}.")
        if self.useful > self.inputs:
            raise InputError(f"Of {inputs} inputs, {useful} cannot be useful.")
        if self.correlation >= 1:
            raise InputError(f"correlation must be below 1, not {correlation}.")
        sizes = np.linspace(3, 1, self.useful) * (-1) ** np.arange(self.useful)
        self.slopes = np.zeros(self.inputs)
        self.slopes[: self.useful] = SIGNAL * sizes / np.linalg.norm(sizes)

    def scatter(self, x: Floats) -> Floats:
        return np.full(x.shape[:-1], self.noise)

    @property
    def irreducible_error(self) -> float:
        return self.noise**2

    @property
    def _row_length(self) -> int:
        return MOST_INPUTS + 1


class Trend(Linear):
    """One input, whose `effect` on the outcome is 1.

    With `unequal`, the noise grows with the distance from the middle of x. With `confounded`, an
    unrecorded cause moves both x and y, so that the slope of E(Y | x) is not the effect.
    """

    inputs = 1
    effect = 1.0

    def __init__(
        self, noise: float = 1.0, *, unequal: bool = False, confounded: bool = False
    ) -> None:
        self.noise, self.unequal = real_number(noise, "noise", 1e-60), bool(unequal)
        hidden = CONFOUNDER_EFFECT * bool(confounded)
        self.slopes = np.array([self.effect + hidden * CONFOUNDER_CORRELATION])
        self._hidden_variance = hidden**2 * (1 - CONFOUNDER_CORRELATION**2)

    def scatter(self, x: Floats) -> Floats:
        shape = 1 + self.unequal * (1 - QUIETEST) * (x[..., 0] ** 2 - 1)
        return np.asarray(np.sqrt(self.noise**2 * shape + self._hidden_variance))

    @property
    def irreducible_error(self) -> float:
        return self.noise**2 + self._hidden_variance


@lru_cache(maxsize=4)
def _white_points(count: int, inputs: int) -> Floats:
    """Gaussian points, adjusted to have a mean of exactly 0 and a covariance of exactly I."""
    points = to_normal(uniforms(0, Stream.TEST_SET, count, inputs))
    points -= points.mean(axis=0)
    root = np.linalg.cholesky(points.T @ points / count)
    white: Floats = np.linalg.solve(root, points.T).T
    white.flags.writeable = False
    return white
