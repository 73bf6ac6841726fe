"""k-means, one half-step at a time, and measures of how good any clusters are."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from core.checks import Floats, Indices, InputError, input_matrix
from core.results import About, Result
from core.schema import named_columns

MOST_ROUNDS = 300


@dataclass(frozen=True)
class Clustering(Result):
    centres: Floats  # (k, p)
    labels: Indices  # (n,)
    sum_of_squares: float  # of the distances from each point to its centre
    points: Floats = field(repr=False)  # (n, p)


def k_means(x: ArrayLike, start: ArrayLike) -> list[Clustering]:
    """Lloyd's algorithm from the centres `start` (k, p). The last item is the result.

    Items alternate: after the points join their nearest centres, then after the centres move.
    A centre left with no points jumps to the point that is farthest from its own centre.
    """
    points = input_matrix(x)
    centres = input_matrix(start, "start", points.shape[1])
    if len(centres) > len(points):
        raise InputError(f"{len(centres)} clusters need as many points, but x has {len(points)}.")
    frame = named_columns(x)
    about = About("k-means", inputs=() if frame is None else tuple(frame))
    steps: list[Clustering] = []
    for _ in range(MOST_ROUNDS):
        labels = cdist(points, centres, "sqeuclidean").argmin(axis=1)
        if steps and np.array_equal(labels, steps[-1].labels):
            break
        steps.append(_scored(points, centres, labels, about))
        labels = _without_empty_clusters(points, centres, labels)
        centres = np.array([points[labels == j].mean(axis=0) for j in range(len(centres))])
        steps.append(_scored(points, centres, labels, about))
        if len(steps) > 2 and steps[-1].sum_of_squares >= steps[-3].sum_of_squares:
            break  # repeated points can pass between clusters for ever
    return steps


def agreement(found: ArrayLike, true: ArrayLike) -> float:
    """The share of points on which two labellings agree, under the best pairing of their labels."""
    numbered = [_numbered(labels) for labels in (found, true)]
    if len(numbered[0]) != len(numbered[1]):
        raise InputError(
            f"Give two labels a point, not {' and '.join(str(len(n)) for n in numbered)}."
        )
    counts = _overlap(numbered[0], numbered[1], size=int(np.max(numbered)) + 1)
    return float(counts[_best_pairs(counts)].sum() / counts.sum())


def within_share(x: Floats, labels: Indices) -> float:
    """The sum of squares within clusters, as a share of that around the mean of all points."""
    within = sum(x[labels == j].var(axis=0).sum() * np.mean(labels == j) for j in np.unique(labels))
    return float(within / x.var(axis=0).sum())


def silhouettes(x: Floats, labellings: Sequence[Indices]) -> Floats:
    """The mean silhouette of each labelling, from one pass over the distances.

    One cluster has none. A point that is alone in its cluster counts as 0.
    """
    distances, rows, means = cdist(x, x), np.arange(len(x)), []
    for labels in map(_numbered, labellings):
        sizes = np.bincount(labels)
        if len(sizes) == 1:
            means.append(np.nan)
            continue
        sums, others = distances @ np.eye(len(sizes))[labels], sizes[labels] - 1
        own = sums[rows, labels] / np.maximum(others, 1)
        sums[rows, labels] = np.inf
        next_best = (sums / sizes).min(axis=1)
        larger = np.maximum(own, next_best)
        counted = (others > 0) & (larger > 0)
        means.append(np.sum((next_best - own)[counted] / larger[counted]) / len(x))
    return np.array(means)


def paired_numbers(found: Indices, true: Indices, clusters: int) -> Indices:
    """A new number for each cluster: that of the group it is paired with, or else a spare one."""
    counts = _overlap(found, true, size=max(clusters, true.max() + 1))[:clusters]
    return np.asarray(_best_pairs(counts)[1])


def misplaced(found: Indices, true: Indices, clusters: int) -> NDArray[np.bool_]:
    """Which points lie outside the cluster that is paired with their group."""
    return np.asarray(paired_numbers(found, true, clusters)[found] != true)


def _numbered(labels: ArrayLike) -> Indices:
    try:
        names, numbers = np.unique(labels, return_inverse=True)
        if np.ndim(labels) == 1 and len(names) and (names == names).all():  # NaN is not itself
            return numbers
    except (TypeError, ValueError):
        pass
    raise InputError(f"Labels must be a flat list with none missing, not {labels!r:.60}.")


def _overlap(found: Indices, true: Indices, size: int) -> Indices:
    """Counts, with a row for each cluster and a column for each group."""
    counts = np.zeros((size, size), dtype=np.intp)
    np.add.at(counts, (found, true), 1)
    return counts


def _scored(points: Floats, centres: Floats, labels: Indices, about: About) -> Clustering:
    squares = float(((points - centres[labels]) ** 2).sum())
    return Clustering(centres, labels, squares, points, about=about)


def _without_empty_clusters(points: Floats, centres: Floats, labels: Indices) -> Indices:
    labels, misfit = labels.copy(), ((points - centres[labels]) ** 2).sum(axis=1)
    for empty in np.setdiff1d(np.arange(len(centres)), labels):
        can_leave = np.bincount(labels)[labels] > 1
        labels[np.where(can_leave, misfit, -1).argmax()] = empty
    return labels


def _best_pairs(counts: Indices | Floats) -> tuple[Indices, Indices]:
    from scipy.optimize import linear_sum_assignment  # slow to load, and seldom wanted

    rows, columns = linear_sum_assignment(counts, maximize=True)
    return rows, columns
