"""What least squares, polynomials and splines share: each shrinks an orthonormal basis."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.checks import LARGEST, Floats, Indices, InputError
from core.language import tr
from core.models.base import Fit, Model
from core.sample import Sample


@dataclass(frozen=True)
class Basis:
    """d functions. Those that one level uses are orthonormal over the training points."""

    at: Callable[[Floats], Floats]  # (m, p) -> (m, d)
    at_train: Floats  # (n, d)
    shrinkage: Floats  # (levels, d): how much of each function each level keeps, from 0 to 1


class SmootherFit(Fit):
    def __init__(self, train: Sample, basis: Basis) -> None:
        super().__init__(train)
        self._basis = basis
        # Centring keeps a large constant in y from costing accuracy. Every level fits a constant.
        self._centre = train.targets.mean(axis=0)
        projection = basis.at_train.T @ (train.targets - self._centre)
        self._weights = projection.T[:, None, :] * basis.shrinkage

    def predict(self, x: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            values = self._combine(self._basis.at(x))
        if not np.abs(values).max() < LARGEST:
            raise InputError(
                tr(
                    "The fit overflows: an input as large as {max:g} lies too far "
                    "outside the training data for so flexible a model.",
                    max=np.abs(x).max(),
                )
            )
        return values

    def fitted(self) -> Floats:
        return self._combine(self._basis.at_train)

    def noise_gain(self, x: Floats) -> Floats:
        return np.asarray(self._basis.shrinkage**2 @ (self._basis.at(x) ** 2).T)

    def leverage(self) -> Floats:
        """(levels, n): the weight of each training outcome in its own fitted value."""
        return self._basis.shrinkage @ (self._basis.at_train**2).T

    def _combine(self, functions: Floats) -> Floats:
        values = self._weights @ functions.T + self._centre[:, None, None]
        if not self.train.classes:
            return np.asarray(values[0])
        # Rounding error must not decide a vote that is really tied.
        return np.asarray(np.moveaxis(np.round(values, 12), 0, -1))


class Projection(Model):
    """Least squares onto a space that does not depend on which rows train it."""

    @abstractmethod
    def _fit(self, train: Sample) -> SmootherFit: ...

    def has_shortcut(self, fold_ids: Indices) -> bool:
        return bool(np.bincount(fold_ids[fold_ids >= 0]).max() == 1)

    def held_out(self, sample: Sample, fold_ids: Indices) -> Floats:
        tested = fold_ids >= 0
        fit = self._fit(sample)
        slack = 1 - fit.leverage()
        # A row that pins the fit has no residual to rescale, so it is refitted instead.
        pinned = slack < 1e-5
        slack[pinned] = 1
        if sample.classes:
            residuals = (sample.targets - fit.fitted()) / slack[..., None]
            predictions = np.round(sample.targets - residuals, 10)
        else:
            predictions = sample.y - (sample.y - fit.fitted()) / slack
        for row in np.flatnonzero(pinned.any(axis=0) & tested):
            refit = self._fit(sample.subset(np.arange(len(sample)) != row))
            predictions[:, row] = refit.predict(sample.x[[row]])[:, 0]
        return np.asarray(predictions[:, tested])


def shrink_to_df(roughness: Floats, dfs: Sequence[float]) -> Floats:
    """(levels, d): 1 / (1 + λ·roughness), with each level's λ such that the row sums to its df."""
    target = np.array(dfs, dtype=float)[:, None]
    rough = roughness[roughness > 0]
    if not rough.size:
        return np.ones((len(target), len(roughness)))
    # The sum falls steadily with log λ: read a start off a table, then polish by Newton's method.
    table = np.linspace(25 - np.log(rough.min()), -25 - np.log(rough.max()), 120)
    sums = (1 / (1 + np.exp(table)[:, None] * roughness)).sum(axis=1)
    log_penalty = np.interp(target, sums, table)
    for _ in range(4):
        kept = 1 / (1 + np.exp(log_penalty) * roughness)
        slope = (kept * (1 - kept)).sum(axis=1, keepdims=True) + 1e-12
        log_penalty += np.clip((kept.sum(axis=1, keepdims=True) - target) / slope, -1, 1)
    return np.asarray(1 / (1 + np.exp(log_penalty) * roughness))
