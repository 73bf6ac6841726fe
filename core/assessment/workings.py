"""What a fitted tree, forest or support vector machine is made of."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.assessment.errors import losses
from core.checks import Floats, Indices
from core.models.base import Fit, decide
from core.models.estimator import EstimatorFit
from core.models.wiring import class_indices


@dataclass(frozen=True)
class Tree:
    """An entry for each node, the root first. A point goes left if it is at most the threshold."""

    left: Indices  # -1 for a leaf
    right: Indices
    input: Indices
    threshold: Floats
    guess: Floats  # a class's index, or a number

    @property
    def leaves(self) -> Indices:
        return np.flatnonzero(self.left < 0)

    @cached_property
    def in_order(self) -> list[tuple[int, int]]:
        """(node, depth) from left to right."""

        def below(node: int, depth: int) -> list[tuple[int, int]]:
            if self.left[node] < 0:
                return [(node, depth)]
            left, right = (below(side[node], depth + 1) for side in (self.left, self.right))
            return [*left, (node, depth), *right]

        return below(0, 0)

    def cut_back(self, forks: NDArray[np.bool_]) -> "Tree":
        """With only the splits at `forks`, which holds the parent of each of its nodes."""
        kept = np.sort(np.r_[0, self.left[forks], self.right[forks]])
        left, right = (
            np.where(forks[kept], np.searchsorted(kept, side[kept]), -1)
            for side in (self.left, self.right)
        )
        return Tree(left, right, self.input[kept], self.threshold[kept], self.guess[kept])

    def route(self, point: Floats) -> list[int]:
        nodes = [0]
        while self.left[node := nodes[-1]] >= 0:
            # scikit-learn's trees see their inputs with 32 bits.
            goes_left = np.float32(point[self.input[node]]) <= self.threshold[node]
            nodes.append(int((self.left if goes_left else self.right)[node]))
        return nodes

    def rows_in(self, node: int, x: Floats) -> Indices:
        low, high = self.boxes(np.full(x.shape[1], -np.inf), np.full(x.shape[1], np.inf))[node]
        seen = x.astype(np.float32)
        return np.flatnonzero(((low < seen) & (seen <= high)).all(axis=1))

    def boxes(self, low: Floats, high: Floats) -> Floats:
        """(nodes, 2, p): the lowest and highest corner of each node's part of a box."""
        boxes = np.tile([low, high], (len(self.left), 1, 1)).astype(float)
        for node in np.flatnonzero(self.left >= 0):  # a parent comes before its children
            along = self.input[node]
            cut = np.clip(self.threshold[node], *boxes[node, :, along])
            boxes[[self.left[node], self.right[node]]] = boxes[node]
            boxes[self.left[node], 1, along] = boxes[self.right[node], 0, along] = cut
        return boxes


def tree_of(fit: Fit, index: int) -> Tree:
    def table(learner: Any) -> Floats:
        if not hasattr(learner, "tree_"):  # it saw only one class
            return np.array([[-1], [-1], [0], [0], [fit.train.y[0]]], dtype=float)
        nodes, guess = learner.tree_, learner.tree_.value[:, 0, 0]
        if fit.train.classes:
            guess = class_indices(fit.train, learner.classes_)[nodes.value[:, 0].argmax(axis=1)]
        sides = nodes.children_left, nodes.children_right
        return np.array([*sides, nodes.feature, nodes.threshold, guess])

    left, right, inputs, threshold, guess = _derived(fit, index, "tree", table)
    return Tree(left.astype(int), right.astype(int), inputs.astype(int), threshold, guess)


def support_vectors(fit: Fit, index: int) -> Indices:
    """The training rows that the fit rests on."""

    def rows(learner: Any) -> Floats:
        return np.asarray(getattr(getattr(learner, "regressor_", learner), "support_", []), float)

    return _derived(fit, index, "support", rows).astype(np.intp)


def out_of_bag_error(fit: Fit, index: int) -> float:
    """Each row is judged by the trees that never drew it. NaN if some row has no such tree."""
    train = fit.train

    def error(forest: Any) -> Floats:
        sums, counts = np.zeros(train.targets.shape), np.zeros(len(train))
        x = train.x.astype(np.float32)
        for tree, drawn in zip(forest.estimators_, forest.estimators_samples_, strict=True):
            unseen = np.bincount(drawn, minlength=len(train)) == 0
            columns = class_indices(train, forest.classes_) if train.classes else [0]
            sums[np.ix_(unseen, columns)] += tree.tree_.value[tree.tree_.apply(x[unseen]), 0]
            counts += unseen
        if not counts.all():
            return np.array([np.nan])
        guesses = decide(sums / counts[:, None]) if train.classes else sums[:, 0] / counts
        return np.array([losses(guesses, train).mean()])

    return float(_derived(fit, index, "out of bag", error)[0])


def _derived(fit: Fit, index: int, name: str, derive: Any) -> Floats:
    assert isinstance(fit, EstimatorFit)
    return fit.derived(index, name, derive)
