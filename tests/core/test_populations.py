import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm, qmc

from core.assessment.boundary import Regions, Window
from core.populations.catalogue import CURVES, MIXTURES
from core.randomness import evenly_spread
from ucurve import (
    KNN,
    Bayes,
    Curve,
    InputError,
    LeastSquares,
    Mixture,
    Sample,
    Surface,
    error_curve,
    named_curve,
    named_mixture,
)

POPULATIONS = {name: named_mixture(name) for name in MIXTURES} | {
    name: named_curve(name) for name in CURVES
}


@pytest.mark.parametrize("name", POPULATIONS)
def test_a_smaller_sample_is_the_start_of_a_larger_one(name):
    small, large = POPULATIONS[name].sample(37, 5), POPULATIONS[name].sample(400, 5)
    np.testing.assert_array_equal(small.x, large.x[:37])
    np.testing.assert_array_equal(small.y, large.y[:37])
    np.testing.assert_array_equal(small.tie_rank, large.tie_rank[:37])


@pytest.mark.parametrize("seed", range(3))
def test_noise_scales_the_same_deviations(seed):
    a, b, c = (named_mixture("moons", noise).sample(50, seed).x for noise in (0.1, 0.2, 0.5))
    np.testing.assert_allclose(c - a, 4 * (b - a), atol=1e-12)
    a, b, c = (named_curve("step", noise).sample(50, seed).y for noise in (0, 1, 3))
    np.testing.assert_allclose(c - a, 3 * (b - a), atol=1e-12)


def test_adding_an_input_keeps_the_others():
    narrow, wide = (Surface(lambda x: x[:, 0], 1, p).sample(20, 1) for p in (2, 6))
    np.testing.assert_array_equal(narrow.x, wide.x[:, :2])
    np.testing.assert_array_equal(narrow.y, wide.y)


def test_classes_take_turns_only_when_balanced():
    three = named_mixture("three")
    assert three.sample(7, 1, balanced=True).y.tolist() == [0, 1, 2, 0, 1, 2, 0]
    counts = [np.count_nonzero(named_mixture().sample(100, seed).y) for seed in range(300)]
    assert np.std(counts) == pytest.approx(5, rel=0.15)


def test_the_posterior_is_bayes_rule_with_equal_classes():
    centres, x = np.array([[0, 0], [2, 1], [1, -1]]), np.random.default_rng(0).normal(size=(9, 2))
    density = [multivariate_normal(centre, 0.49).pdf(x) for centre in centres]
    blue, orange = (density[0] + density[2]) / 2, density[1]
    posterior = Mixture(centres, [0, 1, 0], 0.7).truth(x)
    np.testing.assert_allclose(posterior[:, 1], orange / (blue + orange))


def test_a_faraway_point_still_has_a_posterior():
    np.testing.assert_allclose(
        named_mixture("gaussians", 0.01).truth([[1e6, 0]]), [[1, 0]], atol=1e-99
    )


@pytest.mark.parametrize("inputs", [1, 2, 5])
@pytest.mark.parametrize("spread", [0.001, 0.3, 1, 4])
def test_bayes_rate_of_two_gaussians_is_the_closed_form(inputs, spread):
    population = Mixture([np.zeros(inputs), np.full(inputs, inputs**-0.5)], [0, 1], spread)
    assert population.irreducible_error == pytest.approx(norm.cdf(-0.5 / spread), abs=2e-4)


@pytest.mark.parametrize("name", MIXTURES)
def test_integrated_error_agrees_with_a_huge_test_set(name):
    population = named_mixture(name, 0.5, 2)
    train, test = population.sample(120, 1), population.sample(200_000, 2)
    for model in (KNN([1, 15]), LeastSquares(), Bayes(population)):
        integrated = error_curve(model, train, population).test
        np.testing.assert_allclose(integrated, error_curve(model, train, test).test, atol=0.005)
        assert (integrated >= population.irreducible_error).all()


def test_regression_test_error_is_noise_plus_the_integral():
    population = Curve(lambda x: x**2, 0.5, low=-1, high=2)
    flat = error_curve(LeastSquares(), Sample([0, 1], [0, 0]), population)
    assert flat.test.item() == pytest.approx(0.25 + 33 / 15)


@pytest.mark.parametrize(("name", "k"), [("mixture", 1), ("mixture", 4), ("three", 6)])
def test_regions_enclose_the_grid_points_that_the_fit_gives_them(name, k):
    population = named_mixture(name)
    window = Window.square_around(population.centres, 1, cells=40)
    fit = KNN(k).fit(population.sample(80, 1))
    scores = fit.predict(window.grid)[0]
    regions = Regions(window, scores)
    inner = window.holds(window.grid)
    for index in range(len(population.classes)):
        enclosed = inside(regions.area(index), window.grid[inner])
        np.testing.assert_array_equal(enclosed, fit.guess(window.grid[inner])[0] == index)
    top = np.sort(scores[inner], axis=1)
    tied = inside(regions.tied_area(), window.grid[inner])
    np.testing.assert_array_equal(tied, top[:, -1] == top[:, -2])


def inside(rings, points):
    a, b = (ends[:, None] - points for ends in (rings[:-1], rings[1:]))
    turning = np.arctan2(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0], (a * b).sum(axis=-1))
    return np.abs(np.nansum(turning, axis=0)) > np.pi


@pytest.mark.parametrize(
    ("call", "quoted"),
    [
        (lambda: Mixture([[0, 0], [1, 1]], [0, 2], 1), "2.0"),
        (lambda: Mixture([[0, 0], [1, 1]], [0, 1], 0), "not 0"),
        (lambda: Curve(np.sin, -1), "-1"),
        (lambda: Curve(np.sin, 1, low=2), "2 and 1"),
        (lambda: Curve(lambda x: x[:1], 1).sample(3, 0), r"\(1,\)"),
        (lambda: named_curve().sample(0, 1), "not 0"),
        (lambda: named_curve().sample(3, -1), "-1"),
        (lambda: named_mixture("nope"), "nope"),
    ],
)
def test_bad_populations_are_input_errors(call, quoted):
    with pytest.raises(InputError, match=quoted):
        call()


def test_a_link_draws_the_same_points_in_every_release():
    points = named_mixture().sample(2, 1, balanced=True).x
    np.testing.assert_allclose(
        points, [[2.1493777451, 2.0761003583], [0.5959277457, -2.1470755221]]
    )
    curve = named_curve().sample(2, 1)
    np.testing.assert_allclose(curve.x[:, 0], [0.8897387913, 0.5571380502])
    np.testing.assert_allclose(curve.y, [7.7768244231, 8.6297445235])


def test_the_sobol_points_are_the_published_sequence_at_the_middle_of_its_cells():
    eighths = [[0, 0, 0], [4, 4, 4], [6, 2, 2], [2, 6, 6], [3, 3, 5], [7, 7, 1], [5, 1, 7]]
    np.testing.assert_array_equal(evenly_spread(8, 3)[:7] * 8 - 0.5, eighths)


@pytest.mark.parametrize("shape", [(8192, 3), (512, 2), (16384, 3), (512, 4)])
def test_the_sobol_points_are_scipys_whether_stored_or_not(shape):
    count, dimensions = shape
    expected = qmc.Sobol(dimensions, scramble=False).random(count) + 0.5 / count
    np.testing.assert_array_equal(evenly_spread(count, dimensions), expected)
