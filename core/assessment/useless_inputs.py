"""The expected test error of a model when only the first of p inputs matters."""

from collections.abc import Hashable

import numpy as np

from core.assessment.bias_variance import noise_free, sets_to_tally, tally, training_sets
from core.assessment.errors import without_rounding
from core.checks import Floats
from core.models.base import Model
from core.models.memory import recalled
from core.populations.catalogue import named_curve
from core.populations.surface import Surface
from core.randomness import child_seed
from core.sample import Sample

# With fewer rows to spare, the line's expected error is infinite, or too wild to estimate.
SPARE_ROWS = 8
FEWEST_DRAWS = 2


def draws_for(n: int) -> int:
    """Large training sets differ less from each other, so fewer of them are averaged."""
    return int(np.clip(1600 // n, FEWEST_DRAWS, 20))


def diluted(truth: str, noise: float, inputs: int) -> Surface:
    curve = named_curve(truth)
    return Surface(lambda x: curve.truth(x[:, 0]), noise, inputs)


def diluted_error(
    model: Model,
    truth: str,
    noise: float,
    *,
    inputs: int,
    n: int,
    seed: int,
    draws: range,
    remember_as: Hashable = None,
    widest: int | None = None,
) -> Floats:
    """(levels,): the test MSE, averaged over some of one seed's training sets.

    `remember_as` stands for the model, apart from its levels, in the process's memory. Calls
    that differ in `inputs` share their training sets if each gives the `widest` of them.
    """
    # Noise integrates out of a smoother, so one simulation serves for every amount of it.
    simulated = 1.0 if model.is_smoother else noise

    def simulate() -> Floats:
        population = diluted(truth, simulated, inputs)
        nodes = population.nodes(coarse=True)
        sets = sets_to_tally(model, population, n, seed, draws, fixed_inputs=False)
        if widest:
            sets = (_narrowed(truth, simulated, widest, n, seed, draw, inputs) for draw in draws)
            sets = (noise_free(population, it) if model.is_smoother else it for it in sets)
        sums = tally(model, population, sets, nodes)
        misses = without_rounding(sums.deviation_squared, population.truth(nodes.x))
        return np.array([misses, sums.loss - sums.deviation_squared]) / len(draws)

    key = (remember_as, model.levels, truth, simulated, inputs, n, seed, draws)
    misses, gains = simulate() if remember_as is None else recalled(key, simulate)
    return np.asarray(misses + noise**2 * (1 + gains))


def _narrowed(
    truth: str, noise: float, widest: int, n: int, seed: int, draw: int, inputs: int
) -> Sample:
    """More inputs add columns to a training set, and change none that it had."""

    def drawn() -> Floats:
        population = diluted(truth, noise, widest)
        (train,) = training_sets(population, n, seed, range(draw, draw + 1), fixed_inputs=False)
        return np.column_stack([train.y, train.x])

    table = recalled(("diluted", truth, noise, widest, n, seed, draw), drawn)
    return Sample(table[:, 1 : inputs + 1], table[:, 0]).with_seed(child_seed(seed, draw))
