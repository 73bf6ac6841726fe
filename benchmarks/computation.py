"""The statistics against scikit-learn and mlxtend, and how they scale with n."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from mlxtend.evaluate import bias_variance_decomp
from sklearn.model_selection import PredefinedSplit, validation_curve
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

from benchmarks.report import Result, cpu_seconds, medians
from core.checks import Floats
from ucurve import (
    KNN,
    Sample,
    bias_variance,
    cross_validate,
    error_curve,
    named_curve,
    named_mixture,
)

KS = np.arange(1, 101)
POPULATION = named_mixture()
TRAIN, TEST = POPULATION.sample(200, 1), POPULATION.sample(5000, 2)
SIZES = (200, 2000, 20_000)


def our_curve(train: Sample = TRAIN) -> Floats:
    curve = error_curve(KNN(KS), train, TEST)
    return np.array([curve.train, curve.test])


def a_fit_for_each_k() -> Floats:
    fits = [KNeighborsClassifier(k).fit(TRAIN.x, TRAIN.y) for k in KS]
    return np.array([[1 - fit.score(s.x, s.y) for fit in fits] for s in (TRAIN, TEST)])


def one_search(algorithm: str) -> Floats:
    search = NearestNeighbors(n_neighbors=KS[-1], algorithm=algorithm).fit(TRAIN.x)
    errors = []
    for sample in (TRAIN, TEST):
        votes = TRAIN.y[search.kneighbors(sample.x, return_distance=False)].cumsum(axis=1)
        errors.append(((2 * votes > KS) != sample.y[:, None]).mean(axis=0))
    return np.array(errors)


def our_folds(train: Sample = TRAIN) -> Floats:
    return cross_validate(KNN(KS), train, 10).mean


def their_folds() -> Floats:
    split = PredefinedSplit(cross_validate(KNN(1), TRAIN, 10).fold_ids)
    _, scores = validation_curve(
        KNeighborsClassifier(), TRAIN.x, TRAIN.y, param_name="n_neighbors", param_range=KS, cv=split
    )
    return np.asarray(1 - scores.mean(axis=1))


def decompositions() -> Result:
    """Ours runs whole after each of their K, so that a busy moment slows both."""
    ours = partial(bias_variance, KNN(KS[:50]), named_curve(), 100, draws=200)
    # As many test points as our integral has nodes.
    train, test = named_curve().sample(100, 1), named_curve().sample(256, 2)

    def theirs(k: int) -> None:
        model = KNeighborsRegressor(k)
        bias_variance_decomp(model, train.x, train.y, test.x, test.y, "mse", 200, random_seed=1)

    turns = [(cpu_seconds(ours, 1), cpu_seconds(partial(theirs, k), 1)) for k in KS[:50]]
    fast, slow = np.mean(turns, axis=0) * (1, len(turns))
    return faster_by("Bias and variance, against mlxtend", fast, slow, 300)


def speed_up(
    what: str, ours: Callable[[], object], theirs: Callable[[], object], target: int, repeats: int
) -> Result:
    turns = [(cpu_seconds(ours, 7), cpu_seconds(theirs, 1)) for _ in range(repeats)]
    fast, slow = sorted(turns, key=lambda turn: turn[1] / turn[0])[repeats // 2]
    return faster_by(what, fast, slow, target)


def faster_by(what: str, fast: float, slow: float, target: int) -> Result:
    detail = f"{1000 * fast:.3g} ms against {1000 * slow:,.0f} ms"
    return Result(what, slow / fast, "×", at_least=target, detail=detail)


def peak_bytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def scaling(
    what: str, work: Callable[[Sample], object], *most_time: float | None
) -> Iterator[Result]:
    jobs = [partial(work, POPULATION.sample(n, 1)) for n in SIZES]
    times, peaks = [cpu_seconds(job, 9) for job in jobs], [peak_bytes(job) for job in jobs]
    for cost, values, unit, size in (("time", times, "ms", 1e-3), ("memory", peaks, "MB", 2**20)):
        for i in (0, 1):
            detail = f"{values[i] / size:.3g} to {values[i + 1] / size:.3g} {unit}"
            label = f"{what}, {cost}, n = {SIZES[i]:,} to {SIZES[i + 1]:,}"
            most = most_time[i] if cost == "time" else 10
            yield Result(label, values[i + 1] / values[i], "×", most, detail=detail)


def measure() -> Iterator[Result]:
    # A ratio means nothing unless both sides give the same numbers.
    np.testing.assert_allclose(our_curve(), a_fit_for_each_k(), atol=1e-12)
    np.testing.assert_allclose(our_curve(), one_search("auto"), atol=1e-12)
    np.testing.assert_allclose(our_folds(), their_folds(), atol=1e-12)
    searches = [partial(one_search, algorithm) for algorithm in ("brute", "kd_tree")]
    best_search = min(searches, key=cpu_seconds)
    yield speed_up("Error curve, against a fit for each K", our_curve, a_fit_for_each_k, 500, 3)
    yield speed_up("Error curve, against one search and a sum", our_curve, best_search, 10, 21)
    yield speed_up("10 folds, against validation_curve", our_folds, their_folds, 8000, 3)
    yield from medians(lambda: [decompositions()])
    yield from scaling("Error curve", our_curve, 10, 10)
    yield from scaling("10 folds", our_folds, None, 12)  # the first step spans a change of method
