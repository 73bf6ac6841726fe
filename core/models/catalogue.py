"""The model families that labs offer. A new family is one file and one entry here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from core.models.base import Model
from core.models.knn import KNN
from core.models.least_squares import LeastSquares
from core.models.logistic import Logistic
from core.models.polynomial import Polynomial
from core.models.regression_spline import RegressionSpline
from core.models.smoothing_spline import SmoothingSpline


@dataclass(frozen=True)
class Knob:
    """What sets a family's flexibility. Families that share a knob share its link key."""

    key: str
    symbol: str
    title: str
    ladder: tuple[int, ...]  # from rigid to flexible
    default: int
    logarithmic: bool


K_LADDER = (200, 170, 140, 120, 100, 85, 70, 60, 50, 43, 37, 31, 27, 23, 20, 17, 15, 13)
K = Knob("k", "K", "K, the number of neighbours", (*K_LADDER, *range(12, 0, -1)), 15, True)
DEGREE = Knob("degree", "degree", "Degree of the polynomial", tuple(range(1, 21)), 3, False)
DF_LADDER = (*range(2, 13), 14, 16, 18, 20, 22, 25, 28, 32, 36, 40)
DF = Knob("df", "df", "Degrees of freedom (df)", DF_LADDER, 6, True)


@dataclass(frozen=True)
class Family:
    title: str
    constructor: Callable[..., Model]
    knob: Knob | None
    parametric: bool
    for_numbers: bool = True
    for_classes: bool = True

    def model(self, levels: Iterable[float] | None = None, **options: Any) -> Model:
        """The family at `levels`, by default over its whole ladder."""
        if self.knob is None:
            return self.constructor()
        return self.constructor(self.knob.ladder if levels is None else levels, **options)

    def name_at(self, level: float) -> str:
        """A fit's short name: "K = 15", "degree = 3", "Least squares"."""
        return f"{self.knob.symbol} = {level:g}" if self.knob else self.title


FAMILIES = {
    "knn": Family("KNN", KNN, K, parametric=False),
    "linear": Family("Least squares", LeastSquares, None, parametric=True),
    "logistic": Family("Logistic", Logistic, None, parametric=True, for_numbers=False),
    "polynomial": Family("Polynomial", Polynomial, DEGREE, parametric=True, for_classes=False),
    "regression-spline": Family(
        "Regression spline", RegressionSpline, DF, parametric=False, for_classes=False
    ),
    "smoothing-spline": Family(
        "Smoothing spline", SmoothingSpline, DF, parametric=False, for_classes=False
    ),
}


def families_for(*, classes: bool, inputs: int) -> dict[str, Family]:
    """The families that suit a task, by name."""
    return {
        name: family
        for name, family in FAMILIES.items()
        if (family.for_classes if classes else family.for_numbers)
        and (inputs == 1 or not family.model().needs_one_input)
    }
