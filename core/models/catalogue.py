"""The model families that labs offer."""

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
    largest: int
    logarithmic: bool


# Mostly odd, so that two classes seldom tie. Any K up to the knob's largest can be typed.
K_LADDER = (175, 151, 131, 115, 100, 85, 75, 65, 57, 51, 45, 39, 35, 31, *range(27, 10, -2), 10)
K = Knob("k", "K", "K nearest neighbours", (*K_LADDER, 9, 7, 5, 3, 1), 15, 200, True)
DEGREE = Knob("degree", "degree", "Polynomial degree", tuple(range(1, 21)), 3, 20, False)
DF_LADDER = (*range(2, 13), 14, 16, 18, 20, 22, 25, 28, 32, 36, 40)
DF = Knob("df", "df", "Degrees of freedom, df", DF_LADDER, 6, 40, True)
KNOBS = (K, DEGREE, DF)


@dataclass(frozen=True)
class Family:
    title: str
    constructor: Callable[..., Model]
    knob: Knob | None
    parametric: bool
    for_numbers: bool = True
    for_classes: bool = True
    uses_distance: bool = False
    nickname: str = ""

    @property
    def short_title(self) -> str:
        return self.nickname or self.title

    def model(self, levels: Iterable[float] | None = None, **options: Any) -> Model:
        """The family at `levels`, by default over its whole ladder."""
        if self.knob is None:
            return self.constructor()
        return self.constructor(self.knob.ladder if levels is None else levels, **options)

    def options(self, standardise: bool) -> dict[str, Any]:
        """What `model` needs in order to put the inputs on one scale, if that matters to it."""
        return {"standardise": standardise} if self.uses_distance else {}

    def name_at(self, level: float) -> str:
        """A fit's short name: "K = 15", "degree = 3", "Least squares"."""
        return f"{self.knob.symbol} = {level:g}" if self.knob else self.title

    def title_at(self, level: float) -> str:
        """The family and its level: "KNN, K = 15", "Least squares"."""
        return f"{self.title}, {self.name_at(level)}" if self.knob else self.title


FAMILIES = {
    "knn": Family("KNN", KNN, K, parametric=False, uses_distance=True),
    "linear": Family("Least squares", LeastSquares, None, parametric=True, nickname="Line"),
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
