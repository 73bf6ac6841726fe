"""An honest mistake with the API gives the right answer, or an InputError that names it."""

import math

import numpy as np
import pytest

import ucurve as u

X = np.linspace(0, 1, 40)
LINE = u.Sample(X, 2 * X)
MIXTURE = u.named_mixture()
TWO_CLASSES = MIXTURE.sample(30, 1)
TWICE = u.Sample(np.vstack([TWO_CLASSES.x, TWO_CLASSES.x[:6]]), np.arange(36))
TABLE = u.example_file("auto")

MISTAKES = {
    r"write LeastSquares\(…\)": lambda: u.error_curve(u.LeastSquares, LINE, LINE),
    "such as KNN.*not 'knn'": lambda: u.cross_validate("knn", LINE, 5),
    "model must be a model": lambda: u.bias_variance(MIXTURE, u.KNN(1), 20),
    "np.sin and np.where": lambda: u.Curve(math.sin, 1).sample(5, 0),
    "whole array": lambda: u.Curve(lambda x: 1 if x > 0.5 else 0, 1).sample(5, 0),
    "share must be a finite number, not '0.2'": lambda: u.validation_split(LINE, "0.2"),
    "a Sample, not ndarray": lambda: u.validation_split(X, 0.2),
    "classes must list": lambda: u.Sample(X, X > 0.5, 2),
    "datetime64": lambda: u.Sample(np.array(["2020", "NaT"], "datetime64[D]"), [1, 2]),
    r"x\[1\] is nan": lambda: u.Sample(np.ma.masked_equal([1, -999], -999), [1, 2]),
    "one or more rows": lambda: LINE.subset(X > 2),
    "not rows of the sample": lambda: LINE.subset([40]),
    "population, not 'mixture'": lambda: u.Bayes("mixture"),
    "but the population has": lambda: u.Bayes(u.named_mixture("three")).predict(
        TWO_CLASSES, [[0, 0]]
    ),
    "none missing": lambda: u.agreement([0, 1, np.nan], [0, 1, 1]),
    "flat list": lambda: u.agreement([0, None], [0, 1]),
    "not 2 and 3": lambda: u.agreement([0, 1], [0, 1, 1]),
    "span only 1e-170": lambda: u.KNN(1).predict(u.Sample(X * 1e-170, X), [0]),
    r"6 row\(s\) are": lambda: u.ThinPlateSpline(0).predict(TWICE, [[0, 0]]),
    "2 different inputs": lambda: u.RegressionSpline(5).predict(u.Sample([*X, -1e20], [*X, 0]), X),
    "3 different inputs": lambda: u.RegressionSpline(4).predict(
        u.Sample([0, 0.1 + 0.2, 0.3, 1], [0, 1, 2, 3]), [0.5]
    ),
    "Weight": lambda: u.read_sample(TABLE, "a", "mpg", "weight", kinds={"Weight": "text"}),
    "inputs must list": lambda: u.read_sample(TABLE, "a", "mpg", None),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named(message):
    with pytest.raises(u.InputError, match=message):
        MISTAKES[message]()


def test_single_precision_numbers_are_ordinary():
    assert u.Curve(np.sin, np.float32(0.5)).irreducible_error == 0.25
    assert u.KNN(np.float32(3)).levels == (3,)
