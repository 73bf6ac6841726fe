"""The settings of the clustering lab."""

from dataclasses import replace
from typing import Any

from components.ask import showing, tabs
from components.labs.simulations import SEED, sample_size
from components.settings import Seed, Setting, Slider, Switch, steps
from core.clustering import MOST_ROUNDS

VIEW = tabs({"k-means": "Step through k-means", "cases": "Apart and overlapping"})
STEPPING = showing(VIEW, "k-means")
FROM_THE_TOP = ("move",)

OVERLAP = Slider(
    "noise",
    "Overlap of the groups",
    0.5,
    steps(0.15, 1.5, 0.05),
    ends=("well apart", "overlapping"),
    when=STEPPING,
    resets=FROM_THE_TOP,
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
    "clusters", "Number of clusters, k", 3, tuple(range(1, 9)), when=STEPPING, resets=FROM_THE_TOP
)
LABELS = Switch("labels", "Show the true groups", False, when=STEPPING)
START = Seed("start", "Restart", resets=FROM_THE_TOP)
N = replace(sample_size(150, 15, 1000), folded=True, resets=FROM_THE_TOP)

SETTINGS: list[Setting[Any]] = [
    VIEW,
    OVERLAP,
    MOVE,
    CLUSTERS,
    LABELS,
    START,
    replace(SEED, label="New points", resets=FROM_THE_TOP),
    N,
]
