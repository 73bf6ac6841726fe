"""One tree: what a split costs, and the subtrees that growing and pruning pass through."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr

from core.assessment.cross_validation import Estimate
from core.assessment.workings import Tree
from core.checks import Floats, Indices
from core.populations.base import Population
from core.sample import Sample

Forks = NDArray[np.bool_]  # (subtrees, nodes): the nodes at which each subtree splits

# Of one group's outcomes. Two classes are 0 and 1.
IMPURITIES: dict[str, Callable[[Floats], float]] = {
    "rss": lambda y: float(np.sum((y - y.mean()) ** 2)),
    "gini": lambda y: float(2 * y.mean() * (1 - y.mean())),
    "entropy": lambda y: float(entr(y.mean()) + entr(1 - y.mean())),
}


def split_cost(criterion: str, y: Floats, left: NDArray[np.bool_]) -> float:
    """Sums of squares add. The other criteria are averaged, each side by its share of the rows."""
    sides = [side for side in (y[left], y[~left]) if len(side)]
    weights = [1 if criterion == "rss" else len(side) / len(y) for side in sides]
    return float(np.dot(weights, [IMPURITIES[criterion](side) for side in sides]))


def greedy_split(criterion: str, x: Floats, y: Floats) -> tuple[int, float]:
    """The input and the cut, which lies halfway between two neighbouring points."""
    ordered = np.sort(x, axis=0)
    splits = [(at, float(cut)) for (_, at), cut in np.ndenumerate((ordered[1:] + ordered[:-1]) / 2)]
    return min(splits, key=lambda it: split_cost(criterion, y, x[:, it[0]] <= it[1]))


class Grown:
    """A regression tree from scikit-learn. One fit gives the errors of all its subtrees."""

    def __init__(self, train: Sample, leaves: int | None = None) -> None:
        from sklearn.tree import DecisionTreeRegressor

        learner = DecisionTreeRegressor(max_leaf_nodes=leaves, random_state=0)
        self._nodes = nodes = learner.fit(train.x, train.y).tree_
        sides = nodes.children_left, nodes.children_right
        self.tree = Tree(*sides, nodes.feature, nodes.threshold, nodes.value[:, 0, 0])

    def first(self, splits: Sequence[int]) -> Forks:
        """With a limit on its leaves a tree makes the best split first, and numbers nodes so."""
        return np.asarray((self.tree.left > 0) & (self.tree.left < 2 * np.array(splits)[:, None]))

    def pruned(self, prices: Floats) -> Forks:
        """The smallest subtrees that minimise the training MSE + price × leaves."""
        left, right, sizes = self.tree.left, self.tree.right, self._nodes.n_node_samples
        costs = (self._nodes.impurity * sizes / sizes[0])[:, None] + prices
        forks, inner = np.zeros(costs.shape, bool), np.flatnonzero(left > 0)
        for node in inner[::-1]:
            below = costs[left[node]] + costs[right[node]]
            forks[node] = below < costs[node]
            costs[node] = np.minimum(below, costs[node])
        for node in inner:
            forks[left[node]] &= forks[node]
            forks[right[node]] &= forks[node]
        return forks.T

    def errors(self, forks: Forks, sample: Sample) -> Floats:
        return self._squares(forks, sample.x, sample.y, np.full(len(sample), 1 / len(sample)))

    def true_errors(self, forks: Forks, population: Population) -> Floats:
        (x, weights), truth = population.truth_at_nodes
        return population.irreducible_error + self._squares(forks, x, truth, weights)

    def _squares(self, forks: Forks, x: Floats, y: Floats, weights: Floats) -> Floats:
        rows, nodes = self._nodes.decision_path(x.astype(np.float32)).nonzero()
        squares = weights[rows] * (y[rows] - self.tree.guess[nodes]) ** 2
        as_leaf = np.bincount(nodes, squares, len(self.tree.left))
        gains = as_leaf - as_leaf[self.tree.left] - as_leaf[self.tree.right]
        return np.asarray(np.maximum(as_leaf[0] - forks @ gains, 0))


def pruning_estimate(sample: Sample, alphas: Sequence[float], fold_ids: Indices) -> Estimate:
    """α is in units of the whole sample's RSS, so every fold pays α / n a leaf in MSE."""

    def on_fold(held: NDArray[np.bool_]) -> Floats:
        grown = Grown(sample.subset(~held))
        return grown.errors(grown.pruned(np.divide(alphas, len(sample))), sample.subset(held))

    return Estimate(tuple(alphas), np.array([on_fold(fold_ids == k) for k in np.unique(fold_ids)]))
