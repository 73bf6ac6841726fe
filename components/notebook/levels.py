"""Any model's levels as a family with a knob, for the labs' charts and sliders."""

from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from components.teaching.family import Family, Knob
from core.models.base import Model
from core.wording import shortened

# Which way is more flexible, for our own levels and scikit-learn's common parameters.
FALLING = frozenset(
    [
        "K",
        "penalty",
        "alpha",
        "ccp_alpha",
        "l2_regularization",
        "min_impurity_decrease",
        "min_samples_leaf",
        "min_samples_split",
        "n_neighbors",
        "radius",
        "reg_param",
        "shrinkage",
        "var_smoothing",
    ]
)
RISING = frozenset(
    [
        "degree",
        "df",
        "C",
        "max_depth",
        "max_iter",
        "max_leaf_nodes",
        "n_components",
        "n_estimators",
        "n_knots",
    ]
)
KEY = "level"
LOGARITHMIC_FROM = 20  # the largest level over the smallest


class Rungs(NamedTuple):
    places: list[int]  # among the levels as they were given, from rigid to flexible
    knob: Knob | None


def rungs(level_name: str, levels: Sequence[Any]) -> Rungs:
    """Where a level is no number, such as None or "rbf", the knob counts the levels instead.

    A parameter that is not known here runs from the first level given to the last.
    """
    names = [level_text(level) for level in levels]
    places = [names.index(name) for name in dict.fromkeys(names)]
    if len(places) == 1:
        return Rungs(places, None)
    if not all(map(_is_number, levels)):
        ladder = tuple(range(1, len(places) + 1))
        title, shown = f"{level_name}, by step", tuple(names[place] for place in places)
        knob = Knob(KEY, level_name, title, ladder, _middle(ladder), logarithmic=False, names=shown)
        return Rungs(places, knob)
    falls = level_name in FALLING or (level_name not in RISING and levels[0] > levels[-1])
    places.sort(key=levels.__getitem__, reverse=falls)
    ladder = tuple(levels[place] for place in places)
    wide = 0 < LOGARITHMIC_FROM * min(ladder) <= max(ladder)
    return Rungs(
        places, Knob(KEY, level_name, level_name, ladder, _middle(ladder), logarithmic=wide)
    )


def titled(name: str, level_name: str, levels: Sequence[Any]) -> tuple[list[int], Family]:
    """A family that is good only for naming a result's levels, and their order."""
    places, knob = rungs(level_name, levels)
    if knob is None and level_name != Model.level_name:
        name = f"{name}, {level_name} = {level_text(levels[0])}"
    return places, Family(name, Model, knob)


def level_text(level: Any) -> str:
    return f"{level:.10g}" if _is_number(level) else shortened(" ".join(str(level).split()), 40)


def _is_number(level: Any) -> bool:
    return isinstance(level, Real) and not isinstance(level, bool) and np.isfinite(float(level))


def _middle(ladder: Sequence[Any]) -> Any:
    return ladder[(len(ladder) - 1) // 2]
