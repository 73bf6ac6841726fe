"""Decision theory at one input: what a guess of Y costs."""

import numpy as np
from numpy.typing import ArrayLike

from core.checks import Floats
from core.populations.surface import Curve


def expected_squared_loss(population: Curve, x0: float, guesses: ArrayLike) -> Floats:
    """E[(Y − guess)² | X = x0]: a parabola in the guess, lowest at f(x0)."""
    misses: Floats = np.asarray(guesses) - population.truth([x0])[0]
    return population.irreducible_error + misses**2


def outcome_bell(population: Curve, x0: float) -> tuple[Floats, Floats]:
    """Values of Y at x0, and their density as a share of its peak."""
    deviations = np.linspace(-3.5, 3.5, 71)
    return population.truth([x0]) + population.noise * deviations, np.exp(-(deviations**2) / 2)
