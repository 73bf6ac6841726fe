"""Many tests of which the true nulls are known, their corrections, and a permutation test.

The corrections are NumPy, tested against statsmodels, so that a thousand studies go at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, stdtr

from core.checks import Flags, Floats
from core.populations.plane import normals
from core.randomness import Stream


class Tests(NamedTuple):
    """A row for each study, sorted from its smallest p-value."""

    p: Floats
    null: Flags


@dataclass(frozen=True)
class Hypotheses:
    """Two-sided z-tests. In the first `real` of them, z has a mean of `effect`."""

    count: int
    real: int = 0
    effect: float = 0.0
    correlation: float = 0.0  # between any two z

    def p_values(self, seed: int, studies: int = 0) -> Floats:
        """(studies, count), or a row for one other study. More tests extend fewer."""
        stream = Stream.REPEATS if studies else Stream.OUTCOMES
        noise = normals(seed, stream, self.count + 1, studies or 1).T
        z = np.sqrt(self.correlation) * noise[:, :1] + np.sqrt(1 - self.correlation) * noise[:, 1:]
        z[:, : self.real] += self.effect
        return np.ascontiguousarray(2 * ndtr(-np.abs(z)))

    def tested(self, seed: int, studies: int = 0) -> Tests:
        p = self.p_values(seed, studies)
        order = np.argsort(p, axis=1)
        return Tests(np.take_along_axis(p, order, axis=1), order >= self.real)


def multipliers(method: str, count: int) -> Floats:
    """The p-value of each rank is compared with the level divided by this."""
    rank = np.arange(1.0, count + 1)
    ones = np.ones(count)
    return {"none": ones, "bonferroni": count * ones, "holm": rank[::-1], "bh": count / rank}[
        method
    ]


def adjusted(p: Floats, method: str) -> Floats:
    """For sorted p-values, the least level at which each is rejected."""
    scaled = p * multipliers(method, p.shape[-1])
    if method == "bh":
        return np.minimum(np.minimum.accumulate(scaled[..., ::-1], axis=-1)[..., ::-1], 1)
    return np.minimum(np.maximum.accumulate(scaled, axis=-1), 1)


class Discoveries(NamedTuple):
    """Counts of rejections, with a row for each level and a column for each study."""

    false: Floats
    true: Floats

    @property
    def false_share(self) -> Floats:
        """0 where nothing is rejected."""
        return self.false / np.maximum(self.false + self.true, 1)


def discoveries(tests: Tests, method: str, levels: Sequence[float]) -> Discoveries:
    least = adjusted(tests.p, method)
    rejected = np.array([(least <= level).sum(axis=1) for level in levels])
    nulls_so_far = np.pad(tests.null.cumsum(axis=1), ((0, 0), (1, 0)))
    false = nulls_so_far[np.arange(len(least)), rejected].astype(float)
    return Discoveries(false, rejected - false)


def shuffles(seed: int, rows: int, count: int) -> Flags:
    """(count + 1, rows): who is in the second of two equal groups. Row 0 is the real grouping."""
    ranks = normals(seed, Stream.FOLDS, count, rows).argsort(axis=1)
    return np.array(np.vstack([np.arange(rows), ranks]) % 2, dtype=bool)


def t_statistics(y: Floats, groupings: Flags) -> Floats:
    """The two-sample t of each row of `y` under each grouping into equal halves."""
    rows, centred = y.shape[-1], y - y.mean(axis=-1, keepdims=True)
    gap = centred @ groupings.T.astype(float) * 4 / rows
    within = (centred**2).sum(axis=-1, keepdims=True) - rows * gap**2 / 4
    return np.asarray(gap / np.sqrt(within / (rows - 2) * 4 / rows))


def t_test_p(t: Floats, rows: int) -> Floats:
    return np.asarray(2 * stdtr(rows - 2, -np.abs(t)))


def as_extreme(t: Floats) -> Flags:
    """Which are as far from 0 as the first. Its mean is the permutation p-value, never 0."""
    return np.abs(t) >= np.abs(t[..., :1]) - 1e-9
