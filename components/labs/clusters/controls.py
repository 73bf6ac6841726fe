"""The settings of the clustering lab."""

from dataclasses import replace
from typing import Any

from components.framework.settings import (
    Seed,
    Setting,
    Slider,
    Switch,
    in_view,
    steps,
)
from components.labs.simulations import SEED, sample_size
from core.clustering import MOST_ROUNDS

STEPPING = in_view("k-means")
TO_THE_RESULT = ("move",)  # the last step is the default

OVERLAP = Slider(
    "noise",
    "Overlap of the groups",
    0.5,
    steps(0.15, 1.5, 0.05),
    ends=("well apart", "overlapping"),
    when=STEPPING,
    resets=TO_THE_RESULT,
)
MOVE = Slider(
    "move",
    "Step of k-means",
    0,
    tuple(range(2 * MOST_ROUNDS + 1)),
    step_label="Next step",
    when=STEPPING,
)
CLUSTERS = Slider(
    "clusters", "Number of clusters, k", 3, tuple(range(1, 9)), when=STEPPING, resets=TO_THE_RESULT
)
LABELS = Switch("labels", "Show the true groups", False, when=STEPPING)
START = Seed("start", "Restart", resets=("move=0",))
N = replace(sample_size(150, 15, 1000), folded=True, resets=TO_THE_RESULT)


def settings() -> list[Setting[Any]]:
    return [
        OVERLAP,
        MOVE,
        CLUSTERS,
        LABELS,
        START,
        replace(SEED, label="New points", resets=TO_THE_RESULT),
        N,
    ]
