"""Populations whose columns are mixed from independent normal sources, so their truth is exact."""

import numpy as np

from core.checks import Floats
from core.populations.base import Nodes
from core.populations.linear import Linear, SparseLinear
from core.sample import Sample

DECOY_NOISE = 0.35
# Two traits of a town, its wealth and its age, and how strongly each of six measures shows them.
TOWN_TRAITS = ((0.9, 0.8, 0.8, 0.0, -0.2, -0.3), (0.1, -0.3, 0.2, 0.9, 0.85, -0.6))
TOWN_SPREADS = (12, 8, 150, 4, 5, 2)
HOURS, DAILY_SPREADS = 24, (1.5, 1.0, 0.7)
GRADED_INPUTS, GRADED_FALL = 32, 0.8


class Mixed(Linear):
    """x = sources @ mixing, and y = sources @ effects + noise. The mixing is square."""

    def __init__(self, mixing: Floats, effects: Floats, noise: float) -> None:
        self.mixing, self.effects, self.noise, self.inputs = mixing, effects, noise, len(mixing)
        self.slopes = np.linalg.solve(mixing, effects).astype(np.float64)

    def scatter(self, x: Floats) -> Floats:
        return np.full(x.shape[:-1], self.noise)

    @property
    def irreducible_error(self) -> float:
        return self.noise**2

    def nodes(self, coarse: bool = False) -> Nodes:
        white = super().nodes(coarse)
        return Nodes(white.x @ self.mixing, white.weights)

    def sample(self, n: int, seed: int) -> Sample:
        drawn = sources(n, len(self.mixing) + 1, seed)
        return Sample(
            drawn[:, 1:] @ self.mixing, drawn[:, 1:] @ self.effects + self.noise * drawn[:, 0]
        )

    def test_errors(self, train: Sample, slopes: Floats) -> Floats:
        """For each row of `slopes`, of the plane that passes through the sample's means."""
        intercepts = train.y.mean() - slopes @ train.x.mean(axis=0)
        missed = np.sum((slopes @ self.mixing.T - self.effects) ** 2, axis=1)
        return np.asarray(self.noise**2 + intercepts**2 + missed)


def sources(n: int, count: int, seed: int) -> Floats:
    """Independent standard normal columns, drawn as a student's script can draw them."""
    return SparseLinear(count, 1).sample(n, seed).x


def few_useful(inputs: int, useful: int, noise: float, decoy: bool) -> Mixed:
    """Only the first inputs matter. A `decoy`, the last, is a noisy blend of the first two."""
    mixing = np.eye(inputs)
    if decoy:
        mixing[[0, 1, -1], -1] = 0.7, -0.7, DECOY_NOISE
    return Mixed(mixing, SparseLinear(inputs, useful).slopes if useful else 0 * mixing[0], noise)


def tilted_cloud(correlation: float) -> Floats:
    """The mixing of two columns whose standard deviations are 1.5 and 1."""
    return np.array([[1.5, correlation], [0, np.sqrt(1 - correlation**2)]])


def towns() -> Floats:
    """The mixing of six measures in their own units: the two traits, and each one's own noise."""
    own = np.sqrt(1 - np.sum(np.square(TOWN_TRAITS), axis=0))
    return np.asarray(np.vstack([TOWN_TRAITS, np.diag(own)]) * TOWN_SPREADS)


def daily_patterns() -> Floats:
    """The mixing of a day's hourly readings from three smooth patterns."""
    waves = np.sin(np.pi * np.outer([1, 2, 3], np.arange(HOURS) + 0.5) / HOURS)
    return np.asarray(np.array(DAILY_SPREADS)[:, None] * waves)


def graded(signal: tuple[int, ...], noise: float) -> Mixed:
    """Inputs of variance 1, whose true components are the sources, each smaller than the last.

    The components at the places `signal` share equally in a signal of variance 4.
    """
    from scipy.linalg import hadamard

    variances, effects = GRADED_FALL ** np.arange(GRADED_INPUTS), np.zeros(GRADED_INPUTS)
    effects[list(signal)] = 2 / np.sqrt(len(signal))
    spreads = np.sqrt(variances / variances.sum())
    return Mixed(spreads[:, None] * hadamard(GRADED_INPUTS), effects, noise)
