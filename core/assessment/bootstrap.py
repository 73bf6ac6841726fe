"""How much a statistic varies, by the bootstrap; and a slope, by the formula and in truth."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtr, stdtrit

from core.assessment.coefficients import checked_confidence, coefficient_intervals
from core.checks import Floats, Indices, InputError, finite_array, whole_number
from core.language import tr, trn
from core.models.least_squares import LeastSquares
from core.populations.linear import Trend
from core.randomness import Stream, child_seed, to_normal, uniforms
from core.reporting import each, notify, reporting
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
        """The intercept and the slope of least squares on each. NaN where it has a single x."""
        middle_x, middle_y = sample.x.mean(), sample.y.mean()
        x, y = sample.x[:, 0] - middle_x, sample.y - middle_y
        mean_x, mean_y, xx, xy = (self._weights @ np.column_stack([x, y, x * x, x * y])).T
        spread = xx - mean_x**2
        slopes = (xy - mean_x * mean_y) / np.where(spread > 1e-12 * xx, spread, np.nan)
        return middle_y + mean_y - slopes * (middle_x + mean_x), slopes


@reporting
def bootstrap_slopes(sample: Sample, resamples: int = RESAMPLES, *, seed: int = 0) -> Floats:
    """The slope of the least-squares line on each of so many resamples of the rows.

    A resample with a single x has no slope, and is left out.
    """
    require_sample(sample)
    if sample.classes or sample.inputs != 1:
        raise InputError(f"A slope needs one input and a numeric outcome, not {sample!r}.")
    sample = sample.complete()
    return _defined(Resamples(len(sample), resamples, seed).lines(sample)[1])


@dataclass(frozen=True)
class Bootstrap(Result):
    """A statistic of one number gives one of each; a statistic of several gives arrays."""

    estimate: Floats  # on the data themselves
    standard_error: Floats
    low: Floats  # the percentile interval
    high: Floats
    values: Floats = field(repr=False)  # a row for each resample


@reporting
def bootstrap(
    statistic: Callable[[Any], ArrayLike],
    data: Any,
    resamples: int = RESAMPLES,
    *,
    seed: int = 0,
    confidence: float = 0.95,
    n_jobs: int | None = None,
) -> Bootstrap:
    """`statistic(rows)` on each resample of a Sample, a DataFrame or an array.

    A resample on which it has no value is left out.
    """
    if not callable(statistic) or not hasattr(data, "__len__") or len(data) < 2:
        raise InputError(tr("Write bootstrap(statistic, data): a function, and two or more rows."))
    count, tail = whole_number(resamples, "resamples", 2), (1 - checked_confidence(confidence)) / 2
    n, data = len(data), np.asarray(data) if isinstance(data, list | tuple | range) else data
    take = data.subset if isinstance(data, Sample) else getattr(data, "iloc", data).__getitem__
    whole: Any = statistic(take(np.arange(n)))
    estimate = finite_array(whole, "statistic(data)")
    if estimate.ndim > 1:
        said = tr(
            "statistic must give a number or a flat list, not shape {shape}.", shape=estimate.shape
        )
        raise InputError(said)
    names = tuple(map(str, whole.index)) if hasattr(whole, "iloc") else ()

    def of_resample(index: int) -> Floats:
        rows = (uniforms(child_seed(seed, index), Stream.REPEATS, n)[:, 0] * n).astype(np.intp)
        with (
            suppress(InputError, np.linalg.LinAlgError, ZeroDivisionError),
            np.errstate(all="ignore"),
        ):
            value: Any = statistic(take(rows))
            if names:  # a Series may come in another order, as value_counts does
                value = value.reindex(whole.index)
            if np.shape(value) == estimate.shape:
                return np.asarray(value, dtype=float)
        return np.full(estimate.shape, np.nan)

    values = _defined(np.array(list(each(of_resample, range(count), "Resamples", n_jobs))))
    low, high = np.quantile(values, [tail, 1 - tail], axis=0)
    spread, about = values.std(axis=0, ddof=1), About("Bootstrap", inputs=names)
    return Bootstrap(estimate[()], spread, low, high, values, about=about)


def _defined(values: Floats) -> Floats:
    defined = np.isfinite(values).reshape(len(values), -1).all(axis=1)
    if defined.sum() < min(2, len(values)):
        raise InputError(tr("The statistic has no value on these resamples. Do the inputs vary?"))
    if lost := int((~defined).sum()):
        notify(
            trn(
                "Left out {count} resample of {all}, on which the statistic has no value.",
                "Left out {count} resamples of {all}, on which the statistic has no value.",
                lost,
                all=f"{len(values):,}",
            )
        )
    return values[defined]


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
