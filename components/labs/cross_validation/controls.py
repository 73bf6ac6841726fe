"""The settings of the cross-validation lab."""

from dataclasses import replace
from typing import Any

from components.framework.settings import (
    VIEW,
    Choice,
    Seed,
    Setting,
    Slider,
    Switch,
    Values,
    in_view,
    steps,
)
from components.labs.simulations import (
    EITHER_DATA,
    EITHER_NOISE,
    POPULATION,
    SEED,
    TASK,
    sample_size,
)
from components.teaching.families import FAMILIES, LOCAL
from components.teaching.flexibility import knob_sliders
from core.language import N_

LARGEST_N = 200

ONE_SPLIT = in_view("folds", "choose")
ANY_SPLIT = in_view("folds", "choose", "again")
SIMULATED = in_view("folds", "choose", "again", "count")
ON_NOISE = in_view("wrong")


def with_classes(ask: Values) -> bool:
    return ask[TASK] == "classification"


def _with_method(name: str) -> Any:
    return lambda ask: ask[VIEW] == "again" or (ONE_SPLIT(ask) and ask[METHOD] == name)


METHOD = Choice(
    "method",
    N_("Method"),
    "folds",
    {"validation": N_("Validation set"), "folds": N_("Folds"), "loo": N_("Leave one out")},
    when=ONE_SPLIT,
    resets=("fold",),
)
FOLD = Slider(
    "fold",
    N_("Fold held out"),
    1,
    tuple(range(1, LARGEST_N + 1)),
    step_label=N_("Next fold"),
    when=lambda ask: ask[VIEW] == "folds" and ask[METHOD] != "validation",
)
FOLDS = Slider(
    "folds",
    N_("Number of folds"),
    10,
    (*range(2, 11), 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, LARGEST_N),
    when=_with_method("folds"),
    resets=("fold",),
)
SHARE = Slider(
    "share", N_("Share held out"), 0.5, steps(0.1, 0.9, 0.05), when=_with_method("validation")
)
STRATIFY = Switch(
    "stratify",
    N_("Stratify: each fold gets its share of each class"),
    False,
    when=lambda ask: ANY_SPLIT(ask) and with_classes(ask),
    folded=True,
)
MODEL = Choice("model", N_("Model"), "polynomial", {}, style="menu", when=SIMULATED)
N = sample_size(80, 20, LARGEST_N)
SPLIT = Seed("split", N_("New split"), when=ONE_SPLIT)
SPLITS = Seed("splits", N_("Ten new splits"), when=in_view("again"))
INPUTS = Slider(
    "inputs",
    N_("Inputs, all pure noise"),
    2000,
    (20, 50, 100, 200, 500, 1000, 2000, 5000),
    when=ON_NOISE,
)
KEEP = Slider("keep", N_("Inputs kept"), 50, (1, 2, 3, 5, 10, 20, 30, 50, 100, 200), when=ON_NOISE)


def settings() -> list[Setting[Any]]:
    return [
        FOLD,
        *knob_sliders(lambda ask: LOCAL if ON_NOISE(ask) else FAMILIES[ask[MODEL]]),
        METHOD,
        FOLDS,
        SHARE,
        INPUTS,
        KEEP,
        N,
        replace(TASK, when=SIMULATED),
        MODEL,
        replace(SEED, label=N_("New data")),
        SPLIT,
        SPLITS,
        replace(EITHER_NOISE, when=SIMULATED, folded=True),
        replace(EITHER_DATA, when=SIMULATED, folded=True),
        STRATIFY,
        replace(POPULATION, when=lambda ask: SIMULATED(ask) and with_classes(ask), folded=True),
    ]
