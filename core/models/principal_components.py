"""Principal components, and regression on them or on partial least squares' directions."""

from dataclasses import dataclass

import numpy as np

from core.checks import Floats
from core.models.subset_search import nested_slopes, triangle_of

# A component whose spread is below this share of the first one's is rounding.
NEGLIGIBLE = 1e-9


@dataclass(frozen=True, eq=False)
class Components:
    """Those that have any variance, the largest first. Each one's largest loading is positive."""

    centre: Floats
    scale: Floats
    loadings: Floats  # (components, columns)
    variances: Floats

    @property
    def shares(self) -> Floats:
        return np.asarray(self.variances / self.variances.sum())

    def scores(self, x: Floats) -> Floats:
        return np.asarray((x - self.centre) / self.scale @ self.loadings.T)

    def rebuilt(self, x: Floats, count: int) -> Floats:
        """From the first `count` scores alone."""
        return self.centre + self.scores(x)[:, :count] @ self.loadings[:count] * self.scale


def principal_components(x: Floats, standardise: bool = False) -> Components:
    """Variances divide by n − 1, as R's prcomp does. No column may be constant."""
    centre = x.mean(axis=0)
    scale = x.std(axis=0, ddof=1) if standardise else np.ones(x.shape[1])
    triangle = triangle_of((x - centre) / scale)
    _, lengths, loadings = np.linalg.svd(triangle, full_matrices=False)
    count = min(int(np.sum(lengths > NEGLIGIBLE * lengths[0])), len(x) - 1)
    loadings = loadings[:count]
    # Two standardised columns load equally, and rounding must not choose between them.
    largest = loadings[np.arange(count), np.abs(loadings).round(10).argmax(axis=1)]
    variances = lengths[:count] ** 2 / (len(x) - 1)
    return Components(centre, scale, loadings * np.sign(largest)[:, None], variances)


def variance_along(covariance: Floats, degrees: Floats) -> Floats:
    """Of two columns, in directions that turn from the first towards the second."""
    directions = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    return np.asarray(np.sum(directions * (covariance @ directions), axis=0))


def pcr_slopes(x: Floats, y: Floats) -> Floats:
    """(p + 1, p): the slopes of x, with no component, one, two… It needs more rows than columns."""
    return _slopes_along(principal_components(x).loadings, x, y)


def pls_slopes(x: Floats, y: Floats) -> Floats:
    """The same, along the direction in which what is left of x covaries most with y."""
    rest, directions = x - x.mean(axis=0), []
    for _ in range(x.shape[1]):
        direction = (y - y.mean()) @ rest
        directions.append(direction / np.linalg.norm(direction))
        score = rest @ directions[-1]
        rest = rest - np.outer(score, score @ rest) / (score @ score)
    return _slopes_along(np.linalg.qr(np.transpose(directions))[0].T, x, y)


def _slopes_along(directions: Floats, x: Floats, y: Floats) -> Floats:
    table = np.column_stack([x @ directions.T, y])
    return nested_slopes(triangle_of(table - table.mean(axis=0))) @ directions
