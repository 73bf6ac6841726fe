import numpy as np
import pytest
from sklearn.linear_model import Ridge

from core.assessment.descent import descent
from ucurve import CosineSeries, InputError, Sample, error_curve, named_curve, named_mixture

POPULATION = named_curve(noise=0.5)
TRAIN, X = POPULATION.sample(12, 2), np.linspace(0, 1, 25)


def waves(x, terms):
    u, j = (np.ravel(x) - TRAIN.x.min()) / np.ptp(TRAIN.x), np.arange(1, terms)
    return np.cos(np.pi * u[:, None] * j) / j


@pytest.mark.parametrize("terms", [2, 7, 12, 13, 200])
def test_the_fit_is_least_squares_with_the_smallest_coefficients(terms):
    design = waves(TRAIN.x, terms)
    centre = design.mean(axis=0)
    weights = np.linalg.lstsq(design - centre, TRAIN.y - TRAIN.y.mean(), rcond=1e-12)[0]
    model = CosineSeries([1, terms])
    expected = TRAIN.y.mean() + (waves(X, terms) - centre) @ weights
    np.testing.assert_allclose(model.predict(TRAIN, X), [0 * X + TRAIN.y.mean(), expected], 1e-6)
    np.testing.assert_allclose(model.coefficient_size(TRAIN), [0, np.linalg.norm(weights)], 1e-6)
    assert (error_curve(model, TRAIN, POPULATION).train[1] == 0) == (terms >= len(TRAIN))


@pytest.mark.parametrize("terms", [5, 12, 80])
def test_with_a_penalty_it_is_ridge(terms):
    expected = Ridge(0.01).fit(waves(TRAIN.x, terms), TRAIN.y).predict(waves(X, terms))
    np.testing.assert_allclose(CosineSeries(terms, 0.01).predict(TRAIN, X)[0], expected)


def test_the_noise_gain_is_that_of_each_outcome_in_turn():
    model = CosineSeries([5, 40], 0.001)
    each = [model.predict(Sample(TRAIN.x, unit), X) for unit in np.eye(len(TRAIN))]
    np.testing.assert_allclose(model.fit(TRAIN).noise_gain(X[:, None]), np.square(each).sum(axis=0))


def test_the_valleys_lie_on_each_side_of_n_and_a_bump_is_no_peak():
    terms = [1, 4, 9, 10, 11, 50, 90]
    assert descent(terms, np.array([5, 1, 9, 99, 9, 0.5, 2]), 10, terms) == (1, 5, 3)
    assert descent(terms, np.array([5, 1, 9, 99, 9, 0.5, 2]), 10, {1, 9, 10, 90}) == (0, 6, 3)
    assert descent(terms, np.array([5, 1, 1.2, 1.3, 1.2, 1.1, 1.2]), 10, terms) == (1, 5, None)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: CosineSeries(0), "terms must be at least 1"),
        (lambda: CosineSeries(5, -1), "penalty must be at least 0"),
        (lambda: CosineSeries(10**6).fit(TRAIN), "at most 2000"),
        (lambda: CosineSeries(5).fit(named_mixture().sample(9, 1)), "one input"),
        (lambda: CosineSeries(5).fit(Sample([1, 2], [0, 1], "ab")), "not classes"),
    ],
)
def test_misuse_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
