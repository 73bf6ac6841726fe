"""The corrections against statsmodels, and their simulated error rates against their theory."""

from itertools import combinations

import numpy as np
import pytest
from scipy.stats import norm, permutation_test, ttest_ind
from statsmodels.stats.multitest import multipletests

from core.assessment.multiple_testing import (
    Hypotheses,
    adjusted,
    as_extreme,
    discoveries,
    shuffles,
    t_statistics,
    t_test_p,
)

STUDIES = 10_000


def near(of_studies, theory):
    return abs(of_studies.mean() - theory) < 3.5 * of_studies.std() / STUDIES**0.5


@pytest.mark.parametrize(
    ("method", "name"), [("bonferroni", "bonferroni"), ("holm", "holm"), ("bh", "fdr_bh")]
)
def test_adjusted_p_values_as_statsmodels_has_them(method, name):
    (p,), _ = Hypotheses(60, 20, 2.5).tested(1)
    assert adjusted(p, method) == pytest.approx(multipletests(p, method=name)[1])


def test_with_no_real_effect_each_family_wise_rate_is_its_formula():
    tests, corrected = Hypotheses(20).tested(1, STUDIES), 1 - (1 - 0.05 / 20) ** 20
    theory = {"none": 1 - 0.95**20, "bonferroni": corrected, "holm": corrected, "bh": 0.05}
    for method, rate in theory.items():
        assert near(discoveries(tests, method, [0.05]).false > 0, rate), method


def test_the_false_discovery_rate_and_the_power_are_their_formulas():
    tests = Hypotheses(40, 10, 2.5).tested(2, STUDIES)
    assert near(discoveries(tests, "bh", [0.1]).false_share, 0.1 * 30 / 40)
    for method, level in (("none", 0.1), ("bonferroni", 0.1 / 40)):
        bar = norm.isf(level / 2)
        power = norm.sf(bar - 2.5) + norm.cdf(-bar - 2.5)
        assert near(discoveries(tests, method, [0.1]).true / 10, power)


def test_correlated_tests_keep_their_own_level_and_the_promises():
    tests = Hypotheses(40, 10, 2.5, 0.7).tested(3, STUDIES)
    assert near(discoveries(tests, "none", [0.1]).false / 30, 0.1)
    assert np.mean(discoveries(tests, "holm", [0.1]).false > 0) < 0.1
    assert discoveries(tests, "bh", [0.1]).false_share.mean() < 0.1


def test_every_grouping_gives_scipys_exact_p_value():
    y = np.random.default_rng(1).exponential(size=10)
    t = t_statistics(y, np.array([np.isin(range(10), it) for it in combinations(range(10), 5)]))
    assert (t[0], t_test_p(t[0], 10)) == pytest.approx(tuple(ttest_ind(y[:5], y[5:])))
    exact = permutation_test((y[:5], y[5:]), lambda a, b, axis: a.mean(axis) - b.mean(axis))
    assert as_extreme(t).mean() == pytest.approx(exact.pvalue)


def test_a_permutation_test_keeps_its_level_on_skewed_outcomes():
    y = np.random.default_rng(1).lognormal(sigma=1.5, size=(STUDIES, 20))
    assert near(as_extreme(t_statistics(y, shuffles(1, 20, 199))).mean(axis=1) <= 0.05, 0.05)
