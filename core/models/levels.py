"""The order of a model's levels, from rigid to flexible."""

from collections.abc import Sequence
from math import isfinite
from numbers import Real
from typing import Any

# Which way is more flexible, for our own levels and scikit-learn's common parameters.
FALLING = frozenset(
    [
        "K",
        "penalty",
        "span",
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
        "terms",
        "C",
        "max_depth",
        "max_iter",
        "max_leaf_nodes",
        "n_components",
        "n_estimators",
        "n_knots",
    ]
)


def rigid_first(level_name: str, levels: Sequence[Any]) -> list[int]:
    """Their positions. Levels that are not all numbers keep the order in which they were given.

    A parameter that is not known here runs from the first level's end to the last's.
    """
    if not all(map(is_number, levels)):
        return list(range(len(levels)))
    falls = level_name in FALLING or (level_name not in RISING and levels[0] > levels[-1])
    return sorted(range(len(levels)), key=levels.__getitem__, reverse=falls)


def is_number(level: Any) -> bool:
    return isinstance(level, Real) and not isinstance(level, bool) and isfinite(level)
