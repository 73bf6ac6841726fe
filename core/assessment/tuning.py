"""Tuning: errors over two knobs, ways to search them, and what the winner's score is worth."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from core.checks import Floats, Indices
from core.populations.base import Population
from core.populations.mixture import Mixture
from core.randomness import Stream, permutation
from core.sample import Sample

FOLDS = 5
GOLDEN = (5**0.5 - 1) / 2


def bump_fits(train: Sample, x: Floats, gamma: float, penalties: Sequence[float]) -> Floats:
    """(penalties, points): kernel ridge regression on one input. One eigendecomposition serves."""
    own = train.x[:, 0]

    def bumps(at: Floats) -> Floats:
        # The floor keeps exp() off subnormal numbers, which are very slow.
        return np.asarray(np.exp(np.maximum(-gamma * (at - own) ** 2, -80)))

    values, vectors = np.linalg.eigh(bumps(train.x))
    return np.asarray(
        train.y @ vectors / (values + np.array(penalties)[:, None]) @ vectors.T @ bumps(x).T
    )


def validated_map(
    sample: Sample, fold_ids: Indices, gammas: Sequence[float], penalties: Sequence[float]
) -> Floats:
    """(gammas, penalties): the average of the folds' mean squared errors."""

    def on_fold(held: NDArray[np.bool_]) -> Floats:
        train = sample.subset(~held)
        fits = np.array([bump_fits(train, sample.x[held], gamma, penalties) for gamma in gammas])
        return np.asarray(np.mean((fits - sample.y[held]) ** 2, axis=2))

    return np.asarray(np.mean([on_fold(fold_ids == k) for k in np.unique(fold_ids)], axis=0))


def true_map(
    train: Sample, population: Population, gammas: Sequence[float], penalties: Sequence[float]
) -> Floats:
    (x, weights), truth = population.truth_at_nodes
    excess = [(bump_fits(train, x, gamma, penalties) - truth) ** 2 @ weights for gamma in gammas]
    return np.array(excess) + population.irreducible_error


def grid_cells(shape: tuple[int, ...], side: int) -> Indices:
    """Places in a flattened map: the middles of `side` equal parts of each knob's range."""
    rows, columns = (((np.arange(side) + 0.5) * size / side).astype(np.intp) for size in shape)
    return np.asarray((rows[:, None] * shape[1] + columns).ravel())


def random_cells(shape: tuple[int, ...], count: int, seed: int) -> Indices:
    return permutation(seed, Stream.STARTS, int(np.prod(shape)))[:count]


def chance_to_beat(errors: Floats, error: float, count: int) -> float:
    """That some one of `count` different cells, drawn at random, lies below `error`."""
    return 1 - comb(int((errors >= error).sum()), count) / comb(errors.size, count)


class Contest(NamedTuple):
    """For each count of candidates from 1, what is said of the winner among the first so many."""

    score: Floats
    truth: Floats
    nested: Floats
    final: Floats


def candidates_population(count: int, spread: float) -> Mixture:
    """Candidate j has input j. Its classes lie 0.8 ± `spread` standard deviations apart."""
    half = 0.4 + spread * ((np.arange(count) * GOLDEN + 0.5) % 1 - 0.5)
    return Mixture([-half, half], [0, 1], 1)


def contest(population: Mixture, n: int, seed: int) -> tuple[Contest, Floats, Floats]:
    """On one data set, with as many rows again as a final test.

    A candidate gives a row the class whose mean is nearer on its input. Also returns every
    candidate's cross-validated and true error.
    """
    sample = population.sample(2 * n, seed, balanced=True)
    x, y, rows, folds = sample.x, sample.y == 1, np.arange(n), np.arange(n) // 2 % FOLDS

    def rule(train: Indices) -> tuple[Floats, Floats]:
        blue, orange = (x[train[y[train] == side]].mean(axis=0) for side in (False, True))
        return (blue + orange) / 2, np.sign(orange - blue)

    def error(train: Indices, test: Indices) -> Floats:
        cut, sign = rule(train)
        return np.asarray(np.mean((sign * (x[test] - cut) > 0) != y[test, None], axis=0))

    def splits(among: Indices) -> list[tuple[Indices, Indices]]:
        own = folds[among]
        return [(among[own != k], among[own == k]) for k in np.unique(own)]

    def scores(among: Indices) -> Floats:
        return np.asarray(np.mean([error(*split) for split in splits(among)], axis=0))

    (cut, sign), (blue, orange) = rule(rows), population.centres
    truths, own = (ndtr(sign * (blue - cut)) + ndtr(sign * (cut - orange))) / 2, scores(rows)
    nested = [error(train, test)[leaders(scores(train))] for train, test in splits(rows)]
    winners, final = leaders(own), error(rows, rows + n)
    found = Contest(own[winners], truths[winners], np.mean(nested, axis=0), final[winners])
    return found, own, truths


def leaders(errors: Floats) -> Indices:
    """The place of the lowest among the first 1, 2, 3… A tie goes to the earlier."""
    least = np.minimum.accumulate(errors.round(9))
    return np.maximum.accumulate(np.arange(len(errors)) * (np.diff(least, prepend=np.inf) < 0))
