"""This lab's exercises, a file for each topic."""

from components.labs.cross_validation.exercises.folds import (
    average_over_folds,
    judge_a_procedure,
    rows_in_a_round,
)
from components.labs.cross_validation.exercises.tuning import choose_k, one_standard_error

__all__ = [
    "average_over_folds",
    "choose_k",
    "judge_a_procedure",
    "one_standard_error",
    "rows_in_a_round",
]
