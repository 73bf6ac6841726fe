import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

from core.assessment.coverage import band_coverage, false_positives
from core.assessment.identifiable import require_identifiable
from core.assessment.linear_fit import LinearFit
from core.checks import InputError
from core.populations.plane import Plane, deviations, evenly_spaced, with_companion

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(25, 3)) @ [[1, 0.7, 0], [0, 1, 0], [0, 0, 40]] + [5, -2, 300]
YS = X @ [1, 0.3, 0] + RANDOM.normal(size=(2, 25))
REPEATS = 10_000


def is_near(rate, theory):
    """Within four standard errors."""
    return np.all(np.abs(rate - theory) < 4 * np.sqrt(theory * (1 - theory) / REPEATS))


@pytest.mark.parametrize("repeat", [0, 1])
def test_each_repeat_is_the_fit_of_statsmodels(repeat):
    ours, design = LinearFit(X, YS), sm.add_constant(X)
    theirs = sm.OLS(YS[repeat], design).fit()
    pull, there = theirs.get_influence(), theirs.get_prediction(2 * design[:3] - [1, 0, 0, 0])
    expected = {
        "estimate": theirs.params,
        "standard_error": theirs.bse,
        "t": theirs.tvalues,
        "p": theirs.pvalues,
        "r2": theirs.rsquared,
        "adjusted_r2": theirs.rsquared_adj,
        "f": theirs.fvalue,
        "f_p": theirs.f_pvalue,
        "studentised": pull.resid_studentized_external,
        "cooks_distance": pull.cooks_distance[0],
    }
    for name, value in expected.items():
        assert_allclose(getattr(ours, name)[repeat], value, rtol=1e-7, err_msg=name)
        assert_allclose(getattr(LinearFit(X, YS[repeat]), name), value, rtol=1e-7, err_msg=name)
    assert_allclose(ours.leverage, pull.hat_matrix_diag)
    assert_allclose(ours.vif, [variance_inflation_factor(design, at) for at in (1, 2, 3)])
    assert_allclose(np.array(ours.intervals(0.9))[:, repeat].T, theirs.conf_int(0.1))
    for new in (False, True):
        band = np.array(ours.band(2 * X[:3], 0.8, new=new))[:, repeat].T
        assert_allclose(band, there.conf_int(obs=new, alpha=0.2))


def test_units_and_origins_change_no_test():
    moved = LinearFit(X * [1e-9, 1, 1e9] + [0, 1e7, 0], 1e-8 * YS[0])
    assert_allclose(moved.t[1:], LinearFit(X, YS[0]).t[1:], rtol=1e-6)


def test_rounding_error_is_not_taken_for_noise():
    exact = LinearFit(X, X @ [1, 0.3, 0])
    assert np.isnan([*exact.t, exact.f, *exact.studentised]).all()
    alone = LinearFit(np.column_stack([X, np.arange(25) == 4]), YS[0])
    assert list(np.flatnonzero(np.isnan(alone.cooks_distance))) == [4]


@pytest.mark.parametrize(
    ("x", "said"),
    [
        (X[:4], "more rows than its 4 coefficients, but there are only 4 rows"),
        (X[:2], "only 2 rows"),
        (X * [1, 0, 1], "“b” is constant"),
        (np.column_stack([X, 3 * X[:, 0] - X[:, 2] + 1]), "exactly collinear: “a”, “c”, “d”."),
    ],
)
def test_a_fit_with_no_single_answer_is_refused_by_its_cause(x, said):
    with pytest.raises(InputError, match=said):
        require_identifiable(x, "abcd")
    require_identifiable(X[:5])


@pytest.mark.parametrize("confidence", [0.5, 0.95])
def test_a_sound_models_intervals_keep_their_promise(confidence):
    plane, x, at = Plane((2, 1), 1.5), evenly_spaced(10), np.array([[0.0], [2.0]])
    fits = LinearFit(x, plane.outcomes(x, deviations(1, 10, REPEATS)))
    rates = band_coverage(fits, plane, at, confidence)
    assert is_near(np.array([rates.mean, rates.new]), confidence)
    assert is_near(fits.intervals(confidence).covers((2, 1)).mean(axis=0), confidence)
    leverage = 1 / 10 + at[:, 0] ** 2 / (x**2).sum()
    reach = stats.t.ppf((1 + confidence) / 2, 8) * np.sqrt(leverage / (1 + leverage))
    assert is_near(rates.misused, 2 * stats.t.cdf(reach, 8) - 1)


def test_useless_inputs_are_significant_as_often_as_theory_says():
    """With orthogonal inputs, the t-tests are independent but for the RSE that they share."""
    x = np.linalg.qr(np.column_stack([np.ones(25), X]))[0][:, 1:]
    rates, df = false_positives(LinearFit(x, deviations(2, 25, REPEATS))), 21
    rse = np.sqrt(stats.chi2.ppf(np.linspace(0, 1, 2001)[1::2], df) / df)
    none = np.mean((2 * stats.norm.cdf(stats.t.ppf(0.975, df) * rse) - 1) ** 3)
    assert is_near(np.array(rates), np.array([0.05, 1 - none, 0.05]))


@pytest.mark.parametrize("flaw", ["unequal", "correlated"])
def test_a_flaw_gives_the_slope_the_variance_of_the_sandwich_formula(flaw):
    plane, x, rows = Plane((2, 1), 1, flaw, 1), evenly_spaced(30), np.arange(30)
    slopes = LinearFit(x, plane.outcomes(x, deviations(3, 30, REPEATS))).estimate[:, 1]
    lags, weights = np.abs(rows - rows[:, None]), x[:, 0] / (x**2).sum()
    covariance = 0.9**lags if flaw == "correlated" else np.diag(np.exp(1.6 * x[:, 0]))
    assert_allclose(slopes.var(), weights @ covariance @ weights, rtol=4 * np.sqrt(2 / REPEATS))


@pytest.mark.parametrize("r", [-0.8, 0, 0.99])
def test_a_companion_has_just_the_correlation_asked_for(r):
    assert_allclose(np.corrcoef(with_companion(X[:, 0], X[:, 1], r).T)[0, 1], r, atol=1e-12)


@pytest.mark.reference
def test_advertising_and_credit_as_r_has_them(reference):
    table = pd.read_csv(reference / "islr/Advertising.csv")
    x, y = table[["TV", "radio", "newspaper"]].to_numpy(), table.sales.to_numpy()
    fit, at = LinearFit(x, y), np.array([[100.0, 20, 30]])
    assert_allclose([*fit.t, fit.p[3]], [9.4223, 32.8086, 21.8935, -0.1767, 0.8599], atol=5e-5)
    whole = [fit.r2, fit.adjusted_r2, fit.rse, fit.f]
    assert_allclose(whole, [0.8972106, 0.8956373, 1.68551, 570.2707], rtol=1e-6)
    predicted = np.ravel([fit.predict(at), *fit.band(at, new=True)])
    assert_allclose(predicted, [11.25483, 7.919614, 14.59004], rtol=1e-6)
    assert (fit.leverage.argmax() + 1, np.abs(fit.studentised).argmax() + 1) == (17, 131)
    assert_allclose([fit.leverage[16], fit.studentised[130]], [0.086334, -5.757983], atol=5e-7)
    crossed = LinearFit(np.column_stack([x[:, :2], x[:, 0] * x[:, 1]]), y)
    assert_allclose([crossed.estimate[3], crossed.r2], [0.001086495, 0.9677905], rtol=1e-6)
    credit = pd.read_csv(reference / "islr/Credit.csv")
    fit = LinearFit(credit[["Age", "Rating", "Limit"]].to_numpy(), credit.Balance.to_numpy())
    assert_allclose(fit.vif, [1.011385, 160.6683, 160.5929], rtol=1e-6)


@pytest.mark.reference
def test_wage_on_natural_splines_as_r_has_it(reference):
    """A natural spline is a linear fit to truncated cubes. R puts its knots at quantiles."""

    def natural(x, df):
        knots = np.quantile(x, np.linspace(0, 1, df + 1))
        cubes = np.maximum(x[:, None] - knots, 0) ** 3
        scaled = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1] - knots[:-1])
        return np.column_stack([x, scaled[:, :-1] - scaled[:, -1:]])

    wage = pd.read_csv(reference / "islr/Wage.csv")
    splines = natural(wage.year.to_numpy(), 4), natural(wage.age.to_numpy(), 5)
    x = np.column_stack([*splines, pd.get_dummies(wage.education, drop_first=True)])
    assert round(float(LinearFit(x, wage.wage.to_numpy()).rss)) == 3_691_919
