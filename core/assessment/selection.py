"""Choosing inputs by their relation to the labels, before the split or inside each fold."""

import numpy as np

from core.assessment.cross_validation import cross_validate
from core.assessment.errors import error_on
from core.checks import Floats, Indices
from core.models.base import Model
from core.populations.mixture import Mixture
from core.sample import Sample


def pure_noise(n: int, inputs: int, seed: int) -> Sample:
    """Two classes that take turns, and inputs that have nothing to do with them."""
    return Mixture(np.zeros((2, inputs)), [0, 1], 1).sample(n, seed, balanced=True)


def paired_folds(n: int, count: int) -> Indices:
    """Stratified folds for classes that take turns. The rows are in random order already."""
    return np.arange(n) // 2 % count


def most_related(sample: Sample, keep: int) -> Indices:
    """The columns most correlated with y, strongest first."""
    x = sample.x - sample.x.mean(axis=0)
    strength = np.abs(sample.y @ x) / np.sqrt(np.einsum("ij,ij->j", x, x))
    return np.argsort(-strength)[:keep]


def selected_before(model: Model, sample: Sample, fold_ids: Indices, keep: int) -> Floats:
    """The wrong way: the held-out labels have already helped to choose the inputs."""
    return cross_validate(model, sample.columns(most_related(sample, keep)), fold_ids).mean


def selected_inside(model: Model, sample: Sample, fold_ids: Indices, keep: int) -> Floats:
    errors = []
    for fold in range(fold_ids.max() + 1):
        held = fold_ids == fold
        narrow = sample.columns(most_related(sample.subset(~held), keep))
        errors.append(error_on(model.fit(narrow.subset(~held)), narrow.subset(held)))
    return np.asarray(np.mean(errors, axis=0))
