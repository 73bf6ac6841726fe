"""The settings of the trees lab."""

from dataclasses import replace
from typing import Any

from components.framework.settings import Choice, Seed, Setting, Slider, Switch, in_view, steps
from components.labs.simulations import CURVE, SEED, sample_size
from core.language import N_
from core.populations.for_trees import FOREST_INPUTS

SPLITTING, BOOSTING = in_view("split"), in_view("boost")
FLEXIBILITY = (N_("rigid"), N_("flexible"))
CRITERIA = {"rss": N_("RSS"), "gini": N_("Gini index"), "entropy": N_("Entropy")}

CUT = Slider("cut", N_("Where to split"), 0.7, steps(0.02, 0.98, 0.02), when=SPLITTING)
INPUT = Choice("input", N_("Split on"), "1", {"1": "x₁", "2": "x₂"}, when=SPLITTING)
CRITERION = Choice("criterion", N_("Judge a split by"), "rss", CRITERIA, when=SPLITTING)
GREEDY = Switch("greedy", N_("Show the greedy choice"), False, when=SPLITTING)
SPLITS = Slider(
    "splits",
    N_("Splits so far"),
    1,
    tuple(range(20)),
    ends=FLEXIBILITY,
    step_label=N_("Next split"),
    when=in_view("grow"),
)
ALPHA = Slider(
    "alpha",
    N_("Price of a leaf, α"),
    3.0,
    (500, 300, 200, 150, 100, 70, 50, 30, 20, 15, 10, 7, 5, 3, 2, 1.5, 1, 0.7, 0.5, 0.3, 0.2, 0.1),
    ends=FLEXIBILITY,
    when=in_view("prune"),
)
TRIED = Slider(
    "m",
    N_("Inputs tried at a split, m"),
    FOREST_INPUTS,
    tuple(range(1, FOREST_INPUTS + 1)),
    ends=(N_("most random"), N_("bagging")),
    when=in_view("forest"),
)
ROUNDS = Slider(
    "rounds",
    N_("Rounds of boosting"),
    3,
    (*range(1, 9), 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200),
    ends=FLEXIBILITY,
    step_label=N_("More rounds"),
    when=BOOSTING,
)
RATE = Slider(
    "rate",
    N_("Learning rate, λ"),
    0.2,
    (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1),
    ends=(N_("slow"), N_("fast")),
    when=BOOSTING,
)
DEPTH = Slider("depth", N_("Splits in each tree, d"), 2, (1, 2, 3, 4, 5, 6), when=BOOSTING)
TWIN = Switch("twin", N_("Add a close copy of an input"), False, when=in_view("importance"))
USEFUL = Choice(
    "useful",
    N_("Inputs that matter"),
    "all",
    {"all": N_("All eight"), "one": N_("Only one")},
    when=in_view("forest"),
)
NOISE = Slider("noise", N_("Noise: scatter around f"), 1.5, steps(0, 3, 0.1))
SHAPE = Choice(
    "shape",
    N_("The true f"),
    "boxes",
    {"boxes": N_("Four boxes"), "slope": N_("A smooth slope")},
    when=in_view("split", "grow", "prune"),
)
N = replace(sample_size(100, 30, 400), folded=True)
FOLDING = Seed("split", N_("New folds"), when=in_view("prune"), folded=True)


def settings() -> list[Setting[Any]]:
    main: list[Setting[Any]] = [CUT, SPLITS, ALPHA, TRIED, ROUNDS, RATE, INPUT, CRITERION, GREEDY]
    curve = replace(CURVE, when=BOOSTING, folded=True)
    return [*main, TWIN, NOISE, SHAPE, USEFUL, SEED, replace(DEPTH, folded=True), N, curve, FOLDING]
