"""Exact nearest neighbours, with ties in distance settled by each row's tie rank."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from core.checks import Floats, Indices

BLOCK_DISTANCES = 2**16  # small enough to stay in the processor's cache
PRUNE_UP_TO_INPUTS = 4
OUT_OF_REACH = 1e300  # infinity would become NaN once an index is written into its last bits


def nearest(
    x: Floats,
    tie_rank: Floats,
    tags: Indices,
    queries: Floats,
    k: int,
    folds: tuple[Indices, Indices] | None = None,
) -> Iterator[tuple[Indices | slice, NDArray[np.unsignedinteger[Any]]]]:
    """Block by block: which queries, and the (block, k) tags of the nearest rows of `x`, in order.

    A tag is a row's number, or its class. `folds` gives a fold to each row and to each query, and
    a query never sees its own fold.
    """
    by_rank = np.argsort(tie_rank)
    ranked, tags = x[by_rank], tags[by_rank]
    row_folds = folds[0][by_rank] if folds else None
    place_bits = max(16, len(x).bit_length())
    small = np.min_scalar_type(tags.max())
    # Small tags ride along in the sort keys, which saves looking each one up afterwards.
    tag_bits = int(tags.max()).bit_length()
    riding = tag_bits + len(x).bit_length() <= place_bits
    marks = np.arange(len(x)) << tag_bits | tags if riding else np.arange(len(x))
    for block, candidates in blocks(ranked, queries, k, row_folds):
        squared = cdist(queries[block], ranked[candidates], "sqeuclidean")
        if folds and row_folds is not None:
            np.copyto(squared, OUT_OF_REACH, where=folds[1][block, None] == row_folds[candidates])
        keys = _least_keys(squared, marks[candidates], k, place_bits)
        if riding:
            yield block, keys.astype(small) & small.type((1 << tag_bits) - 1)
        else:
            yield block, tags.take(keys & (1 << place_bits) - 1).astype(small)


def _least_keys(squared: Floats, marks: Indices, k: int, bits: int) -> NDArray[np.int64]:
    """(rows, k): each row's k smallest values in order, with its column's mark in the last bits.

    Non-negative floats order as their bit patterns do. With rising marks written into the last
    bits, one plain sort replaces a stable argsort, at a tenth of the cost. Rounding those bits
    away also lets distances that differ only by rounding error count as tied.
    """
    keys = squared.view(np.int64)
    keys += 1 << (bits - 1)
    keys &= -1 << bits
    keys |= marks
    # The keys are still valid floats in the same order, and floats have the faster sort.
    return least(squared, k).view(np.int64)


def least(keys: NDArray[Any], k: int) -> NDArray[Any]:
    """The k smallest of each row, in order. It works in place."""
    if keys.shape[1] > max(2.5 * k, 1024 // keys.itemsize):  # a short row is sorted in registers
        keys.partition(k - 1, axis=1)
        keys = keys[:, :k]
    keys.sort(axis=1)
    return keys[:, :k]


def blocks(
    x: Floats, queries: Floats, k: int, row_folds: Indices | None = None, spare: int = 100
) -> Iterator[tuple[Indices | slice, Indices | slice]]:
    """Blocks of queries, each with the rows that can be among its k nearest.

    It takes some `spare` rows to repay the work of ruling them out.
    """
    if len(x) > 3 * k + spare and x.shape[1] <= PRUNE_UP_TO_INPUTS:
        yield from _tiles(x, np.arange(len(x)), queries.T, np.arange(len(queries)), k, row_folds)
        return
    size = max(1, BLOCK_DISTANCES // len(x))
    for start in range(0, len(queries), size):
        yield slice(start, start + size), slice(None)


def _tiles(
    x: Floats, rows: Indices, columns: Floats, tile: Indices, k: int, row_folds: Indices | None
) -> Iterator[tuple[Indices, Indices]]:
    """Halve a tile of queries, dropping the rows out of its reach, until what is left is small.

    `columns` holds the tile's points, one input a row. `x` and `row_folds` are those of `rows`.
    """
    if len(tile) * len(rows) > BLOCK_DISTANCES // 2:
        low, high = columns.min(axis=1), columns.max(axis=1)
        from_centre = cdist([(low + high) / 2], x)[0]
        # By the triangle inequality, no query in the tile has a neighbour farther out than this.
        reach = _radius_holding(from_centre, k, row_folds) + math.dist(low, high)
        near = np.flatnonzero(from_centre <= reach * (1 + 1e-6))
        x, rows = x.take(near, axis=0), rows[near]
        row_folds = None if row_folds is None else row_folds[near]
    if len(tile) * len(rows) <= BLOCK_DISTANCES or len(tile) == 1:
        yield tile, rows
        return
    order = columns[(high - low).argmax()].argpartition(middle := len(tile) // 2)
    for half in (order[:middle], order[middle:]):
        yield from _tiles(x, rows, columns.take(half, axis=1), tile[half], k, row_folds)


def _radius_holding(distances: Floats, k: int, row_folds: Indices | None) -> float:
    """A radius that holds k rows, whichever fold is left out."""
    if row_folds is None:
        return float(np.partition(distances, k - 1)[k - 1])
    count = k + k // 4 + 1
    while count < len(distances):
        closest = np.argpartition(distances, count - 1)[:count]
        if count - np.bincount(row_folds[closest] + 1)[1:].max(initial=0) >= k:
            return float(distances[closest[-1]])
        count += count // 2 + 1
    return np.inf
