"""Split the expected squared error into bias², variance and noise, from the population itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.assessment.errors import without_rounding
from core.checks import Floats, input_matrix, whole_number
from core.models.base import Model
from core.models.estimator import as_model
from core.populations.base import Nodes, Population, require_population
from core.randomness import child_seed
from core.reporting import each, reporting, with_progress, workers
from core.results import Result
from core.sample import Sample

DRAWS = 200
DRAWS_IN_A_JOB = 5
# A level is unreliable when the standard error of its total is above this share of that total.
RELIABLE_WITHIN = 0.2


@dataclass(frozen=True)
class BiasVariance(Result):
    """One value for each level, in squared units."""

    levels: tuple[float, ...]
    bias2: Floats
    variance: Floats
    noise: Floats
    total: Floats
    reliable: NDArray[np.bool_]  # False where a few wild training sets dominate the average


class Tally(NamedTuple):
    """Sums over training sets. The tallies of separate batches add, field by field."""

    deviation: Floats  # (levels, nodes, classes or 1): prediction minus truth
    deviation_squared: Floats  # (levels,), integrated over the nodes
    loss: Floats  # (levels,): that, plus the variance that noise in y adds
    loss_squared: Floats  # (levels,)


@reporting
def bias_variance(
    model: Model,
    population: Population,
    n: int,
    *,
    seed: int = 0,
    fixed_inputs: bool = False,
    draws: int = DRAWS,
    at: ArrayLike | None = None,
    n_jobs: int | None = None,
) -> BiasVariance:
    """The parts of the expected test error of `model`, over training sets of n points.

    With `fixed_inputs`, every training set has the inputs of `population.sample(n, seed)`.
    The parts are averaged over the population, or over the points `at` (m, p).
    For classes the loss is half the summed squared error of the estimated probabilities, not the
    misclassification rate, and its noise is zero.
    """
    model = as_model(model)
    require_population(population)
    draws = whole_number(draws, "draws", 2)
    exact = is_exact(model, population, fixed_inputs)
    nodes, count = population.nodes(coarse=not exact), 1 if exact else draws
    if at is not None:
        points = input_matrix(at, "at", population.inputs)
        nodes = Nodes(points, np.full(len(points), 1 / len(points)))

    def tally_of(some: range) -> Tally:
        sets = sets_to_tally(model, population, n, seed, some, fixed_inputs)
        return tally(model, population, with_progress(sets, len(some), "Training sets"), nodes)

    size = count if workers(n_jobs) == 1 else DRAWS_IN_A_JOB
    batches = [range(count)[start : start + size] for start in range(0, count, size)]
    sums = reduce(_added, each(tally_of, batches, "Batches of training sets", n_jobs))
    return replace(decompose(model, population, sums, count, nodes), about=model.about(population))


def _added(first: Tally, second: Tally) -> Tally:
    return Tally(*map(np.add, first, second))


def is_exact(model: Model, population: Population, fixed_inputs: bool) -> bool:
    """Whether one training set gives the answer: noise in y integrates out of a smoother."""
    return fixed_inputs and model.is_smoother and not population.classes


def training_sets(
    population: Population, n: int, seed: int, draws: range, fixed_inputs: bool
) -> Iterator[Sample]:
    """Each has a seed of its own, so that a model's own randomness counts as variance."""
    seeds = (child_seed(seed, draw) for draw in draws)
    if fixed_inputs:
        x = population.sample(n, seed).x
        return (population.outcomes(x, own).with_seed(own) for own in seeds)
    return (population.sample(n, own).with_seed(own) for own in seeds)


def sets_to_tally(
    model: Model, population: Population, n: int, seed: int, draws: range, fixed_inputs: bool
) -> Iterator[Sample]:
    """The `training_sets`. For a smoother they are `noise_free`, so their noise is never drawn."""
    if population.classes or not model.is_smoother:
        yield from training_sets(population, n, seed, draws, fixed_inputs)
        return
    for own in (child_seed(seed, draw) for draw in draws):
        x = population.points(n, seed if fixed_inputs else own)
        yield Sample(x, population.truth(x)).with_seed(own)


def noise_free(population: Population, train: Sample) -> Sample:
    """Fitted to f itself, a smoother gives its mean over the noise; its variance is known."""
    return train.with_outcomes(population.truth(train.x))


def tally(model: Model, population: Population, sets: Iterable[Sample], nodes: Nodes) -> Tally:
    """Over `sets_to_tally`."""
    # One class after another in memory, as KNN's scores are, so that adding them is quick.
    by_class = np.zeros((len(population.classes) or 1, len(model.levels), len(nodes.x)))
    sums = Tally(np.moveaxis(by_class, 0, -1), *np.zeros((3, len(model.levels))))
    for deviation, from_noise in _deviations(model, population, sets, nodes):
        squared = _integrate_squares(deviation, nodes)
        loss = squared + from_noise
        for total, term in zip(sums, (deviation, squared, loss, loss**2), strict=True):
            total += term
    return sums


def decompose(
    model: Model, population: Population, sums: Tally, count: int, nodes: Nodes
) -> BiasVariance:
    """The decomposition that a tally of `count` training sets gives. One set is taken as exact."""
    loss = sums.loss / count
    bias2 = _integrate_squares(sums.deviation / count, nodes)
    if count > 1:
        # The square of an average of finitely many draws is too high by its own variance.
        bias2 = np.maximum(bias2 - (sums.deviation_squared / count - bias2) / (count - 1), 0)
    noise = np.full(len(loss), 0.0 if population.classes else population.irreducible_error)
    truth = population.truth(population.nodes(coarse=True).x)
    bias2, variance = without_rounding(bias2, truth), without_rounding(loss - bias2, truth)
    total = bias2 + variance + noise
    uncertainty = np.sqrt(np.maximum(sums.loss_squared / count - loss**2, 0) / count)
    reliable = (uncertainty <= RELIABLE_WITHIN * total) | (total == 0)
    return BiasVariance(model.levels, bias2, variance, noise, total, reliable)


def _deviations(
    model: Model, population: Population, sets: Iterable[Sample], nodes: Nodes
) -> Iterator[tuple[Floats, Floats]]:
    """For each set: its prediction minus the truth, and the variance that noise in y adds."""
    truth = population.truth(nodes.x)
    if population.classes:
        yield from ((scores - truth, np.zeros(1)) for scores in model.predict_each(sets, nodes.x))
        return
    if not model.is_smoother:  # the noise is in the training sets themselves
        for values in model.predict_each(sets, nodes.x):
            yield (values - truth)[..., None], np.zeros(1)
        return
    for values, gain in model.smooth_each(sets, *nodes):
        yield (values - truth)[..., None], population.irreducible_error * gain


def _integrate_squares(deviation: Floats, nodes: Nodes) -> Floats:
    columns = deviation.shape[-1]
    summed = sum(deviation[..., column] ** 2 @ nodes.weights for column in range(columns))
    return np.asarray(summed if columns == 1 else summed / 2)
