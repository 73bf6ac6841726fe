"""How a model's prediction at one input varies from training set to training set."""

from collections.abc import Iterable

import numpy as np
from scipy.special import ndtr

from core.assessment.bias_variance import BiasVariance, Tally, decompose, noise_free
from core.checks import Floats
from core.models.base import Fit, Model
from core.populations.base import Nodes, Population
from core.sample import Sample


def prediction_moments(
    model: Model, population: Population, sets: Iterable[Sample], x0: float
) -> Floats:
    """(sets, 2, levels): given each set's inputs, the prediction's mean and variance over noise."""
    point = np.array([[x0]])
    fits = (model.fit(noise_free(population, train)) for train in sets)
    noise = population.irreducible_error
    return np.array(
        [[fit.predict(point)[:, 0], noise * fit.noise_gain(point)[:, 0]] for fit in fits]
    )


def simulated_moments(fit: Fit, x0: float) -> Floats:
    """(2, levels), for a model that is no smoother: its set's own noise stands for the variance."""
    guesses = fit.predict(np.array([[x0]]))[:, 0]
    return np.array([guesses, 0 * guesses])


def decompose_at(model: Model, population: Population, moments: Floats, x0: float) -> BiasVariance:
    deviation = moments[:, 0] - population.truth([x0])
    loss = deviation**2 + moments[:, 1]
    terms = deviation[..., None, None], deviation**2, loss, loss**2
    sums = Tally(*(term.sum(axis=0) for term in terms))
    return decompose(model, population, sums, len(moments), Nodes(np.array([[x0]]), np.ones(1)))


def prediction_density(model: Model, moments: Floats, edges: Floats) -> Floats:
    """(levels, bins): the prediction's density. Given the inputs, a smoother's is exactly normal.

    For another model it is a kernel estimate, with Scott's bandwidth.
    """
    mean, spread = moments[:, 0, :, None], np.sqrt(moments[:, 1, :, None]) + 1e-9
    if not model.is_smoother:
        spread = spread + mean.std(axis=0) * len(moments) ** -0.2
    return np.asarray(np.diff(ndtr((edges - mean) / spread).mean(axis=0)) / np.diff(edges))
