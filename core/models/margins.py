"""Two classes divided by a hyperplane: the widest margin, the soft margin, and kernels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from core.checks import Floats
from core.models.base import Fit
from core.populations.mixture import Mixture
from core.sample import Sample


@dataclass(frozen=True)
class Hyperplane:
    """Where intercept + slopes · x is 0. The second class is on its positive side."""

    slopes: Floats
    intercept: float

    @property
    def reach(self) -> float:
        """The distance at which the score is 1: the margin, for a support vector classifier."""
        return float(1 / np.linalg.norm(self.slopes))

    def score(self, x: Floats) -> Floats:
        return np.asarray(x @ self.slopes + self.intercept)

    def agreement(self, sample: Sample) -> Floats:
        """y f(x), with y = ±1. It is negative for a point on the wrong side."""
        return np.asarray((2.0 * sample.y - 1) * self.score(sample.x))

    def slack(self, sample: Sample) -> Floats:
        """Each point's hinge loss."""
        return np.maximum(0, 1 - self.agreement(sample))

    def margin(self, sample: Sample) -> float:
        return float(self.agreement(sample).min() * self.reach)

    def nearest(self, sample: Sample) -> NDArray[np.bool_]:
        """The points that set the margin."""
        return np.asarray(self.agreement(sample) * self.reach < self.margin(sample) + 1e-7)

    def error(self, population: Mixture) -> float:
        """The exact test error, where all of the population's centres are equally likely."""
        distances = (2 * population.labels - 1) * self.score(population.centres) * self.reach
        return float(ndtr(-distances / population.spread).mean())


def widest(sample: Sample) -> Hyperplane | None:
    """The maximal margin classifier, or None if no hyperplane separates the classes.

    Its slopes are the shortest that score each pair from different classes at least 2 apart. That
    is Lawson and Hanson's least distance problem, which is exact where a huge C is slow and rough.
    """
    from scipy.optimize import nnls

    low, high = sample.x[sample.y == 0], sample.x[sample.y == 1]
    gaps = (high[:, None] - low).reshape(-1, sample.inputs)
    system, target = np.vstack([gaps.T, np.full(len(gaps), 2.0)]), np.eye(sample.inputs + 1)[-1]
    weights, distance = nnls(system, target)
    if distance < 1e-5:
        return None
    slopes = gaps.T @ weights / distance**2
    return Hyperplane(slopes, -((high @ slopes).min() + (low @ slopes).max()) / 2)


def logistic_plane(sample: Sample, cost: float) -> Hyperplane:
    """With the same ridge penalty as a support vector classifier of that cost."""
    from sklearn.linear_model import LogisticRegression

    fit = LogisticRegression(C=cost, solver="newton-cholesky", tol=1e-10).fit(sample.x, sample.y)
    return Hyperplane(fit.coef_[0], fit.intercept_[0])


class Machine(Fit):
    """scikit-learn's SVC with these `options`. A `lift` adds the input lift × (x₁² + x₂²)."""

    def __init__(self, train: Sample, lift: float | None = None, **options: Any) -> None:
        from sklearn.svm import SVC

        super().__init__(train)
        self._lift, self._options = lift, options
        self._svc = SVC(**options).fit(self.inputs(train.x), train.y)
        self.support = self._svc.support_

    @property
    def plane(self) -> Hyperplane:
        """With the linear kernel alone."""
        return Hyperplane(self._svc.coef_[0], self._svc.intercept_[0])

    def inputs(self, x: Floats) -> Floats:
        return x if self._lift is None else np.c_[x, self._lift * (x**2).sum(axis=1)]

    def score(self, x: Floats) -> Floats:
        """SVC's decision function, but by matrix products, which are several times quicker."""
        from sklearn.metrics import pairwise_kernels

        svc, options = self._svc, self._options
        likeness = pairwise_kernels(
            self.inputs(x), svc.support_vectors_, svc.kernel, filter_params=True, **options
        )
        return np.asarray(likeness @ svc.dual_coef_[0] + svc.intercept_[0])

    def predict(self, x: Floats) -> Floats:
        return np.asarray(np.eye(2)[(self.score(x) > 0).astype(int)][None])
