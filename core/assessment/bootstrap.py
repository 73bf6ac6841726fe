"""How much a line's slope varies: by the bootstrap, by the formula, and in truth."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, stdtrit

from core.assessment.coefficients import coefficient_intervals
from core.checks import Floats, Indices, InputError, whole_number
from core.models.least_squares import LeastSquares
from core.populations.linear import Trend
from core.randomness import Stream, to_normal, uniforms
from core.results import About, Result
from core.sample import Sample, require_sample

RESAMPLES = 1000
INPUT_SETS = 2000
MOST_DRAWS = 20_000_000


class Resamples:
    """`count` draws of n rows with replacement. More resamples extend fewer."""

    def __init__(self, n: int, count: int = RESAMPLES, seed: int = 0) -> None:
        count = whole_number(count, "resamples", 1)
        if n * count > MOST_DRAWS:
            raise InputError(f"{count:,} resamples of {n:,} rows pass {MOST_DRAWS:,} draws in all.")
        rows = (uniforms(seed, Stream.REPEATS, count, n) * n).astype(np.intp)
        places = (rows + n * np.arange(count)[:, None]).ravel()
        # (count, n): how many times each resample holds each row
        self.times: Indices = np.bincount(places, minlength=count * n).reshape(count, n)
        self._weights = self.times / n

    def lines(self, sample: Sample) -> tuple[Floats, Floats]:
        """The intercept and the slope of least squares on each. On a single x, it lies flat."""
        middle_x, middle_y = sample.x.mean(), sample.y.mean()
        x, y = sample.x[:, 0] - middle_x, sample.y - middle_y
        mean_x, mean_y, xx, xy = (self._weights @ np.column_stack([x, y, x * x, x * y])).T
        spread = xx - mean_x**2
        slopes = (xy - mean_x * mean_y) / np.where(spread > 1e-12 * xx, spread, np.inf)
        return middle_y + mean_y - slopes * (middle_x + mean_x), slopes


def bootstrap_slopes(sample: Sample, resamples: int = RESAMPLES, *, seed: int = 0) -> Floats:
    """The slope of the least-squares line on each of so many resamples of the rows."""
    require_sample(sample)
    if sample.classes or sample.inputs != 1:
        raise InputError(f"A slope needs one input and a numeric outcome, not {sample!r}.")
    return Resamples(len(sample), resamples, seed).lines(sample)[1]


def spread_so_far(slopes: Floats, count: int) -> float | None:
    """The bootstrap's standard error after `count` resamples. One is not enough."""
    return float(slopes[:count].std(ddof=1)) if count > 1 else None


@dataclass(frozen=True)
class SamplingDistribution(Result):
    """A slope over all samples. Given its inputs it is Gaussian, so it is a mix of Gaussians."""

    centre: float
    spreads: Floats  # one for each of many sets of inputs

    @property
    def standard_error(self) -> float:
        return float(np.sqrt(np.mean(self.spreads**2)))

    def density(self, slopes: Floats) -> Floats:
        z = (slopes[:, None] - self.centre) / self.spreads
        bells = np.exp(np.maximum(-0.5 * z**2, -300)) / (self.spreads * np.sqrt(2 * np.pi))
        return np.asarray(bells.mean(axis=1))


def sampling_distribution(population: Trend, n: int) -> SamplingDistribution:
    """The true distribution of the least-squares slope, over samples of n points."""
    if not isinstance(population, Trend):
        raise InputError(f"population must be a Trend, not {population!r:.60}.")
    n = whole_number(n, "n", 4)
    if n * INPUT_SETS > MOST_DRAWS:
        raise InputError(f"n can be at most {MOST_DRAWS // INPUT_SETS:,}, not {n:,}.")
    x = to_normal(uniforms(0, Stream.POINTS, n, INPUT_SETS)).T
    squares = (x - x.mean(axis=1, keepdims=True)) ** 2
    variances = (squares * population.scatter(x[..., None]) ** 2).sum(axis=1)
    spreads = np.sqrt(variances) / squares.sum(axis=1)
    return SamplingDistribution(float(population.slopes[0]), spreads, about=About("LeastSquares"))


class Intervals(NamedTuple):
    """One for each sample."""

    low: Floats
    high: Floats

    def cover(self, value: float) -> np.typing.NDArray[np.bool_]:
        return (self.low <= value) & (value <= self.high)


class Repeats:
    """One study, repeated on a fresh sample for each seed."""

    def __init__(self, population: Trend, n: int, seeds: Iterable[int], resampling: int) -> None:
        self.samples = [population.sample(n, seed) for seed in seeds]
        fits = [coefficient_intervals(LeastSquares(), sample) for sample in self.samples]
        self.slopes = np.array([fit.estimate[1] for fit in fits])
        self._errors, self._spare = np.array([fit.standard_error[1] for fit in fits]), n - 2
        resamples = Resamples(n, RESAMPLES, resampling)
        self._resampled = np.sort([resamples.lines(sample)[1] for sample in self.samples])

    def by_formula(self, confidence: float) -> Intervals:
        reach = stdtrit(self._spare, (1 + confidence) / 2) * self._errors
        return Intervals(self.slopes - reach, self.slopes + reach)

    def by_bootstrap(self, confidence: float) -> Intervals:
        """The middle of each sample's resampled slopes: the percentile interval."""
        tails = (1 - confidence) / 2, (1 + confidence) / 2
        return Intervals(*np.quantile(self._resampled, tails, axis=1))


def too_few(covering: int, intervals: int, confidence: float) -> bool:
    """Whether sound intervals would cover so seldom less than one time in fifty."""
    return bool(bdtr(covering, intervals, confidence) < 0.02)
