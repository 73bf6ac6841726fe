import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor

from core.assessment import dimensions, no_free_lunch
from core.assessment.useless_inputs import diluted, diluted_error
from ucurve import KNN, LeastSquares


def test_the_edge_for_one_percent_by_formula_and_by_counting():
    edge = dimensions.cube_edge(0.01, 10)
    assert edge == pytest.approx(0.631, abs=5e-4)
    points = np.random.default_rng(0).random((400_000, 10))
    assert np.quantile(points.max(axis=1), 0.01) == pytest.approx(0.631, abs=0.003)


def test_the_median_nearest_distance_by_formula_and_by_simulation():
    inputs = [1, 3, 10, 100]
    formula = dimensions.median_nearest(500, inputs)
    assert formula[2] == pytest.approx(0.518, abs=5e-4)
    simulated = np.median([dimensions.nearest_in_ball(500, inputs, s) for s in range(500)], axis=0)
    np.testing.assert_allclose(simulated, formula, atol=0.008)


def test_distances_bunch_up():
    x = np.random.default_rng(0).random((200, 100))
    few, many = dimensions.relative_distances(x, [2, 100])
    plain = np.linalg.norm(x[1:, :2] - x[0, :2], axis=1)
    np.testing.assert_allclose(few, plain / plain.mean())
    assert many.std() < few.std() / 5


def test_the_two_one_neighbour_experiments_match_esl():
    misses = np.array([dimensions.one_neighbour_misses([10], seed) for seed in range(4000)])[..., 0]
    bias2, variance = dimensions.bias2_and_variance(misses.sum(0), (misses**2).sum(0), 4000)
    assert bias2[0] + variance[0] == pytest.approx(0.99, abs=0.005)
    assert bias2[1] + variance[1] == pytest.approx(0.22, abs=0.02)
    assert bias2[0] > 100 * variance[0]
    assert variance[1] > 5 * bias2[1]


def test_the_contest_agrees_with_a_plain_simulation():
    population = diluted("curved", 1, 4)
    test, sets = population.sample(4000, 0), [population.sample(80, s) for s in range(1, 61)]
    for ours, model in ((KNN(5), KNeighborsRegressor(5)), (LeastSquares(), LinearRegression())):
        error = diluted_error(ours, "curved", 1, inputs=4, n=80, seed=1, draws=range(20))
        misses = [(model.fit(s.x, s.y).predict(test.x) - test.y) ** 2 for s in sets]
        assert error.item() == pytest.approx(np.mean(misses), rel=0.05)


def test_the_line_wins_at_once_on_a_line_and_later_on_a_curve():
    def line_leads(truth, n, inputs):
        line, knn = (
            diluted_error(model, truth, 1, inputs=inputs, n=n, seed=1, draws=range(8)).min()
            for model in (LeastSquares(), KNN([1, 3, 9, 27]))
        )
        return line < knn

    assert line_leads("line", 50, 1)
    assert [line_leads("curved", 200, inputs) for inputs in (1, 2, 20)] == [False, False, True]


@pytest.mark.parametrize("unseen", range(1, no_free_lunch.MOST_UNSEEN + 1))
def test_over_all_worlds_every_method_scores_one_half(unseen):
    assert len({tuple(world) for world in no_free_lunch.worlds(unseen)}) == 2**unseen
    for guess in no_free_lunch.guesses(unseen).values():
        errors = no_free_lunch.error_in_each_world(guess)
        assert (errors.min(), errors.mean(), errors.max()) == (0, pytest.approx(0.5), 1)
