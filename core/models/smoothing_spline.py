"""Smoothing splines: one eigen-decomposition answers for every df."""

from collections.abc import Iterable

import numpy as np
from scipy.linalg import solve_triangular

from core.checks import Floats, real_number
from core.models.base import Model, checked_levels
from core.models.natural_cubic import NaturalCubics
from core.models.scaling import distinct_inputs, to_unit_interval
from core.models.smoother import Basis, SmootherFit, shrink_to_df
from core.sample import Sample

ALL_KNOTS_UP_TO = 200
KNOTS_BEYOND = 100


class SmoothingSpline(Model):
    """Least squares with a penalty on curvature, set so that the smoother's trace is df.

    df 2 is the line. Every distinct input is a knot; above 200 of them, 100 are.
    """

    level_name = "df"
    needs_one_input = True

    def __init__(self, dfs: float | Iterable[float]) -> None:
        self.levels = checked_levels(dfs, "df", real_number, 2)

    def largest_level(self, rows: int, distinct: int) -> float:
        return distinct if distinct <= ALL_KNOTS_UP_TO else KNOTS_BEYOND

    def _fit(self, train: Sample) -> SmootherFit:
        rescale = to_unit_interval(train.x)
        u = rescale(train.x)
        knots = _knots(u)
        cubics = NaturalCubics(knots)
        q, r = np.linalg.qr(cubics.at(u))
        to_weights = solve_triangular(r, np.eye(len(knots)))
        # The Demmler-Reinsch basis: orthonormal on the data, and the penalty is diagonal in it.
        _, roots, rotation = np.linalg.svd(cubics.roughness_root() @ to_weights)
        roughness = np.append(roots**2, [0, 0])  # straight lines are not penalised
        to_basis = to_weights @ rotation.T
        return SmootherFit(
            train,
            Basis(
                lambda x: cubics.at(rescale(x)) @ to_basis,
                q @ rotation.T,
                shrink_to_df(roughness, self.levels),
            ),
        )


def _knots(u: Floats) -> Floats:
    knots = distinct_inputs(u)[0]
    if len(knots) > ALL_KNOTS_UP_TO:
        knots = knots[np.linspace(0, len(knots) - 1, KNOTS_BEYOND).round().astype(int)]
    return knots
