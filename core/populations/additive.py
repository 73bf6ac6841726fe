"""A population whose f is a sum of three effects, and of an interaction of any strength."""

import numpy as np

from core.checks import Floats
from core.populations.surface import Surface

GROUP_EFFECTS = (-1.5, -0.5, 1.5, 0.5)


def group(x: Floats) -> Floats:
    """The third input stands for one of four groups."""
    return np.asarray(np.floor(len(GROUP_EFFECTS) * x[:, 2]))


def true_effects(x: Floats) -> Floats:
    """(3, m): a wave in x₁, a rise in x₂ that levels off, and a step for each group."""
    wave, rise = 2 * np.sin(7 * x[:, 0]), -5 * np.exp(-4 * x[:, 1])
    return np.array([wave, rise, np.take(GROUP_EFFECTS, group(x).astype(int))])


def additive_population(noise: float, interaction: float = 0.0) -> Surface:
    """The interaction averages 0 along either input, so no additive model can take any of it."""

    def f(x: Floats) -> Floats:
        product = (2 * x[:, 0] - 1) * (2 * x[:, 1] - 1)
        return np.asarray(7 + true_effects(x).sum(axis=0) + interaction * product)

    return Surface(f, noise, 3)
