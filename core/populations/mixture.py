"""Classification populations: every one is a mixture of round Gaussians."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from core.checks import (
    Floats,
    Indices,
    InputError,
    finite_array,
    input_matrix,
    real_number,
    whole_number,
)
from core.language import N_
from core.populations.base import Nodes, Population
from core.randomness import Stream, evenly_spread, to_normal, uniforms
from core.sample import Sample

COLOURS = (N_("blue"), N_("orange"), N_("green"))
BAYES_GRID = 480


class Mixture(Population):
    """Classes that are each an even mix of N(centre, spread² I) over their own centres.

    `centres` is (c, p), and `labels` (c,) gives the class of each, numbered from 0.
    `priors` gives each class's share of the population; by default they are equal.
    """

    def __init__(
        self,
        centres: ArrayLike,
        labels: ArrayLike,
        spread: float,
        *,
        priors: ArrayLike | None = None,
    ) -> None:
        self.centres = input_matrix(centres, "centres")
        self.inputs = int(self.centres.shape[1])
        self.labels = _class_numbers(labels, len(self.centres))
        self.spread = real_number(spread, "spread", 1e-60)
        self._counts = np.bincount(self.labels)
        count = len(self._counts)
        self.classes = COLOURS[:count] if count <= 3 else tuple(map(str, range(count)))
        self.priors = np.full(count, 1 / count) if priors is None else _priors(priors, count)
        self._even = not np.ptp(self.priors)
        # (classes, c): the chance that a point belongs to that class and comes from that centre.
        self._shares = np.eye(count)[:, self.labels] / (self._counts[:, None] * count)
        if not self._even:
            self._shares *= count * self.priors[:, None]

    def sample(
        self, n: int, seed: int, *, balanced: bool = False, stratified: bool = False
    ) -> Sample:
        """n points, with independent labels.

        With `balanced` the classes take turns; with `stratified`, as often as their priors say.
        """
        n = whole_number(n, "n", 1)
        draws = uniforms(seed, Stream.POINTS, n, self.inputs + 2)
        count = len(self.classes)
        if balanced:
            y = np.arange(n) % count
        elif stratified:
            turns = (np.arange(n)[:, None] + 0.5) / self.priors
            y = np.argsort(turns, axis=None, kind="stable")[:n] % count
        else:
            y = np.searchsorted(self.priors.cumsum()[:-1], draws[:, 0], side="right")
        return Sample(self._points(y, draws[:, 1], draws[:, 2:]), y, self.classes)

    def outcomes(self, x: Floats, seed: int) -> Sample:
        thresholds = self.truth(x).cumsum(axis=1)[:, :-1]
        y = (uniforms(seed, Stream.OUTCOMES, len(x)) > thresholds).sum(axis=1)
        return Sample(x, y, self.classes)

    def truth(self, x: ArrayLike) -> Floats:
        squared = cdist(self.centres, input_matrix(x, inputs=self.inputs), "sqeuclidean")
        # Relative to the nearest centre, so that no point is too far away to have a posterior.
        squared -= squared.min(axis=0)
        squared *= -0.5 / self.spread**2
        # The floor keeps exp() off subnormal numbers, which are very slow.
        joint = self._shares @ np.exp(np.maximum(squared, -600, out=squared), out=squared)
        return np.asarray(joint / joint.sum(axis=0)).T

    @cached_property
    def irreducible_error(self) -> float:
        low = self.centres.min(axis=0) - 6 * self.spread
        high = self.centres.max(axis=0) + 6 * self.spread
        steps = (high - low) / (BAYES_GRID - 1)
        if self.inputs != 2 or steps.max() > self.spread / 3:
            x, weights = self._nodes(2**18)
            return float((1 - self.truth(x).max(axis=1)) @ weights)
        # A round Gaussian factors into its two axes, so a fine grid costs one matrix product.
        offsets = (np.linspace(low, high, BAYES_GRID)[:, None] - self.centres) / self.spread
        bells = np.exp(np.maximum(-0.5 * offsets**2, -300)) / (self.spread * np.sqrt(2 * np.pi))
        joint = (bells[:, :, 0] * self._shares[:, None]) @ bells[:, :, 1].T
        return float((joint.sum(axis=0) - joint.max(axis=0)).sum() * steps.prod())

    def nodes(self, coarse: bool = False) -> Nodes:
        return self._nodes(1024 if coarse else 8192)

    def _nodes(self, count: int) -> Nodes:
        draws = evenly_spread(count, self.inputs + 1)
        y, within_class = np.divmod(draws[:, 0] * len(self.classes), 1)
        x = self._points(y.astype(np.intp), within_class, draws[:, 1:])
        if self._even:
            return Nodes(x, np.full(count, 1 / count))
        # Every class gets as many points, however rare it is, and the weights make up for that.
        weights = 1 / (self.truth(x) / self.priors).sum(axis=1)
        return Nodes(x, weights / weights.sum())

    def _points(self, y: Indices, centre_draws: Floats, offset_draws: Floats) -> Floats:
        by_class = self.centres[np.argsort(self.labels, kind="stable")]
        first = np.cumsum(self._counts) - self._counts
        chosen = first[y] + (centre_draws * self._counts[y]).astype(np.intp)
        return np.asarray(by_class[chosen] + self.spread * to_normal(offset_draws))


def _class_numbers(labels: ArrayLike, centres: int) -> Indices:
    numbers = finite_array(labels, "labels")
    if numbers.shape != (centres,):
        raise InputError(
            f"There are {centres} centres, so labels must have shape ({centres},), "
            f"not {numbers.shape}."
        )
    used = np.unique(numbers)
    if len(used) < 2 or not np.array_equal(used, np.arange(len(used))):
        raise InputError(
            f"labels must number two or more classes 0, 1, … with no gap, not {used.tolist()}."
        )
    return numbers.astype(np.intp)


def _priors(priors: ArrayLike, classes: int) -> Floats:
    shares = finite_array(priors, "priors")
    if shares.shape != (classes,) or shares.min() < 1e-12 or abs(shares.sum() - 1) > 1e-6:
        raise InputError(
            f"priors must be {classes} positive shares that sum to 1, one for each class, "
            f"not {shares.tolist()!s:.60}."
        )
    return np.asarray(shares / shares.sum())
