"""K nearest neighbours: one search and a running sum answer for every K."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.checks import Floats, Indices, whole_number
from core.models.base import Fit, Model, checked_levels, decide
from core.models.neighbours import nearest
from core.models.scaling import centre_and_scale
from core.sample import Sample

Folds = tuple[Indices, Indices]


class KNN(Model):
    """The average outcome, or the vote, of the K nearest training points, for each K in `ks`.

    With `standardise`, each input is first divided by its standard deviation in the training set.
    """

    level_name = "K"

    def __init__(self, ks: int | Iterable[int], *, standardise: bool = False) -> None:
        self.levels = checked_levels(ks, "K", whole_number, 1)
        self.standardise = standardise

    def __repr__(self) -> str:
        return f"KNN({list(self.levels)}{', standardise=True' * bool(self.standardise)})"

    def largest_level(self, rows: int, distinct: int) -> float:
        return rows

    def _fit(self, train: Sample) -> "NeighbourFit":
        return NeighbourFit(train, np.array(self.levels, dtype=np.intp), self.standardise)

    def has_shortcut(self, fold_ids: Indices) -> bool:
        return not self.standardise  # or each fold has its own scale, and so its own neighbours

    def held_out(self, sample: Sample, fold_ids: Indices) -> Floats:
        tested = fold_ids >= 0
        return self._fit(sample).predict(sample.x[tested], (fold_ids, fold_ids[tested]))


class NeighbourFit(Fit):
    def __init__(self, train: Sample, ks: Indices, standardise: bool) -> None:
        super().__init__(train)
        self._ks = ks
        self._scale = centre_and_scale(train.x)[1] if standardise else 1.0
        self._x = train.x / self._scale

    def predict(self, x: Floats, folds: Folds | None = None) -> Floats:
        classes = len(self.train.classes)
        totals = np.empty((classes or 1, len(self._ks), len(x)))
        for block, rows in self._nearest(x, int(self._ks.max()), folds):
            totals[:, :, block] = self._totals(rows)
        totals /= self._ks[:, None]
        return np.moveaxis(totals, 0, -1) if classes else totals[0]

    def guess(self, x: Floats | None = None) -> NDArray[Any]:
        if not self.train.classes:
            return super().guess(x)
        # Counts order the classes as their shares do, in a quarter of the memory.
        points = self.train.x if x is None else x
        labels = np.empty((len(self._ks), len(points)), dtype=np.int16)
        for block, rows in self._nearest(points, int(self._ks.max())):
            labels[:, block] = decide(np.moveaxis(self._totals(rows), 0, -1))
        return labels

    def noise_gain(self, x: Floats) -> Floats:
        return np.broadcast_to(1 / self._ks[:, None], (len(self._ks), len(x)))

    def neighbours(self, point: Floats, level: int) -> Indices:
        _, rows = next(self._nearest(point[None], int(self._ks[level])))
        return rows[:, 0]

    def _nearest(
        self, x: Floats, k: int, folds: Folds | None = None
    ) -> Iterator[tuple[Indices | slice, Indices]]:
        return nearest(self._x, self.train.tie_rank, x / self._scale, k, folds)

    def _totals(self, rows: Indices) -> NDArray[Any]:
        """(classes or 1, levels, block): votes, or the sum of y, among the first K of `rows`."""
        outcomes = self.train.y.take(rows)
        classes = len(self.train.classes)
        if not classes:
            return np.asarray(outcomes.cumsum(axis=0)[None, self._ks - 1])
        votes = np.empty((classes, len(self._ks), rows.shape[1]), dtype=np.int32)
        for index in range(1, classes):
            votes[index] = (outcomes == index).cumsum(axis=0, dtype=np.int32)[self._ks - 1]
        votes[0] = self._ks[:, None] - votes[1:].sum(axis=0, dtype=np.int32)
        return votes
