"""This lab's exercises, a file for each topic."""

from components.labs.classification.exercises.neighbours import (
    down_to_one_neighbour,
    knn_vote,
    training_curve,
    wilder_boundary,
)
from components.labs.classification.exercises.other_models import (
    bayes_error,
    lda_boundary,
    logistic_odds,
    logistic_probability,
    tree_prediction,
)

__all__ = [
    "bayes_error",
    "down_to_one_neighbour",
    "knn_vote",
    "lda_boundary",
    "logistic_odds",
    "logistic_probability",
    "training_curve",
    "tree_prediction",
    "wilder_boundary",
]
