"""K nearest neighbours: one search and a running sum answer for every K."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.checks import LARGEST, Floats, Indices, InputError, whole_number
from core.language import tr
from core.models.base import Fit, Model, checked_levels, decide
from core.models.majority import SAFE_LEAD, leads, rounding
from core.models.neighbours import nearest
from core.models.scaling import centre_and_scale
from core.models.windows import window_means
from core.sample import Sample

Folds = tuple[Indices, Indices]
VOTES_AT_ONCE = 2**22
MEANS_AT_ONCE = 2**17
FEW_DISTANCES = 2**12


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

    def predict_each(self, sets: Iterable[Sample], x: Floats) -> Iterator[Floats]:
        # Sets that differ only in their outcomes have the same neighbours.
        for _, alike in groupby(sets, lambda train: (train.x.tobytes(), train.tie_rank.tobytes())):
            first, *others = alike
            if not others or not first.classes or len(x) * max(self.levels) > VOTES_AT_ONCE:
                yield from super().predict_each([first, *others], x)
                continue
            self.require_support(first)
            fit = self._fit(first)
            rows = fit.tags_of_nearest(np.arange(len(first)), x).astype(np.intp)
            for train in (first, *others):
                yield fit.shares(fit.count(train.y.astype(np.int16).take(rows)))

    def smooth_each(
        self, sets: Iterable[Sample], x: Floats, weights: Floats
    ) -> Iterator[tuple[Floats, Floats]]:
        remaining, ks = iter(sets), np.array(self.levels, dtype=np.intp)
        gain = weights.sum() / ks
        while some := list(islice(remaining, max(1, MEANS_AT_ONCE // (ks.max() * len(x))))):
            found: Iterable[Floats | None] = [None] * len(some)
            if self._fit(some[0]).suits_windows(x):
                self.require_support(some[0])
                found = window_means(some, x[:, 0], ks)
            for train, means in zip(some, found, strict=True):
                yield self.fit(train).predict(x) if means is None else means, gain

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
                tr(
                    "The inputs span only {width:g}, too little to square. Scale them up.",
                    width=width,
                )
            )

    def predict(self, x: Floats, folds: Folds | None = None) -> Floats:
        if self.train.classes:
            return self.shares(self._votes(x, folds))
        if folds is None and self.suits_windows(x):
            (means,) = window_means([self.train], x[:, 0], self._ks)
            if means is not None:
                return means
        sums = np.empty((len(x), len(self._ks)))
        for block, rows in self._nearest(np.arange(len(self.train)), x, self._ks.max(), folds):
            sums[block] = self.train.y.take(rows).cumsum(axis=1)[:, self._ks - 1]
        sums /= self._ks
        return sums.T

    def guess(self, x: Floats | None = None) -> NDArray[Any]:
        if not self.train.classes:
            return super().guess(x)
        x = self.train.x if x is None else x
        if self._suits_majority(x):
            guesses = np.empty((len(self._ks), len(x)), np.int16)
            for block, lead in self._leads(x, [1]):
                guesses[:, block] = lead[0] > 0
            return guesses
        # Counts order the classes as their shares do, in an eighth of the memory.
        return decide(np.moveaxis(self._votes(x), 0, -1))

    def contest(self, x: Floats) -> Floats:
        if not self._suits_majority(x):
            return self.predict(x)
        contest = np.empty((2, len(self._ks), len(x)), np.float32)
        for block, lead in self._leads(x, [0, 1]):
            contest[:, :, block] = lead.clip(np.int32(0), np.int32(SAFE_LEAD), out=lead)
        return np.asarray(np.moveaxis(contest, 0, -1))

    def noise_gain(self, x: Floats) -> Floats:
        return np.broadcast_to(1 / self._ks[:, None], (len(self._ks), len(x)))

    def neighbours(self, point: Floats, level: int) -> Indices:
        _, rows = next(self._nearest(np.arange(len(self.train)), point[None], self._ks[level]))
        return np.asarray(rows[0], dtype=np.intp)

    def suits_windows(self, x: Floats) -> bool:
        one_input = self.train.inputs == 1 and len(x) * len(self.train) > FEW_DISTANCES
        return one_input and len(self.train) < 4 * len(x) and bool((x[1:] >= x[:-1]).all())

    def _suits_majority(self, x: Floats) -> bool:
        return len(self.train.classes) == 2 and len(x) * len(self.train) > FEW_DISTANCES

    def _leads(
        self, x: Floats, classes: list[int]
    ) -> Iterator[tuple[Indices | slice, NDArray[np.int32]]]:
        """`leads`, and then again the queries that were too close to call, by a count of votes."""
        close, sizes, doubt = [], [], rounding(self.train.inputs)
        for block, lead in leads(self._x, self.train.y, x / self._scale, self._ks, classes):
            if (size := np.abs(lead)).min() <= doubt:
                unsure = size.min(axis=(0, 1)) <= doubt
                close.append(np.arange(len(x))[block][unsure])
                sizes.append(size[..., unsure])
            yield block, lead
        if close:
            votes = self._votes(x[again := np.concatenate(close)])
            size = np.maximum(np.concatenate(sizes, axis=-1), 1)
            yield again, np.where((votes > votes[::-1])[classes], size, -size)

    def _nearest(
        self, tags: Indices, x: Floats, k: int, folds: Folds | None = None
    ) -> Iterator[tuple[Indices | slice, NDArray[Any]]]:
        return nearest(self._x, self.train.tie_rank, tags, x / self._scale, int(k), folds)

    def tags_of_nearest(self, tags: Indices, x: Floats, folds: Folds | None = None) -> NDArray[Any]:
        """(m, largest K): the tag of each neighbour, nearest first."""
        found = np.empty((len(x), self._ks.max()), dtype=np.min_scalar_type(tags.max()))
        for block, some in self._nearest(tags, x, self._ks.max(), folds):
            found[block] = some
        return found

    def count(self, labels: NDArray[Any]) -> NDArray[Any]:
        """(classes, levels, m): how many of each row's first K labels are of each class."""
        later = [_count_in_first(labels == i, self._ks) for i in range(1, len(self.train.classes))]
        return np.array([self._ks[:, None].astype(later[0].dtype) - sum(later), *later])

    def shares(self, votes: NDArray[Any]) -> Floats:
        return np.asarray(np.moveaxis(votes / self._ks[:, None], 0, -1))

    def _votes(self, x: Floats, folds: Folds | None = None) -> NDArray[Any]:
        votes = []
        for start in range(0, len(x), size := max(1, VOTES_AT_ONCE // int(self._ks.max()))):
            part = slice(start, start + size)
            held = folds and (folds[0], folds[1][part])
            votes.append(self.count(self.tags_of_nearest(self.train.y, x[part], held)))
        return np.concatenate(votes, axis=-1)


def _count_in_first(marked: NDArray[np.bool_], ks: Indices) -> NDArray[Any]:
    """(ks, rows): the marks among each row's first K. Packed into bytes, they count 8 at a time."""
    packed = np.ascontiguousarray(np.packbits(marked, axis=1, bitorder="little").T)
    totals = np.bitwise_count(packed).astype(np.min_scalar_type(marked.shape[1]))
    for above, row in pairwise(totals):  # cumsum would add one number at a time
        row += above
    byte, bit = np.divmod(ks - 1, 8)
    past_k = (0xFE << bit).astype(np.uint8)[:, None]
    return np.asarray(totals[byte] - np.bitwise_count(packed[byte] & past_k))
