"""Ridge and the lasso on standardised inputs. One decomposition, or one path, gives every penalty.

A penalty is scikit-learn's `alpha`.
"""

from collections.abc import Iterable

import numpy as np

from core.checks import Floats, Indices, InputError, real_number
from core.models.base import Fit, Model, checked_levels
from core.models.estimator import Estimator
from core.models.scaling import centre_and_scale
from core.models.smoother import Basis, SmootherFit
from core.sample import Sample

MOST_KNOTS = 5000


class Penalised(Model):
    level_name = "penalty"
    selects = False  # whether it sets slopes to exactly zero

    def __init__(self, penalties: float | Iterable[float]) -> None:
        self.levels = checked_levels(penalties, "penalty", real_number, 0)

    def slopes(self, train: Sample) -> Floats:
        """(levels, p): each input's slope, in its own units."""
        centre = train.x.mean(axis=0)
        values = self.predict(train, np.vstack([centre, centre + np.eye(train.inputs)]))
        return np.asarray(values[:, 1:] - values[:, :1])

    def require_support(self, sample: Sample, fold_ids: Indices | None = None) -> None:
        super().require_support(sample, fold_ids)
        if sample.classes:
            raise InputError(f"{type(self).__name__} predicts numbers, not classes.")


class Ridge(Penalised):
    """A linear smoother, so its bias and variance are exact."""

    def __repr__(self) -> str:
        return f"RidgeRegression({list(self.levels)})"

    def _fit(self, train: Sample) -> Fit:
        centre, scale = centre_and_scale(train.x)
        left, sizes, right = np.linalg.svd((train.x - centre) / scale, full_matrices=False)
        rank = int((sizes > 1e-9 * sizes[0]).sum())
        slopes, constant = right[:rank].T / sizes[:rank] / scale[:, None], len(train) ** -0.5
        kept = sizes[:rank] ** 2 / (sizes[:rank] ** 2 + np.array(self.levels)[:, None])

        def led_by(value: float, columns: Floats) -> Floats:
            return np.column_stack([np.full(len(columns), value), columns])

        return SmootherFit(
            train,
            Basis(
                lambda x: led_by(constant, (x - centre) @ slopes),
                led_by(constant, left[:, :rank]),
                led_by(1, kept),
            ),
        )


class Lasso(Penalised):
    """By least-angle regression, whose path is exact and straight between its knots."""

    is_smoother = False
    selects = True

    def __repr__(self) -> str:
        """The Pipeline that it equals."""
        from sklearn.linear_model import LassoLars
        from sklearn.pipeline import Pipeline
        from sklearn.preprocessing import StandardScaler

        steps = [("scale", StandardScaler()), ("fit", LassoLars())]
        return repr(Estimator(Pipeline(steps), "fit__alpha", self.levels))

    def slopes(self, train: Sample) -> Floats:
        from sklearn.linear_model import lars_path

        centre, scale = centre_and_scale(train.x)
        x, y = (train.x - centre) / scale, train.y - train.y.mean()
        knots, _, path = lars_path(
            x, y, Gram="auto", method="lasso", alpha_min=min(self.levels), max_iter=MOST_KNOTS
        )
        path[np.abs(path) < 1e-12 * np.abs(path).max()] = 0  # what is left of a dropped input
        at_levels = [np.interp(self.levels, knots[::-1], slopes[::-1]) for slopes in path]
        return np.asarray(np.transpose(at_levels) / scale)

    def _fit(self, train: Sample) -> Fit:
        return SlopesFit(train, self.slopes(train))


class SlopesFit(Fit):
    def __init__(self, train: Sample, slopes: Floats) -> None:
        super().__init__(train)
        self.slopes = slopes

    def predict(self, x: Floats) -> Floats:
        centred = x - self.train.x.mean(axis=0)
        return np.asarray(self.train.y.mean() + self.slopes @ centred.T)
