"""The settings of the clustering lab."""

from dataclasses import replace
from typing import Any

from components.figures.dendrogram import LINKAGES
from components.framework.settings import (
    Choice,
    Seed,
    Setting,
    Slider,
    Switch,
    Values,
    in_view,
    sizes,
    steps,
)
from components.labs.simulations import SEED, sample_size
from core.clustering import MOST_ROUNDS
from core.language import N_

CENTRES = [[-1.6, -0.8], [0.1, 1.6], [1.6, -1.0]]
STEPPING, MERGING, COUNTING = map(in_view, ("k-means", "hierarchy", "how-many"))
TO_THE_RESULT = ("move", "cut")  # by default, the last step and a cut into three clusters

OVERLAP = Slider(
    "noise",
    N_("Overlap of the groups"),
    0.5,
    steps(0.15, 1.5, 0.05),
    ends=(N_("well apart"), N_("overlapping")),
    when=in_view("k-means", "hierarchy", "how-many"),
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
    resets=("move",),
)
LABELS = Switch("labels", N_("Show the true groups"), False, when=STEPPING)
START = Seed("start", N_("Restart"), when=in_view("k-means", "cases"), resets=("move=0",))
N = replace(
    sample_size(150, 15, 1000),
    folded=True,
    when=in_view("k-means", "cases", "how-many"),
    resets=("move",),
)

CUT = Slider(
    "cut",
    N_("Height of the cut"),
    0.0,
    (0.0, 1000.0),
    ends=(N_("all apart"), N_("one cluster")),
    step_label=N_("Next merge"),
    when=MERGING,
)
UNITS = Choice(
    "units",
    N_("x₁ is in centimetres, and x₂ in"),
    "cm",
    {"cm": N_("Centimetres"), "mm": N_("Millimetres")},
    when=MERGING,
    resets=("cut",),
)
STANDARDISE = Switch(
    "standardise", N_("Standardise the inputs"), False, when=MERGING, resets=("cut",)
)
AHEAD = Switch("ahead", N_("Show the merges above the cut"), True, when=MERGING, folded=True)
POINTS = Slider(
    "points", N_("Number of points"), 30, sizes(10, 60), when=MERGING, folded=True, resets=("cut",)
)

COUNT = replace(CLUSTERS, key="count", when=COUNTING, resets=())
GROUPS = Choice(
    "groups",
    N_("The points are"),
    "none",
    {"none": N_("Pure noise"), "three": N_("Three groups")},
    when=COUNTING,
)
METHOD = Choice(
    "method",
    N_("Method"),
    "k-means",
    {"k-means": N_("k-means"), "hierarchy": N_("Hierarchical")},
    when=COUNTING,
)


def _has_linkage(values: Values) -> bool:
    return MERGING(values) or (COUNTING(values) and values[METHOD] == "hierarchy")


LINKAGE = Choice("linkage", N_("Linkage"), "complete", LINKAGES, when=_has_linkage, resets=("cut",))


def settings() -> list[Setting[Any]]:
    return [
        CUT,
        COUNT,
        OVERLAP,
        MOVE,
        CLUSTERS,
        GROUPS,
        METHOD,
        LINKAGE,
        UNITS,
        STANDARDISE,
        LABELS,
        START,
        replace(SEED, label=N_("New points"), resets=TO_THE_RESULT),
        N,
        POINTS,
        AHEAD,
    ]
