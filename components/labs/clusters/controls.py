"""The settings of the clustering lab."""

from dataclasses import replace
from typing import Any

from components.framework.settings import Seed, Setting, Slider, Switch, in_view, steps
from components.labs.simulations import SEED, sample_size
from core.clustering import MOST_ROUNDS
from core.language import N_

STEPPING = in_view("k-means")
TO_THE_RESULT = ("move",)  # the last step is the default

OVERLAP = Slider(
    "noise",
    N_("Overlap of the groups"),
    0.5,
    steps(0.15, 1.5, 0.05),
    ends=(N_("well apart"), N_("overlapping")),
    when=STEPPING,
    resets=TO_THE_RESULT,
)
MOVE = Slider(
    "move",
    N_("Step of k-means"),
    0,
    tuple(range(2 * MOST_ROUNDS + 1)),
    step_label=N_("Next step"),
    when=STEPPING,
)
CLUSTERS = Slider(
    "clusters",
    N_("Number of clusters, k"),
    3,
    tuple(range(1, 9)),
    when=STEPPING,
    resets=TO_THE_RESULT,
)
LABELS = Switch("labels", N_("Show the true groups"), False, when=STEPPING)
START = Seed("start", N_("Restart"), resets=("move=0",))
N = replace(sample_size(150, 15, 1000), folded=True, resets=TO_THE_RESULT)


def settings() -> list[Setting[Any]]:
    return [
        OVERLAP,
        MOVE,
        CLUSTERS,
        LABELS,
        START,
        replace(SEED, label=N_("New points"), resets=TO_THE_RESULT),
        N,
    ]
