import numpy as np
import pytest

from ucurve import (
    KNN,
    Bayes,
    InputError,
    LeastSquares,
    Polynomial,
    RegressionSpline,
    Sample,
    SmoothingSpline,
    bias_variance,
    named_curve,
    named_mixture,
)

FAMILIES = [
    KNN([1, 5, 20]),
    LeastSquares(),
    Polynomial([1, 3, 4]),
    RegressionSpline([2, 4, 6]),
    SmoothingSpline([2, 4, 8]),
]
GRID = (np.arange(400) + 0.5) / 400


def brute_force(model, population, draw_inputs, repeats):
    rng = np.random.default_rng(0)
    fits = []
    for _ in range(repeats):
        x = draw_inputs(rng)
        y = population.truth(x) + rng.normal(0, population.noise, len(x))
        fits.append(model.predict(Sample(x, y), GRID))
    bias = np.mean(fits, axis=0) - population.truth(GRID)
    return (bias**2).mean(axis=1), np.var(fits, axis=0).mean(axis=1)


def test_with_fixed_inputs_knn_variance_is_noise_squared_over_k():
    parts = bias_variance(KNN([1, 7, 30]), named_curve(noise=1.5), 30, fixed_inputs=True)
    np.testing.assert_allclose(parts.variance, 2.25 / np.array([1, 7, 30]))
    np.testing.assert_allclose(parts.total, parts.bias2 + parts.variance + 2.25)
    assert parts.reliable.all()


@pytest.mark.parametrize("model", FAMILIES, ids=repr)
def test_fixed_inputs_agree_with_brute_force(model):
    population = named_curve()
    parts = bias_variance(model, population, 40, seed=3, fixed_inputs=True)
    inputs = population.sample(40, 3).x
    bias2, variance = brute_force(model, population, lambda rng: inputs, 1200)
    np.testing.assert_allclose(parts.bias2, bias2, rtol=0.03, atol=0.003)
    np.testing.assert_allclose(parts.variance, variance, rtol=0.08)


@pytest.mark.parametrize("model", FAMILIES, ids=repr)
def test_redrawn_inputs_agree_with_brute_force(model):
    population = named_curve()
    parts = bias_variance(model, population, 60, draws=500)
    bias2, variance = brute_force(model, population, lambda rng: rng.random(60), 1200)
    np.testing.assert_allclose(parts.bias2, bias2, rtol=0.05, atol=0.003)
    np.testing.assert_allclose(parts.variance, variance, rtol=0.1)
    assert parts.reliable.all()


def test_few_draws_do_not_inflate_bias():
    # K = n predicts the mean of y, so its bias² is the variance of f: 49/12 for this line.
    population = named_curve("line")
    runs = [bias_variance(KNN(2), population, 2, seed=seed, draws=3) for seed in range(400)]
    assert np.mean([run.bias2 for run in runs]) == pytest.approx(49 / 12, abs=0.2)  # else +0.68


def test_levels_ruled_by_a_few_wild_draws_are_marked():
    parts = bias_variance(Polynomial([2, 20]), named_curve(), 50)
    assert parts.reliable.tolist() == [True, False]


def test_classes_decompose_the_error_of_the_probabilities():
    population = named_mixture()
    parts = bias_variance(KNN([1, 25]), population, 80, draws=400)
    x = population.sample(4000, 99).x
    fits = np.array([KNN([1, 25]).predict(population.sample(80, seed), x) for seed in range(300)])
    error = fits[..., 1] - population.truth(x)[:, 1]
    np.testing.assert_allclose(parts.bias2, (error.mean(axis=0) ** 2).mean(axis=1), atol=0.002)
    np.testing.assert_allclose(parts.variance, error.var(axis=0).mean(axis=1), rtol=0.06)
    assert not parts.noise.any()


def test_the_truth_has_neither_bias_nor_variance():
    population = named_curve(noise=2)
    assert bias_variance(Bayes(population), population, 10, draws=3).total.tolist() == [4]


def test_an_unsupported_level_is_an_input_error():
    with pytest.raises(InputError, match="K = 11"):
        bias_variance(KNN(11), named_curve(), 10)
