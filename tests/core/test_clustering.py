from itertools import permutations

import numpy as np
import pytest
from sklearn.cluster import KMeans

from ucurve import InputError, agreement, k_means, named_mixture


@pytest.mark.parametrize("k", [1, 3, 8])
@pytest.mark.parametrize("seed", range(4))
def test_k_means_equals_scikit_learn_from_the_same_start(k, seed):
    x = named_mixture("three", 0.6).sample(150, seed).x
    steps = k_means(x, x[:k])
    theirs = KMeans(k, init=x[:k], n_init=1, tol=0).fit(x)
    np.testing.assert_allclose(steps[-1].centres, theirs.cluster_centers_)
    np.testing.assert_array_equal(steps[-1].labels, theirs.labels_)
    assert steps[-1].sum_of_squares == pytest.approx(theirs.inertia_)
    assert (np.diff([step.sum_of_squares for step in steps]) <= 1e-9).all()


def test_an_empty_cluster_is_given_a_point():
    x = named_mixture("three").sample(60, 1).x
    start = np.array([x[0], x[1], [100, 100]])
    result = k_means(x, start)[-1]
    assert set(result.labels) == {0, 1, 2}
    assert result.sum_of_squares == pytest.approx(KMeans(3, init=start, tol=0).fit(x).inertia_)


def test_identical_points_end_at_once():
    result = k_means(np.ones((5, 2)), np.ones((3, 2)))
    assert len(result) <= 4
    assert result[-1].sum_of_squares == 0


@pytest.mark.parametrize("clusters", [2, 3, 5])
def test_agreement_is_the_best_over_all_numberings(clusters):
    found, true = np.random.default_rng(clusters).integers(0, [[clusters], [3]], (2, 40))
    best = max((np.array(names)[found] == true).mean() for names in permutations(range(5)))
    assert agreement(found, true) == pytest.approx(best)


def test_too_many_clusters_are_refused():
    with pytest.raises(InputError, match="3 clusters need as many points, but x has 2"):
        k_means([0, 1], [0, 1, 2])
