"""Published values, from data that is not part of the project."""

import numpy as np
import pandas as pd
import pytest

from ucurve import (
    KNN,
    Bayes,
    LeastSquares,
    Logistic,
    Mixture,
    Polynomial,
    Sample,
    SmoothingSpline,
    cross_validate,
    error_curve,
)

pytestmark = pytest.mark.reference


def test_the_esl_mixture_table(reference):
    points = pd.read_csv(reference / "esl/mixture_train.csv")
    means = pd.read_csv(reference / "esl/mixture_means.csv")
    population = Mixture(means[["x1", "x2"]], means["class"], 0.2**0.5)
    train = Sample(points[["x1", "x2"]], points["y"], population.classes)
    models = [Bayes(population), KNN([1, 7, 15]), LeastSquares(), Logistic()]
    curves = [error_curve(model, train, population) for model in models]
    assert np.concatenate([c.train for c in curves]).tolist() == [0.15, 0, 0.145, 0.155, 0.27, 0.27]
    np.testing.assert_allclose(
        np.concatenate([c.test for c in curves]),
        [0.2076, 0.2922, 0.2221, 0.2499, 0.2841, 0.2859],
        atol=0.003,
    )


def test_filip_residual_sum_of_squares(reference):
    filip = pd.read_csv(reference / "nist/filip.csv")
    train = Sample(filip["x"], filip["y"])
    curve = error_curve(Polynomial(10), train, train)
    for mse in (curve.train, curve.test):
        assert mse.item() * len(train) == pytest.approx(7.95851382172941e-4, rel=1e-6)


@pytest.mark.parametrize("inputs", ["distinct", "tied"])
def test_smoothing_splines_match_r(reference, inputs):
    table = pd.read_csv(reference / f"r/smooth_spline_{inputs}.csv")
    ours = SmoothingSpline([3, 5, 8, 12]).predict(Sample(table["x"], table["y"]), table["x"])
    np.testing.assert_allclose(ours.T, table[[f"fit_df{df}" for df in (3, 5, 8, 12)]], atol=1e-3)


def test_advertising_coefficients(reference):
    table = pd.read_csv(reference / "islr/Advertising.csv")
    fit = LeastSquares().fit(Sample(table[["TV", "radio", "newspaper"]], table["sales"]))
    expected = [2.938889, 0.04576465, 0.18853, -0.001037493]
    np.testing.assert_allclose(fit.coefficients, expected, rtol=1e-6)


def test_default_coefficients(reference):
    table = pd.read_csv(reference / "islr/Default.csv")
    fit = Logistic().fit(Sample(table["balance"], table["default"] == "Yes", ("No", "Yes")))
    np.testing.assert_allclose(fit.coefficients[:, 1], [-10.651331, 0.0054989169], rtol=1e-6)
    assert not fit.notices


def test_auto_leave_one_out(reference):
    table = pd.read_csv(reference / "islr/Auto.csv", na_values="?").dropna()
    result = cross_validate(Polynomial(range(1, 6)), Sample(table["horsepower"], table["mpg"]), 392)
    expected = [24.231514, 19.248213, 19.334984, 19.424430, 19.033214]
    np.testing.assert_allclose(result.mean, expected, rtol=0, atol=1e-5)


def test_smarket_split_by_year(reference):
    table = pd.read_csv(reference / "islr/Smarket.csv")
    sample = Sample(table[["Lag1", "Lag2"]], table["Direction"] == "Up", ("Down", "Up"))
    fold_ids = np.where(table["Year"] < 2005, -1, 0)
    errors = [cross_validate(model, sample, fold_ids).mean for model in (KNN([1, 3]), Logistic())]
    one, three, logistic = np.round(252 * (1 - np.concatenate(errors)))
    assert (one, logistic) == (126, 141)
    assert 133 <= three <= 135
