"""Regression splines: least squares on natural cubics, with more knots for more flexibility."""

from collections.abc import Iterable

import numpy as np

from core.checks import Floats, whole_number
from core.models.base import Model, checked_levels
from core.models.natural_cubic import NaturalCubics
from core.models.scaling import distinct_inputs, to_unit_interval
from core.models.smoother import Basis, SmootherFit
from core.sample import Sample


class RegressionSpline(Model):
    """A natural cubic spline with df parameters, the intercept included: df 2 is the line.

    Its df knots lie at even quantiles of the distinct training inputs.
    """

    level_name = "df"
    needs_one_input = True

    def __init__(self, dfs: int | Iterable[int]) -> None:
        self.levels = checked_levels(dfs, "df", whole_number, 2)

    def largest_level(self, rows: int, distinct: int) -> float:
        return distinct

    def _fit(self, train: Sample) -> SmootherFit:
        rescale = to_unit_interval(train.x)
        u = rescale(train.x)
        distinct = distinct_inputs(u)[0]
        ranks = np.arange(len(distinct))
        dfs = [int(df) for df in self.levels]
        families = [
            NaturalCubics(np.interp(np.linspace(0, ranks[-1], df), ranks, distinct)) for df in dfs
        ]
        factors = [np.linalg.qr(family.at(u)) for family in families]
        inverses = [np.linalg.inv(factor.R) for factor in factors]

        def at(x: Floats) -> Floats:
            points = rescale(x)
            return np.hstack([f.at(points) @ i for f, i in zip(families, inverses, strict=True)])

        own_block = np.repeat(np.eye(len(dfs)), dfs, axis=1)
        return SmootherFit(train, Basis(at, np.hstack([f.Q for f in factors]), own_block))
