"""KNN's vote between two classes, without counting it.

A class holds more than half of the K nearest exactly when its own (⌊K/2⌋ + 1)th nearest point is
closer than the other class's ⌈K/2⌉th. So each class is sorted apart, half as deep, and in 32 bits.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from core.checks import Floats, Indices
from core.models.neighbours import blocks, least

Keys = NDArray[np.int32]
Singles = NDArray[np.float32]

NO_SUCH_POINT = np.float32(2**30).view(np.int32)
SAFE_LEAD = 2**24  # the rival's key is four times as large
LIFT = 0.25


def leads(
    x: Floats, y: Indices, queries: Floats, ks: Indices, classes: Sequence[int]
) -> Iterator[tuple[Indices | slice, Keys]]:
    """Block by block: which queries, and (classes, levels, block) numbers that are positive where
    that class has a majority. A sign cannot be trusted within `rounding` of zero.

    A lead is a difference between the bits of two floats, so about the logarithm of their ratio.
    """
    x, firsts, depth = x[np.argsort(y)], np.count_nonzero(y == 0), int(ks.max()) // 2 + 1
    left, right = _factors(x, queries)
    ranks, places = np.unique([ks // 2, (ks - 1) // 2], return_inverse=True)
    own, rival = places.reshape(2, -1)
    # A row of `ranked` for each class and rank.
    ahead = np.array([index * len(ranks) + own for index in classes])
    behind = np.array([(1 - index) * len(ranks) + rival for index in classes])
    for block, rows in blocks(x, queries, int(ks.max()), spare=400):
        keys = (_rows(left, block) @ _rows(right, rows).T).view(np.int32)
        split = firsts if isinstance(rows, slice) else rows.searchsorted(firsts)
        ranked = np.empty((2, len(ranks), len(keys)), np.int32)
        for part, some in zip(ranked, (keys[:, :split], keys[:, split:]), strict=True):
            there = ranks.searchsorted(some.shape[1])
            part[:there], part[there:] = least(some, depth).T[ranks[:there]], NO_SUCH_POINT
        by_rank = ranked.reshape(-1, len(keys))
        lead = by_rank.take(behind, axis=0)
        lead -= by_rank.take(ahead, axis=0)
        yield block, lead


def rounding(inputs: int) -> float:
    """The most that 32 bits can put a lead out by, in units in the last place.

    A key, d² + LIFT·|q|², is out by at most inputs + 4 roundings of terms that add up to
    (2|q| + d)² + LIFT·|q|², which by Cauchy and Schwarz is no more than 4 / LIFT + 2 keys.
    """
    return 2 * (inputs + 4) * (4 / LIFT + 2)


def _factors(x: Floats, queries: Floats) -> tuple[Singles, Singles]:
    """Two matrices whose product orders each query's rows as their squared distances do.

    A constant for each query keeps that product far above its own rounding error.
    """
    centre = x.mean(axis=0)[:, None]
    rows, points = x.T - centre, np.ascontiguousarray(queries.T) - centre
    unit = max(np.abs(rows).max(), np.abs(points).max()) or 1.0
    rows, points = rows / unit, points / unit
    lifted = (1 + LIFT) * (points**2).sum(axis=0) + 1e-30
    left = [*points, np.ones(len(queries)), lifted]
    right = [*(-2 * rows), (rows**2).sum(axis=0), np.ones(len(x))]
    return np.stack(left, axis=1, dtype=np.float32), np.stack(right, axis=1, dtype=np.float32)


def _rows(matrix: Singles, rows: Indices | slice) -> Singles:
    return matrix[rows] if isinstance(rows, slice) else matrix.take(rows, axis=0)  # the quicker
