"""This lab's exercises, a file for each topic."""

from components.labs.double_descent.exercises.descent import find_the_peak, past_the_peak
from components.labs.double_descent.exercises.networks import (
    count_parameters,
    early_stopping,
    gradient_step,
    relu_by_hand,
)

__all__ = [
    "count_parameters",
    "early_stopping",
    "find_the_peak",
    "gradient_step",
    "past_the_peak",
    "relu_by_hand",
]
