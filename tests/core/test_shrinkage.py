import numpy as np
import pytest
from sklearn.linear_model import lasso_path
from sklearn.preprocessing import StandardScaler

from core.assessment.bias_variance import training_sets
from core.assessment.shrinkage import selection, slope_spread, slope_sums
from core.models.penalised import Lasso, Ridge
from ucurve import InputError, SparseLinear, bias_variance, error_curve

POPULATION = SparseLinear(30, 4, correlation=0.4, noise=1.5)
COVARIANCE = 0.4 + 0.6 * np.eye(30)


def test_the_population_has_its_stated_moments_and_grows_without_reshuffling():
    sample = POPULATION.sample(20_000, 1)
    np.testing.assert_allclose(np.cov(sample.x.T), COVARIANCE, atol=0.05)
    assert np.std(sample.y - sample.x @ POPULATION.slopes) == pytest.approx(1.5, rel=0.02)
    assert POPULATION.slopes @ POPULATION.slopes == pytest.approx(4)
    smaller = SparseLinear(10, 4, correlation=0.4, noise=1.5).sample(50, 1)
    np.testing.assert_allclose(smaller.x, sample.x[:50, :10])
    np.testing.assert_allclose(smaller.y, sample.y[:50])


def test_a_linear_fits_test_error_is_the_closed_form():
    train, model = POPULATION.sample(25, 1), Lasso([0.5, 0.05])
    slopes = model.slopes(train)
    misses, intercepts = slopes - POPULATION.slopes, train.y.mean() - slopes @ train.x.mean(axis=0)
    exact = 1.5**2 + intercepts**2 + np.einsum("li,ij,lj->l", misses, COVARIANCE, misses)
    np.testing.assert_allclose(error_curve(model, train, POPULATION).test, exact)


@pytest.mark.parametrize("n", [20, 60])
def test_the_lasso_path_and_its_picks_are_those_of_coordinate_descent(n):
    train, penalties = POPULATION.sample(n, 1), np.geomspace(2, 0.02, 15)
    scaler = StandardScaler().fit(train.x)
    x, y = scaler.transform(train.x), train.y - train.y.mean()
    theirs = lasso_path(x, y, alphas=penalties, tol=1e-12, max_iter=10**5)[1].T / scaler.scale_
    ours = Lasso(penalties).slopes(train)
    np.testing.assert_allclose(ours, theirs, atol=1e-7)
    _, false, missed = selection(ours, POPULATION)
    assert false.sum(axis=1).tolist() == (theirs[:, 4:] != 0).sum(axis=1).tolist()
    assert missed.sum(axis=1).tolist() == (theirs[:, :4] == 0).sum(axis=1).tolist()


@pytest.mark.parametrize("n", [20, 60])
def test_ridge_has_its_closed_form_bias_and_variance(n):
    x, penalty, beta = POPULATION.sample(n, 2).x, 7.0, POPULATION.slopes
    centred, middle = x - x.mean(axis=0), x.mean(axis=0)
    solver = np.linalg.solve(centred.T @ centred + penalty * np.diag(x.var(axis=0)), centred.T)
    moments, miss = COVARIANCE + np.outer(middle, middle), solver @ centred @ beta - beta
    bias2, variance = (
        miss @ moments @ miss,
        1.5**2 * (1 / n + np.trace(solver.T @ moments @ solver)),
    )
    exact = bias_variance(Ridge(penalty), POPULATION, n, seed=2, fixed_inputs=True)
    np.testing.assert_allclose([exact.bias2[0], exact.variance[0]], [bias2, variance])
    # The lab's own route, which simulates the noise.
    sums = slope_sums(Ridge(penalty), POPULATION, training_sets(POPULATION, n, 2, range(400), True))
    parts, mean, deviation = slope_spread(Ridge(penalty), POPULATION, sums, 400)
    np.testing.assert_allclose([parts.bias2[0], parts.variance[0]], [bias2, variance], rtol=0.1)
    np.testing.assert_allclose(mean[0], beta + miss, atol=0.05)
    np.testing.assert_allclose(deviation[0], 1.5 * np.linalg.norm(solver, axis=1), rtol=0.15)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((5, 6), {}, "6 cannot be useful"),
        ((9999, 1), {}, "at most 250"),
        ((5, 1), {"correlation": 1}, "below 1"),
        ((5, 1), {"noise": -1}, "noise must be at least 0"),
    ],
)
def test_misuse_is_named(arguments, options, message):
    with pytest.raises(InputError, match=message):
        SparseLinear(*arguments, **options)
