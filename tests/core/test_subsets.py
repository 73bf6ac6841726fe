from itertools import combinations

import numpy as np
import pytest
import statsmodels.api as sm

from core.assessment.folds import dealt
from core.assessment.subsets import p_values, select
from core.models.subset_search import MOST_EXACT, every_subset
from core.populations.mixed import few_useful
from ucurve import LeastSquares, Sample, error_curve


def fit(x, y, kept):
    """The RSS, and a function that predicts."""
    middle, scale = x[:, kept].mean(axis=0), x[:, kept].std(axis=0)
    scale[scale == 0] = 1
    slopes = np.linalg.lstsq((x[:, kept] - middle) / scale, y - y.mean(), rcond=None)[0] / scale

    def predict(new):
        return y.mean() + (new[:, kept] - middle) @ slopes

    return np.sum((y - predict(x)) ** 2), predict


def by_brute_force(x, y, search):
    p = x.shape[1]

    def best(subsets):
        return sorted(min(map(list, subsets), key=lambda kept: fit(x, y, kept)[0]))

    if search == "best":
        return [best(combinations(range(p), size)) for size in range(p + 1)]
    path = [[]] if search == "forward" else [list(range(p))]
    for _ in range(p):
        last = set(path[-1])
        steps = set(range(p)) - last if search == "forward" else last
        path.append(best(last ^ {step} for step in steps))
    return sorted(path, key=len)


def tangled(seed, n=25, p=7):
    chance = np.random.default_rng(seed)
    x = chance.normal(size=(n, p)) @ chance.normal(size=(p, p))
    y = x @ chance.normal(size=p) * (seed % 3) + 3 * chance.normal(size=n)
    return x * 10.0 ** chance.integers(-4, 5, p) + 7, y


@pytest.mark.parametrize("search", ["best", "forward", "backward"])
@pytest.mark.parametrize("seed", range(8))
def test_a_search_is_that_of_brute_force(search, seed):
    x, y = tangled(seed, p=1 + seed)
    found, expected = select(Sample(x, y), search), by_brute_force(x, y, search)
    assert [list(np.flatnonzero(row)) for row in found.chosen] == expected
    for size, kept in enumerate(expected):
        rss, predict = fit(x, y, kept)
        assert found.rss[size] == pytest.approx(rss)
        own = y.mean() + (x - x.mean(axis=0)) @ found.slopes[size]
        np.testing.assert_allclose(own, predict(x), atol=1e-6)


def test_inputs_that_are_nearly_collinear_do_not_mislead_the_search():
    x, y = tangled(1, n=60, p=3)
    year = np.linspace(1990, 2020, 60)
    x = np.column_stack([x, year, year**2, year**3, year**4])
    y = y + 5 * np.sin(year / 4)
    least = [fit(x, y, kept)[0] for kept in by_brute_force(x, y, "best")]
    np.testing.assert_allclose(select(Sample(x, y), "best").rss, least, rtol=1e-6)


def test_every_subset_has_its_own_rss():
    x, y = tangled(2, p=5)
    subsets = [list(kept) for size in range(6) for kept in combinations(range(5), size)]
    expected = sorted((len(kept), fit(x, y, kept)[0]) for kept in subsets)
    np.testing.assert_allclose(sorted(zip(*every_subset(x, y), strict=True)), expected)


def test_at_the_limit_pruning_loses_no_subset():
    x, y = tangled(4, n=50, p=MOST_EXACT)
    (sizes, rss), sample = every_subset(x, y), Sample(x, y)
    least = [rss[sizes == size].min() for size in range(MOST_EXACT + 1)]
    np.testing.assert_allclose(select(sample, "best").rss, least)
    assert (select(sample, "forward").rss > np.multiply(least, 1.001)).any()


def test_a_perfect_fit_is_picked_at_its_own_size():
    x = tangled(5, n=40)[0]
    sample = Sample(x, x[:, 1] / x[:, 1].std() - x[:, 4] / x[:, 4].std())
    found = select(sample, "best", dealt(sample, 5))
    assert [found.pick(rule) for rule in ("cp", "aic", "bic", "adjusted", "cv")] == [2] * 5


@pytest.mark.parametrize("tie", [{}, {"groups": np.arange(40) // 4}, {"times": np.arange(40)}])
def test_each_fold_searches_afresh_even_without_a_rare_label(tie):
    x, y = tangled(7, n=40, p=4)
    x = np.column_stack([x, np.arange(40) == 33])
    split, errors = dealt(Sample(x, y), 4, **tie), []
    for train, test in map(split.rows, range(4)):
        fits = [fit(x[train], y[train], k)[1] for k in by_brute_force(x[train], y[train], "best")]
        errors.append([np.mean((y[test] - predict(x[test])) ** 2) for predict in fits])
    np.testing.assert_allclose(select(Sample(x, y), "best", split).fold_errors, errors, rtol=1e-5)


def test_the_rules_and_the_p_values_are_those_of_statsmodels():
    x, y = tangled(1)
    found = select(Sample(x, y), "best")
    fits = [sm.OLS(y, np.column_stack([np.ones(25), x[:, kept]])).fit() for kept in found.chosen]
    np.testing.assert_allclose(found.scores["adjusted"], [f.rsquared_adj for f in fits], atol=1e-9)
    for rule in ("aic", "bic"):
        assert np.ptp(found.scores[rule] - [getattr(it, rule) for it in fits]) < 1e-6
    assert found.mallows_cp[-1] == pytest.approx(8)
    for own, kept, it in zip(p_values(Sample(x, y), found.chosen), found.chosen, fits, strict=True):
        np.testing.assert_allclose(own[kept], it.pvalues[1:], rtol=1e-5)


def test_the_true_error_is_that_on_fresh_points():
    population = few_useful(6, 3, 1.5, decoy=True)
    train = population.sample(15, 1)
    exact = population.test_errors(train, select(train, "best").slopes)[-1]
    assert exact == pytest.approx(error_curve(LeastSquares(), train, population).test[0])
    fresh = population.sample(20_000, 2)
    assert exact == pytest.approx(error_curve(LeastSquares(), train, fresh).test[0], rel=0.04)
