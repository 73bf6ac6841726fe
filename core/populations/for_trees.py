"""The populations of the trees lab. Each keeps its f as text, so that a script can show it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.checks import Floats


class Formula(NamedTuple):
    """A function of a table `x`, and the same as Python."""

    of: Callable[[Floats], Floats]
    source: str


# On the unit square. The boxes are a tree of four leaves; no small tree can copy the slope.
PLANES = {
    "boxes": Formula(
        lambda x: np.where(x[:, 0] <= 0.4, 2 + 4 * (x[:, 1] > 0.7), 6 + 4 * (x[:, 1] > 0.3)),
        "np.where(x[:, 0] <= 0.4, 2 + 4 * (x[:, 1] > 0.7), 6 + 4 * (x[:, 1] > 0.3))",
    ),
    "slope": Formula(lambda x: 6 * x[:, 0] + 4 * x[:, 1], "6 * x[:, 0] + 4 * x[:, 1]"),
}
TRUE_EDGES = [(0.4, 0, 0.4, 1), (0, 0.7, 0.4, 0.7), (0.4, 0.3, 1, 0.3)]  # of the boxes
ORANGE_ABOVE = 5  # where the outcome is a class

# Eight inputs share a ninth uniform draw, so each pair has a correlation of one half.
FOREST_INPUTS = 8
CORRELATED = Formula(lambda u: u[:, 1:] + u[:, :1], "u[:, 1:] + u[:, :1]")
SIGNALS = {
    "all": Formula(lambda x: 2 * x.sum(axis=1), "2 * x.sum(axis=1)"),
    "one": Formula(lambda x: 12 * x[:, 0], "12 * x[:, 0]"),
}

# From five uniform draws: a number and a yes-or-no that matter, two such that do not, and a close
# copy of the first.
MIXED = Formula(
    lambda u: np.c_[u[:, 0], u[:, 1] > 0.5, u[:, 2], u[:, 3] > 0.5, u[:, 0] + u[:, 4] / 10],
    "np.c_[u[:, 0], u[:, 1] > 0.5, u[:, 2], u[:, 3] > 0.5, u[:, 0] + u[:, 4] / 10]",
)
TWO_MATTER = Formula(lambda u: 4 * u[:, 0] + (u[:, 1] > 0.5), "4 * u[:, 0] + (u[:, 1] > 0.5)")
# Shuffling an input of an additive f adds twice the variance of its term to the squared error.
TRUE_RISES = 2 * np.array([16 / 12, 1 / 4, 0, 0, 0])
