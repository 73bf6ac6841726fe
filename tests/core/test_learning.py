import numpy as np
import pytest

from core.assessment.learning import learning_curve
from core.populations.linear import SparseLinear
from core.randomness import child_seed
from ucurve import KNN, InputError, LeastSquares, error_curve, named_curve, named_mixture


def test_least_squares_has_its_textbook_expected_errors():
    """With Gaussian inputs, whatever their correlation."""
    p, ns, noise = 4, np.array([20, 40, 160]), 2
    population = SparseLinear(p, 2, correlation=0.5, noise=noise)
    curve = learning_curve(LeastSquares(), population, ns, draws=600)
    assert (curve.ns, curve.train.shape) == ((20, 40, 160), (3, 1))
    np.testing.assert_allclose(curve.train[:, 0], noise**2 * (1 - (p + 1) / ns), rtol=0.04)
    excess = noise**2 * ((1 + 1 / ns) * (1 + p / (ns - p - 2)) - 1)
    np.testing.assert_allclose(curve.test[:, 0] - noise**2, excess, rtol=0.08)


@pytest.mark.parametrize("population", [named_mixture(), named_curve()], ids=["classes", "numbers"])
def test_it_is_the_average_of_error_curves(population):
    model = KNN([9, 1])
    curve = learning_curve(model, population, [30, 90], seed=3, draws=5)
    for row, n in enumerate(curve.ns):
        sets = [population.sample(n, child_seed(3, draw)) for draw in range(5)]
        each = [error_curve(model, train, population) for train in sets]
        np.testing.assert_allclose(curve.train[row], np.mean([c.train for c in each], axis=0))
        np.testing.assert_allclose(curve.test[row], np.mean([c.test for c in each], 0), rtol=0.02)


@pytest.mark.parametrize(
    ("ns", "options", "message"),
    [
        ([5, 50], {}, "K = 9 is too large"),
        ([], {}, "at least one n"),
        ([20.5], {}, "whole number"),
        ([20], {"draws": 0}, "draws must be at least 1"),
    ],
)
def test_misuse_is_named(ns, options, message):
    with pytest.raises(InputError, match=message):
        learning_curve(KNN(9), named_curve(), ns, **options)
