import numpy as np
import pytest

from core.models.windows import window_means
from ucurve import KNN, Sample, named_curve

KS = np.array([30, 1, 2, 7, 60])


def by_brute_force(train, queries):
    order = np.abs(queries[:, None] - train.x[:, 0]).argsort(axis=1)
    return np.array([train.y[order[:, :k]].mean(axis=1) for k in KS])


@pytest.mark.parametrize(
    ("low", "high", "scale", "shift"),
    [(0, 1, 1, 0), (-3, 4, 1e-9, 0), (0.4, 0.41, 1e9, 0), (2, 3, 1, -9), (0.5, 0.5, 1, 0)],
)
def test_many_sets_at_once_get_their_own_nearest_neighbours_averages(low, high, scale, shift):
    chance = np.random.default_rng(1)
    queries = np.sort(chance.uniform(low, high, 90)) * scale + shift
    sets = [Sample(chance.random(60) * scale + shift, chance.normal(size=60)) for _ in range(7)]
    for train, means in zip(sets, window_means(sets, queries, KS), strict=True):
        np.testing.assert_allclose(means, by_brute_force(train, queries), atol=1e-14)


def test_only_a_set_with_a_tie_in_distance_is_left_to_the_search():
    population = named_curve()
    x, weights = population.nodes(coarse=True)
    sets = [population.sample(60, seed) for seed in range(4)]
    sets[1].x[0] = sets[1].x[1]
    sets[2].x[:2, 0] = x[100, 0] + np.array([-1e-5, 1e-5])
    assert [it is None for it in window_means(sets, x[:, 0], KS)] == [False, True, True, False]
    for train, (means, gain) in zip(sets, KNN(KS).smooth_each(sets, x, weights), strict=True):
        falling = KNN(KS).predict(train, x[::-1])  # which windows do not serve
        np.testing.assert_allclose(means, falling[:, ::-1])
        np.testing.assert_allclose(gain, 1 / KS)
