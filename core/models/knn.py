"""K nearest neighbours: one search and a running sum answer for every K."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.checks import LARGEST, Floats, Indices, InputError, whole_number
from core.models.base import Fit, Model, checked_levels, decide
from core.models.neighbours import nearest
from core.models.scaling import centre_and_scale
from core.sample import Sample

Folds = tuple[Indices, Indices]
VOTES_AT_ONCE = 2**22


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
        if 0 < (width := np.ptp(self._x, axis=0).max()) < 1 / LARGEST:
            raise InputError(
                f"The inputs span only {width:g}, too little to square. Scale them up."
            )

    def predict(self, x: Floats, folds: Folds | None = None) -> Floats:
        if self.train.classes:
            return np.asarray(np.moveaxis(self._votes(x, folds) / self._ks[:, None], 0, -1))
        sums = np.empty((len(x), len(self._ks)))
        for block, rows in self._nearest(np.arange(len(self.train)), x, self._ks.max(), folds):
            sums[block] = self.train.y.take(rows).cumsum(axis=1)[:, self._ks - 1]
        sums /= self._ks
        return sums.T

    def guess(self, x: Floats | None = None) -> NDArray[Any]:
        if not self.train.classes:
            return super().guess(x)
        # Counts order the classes as their shares do, in an eighth of the memory.
        return decide(np.moveaxis(self._votes(self.train.x if x is None else x), 0, -1))

    def noise_gain(self, x: Floats) -> Floats:
        return np.broadcast_to(1 / self._ks[:, None], (len(self._ks), len(x)))

    def neighbours(self, point: Floats, level: int) -> Indices:
        _, rows = next(self._nearest(np.arange(len(self.train)), point[None], self._ks[level]))
        return np.asarray(rows[0], dtype=np.intp)

    def _nearest(
        self, tags: Indices, x: Floats, k: int, folds: Folds | None = None
    ) -> Iterator[tuple[Indices | slice, NDArray[Any]]]:
        return nearest(self._x, self.train.tie_rank, tags, x / self._scale, int(k), folds)

    def _votes(self, x: Floats, folds: Folds | None = None) -> NDArray[Any]:
        """(classes, levels, m): how many of the first K neighbours are of each class."""
        classes, k = len(self.train.classes), int(self._ks.max())
        votes = np.empty((classes, len(self._ks), len(x)), dtype=np.min_scalar_type(k))
        for start in range(0, len(x), size := max(1, VOTES_AT_ONCE // k)):
            part = slice(start, start + size)
            labels = np.empty((len(x[part]), k), dtype=np.min_scalar_type(classes))
            held = folds and (folds[0], folds[1][part])
            for block, found in self._nearest(self.train.y, x[part], k, held):
                labels[block] = found
            by_place = np.ascontiguousarray(labels.T)
            for index in range(1, classes):
                votes[index, :, part] = _running_count(by_place == index)[self._ks - 1]
        votes[0] = self._ks[:, None].astype(votes.dtype) - votes[1:].sum(axis=0, dtype=votes.dtype)
        return votes


def _running_count(marked: NDArray[np.bool_]) -> NDArray[Any]:
    """Sums down the rows. cumsum adds one number at a time; this adds a row at a time."""
    counts = marked.astype(np.min_scalar_type(len(marked)))
    if counts.shape[1] < 300:  # too narrow to repay a loop
        return counts.cumsum(axis=0, dtype=counts.dtype)
    for above, row in pairwise(counts):
        row += above
    return counts
