"""Many trees: how alike a forest's are, and what each round of boosting adds."""

from typing import NamedTuple

import numpy as np

from core.checks import Floats
from core.sample import Sample


class ForestParts(NamedTuple):
    """A miss is a prediction less the true f, at a new point."""

    out_of_bag: float
    forest: float  # its mean squared miss
    one_tree: float  # the same of a tree alone, on average
    correlation: float  # between two trees' misses, on average over pairs


def forest_parts(
    train: Sample, x: Floats, truth: Floats, trees: int, inputs: int
) -> tuple[ForestParts, Floats]:
    """Each split tries so many `inputs`. Also returns the (trees, points) misses at `x`."""
    from sklearn.ensemble import RandomForestRegressor

    forest = RandomForestRegressor(trees, max_features=inputs, oob_score=True, random_state=0)
    forest.fit(train.x, train.y)
    points = x.astype(np.float32)
    misses = np.array([it.predict(points, check_input=False) for it in forest]) - truth
    parts = ForestParts(
        float(np.mean((forest.oob_prediction_ - train.y) ** 2)),
        float(np.mean(misses.mean(axis=0) ** 2)),
        float(np.mean(misses**2)),
        float(np.corrcoef(misses)[np.triu_indices(trees, 1)].mean()),
    )
    return parts, misses


class Boosted:
    """Boosting on squared error, from the mean of y."""

    def __init__(self, train: Sample, rounds: int, rate: float, splits: int) -> None:
        from sklearn.ensemble import GradientBoostingRegressor

        self._mean = train.y.mean()
        self._learner = GradientBoostingRegressor(
            n_estimators=rounds,
            learning_rate=rate,
            max_leaf_nodes=splits + 1,
            max_depth=None,
            random_state=0,
        ).fit(train.x, train.y)

    def stages(self, x: Floats) -> Floats:
        """(rounds + 1, points): the fit before any round, and after each."""
        return np.array([np.full(len(x), self._mean), *self._learner.staged_predict(x)])
