"""A penalised fit's slopes against the true ones: which it keeps, and how they vary."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.assessment.bias_variance import BiasVariance, Tally, decompose
from core.checks import Floats
from core.models.penalised import Penalised
from core.populations.linear import Linear
from core.sample import Sample


class Selection(NamedTuple):
    """Masks over the inputs."""

    kept: NDArray[np.bool_]
    false: NDArray[np.bool_]  # kept, though useless
    missed: NDArray[np.bool_]  # useful, but dropped


def selection(slopes: Floats, population: Linear) -> Selection:
    kept, useful = slopes != 0, population.slopes != 0
    return Selection(kept, kept & ~useful, useful & ~kept)


class SlopeSpread(NamedTuple):
    parts: BiasVariance
    mean: Floats  # (levels, p)
    deviation: Floats  # (levels, p): the standard deviation from one training set to the next


def slope_sums(model: Penalised, population: Linear, sets: Iterable[Sample]) -> dict[str, Floats]:
    """Sums over training sets, which add up from batch to batch."""
    x, weights = population.nodes(coarse=True)
    terms = []
    for train in sets:
        slopes = model.slopes(train)
        intercept = train.y.mean() - slopes @ train.x.mean(axis=0)
        loss = (intercept[:, None] + (slopes - population.slopes) @ x.T) ** 2 @ weights
        terms.append((intercept, slopes, slopes**2, loss, loss**2))
    names = "intercept", "slopes", "slopes_squared", "loss", "loss_squared"
    return {name: np.sum([term[at] for term in terms], axis=0) for at, name in enumerate(names)}


def slope_spread(
    model: Penalised, population: Linear, sums: Mapping[str, Floats], count: int
) -> SlopeSpread:
    """What the sums over `count` training sets say. Its parts are those of `bias_variance`."""
    nodes = population.nodes(coarse=True)
    misses = sums["slopes"] - count * population.slopes
    deviation = sums["intercept"][:, None] + misses @ nodes.x.T
    tally = Tally(deviation[..., None], sums["loss"], sums["loss"], sums["loss_squared"])
    mean = sums["slopes"] / count
    variance = np.maximum(sums["slopes_squared"] - count * mean**2, 0) / (count - 1)
    return SlopeSpread(decompose(model, population, tally, count, nodes), mean, np.sqrt(variance))
