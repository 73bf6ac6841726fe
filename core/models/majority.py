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

NO_SUCH_POINT = np.float32(2**30).view(np.int32)
TOO_CLOSE = 4  # units in the last place, which the rounding to 32 bits could account for
SAFE_LEAD = 2**24  # the rival is twice as far away


def leads(
    x: Floats, y: Indices, queries: Floats, ks: Indices, classes: Sequence[int]
) -> Iterator[tuple[Indices | slice, Keys]]:
    """Block by block: which queries, and (classes, levels, block) numbers that are positive where
    that class has a majority. A sign cannot be trusted within TOO_CLOSE of zero.

    A lead is a difference between the bits of two floats, so about the logarithm of their ratio.
    """
    x, firsts, depth = x[np.argsort(y)], np.count_nonzero(y == 0), int(ks.max()) // 2 + 1
    left, right = _factors(x, queries)
    own, rival = ks // 2, (ks - 1) // 2
    # A row of `ranked` for each class and rank.
    ahead = np.array([index * depth + own for index in classes])
    behind = np.array([(1 - index) * depth + rival for index in classes])
    for block, rows in blocks(x, queries, int(ks.max()), spare=400):
        keys = (_rows(left, block) @ _rows(right, rows).T).astype(np.float32).view(np.int32)
        split = firsts if isinstance(rows, slice) else rows.searchsorted(firsts)
        ranked = np.empty((2 * depth, len(keys)), np.int32)
        for part, some in ((ranked[:depth], keys[:, :split]), (ranked[depth:], keys[:, split:])):
            part[: some.shape[1]] = least(some, depth).T
            part[some.shape[1] :] = NO_SUCH_POINT
        lead = ranked.take(behind, axis=0)
        lead -= ranked.take(ahead, axis=0)
        yield block, lead


def _factors(x: Floats, queries: Floats) -> tuple[Floats, Floats]:
    """Two matrices whose product orders each query's rows as their squared distances do.

    A small constant for each query keeps that product far above its own rounding error.
    """
    centre = x.mean(axis=0)[:, None]
    rows, points = x.T - centre, np.ascontiguousarray(queries.T) - centre
    unit = max(np.abs(rows).max(), np.abs(points).max()) or 1.0
    rows, points = rows / unit, points / unit
    row_norms, norms = (rows**2).sum(axis=0), (points**2).sum(axis=0)
    lifted = norms + 2.0**-26 * (len(rows) + 2) * (norms + row_norms.max()) + 1e-30
    left = np.column_stack([*points, np.ones(len(queries)), lifted])
    return left, np.column_stack([*(-2 * rows), row_norms, np.ones(len(x))])


def _rows(matrix: Floats, rows: Indices | slice) -> Floats:
    return matrix[rows] if isinstance(rows, slice) else matrix.take(rows, axis=0)  # the quicker
