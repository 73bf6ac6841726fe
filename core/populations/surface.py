"""Regression populations: a known function of uniform inputs, plus Gaussian noise."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import roots_legendre

from core.checks import Floats, InputError, finite_array, input_matrix, real_number, whole_number
from core.populations.base import Nodes, Population
from core.randomness import Stream, child_seed, evenly_spread, to_normal, uniforms
from core.sample import Sample


class Surface(Population):
    """X uniform on the cube [low, high]^inputs, Y = f(X) + N(0, noise²). f maps (n, p) to (n,)."""

    def __init__(
        self,
        f: Callable[[Floats], ArrayLike],
        noise: float,
        inputs: int,
        *,
        low: float = 0.0,
        high: float = 1.0,
    ) -> None:
        if not callable(f):
            raise InputError(f"f must be a function, not {f!r}.")
        self.f = f
        self.noise = real_number(noise, "noise", 0)
        self.inputs = whole_number(inputs, "inputs", 1)
        self.low, self.high = real_number(low, "low"), real_number(high, "high")
        if self.low >= self.high:
            raise InputError(f"low must be below high, but they are {low} and {high}.")

    def sample(self, n: int, seed: int) -> Sample:
        return self.outcomes(self.points(n, seed), seed)

    def points(self, n: int, seed: int) -> Floats:
        n = whole_number(n, "n", 1)
        # Each input has a stream of its own, so adding an input leaves the others as they were.
        columns = [
            uniforms(child_seed(seed, j, Stream.POINTS) if j else seed, Stream.POINTS, n)
            for j in range(self.inputs)
        ]
        return self._stretch(np.hstack(columns))

    def outcomes(self, x: Floats, seed: int) -> Sample:
        deviations = to_normal(uniforms(seed, Stream.OUTCOMES, len(x)))[:, 0]
        return Sample(x, self.truth(x) + self.noise * deviations)

    def truth(self, x: ArrayLike) -> Floats:
        points = input_matrix(x, inputs=self.inputs)
        try:
            given = self._evaluate(points)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"f must work on a whole array, as np.sin and np.where do, but it said: {error}"
            ) from error
        values = finite_array(given, "f(x)")
        if values.shape != (len(points),):
            raise InputError(
                f"f must return one value for each of {len(points)} points, "
                f"but it returned shape {values.shape}."
            )
        return values

    @property
    def irreducible_error(self) -> float:
        return self.noise**2

    def nodes(self, coarse: bool = False) -> Nodes:
        if self.inputs == 1:
            points, weights = _gauss_legendre(256 if coarse else 2048)
            return Nodes(self._stretch(points), weights)
        count = 512 if coarse else 4096
        return Nodes(self._stretch(evenly_spread(count, self.inputs)), np.full(count, 1 / count))

    def _evaluate(self, x: Floats) -> ArrayLike:
        return self.f(x)

    def _stretch(self, unit: Floats) -> Floats:
        return self.low + (self.high - self.low) * unit


class Curve(Surface):
    """X uniform on [low, high], Y = f(X) + N(0, noise²). f maps (n,) to (n,)."""

    def __init__(
        self, f: Callable[[Floats], ArrayLike], noise: float, *, low: float = 0.0, high: float = 1.0
    ) -> None:
        super().__init__(f, noise, 1, low=low, high=high)

    def _evaluate(self, x: Floats) -> ArrayLike:
        return self.f(x[:, 0])


@cache
def _gauss_legendre(count: int) -> Nodes:
    """Nodes on [0, 1], 16 to a panel, with narrow panels at the ends, where fits go wild."""
    points, weights = roots_legendre(16)
    edges = (1 - np.cos(np.linspace(0, np.pi, count // 16 + 1)))[:, None] / 2
    half_width = np.diff(edges, axis=0) / 2
    return Nodes(
        (edges[:-1] + half_width * (points + 1)).reshape(-1, 1), (half_width * weights).ravel()
    )
