"""Polynomial regression in one input: one orthogonal basis answers for every degree."""

from collections.abc import Iterable

import numpy as np

from core.checks import Floats, InputError, whole_number
from core.language import tr
from core.models.base import checked_levels
from core.models.scaling import to_unit_interval
from core.models.smoother import Basis, Projection, SmootherFit
from core.sample import Sample


class Polynomial(Projection):
    """The least-squares polynomial of each degree in `degrees`. Degree 0 is the mean."""

    level_name = "degree"
    needs_one_input = True

    def __init__(self, degrees: int | Iterable[int]) -> None:
        self.levels = checked_levels(degrees, "degree", whole_number, 0)

    def largest_level(self, rows: int, distinct: int) -> float:
        return distinct - 1

    def _fit(self, train: Sample) -> SmootherFit:
        rescale = to_unit_interval(train.x)
        top = int(max(self.levels))
        at_train, recurrence = _orthonormal_polynomials(rescale(train.x) - 0.5, top)

        def at(x: Floats) -> Floats:
            u = rescale(x) - 0.5
            values = np.full((top + 1, len(u)), at_train[0, 0])
            for j in range(1, top + 1):
                values[j] = (u * values[j - 1] - recurrence[j, :j] @ values[:j]) / recurrence[j, j]
            return values.T

        kept = np.arange(top + 1) <= np.array(self.levels)[:, None]
        return SmootherFit(train, Basis(at, at_train.T, kept.astype(float)))


def _orthonormal_polynomials(u: Floats, top: int) -> tuple[Floats, Floats]:
    """Their (top + 1, n) values at `u`, and the recurrence that gives each from those before it.

    This is Arnoldi's process. Raw powers are never formed: they lose every digit by degree 10.
    """
    values = np.full((top + 1, len(u)), len(u) ** -0.5)
    recurrence = np.zeros((top + 1, top + 1))
    for j in range(1, top + 1):
        fresh = u * values[j - 1]
        for _ in range(2):  # a second pass removes what rounding left of the first
            overlap = values[:j] @ fresh
            fresh -= overlap @ values[:j]
            recurrence[j, :j] += overlap
        recurrence[j, j] = np.sqrt(fresh @ fresh)
        if recurrence[j, j] < 1e-13:
            raise InputError(
                tr("The inputs are too tightly bunched for degree {degree} or more.", degree=j)
            )
        values[j] = fresh / recurrence[j, j]
    return values, recurrence
