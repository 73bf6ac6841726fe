"""What the figures are drawn from: regions, densities, losses and surfaces."""

import numpy as np
import pytest

from core.assessment.at_point import decompose_at, prediction_density, prediction_moments
from core.assessment.boundary import Regions, Window
from core.assessment.decision import expected_squared_loss
from core.models.base import decide
from ucurve import KNN, LeastSquares, ThinPlateSpline, hillside, named_curve, named_mixture


def winding_numbers(shape, points):
    """How often the rings of a shape go round each point."""
    offsets = shape @ [1, 1j] - (points @ [1, 1j])[:, None]
    turns = np.angle(offsets[:, 1:] * offsets[:, :-1].conj())
    return np.round(np.nansum(turns, axis=1) / (2 * np.pi))


@pytest.mark.parametrize("k", [1, 4, 15])
@pytest.mark.parametrize("name", ["mixture", "three"])
def test_a_region_holds_exactly_the_grid_points_of_its_class(name, k):
    window, train = Window((-3, 3), (-3, 3), 40), named_mixture(name).sample(60, 1)
    scores = KNN(k).predict(train, window.grid)[0]
    inside = window.holds(window.grid)
    for index in range(len(train.classes)):
        held = winding_numbers(Regions(window, scores).area(index), window.grid[inside])
        np.testing.assert_array_equal(held, decide(scores)[inside] == index)


def test_a_traced_boundary_lies_where_the_scores_cross():
    window, train = Window((-3, 3), (-3, 3)), named_mixture().sample(200, 1)
    edge = Regions(window, LeastSquares().predict(train, window.grid)[0]).edge(1)
    on_edge = LeastSquares().predict(train, edge[window.holds(edge)])
    np.testing.assert_allclose(on_edge, 0.5, atol=1e-6)


def test_expected_loss_agrees_with_simulated_outcomes():
    population = named_curve("wiggly", 1.5)
    y = population.outcomes(np.full((200_000, 1), 0.3), seed=1).y
    guesses = np.array([0, 4, 9])
    simulated = ((y[:, None] - guesses) ** 2).mean(axis=0)
    np.testing.assert_allclose(expected_squared_loss(population, 0.3, guesses), simulated, 0.01)


def test_the_prediction_at_a_point_agrees_with_brute_force():
    population, model = named_curve(), KNN(5)
    sets = [population.sample(30, seed) for seed in range(3000)]
    guesses = np.array([model.predict(train, [0.6]).item() for train in sets])
    moments = prediction_moments(model, population, sets, 0.6)
    parts = decompose_at(model, population, moments, 0.6)
    assert parts.variance == pytest.approx(guesses.var(), rel=0.06)
    assert parts.bias2**0.5 == pytest.approx(
        abs(guesses.mean() - population.truth([0.6])), abs=0.03
    )
    edges = np.linspace(5, 12, 15)
    counted = np.histogram(guesses, edges, density=True)[0]
    np.testing.assert_allclose(prediction_density(model, moments, edges)[0], counted, atol=0.04)


def test_a_thin_plate_runs_from_interpolation_to_the_plane():
    train, x = hillside().sample(40, 1), hillside().sample(20, 2).x
    np.testing.assert_allclose(ThinPlateSpline(0).predict(train, train.x)[0], train.y, atol=1e-7)
    plane = LeastSquares().predict(train, x)
    np.testing.assert_allclose(ThinPlateSpline(1e8).predict(train, x), plane, atol=1e-5)
