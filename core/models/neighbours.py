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
TILE_QUERIES = 200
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
        columns = np.ascontiguousarray(queries.T)
        yield from _tiles(x, np.arange(len(x)), columns, np.arange(len(queries)), k, row_folds)
        return
    size = max(1, BLOCK_DISTANCES // len(x))
    for start in range(0, len(queries), size):
        yield slice(start, start + size), slice(None)


def _tiles(
    x: Floats, rows: Indices, queries: Floats, tile: Indices, k: int, row_folds: Indices | None
) -> Iterator[tuple[Indices, Indices]]:
    """Cut a tile of queries up, dropping the rows out of each part's reach, until all are small.

    `queries` has an input in each row.
    """
    if len(tile) * len(rows) <= 2 * BLOCK_DISTANCES or len(tile) == 1:
        yield tile, rows
        return
    most_parts = min(len(tile) / TILE_QUERIES, 4 * BLOCK_DISTANCES / len(rows))
    parts, low, high = _halved(queries, tile, max(1, round(math.log2(most_parts))))
    from_centre = cdist((low + high) / 2, x.take(rows, axis=0))
    if row_folds is None:
        radii = np.partition(from_centre, k - 1)[:, k - 1]
    else:
        folds = row_folds[rows]
        radii = np.array([_radius_holding(one, k, folds) for one in from_centre])
    # By the triangle inequality, no query in a part has a neighbour farther out than this.
    reach = (radii + np.linalg.norm(high - low, axis=1)) * (1 + 1e-6)
    within = from_centre <= reach[:, None]
    del from_centre
    for part, near in zip(parts, within, strict=True):
        yield from _tiles(x, rows[near], queries, part, k, row_folds)


def _halved(queries: Floats, tile: Indices, times: int) -> tuple[Indices, Floats, Floats]:
    """Equal parts, each cut across its widest input, and their lowest and highest corners.

    A few queries stand twice, to fill the parts.
    """
    parts = np.resize(tile, (1, len(tile) + -len(tile) % 2**times))
    while True:
        points = queries.take(parts, axis=1)
        low, high = points.min(axis=2).T, points.max(axis=2).T
        if len(parts) == 2**times:
            return parts, low, high
        across = points[(high - low).argmax(axis=1), np.arange(len(parts))]
        order = across.argpartition(parts.shape[1] // 2)
        parts = np.take_along_axis(parts, order, 1).reshape(2 * len(parts), -1)


def _radius_holding(distances: Floats, k: int, row_folds: Indices) -> float:
    """A radius that holds k rows, whichever fold is left out."""
    count = k + k // 4 + 1
    while count < len(distances):
        closest = np.argpartition(distances, count - 1)[:count]
        if count - np.bincount(row_folds[closest] + 1)[1:].max(initial=0) >= k:
            return float(distances[closest[-1]])
        count += count // 2 + 1
    return np.inf
