"""Linear regression. With classes, one 0/1 indicator for each."""

import numpy as np

from core.checks import Floats, Indices
from core.language import N_
from core.models.scaling import centre_and_scale
from core.models.smoother import Basis, Projection, SmootherFit
from core.sample import Sample
from core.schema import Schema

COLLINEAR = N_(
    "These points cannot tell all the inputs apart, so many sets of "
    "coefficients fit equally well; the smallest is used."
)


class LinearBasis:
    """A constant and the inputs, made orthonormal. Inputs that repeat others add no function."""

    def __init__(self, train: Sample) -> None:
        x = train.x
        self._centre, scale = centre_and_scale(x)
        left, sizes, right = np.linalg.svd((x - self._centre) / scale, full_matrices=False)
        rank = min(int((sizes > 1e-9 * sizes[0]).sum()), len(x) - 1)
        self._slopes = right[:rank].T / sizes[:rank] / scale[:, None]
        self._constant = len(x) ** -0.5
        self.at_train = np.column_stack([np.full(len(x), self._constant), left[:, :rank]])
        self.notices = (COLLINEAR,) * (0 < rank < _full_rank(train))

    def at(self, x: Floats) -> Floats:
        return np.column_stack([np.full(len(x), self._constant), (x - self._centre) @ self._slopes])

    def coefficients(self, weights: Floats) -> Floats:
        """Weights on the basis, as an intercept and a slope for each input in its own units."""
        slopes = self._slopes @ weights[1:]
        return np.concatenate([weights[:1] * self._constant - self._centre @ slopes, slopes])


def _full_rank(train: Sample) -> int:
    """The indicators of a column's labels add up to 1, which is no fault of the data."""
    rank, schema = train.inputs, train.schema or Schema({})
    for name, span in schema.spans.items():
        if (count := len(schema.labels[name])) > 2:
            rank -= count - train.x[:, span].any(axis=0).sum() + 1
    return int(rank)


def entangled_inputs(x: Floats) -> Indices:
    """The inputs that follow exactly from others, and those others. It needs rows to spare."""
    centre, scale = centre_and_scale(x)
    _, sizes, right = np.linalg.svd((x - centre) / scale, full_matrices=False)
    return np.flatnonzero((np.abs(right[sizes <= 1e-9 * sizes[0]]) > 1e-6).any(axis=0))


class LeastSquares(Projection):
    """The straight line, or plane, with the least sum of squared residuals."""

    def _fit(self, train: Sample) -> SmootherFit:
        linear = LinearBasis(train)
        everything = np.ones((1, linear.at_train.shape[1]))
        fit = SmootherFit(train, Basis(linear.at, linear.at_train, everything))
        outcomes = train.targets if train.classes else train.y
        fit.coefficients = linear.coefficients(linear.at_train.T @ outcomes)
        fit.notices = linear.notices
        return fit
