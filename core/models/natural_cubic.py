"""Natural cubic splines: cubic between knots, straight beyond the outer two."""

import numpy as np
from scipy.linalg import solve_triangular

from core.checks import Floats


class NaturalCubics:
    """One spline for each knot: 1 at that knot and 0 at the others. They span all the rest.

    The matrices are those of Green and Silverman (1994), section 2.1.
    """

    def __init__(self, knots: Floats) -> None:
        self._knots = knots
        self._gaps = gaps = np.diff(knots)
        self._slope_changes = np.diff(np.diff(np.eye(len(knots)), axis=0) / gaps[:, None], axis=0)
        beside = np.diag(gaps[1:] / 6, 1)[:-1, :-1]
        self._gram = np.diag((gaps[:-1] + gaps[1:]) / 3) + beside + beside.T
        self._curvature = np.zeros((len(knots), len(knots)))
        self._curvature[1:-1] = np.linalg.solve(self._gram, self._slope_changes)

    def at(self, u: Floats) -> Floats:
        """(m, knots) values."""
        left = np.searchsorted(self._knots[1:-1], u)
        gap = self._gaps[left]
        after = (u - self._knots[left]) / gap
        values = np.zeros((len(u), len(self._knots)))
        for knot, share in ((left, 1 - after), (left + 1, after)):
            # Clipping the cubic term leaves a straight line outside the knots.
            bend = (np.clip(share, 0, 1) ** 3 - share) * gap**2 / 6
            values += bend[:, None] * self._curvature[knot]
            values[np.arange(len(u)), knot] += share
        return values

    def roughness_root(self) -> Floats:
        """L such that ‖L·w‖² is the integrated squared curvature of the spline with weights w."""
        lower = np.linalg.cholesky(self._gram)
        return np.asarray(solve_triangular(lower, self._slope_changes, lower=True))
