"""This lab's exercises, a file for each topic."""

from components.labs.clusters.exercises.hierarchies import (
    change_the_units,
    count_at_the_cut,
    last_merge,
    linkage_by_hand,
    nearest_relative,
    silhouette_by_hand,
)
from components.labs.clusters.exercises.k_means import k_means_step, more_clusters, within_squares

__all__ = [
    "change_the_units",
    "count_at_the_cut",
    "k_means_step",
    "last_merge",
    "linkage_by_hand",
    "more_clusters",
    "nearest_relative",
    "silhouette_by_hand",
    "within_squares",
]
