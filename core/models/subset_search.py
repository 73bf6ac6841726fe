"""Best subset, forward and backward selection, on a stack of problems at once.

A problem is the triangle R of its centred [x y] = QR, which has all its sums of squares. Nothing
forms x'x, so inputs that are nearly collinear lose no accuracy. A search gives the inputs chosen
and their slopes, both as (problems, sizes from 0 to p, p).
"""

import numpy as np
from numpy.typing import NDArray

from core.checks import Floats, Indices

Flags = NDArray[np.bool_]
# Where nothing can be pruned, best subset visits 2^p subsets.
MOST_EXACT = 20


def triangle_of(table: Floats) -> Floats:
    """R of the table = QR, which has the same sums of squares and products."""
    return np.asarray(np.linalg.qr(table, mode="r"))


def forward(triangles: Floats) -> tuple[Flags, Floats]:
    return _in_order(triangles, _forward_order(triangles))


def backward(triangles: Floats) -> tuple[Flags, Floats]:
    count, p = len(triangles), triangles.shape[2] - 1
    each, order = np.arange(count), np.empty((count, p), np.intp)
    # Slope j is rows[j] · y. Holding it at 0 projects its row out of the others.
    rows, y = np.linalg.inv(triangles[:, :p, :p]), triangles[:, :p, p:]
    left = np.ones((count, p), bool)
    for place in reversed(range(p)):
        lengths = np.where(left, np.linalg.norm(rows, axis=2), 1)
        dropped = np.where(left, np.abs(rows @ y)[..., 0] / lengths, np.inf).argmin(axis=1)
        order[:, place], left[each, dropped] = dropped, False
        unit = (rows[each, dropped] / lengths[each, dropped, None])[:, None]
        rows = rows - (rows @ unit.transpose(0, 2, 1)) * unit
    return _in_order(triangles, order)


def best_subset(triangles: Floats) -> tuple[Flags, Floats]:
    count, p = len(triangles), triangles.shape[2] - 1
    together = 2 ** (MOST_EXACT - p)
    chosen = np.concatenate(
        [_branch_and_bound(triangles[at : at + together]) for at in range(0, count, together)]
    )
    slopes = np.zeros(chosen.shape)
    for size in range(1, p + 1):
        inputs = np.nonzero(chosen[:, size])[1].reshape(count, size)
        own = _reordered(triangles, inputs)[:, :size]
        solved = np.linalg.solve(own[..., :size], own[..., size:])[..., 0]
        np.put_along_axis(slopes[:, size], inputs, solved, axis=1)
    return chosen, slopes


SEARCHES = {"best": best_subset, "forward": forward, "backward": backward}


def every_subset(x: Floats, y: Floats) -> tuple[Indices, Floats]:
    """The size and the residual sum of squares of all 2^p subsets."""
    table = np.column_stack([x, y])
    triangle, p = triangle_of(table - table.mean(axis=0)), x.shape[1]
    nodes, sizes, rss = _roots(triangle[None]), np.array([p]), triangle[p, p:] ** 2
    for _ in range(p):
        sizes, rss = np.append(sizes, sizes - 1), np.append(rss, rss + nodes[0, -1] ** 2)
        nodes = _children(nodes)
    return sizes, rss


def nested_slopes(triangles: Floats) -> Floats:
    """(…, sizes from 0 to p, p): the fits on no column, on the first, on the first two…"""
    p = triangles.shape[-1] - 1
    steps = np.linalg.inv(triangles[..., :p, :p]).swapaxes(-1, -2) * triangles[..., :p, p:]
    return np.concatenate([np.zeros_like(steps[..., :1, :]), steps.cumsum(axis=-2)], axis=-2)


def _forward_order(triangles: Floats) -> Indices:
    count, p = len(triangles), triangles.shape[2] - 1
    each, order = np.arange(count), np.empty((count, p), np.intp)
    rest, left = triangles.transpose(0, 2, 1), np.ones((count, p), bool)
    for place in range(p):
        lengths = np.where(left, np.linalg.norm(rest[:, :p], axis=2), 1)
        gains = np.abs(rest[:, :p] @ rest[:, p, :, None])[..., 0] / lengths
        added = np.where(left, gains, -1).argmax(axis=1)
        order[:, place], left[each, added] = added, False
        unit = (rest[each, added] / lengths[each, added, None])[:, None]
        rest = rest - (rest @ unit.transpose(0, 2, 1)) * unit
    return order


def _reordered(triangles: Floats, inputs: Indices) -> Floats:
    """The triangles of these inputs alone, in this order, and y."""
    columns = np.take_along_axis(triangles, inputs[:, None], axis=2)
    return triangle_of(np.concatenate([columns, triangles[..., -1:]], axis=2))


def _in_order(triangles: Floats, order: Indices) -> tuple[Flags, Floats]:
    ranks = np.argsort(order)[:, None]
    slopes = np.take_along_axis(nested_slopes(_reordered(triangles, order)), ranks, axis=2)
    return ranks < np.arange(order.shape[1] + 1)[:, None], slopes


def _branch_and_bound(triangles: Floats) -> Flags:
    """Each input in turn is kept or dropped, in every open branch at once, the strongest first.

    A branch holds all the inputs that are undecided, so its RSS can only rise. It is closed when
    that is above the best RSS known for the smallest size that it could still reach.
    """
    count, p = len(triangles), triangles.shape[2] - 1
    order = _forward_order(triangles)
    # Forward selection's subsets are the ones to beat. Bit j is the j-th input of its order.
    least = np.cumsum(_reordered(triangles, order)[:, ::-1, p] ** 2, axis=1)[:, ::-1].ravel()
    winners = np.tile(2 ** np.arange(p + 1) - 1, count)
    slots = np.arange(count) * (p + 1) + p  # a branch's place in those two: its problem and size
    rss, bits, rounding = least[slots], winners[slots], 1e-12 * least.max()
    nodes = _roots(_reordered(triangles, order[:, ::-1]))
    for step in range(p):
        smaller, higher, fewer = slots - 1, rss + nodes[0, -1] ** 2, bits - 2**step
        np.minimum.at(least, smaller, higher)
        won = higher == least[smaller]
        winners[smaller[won]] = fewer[won]
        slots, rss, bits = np.append(slots, smaller), np.append(rss, higher), np.append(bits, fewer)
        is_open = rss <= least[slots - (p - step - 1)] + rounding
        slots, rss, bits = slots[is_open], rss[is_open], bits[is_open]
        nodes = _children(nodes).compress(is_open, axis=2)
    return np.asarray(winners.reshape(count, p + 1, 1) >> np.argsort(order)[:, None] & 1, bool)


def _roots(triangles: Floats) -> Floats:
    """(p, p + 1, problems): R's inverse beside y, so that the last input is decided first.

    Dropping a node's first input adds the square of its top right corner to the RSS.
    """
    p = triangles.shape[2] - 1
    inverse = np.linalg.inv(triangles[:, :p, :p]).transpose(0, 2, 1)[:, ::-1, ::-1]
    roots = np.concatenate([inverse, triangles[:, :p, p:][:, ::-1]], axis=2, dtype=np.float64)
    return roots.transpose(1, 2, 0)


def _children(nodes: Floats) -> Floats:
    """Those that keep their first input, made triangular by rotations; then those that drop it."""
    kept = nodes[:, 1:].copy()
    for row in range(len(kept) - 1):
        upper, lower = kept[row, row:], kept[row + 1, row:]
        cos, sin = kept[row : row + 2, row] / np.hypot(upper[0], lower[0])
        upper[:], lower[:] = cos * upper + sin * lower, cos * lower - sin * upper
    return np.concatenate([kept[:-1], nodes[1:, 1:]], axis=2)
