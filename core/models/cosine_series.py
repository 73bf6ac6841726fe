"""A sum of waves that may have more terms than there are points."""

from collections.abc import Iterable

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from core.checks import Floats, InputError, real_number, whole_number
from core.models.base import Fit, Model, checked_levels
from core.models.scaling import to_unit_interval
from core.reporting import reporting
from core.sample import Sample

MOST_TERMS = 2000


class CosineSeries(Model):
    """A constant, then cos(jπu) / j for j = 1, 2, …, where u runs from 0 to 1 over the inputs.

    Of the fits with the least squared error, it takes the one with the smallest coefficients.
    `penalty` times their squares, the constant's apart, is added to that error.
    """

    level_name = "terms"
    needs_one_input = True

    def __init__(self, terms: int | Iterable[int], penalty: float = 0.0) -> None:
        self.levels = checked_levels(terms, "terms", whole_number, 1)
        self.penalty = real_number(penalty, "penalty", 0)

    def largest_level(self, rows: int, distinct: int) -> float:
        return MOST_TERMS

    @reporting
    def coefficient_size(self, train: Sample) -> Floats:
        """(levels,): the root of the summed squares of the waves' coefficients."""
        self.despite_gaps(self.require_support, train)
        return np.asarray(np.linalg.norm(self._fit(train.complete()).weights, axis=1))

    def _fit(self, train: Sample) -> "CosineFit":
        if train.classes:
            raise InputError("CosineSeries predicts numbers, not classes.")
        return CosineFit(train, [int(terms) - 1 for terms in self.levels], self.penalty)

    def __repr__(self) -> str:
        return f"CosineSeries({list(self.levels)}, penalty={self.penalty})"


class CosineFit(Fit):
    def __init__(self, train: Sample, waves: list[int], penalty: float) -> None:
        super().__init__(train)
        self._rescale, self._j = to_unit_interval(train.x), np.arange(1, max(waves) + 1)
        at_train = self._waves(train.x)
        self._centre = at_train.mean(axis=0)
        # For each level, the (waves, n) matrix that takes outcomes to coefficients.
        self._solvers = [_solver((at_train - self._centre)[:, :used], penalty) for used in waves]
        self.weights = np.zeros((len(waves), len(self._j)))
        for weights, solver in zip(self.weights, self._solvers, strict=True):
            weights[: len(solver)] = solver @ (train.y - train.y.mean())

    def predict(self, x: Floats) -> Floats:
        return np.asarray(self.train.y.mean() + self.weights @ (self._waves(x) - self._centre).T)

    def noise_gain(self, x: Floats) -> Floats:
        waves = self._waves(x) - self._centre
        gains = [((waves[:, : len(solver)] @ solver) ** 2).sum(axis=1) for solver in self._solvers]
        return np.asarray(np.array(gains) + 1 / len(self.train))

    def _waves(self, x: Floats) -> Floats:
        # cos(jθ) is Chebyshev's polynomial of cos θ, whose recurrence is far quicker than cos.
        waves = chebvander(np.cos(np.pi * self._rescale(x)), len(self._j))
        return np.asarray(waves[:, 1:] / self._j)


def _solver(centred: Floats, penalty: float) -> Floats:
    left, sizes, right = np.linalg.svd(centred, full_matrices=False)
    # Centring uses up one direction, and rounding error swamps any that is weaker than this.
    rank = min(int((sizes > 1e-14 * sizes.max(initial=0)).sum()), len(centred) - 1)
    gains = sizes[:rank] / (sizes[:rank] ** 2 + penalty)
    return np.asarray(right[:rank].T * gains @ left[:, :rank].T)
