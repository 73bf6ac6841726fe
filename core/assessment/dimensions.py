"""The geometry of many inputs: why the nearest neighbour is not near."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from core.assessment.selection import pure_noise
from core.checks import Floats
from core.randomness import Stream, uniforms

MOST_INPUTS = 100
EXPERIMENT_POINTS = 1000
# f at the origin, in the two 1-NN experiments of ESL section 2.5.
AT_ORIGIN = np.array([[1.0], [0.5]])


def cube_edge(share: ArrayLike, inputs: ArrayLike) -> Floats:
    """The edge of the cube that holds `share` of points spread evenly over the unit cube."""
    return np.asarray(np.power(share, 1 / np.asarray(inputs)))


def cube_wires(inputs: int) -> Floats:
    """(2, edges, inputs): the two ends of every edge of the unit cube."""
    corners = np.array(list(product((0.0, 1.0), repeat=inputs)))
    starts, directions = np.nonzero(corners == 0)
    return np.array([corners[starts], corners[starts] + np.eye(inputs)[directions]])


def median_nearest(n: int, inputs: ArrayLike) -> Floats:
    """The median distance from the centre of the unit ball to the nearest of n even points."""
    return cube_edge(1 - 0.5 ** (1 / n), inputs)


def nearest_in_ball(n: int, inputs: Sequence[int], seed: int) -> Floats:
    """That distance in one simulated data set, for each number of inputs.

    The first p coordinates of a random direction in p + 2 dimensions are even over the p-ball.
    """
    squares = pure_noise(n, MOST_INPUTS + 2, seed).x.T ** 2
    inside, whole = (_first(np.add(inputs, more), len(squares)) @ squares for more in (0, 2))
    return np.asarray(np.sqrt((inside / whole).min(axis=1)))


def relative_distances(x: Floats, inputs: Sequence[int]) -> Floats:
    """(inputs, n − 1): from the first point to each other, as a share of their average."""
    distances = np.sqrt(_first(inputs, x.shape[1]) @ ((x[1:] - x[0]) ** 2).T)
    return np.asarray(distances / distances.mean(axis=1, keepdims=True))


def nearest_over_farthest(distances: Floats) -> Floats:
    """For each row of distances. At 1, no point is nearer than another."""
    return np.asarray(distances.min(axis=1) / distances.max(axis=1))


def distance_shares(distances: Floats, edges: Floats) -> Floats:
    """For each row, its share from each edge up to the next, and beyond the last."""
    counts = [np.histogram(row, np.append(edges, np.inf))[0] for row in distances]
    return np.asarray(np.array(counts) / distances.shape[1])


def one_neighbour_misses(inputs: Sequence[int], seed: int) -> Floats:
    """(2, inputs): 1-NN's miss at the origin, for exp(−8‖x‖²) and for (x₁ + 1)³ / 2."""
    draws = uniforms(seed, Stream.POINTS, max(inputs) * EXPERIMENT_POINTS)
    x = 2 * draws.reshape(-1, EXPERIMENT_POINTS) - 1
    squared = _first(inputs, len(x)) @ x**2
    bump, cubic = np.exp(-8 * squared.min(axis=1)), (x[0, squared.argmin(axis=1)] + 1) ** 3 / 2
    return np.asarray([bump, cubic] - AT_ORIGIN)


def bias2_and_variance(sums: Floats, squares: Floats, count: int) -> tuple[Floats, Floats]:
    """From the sums of `count` misses and of their squares. They add up to the mean square."""
    variance = (squares - sums**2 / count) / (count - 1)
    bias2 = np.maximum(squares / count - variance, 0)
    return bias2, squares / count - bias2


def _first(counts: ArrayLike, columns: int) -> Floats:
    """The matrix that sums the first `count` rows of another, for each count."""
    return (np.arange(columns) < np.asarray(counts)[:, None]).astype(float)
