"""The density of the inputs within each class: as a generative classifier fits it, and truly."""

from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from core.checks import Floats
from core.models.base import Fit
from core.models.estimator import EstimatorFit
from core.populations.mixture import Mixture


class Bell(NamedTuple):
    """A Gaussian in the plane."""

    mean: Floats
    covariance: Floats

    def outline(self, share: float, corners: int = 91) -> Floats:
        """(corners, 2): the ellipse that holds this share of it."""
        variances, axes = np.linalg.eigh(self.covariance)
        angles = np.linspace(0, 2 * np.pi, corners)
        radii = np.sqrt(-2 * np.log(1 - share) * np.maximum(variances, 0))
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        return np.asarray(self.mean + circle * radii @ axes.T)


def class_bells(fit: Fit) -> list[Bell]:
    """Those of LDA, QDA or Gaussian naive Bayes, fitted to points of every class."""
    assert isinstance(fit, EstimatorFit)
    learner: Any = fit.learner(0)
    if hasattr(learner, "theta_"):
        return [*map(Bell, learner.theta_, map(np.diag, learner.var_))]
    if hasattr(learner, "rotations_"):
        own = zip(learner.rotations_, learner.scalings_, strict=True)
        return [*map(Bell, learner.means_, (axes * sizes @ axes.T for axes, sizes in own))]
    # LDA keeps no covariance, but scales its first direction to have a variance of 1 under it.
    residuals, direction = fit.train.x - learner.means_[fit.train.y], learner.scalings_[:, 0]
    pooled = residuals.T @ residuals / np.sum((residuals @ direction) ** 2)
    return [Bell(mean, pooled) for mean in learner.means_]


def true_density(population: Mixture, label: int, x: Floats) -> Floats:
    variance = population.spread**2
    squares = cdist(x, population.centres[population.labels == label], "sqeuclidean")
    bells = np.exp(np.maximum(-squares / (2 * variance), -600))
    return np.asarray(bells.mean(axis=1) / (2 * np.pi * variance) ** (population.inputs / 2))


def level_holding(population: Mixture, label: int, share: float) -> float:
    """The height of a class's true density above which this share of the class lies."""
    (x, weights), chances = population.truth_at_nodes
    heights = true_density(population, label, x)
    order = np.argsort(heights)[::-1]
    held = np.cumsum((weights * chances[:, label])[order])
    return float(heights[order[np.searchsorted(held, share * held[-1])]])
