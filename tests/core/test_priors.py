"""Mixtures whose classes are not equally likely."""

import numpy as np
import pytest
from scipy.stats import norm

from core.assessment.roc import roc_curve, scores_on
from ucurve import Bayes, InputError, Logistic, Mixture, error_curve, named_mixture

APART, RARE = 2.0, 0.03
CUT = APART / 2 + np.log((1 - RARE) / RARE) / APART  # where the two classes are equally likely


def gaussians(inputs):
    return Mixture(np.eye(1, inputs) * [[0], [APART]], [0, 1], 1, priors=[1 - RARE, RARE])


@pytest.mark.parametrize("inputs", [1, 2])
def test_the_posterior_and_the_bayes_rate_of_two_gaussians(inputs):
    population = gaussians(inputs)
    np.testing.assert_allclose(population.truth(np.eye(1, inputs) * CUT), [[0.5, 0.5]])
    exact = (1 - RARE) * norm.sf(CUT) + RARE * norm.cdf(CUT - APART)
    assert population.irreducible_error == pytest.approx(exact, abs=1e-5)


def test_rarity_moves_the_calls_but_not_the_roc_curve():
    population = gaussians(2)
    train = population.sample(10, 1)
    calls = scores_on(Bayes(population).fit(train), population).calls(0.5)
    assert calls.recall[0] == pytest.approx(norm.sf(CUT - APART), abs=0.003)
    assert calls.accuracy[0] == pytest.approx(1 - population.irreducible_error, abs=1e-4)
    area = roc_curve(Bayes(population), train, population).area
    assert area == pytest.approx(norm.cdf(APART / 2**0.5), abs=3e-4)


def test_the_integrated_test_error_is_that_of_a_large_sample():
    population = named_mixture(priors=[0.8, 0.2])
    train, test = population.sample(100, 1), population.sample(200_000, 2)
    assert test.y.mean() == pytest.approx(0.2, abs=0.003)
    errors = [error_curve(Logistic(), train, on).test[0] for on in (population, test)]
    assert errors[0] == pytest.approx(errors[1], abs=0.003)


def test_a_stratified_sample_holds_each_class_in_proportion_and_extends_a_smaller_one():
    population = named_mixture("three", priors=[0.7, 0.28, 0.02])
    large, small = (population.sample(n, 1, stratified=True) for n in (200, 50))
    assert np.bincount(large.y).tolist() == [140, 56, 4]
    assert np.array_equal(large.x[:50], small.x)


def test_equal_priors_are_the_default():
    given, default = named_mixture("three", priors=[1 / 3] * 3), named_mixture("three")
    assert np.array_equal(given.sample(500, 1).x, default.sample(500, 1).x)
    assert given.irreducible_error == default.irreducible_error


@pytest.mark.parametrize("priors", [[0.5], [0.5, 0.6], [1, 0], [1.5, -0.5], "ab", 0.5])
def test_bad_priors_are_refused(priors):
    with pytest.raises(InputError, match="priors"):
        named_mixture(priors=priors)
