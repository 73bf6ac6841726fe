"""Agglomerative clustering: the tree of merges, and the clusters that a cut leaves."""

from functools import cached_property

import numpy as np
from scipy.spatial.distance import cdist

from core.checks import Floats, Indices


def standardised(x: Floats) -> Floats:
    """With n − 1, as R's `scale` has it. No column may be constant."""
    # A power of two keeps tiny squares from vanishing, and changes no rounding, which breaks ties.
    x = np.ldexp(x, -np.frexp(np.ptp(x, axis=0))[1])
    return np.asarray((x - x.mean(axis=0)) / x.std(axis=0, ddof=1))


class Hierarchy:
    """On Euclidean distances. Nodes 0 to n − 1 are the points, and node n + i is merge i."""

    def __init__(self, x: Floats, linkage: str) -> None:
        from scipy.cluster import hierarchy

        merges = hierarchy.linkage(x, linkage)
        self.x, self.linkage, self.n = x, linkage, len(x)
        self.children: Indices = merges[:, :2].astype(np.intp)
        self.heights: Floats = merges[:, 2]
        self.sizes = np.append(np.ones(self.n), merges[:, 3]).astype(np.intp)
        # With centroid linkage a merge can lie below an earlier one, which it must still wait for.
        self._reached = np.maximum.accumulate(self.heights)

    def clusters_at(self, height: float) -> int:
        return self.n - int(np.searchsorted(self._reached, height, side="right"))

    def gap(self, clusters: int) -> tuple[float, float] | None:
        """The heights between which a cut leaves so many; none, for a tie or an inversion."""
        edges = [0.0, *self._reached, 1.1 * self._reached[-1]]
        low, high = edges[self.n - clusters : self.n - clusters + 2]
        return (float(low), float(high)) if high > low * (1 + 1e-9) else None

    def node_labels(self, clusters: int) -> Indices:
        """Each node's cluster, or −1 for the last `clusters` − 1 merges, which are undone.

        When a cluster splits its larger part keeps its number, so that colours hold still.
        """
        labels = [0] * (2 * self.n - 1)
        for undone, pair in enumerate(self._larger_first[::-1], 1):
            parent = len(labels) - undone
            labels[pair[0]] = labels[pair[1]] = labels[parent]
            if undone < clusters:
                labels[pair[1]], labels[parent] = undone, -1
        return np.array(labels)

    def labels(self, clusters: int) -> Indices:
        return self.node_labels(clusters)[: self.n]

    def tips(self, node: int, first_merge: int = 0) -> list[int]:
        """The points below a node, left to right. Merges before `first_merge` count as points."""
        found, waiting = [], [node]
        while waiting:
            if (node := waiting.pop()) < self.n + first_merge:
                found.append(node)
            else:
                waiting += self.children[node - self.n, ::-1].tolist()
        return found

    def measured(self, merge: int) -> tuple[Floats, Floats]:
        """The two ends of each distance that the linkage averaged, or chose, for this merge."""
        one, other = (self.x[self.tips(node)] for node in self.children[merge])
        if self.linkage == "centroid":
            return one.mean(axis=0, keepdims=True), other.mean(axis=0, keepdims=True)
        apart = cdist(one, other)
        chosen = {"single": apart == apart.min(), "complete": apart == apart.max()}
        rows, columns = np.nonzero(chosen.get(self.linkage, apart >= 0))
        return one[rows], other[columns]

    @cached_property
    def _larger_first(self) -> list[list[int]]:
        return [sorted(pair, key=lambda at: -self.sizes[at]) for pair in self.children.tolist()]
