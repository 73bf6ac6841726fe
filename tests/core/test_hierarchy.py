import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import fcluster, leaves_list, linkage
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from core.clustering import agreement, silhouettes, within_share
from core.hierarchy import Hierarchy, standardised

LINKAGES = ("complete", "average", "single", "centroid")
X = np.random.default_rng(3).normal(size=(40, 3))


@pytest.mark.reference
@pytest.mark.parametrize(
    ("method", "heights"),
    [
        ("complete", [4.400542, 4.420074, 6.076642]),
        ("average", [2.507015, 2.734779, 3.322362]),
        ("single", [1.260942, 1.29658, 2.058089]),
    ],
)
def test_us_arrests_as_hclust_has_it(reference, method, heights):
    x = pd.read_csv(reference / "islr/USArrests.csv", index_col=0).to_numpy()
    tree = Hierarchy(standardised(x), method)
    assert tree.heights[-3:] == pytest.approx(heights, abs=5e-7)
    assert method != "complete" or sorted(np.bincount(tree.labels(4))) == [8, 10, 11, 21]


@pytest.mark.parametrize("method", LINKAGES)
def test_a_cut_at_any_height_leaves_the_clusters_of_scipy(method):
    tree, merges = Hierarchy(X, method), linkage(X, method)
    assert (np.diff(tree.heights) < 0).any() == (method == "centroid")
    assert tree.tips(2 * len(X) - 2) == leaves_list(merges).tolist()
    for height in (0, *tree.heights, *(tree.heights - 1e-6)):
        count, theirs = tree.clusters_at(height), fcluster(merges, height, "distance")
        assert (count, agreement(tree.labels(count), theirs)) == (theirs.max(), 1)
        assert tree.gap(count)[0] <= height < tree.gap(count)[1]


@pytest.mark.parametrize("method", LINKAGES)
def test_what_is_drawn_as_measured_is_as_long_as_the_merge_is_high(method):
    tree = Hierarchy(X, method)
    lengths = [np.linalg.norm(np.subtract(*tree.measured(at)), axis=1).mean() for at in range(39)]
    assert lengths == pytest.approx(tree.heights)


def test_a_split_renumbers_only_the_smaller_part():
    tree = Hierarchy(X, "average")
    for k in range(1, len(X)):
        before, after = tree.labels(k), tree.labels(k + 1)
        moved = before != after
        assert set(after[moved]) == {k}
        assert moved.sum() <= np.sum(after == before[moved][0])


def test_no_height_parts_merges_that_tie():
    tree = Hierarchy(np.c_[[0.0, 1, 5, 6]], "single")
    assert [tree.gap(k) for k in (4, 3, 2)] == [(0, 1), None, (1, 4)]


@pytest.mark.parametrize("x", [X, X.round()[:, :1]])
def test_the_silhouette_is_that_of_scikit_learn_with_lone_and_repeated_points(x):
    one, *labellings = map(Hierarchy(x, "single").labels, range(1, 12))
    expected = [np.nan, *(silhouette_score(x, it) for it in labellings)]
    assert silhouettes(x, [one, *labellings]) == pytest.approx(expected, nan_ok=True)


def test_the_share_within_is_the_inertia_of_k_means_over_the_total():
    fit = KMeans(4, random_state=0, tol=0).fit(X)
    assert within_share(X, fit.labels_) == pytest.approx(fit.inertia_ / (40 * X.var(axis=0).sum()))


def test_standardising_removes_any_units():
    assert standardised(X * [1e-200, 1, 1e12]) == pytest.approx(standardised(X))
