"""The settings of the tuning lab."""

from dataclasses import replace
from typing import Any

from components.framework.settings import Seed, Setting, Slider, in_view, steps
from components.labs.simulations import CURVE, CURVE_NOISE, SEED, sample_size
from core.language import N_

MAPPING, SEARCHING, CHOOSING = map(in_view, ("map", "search", "optimism"))
WITH_CURVE, FLEXIBILITY = in_view("map", "search"), (N_("rigid"), N_("flexible"))
_RUNGS = (1, 1.5, 2, 3, 5, 7)

PENALTY = Slider(
    "penalty",
    N_("Penalty, λ"),
    0.01,
    (10, *(round(rung * 10.0**power, 4) for power in (0, -1, -2, -3) for rung in _RUNGS[::-1])),
    ends=FLEXIBILITY,
    when=MAPPING,
)
GAMMA = Slider(
    "gamma",
    N_("Narrowness of the bumps, γ"),
    100,
    (1, 2, 3, 5, 7, *(round(rung * 10**power) for power in (1, 2) for rung in _RUNGS), 1000),
    ends=FLEXIBILITY,
    when=MAPPING,
)
SIDE = Slider("side", N_("Grid values per parameter"), 4, tuple(range(1, 9)), when=SEARCHING)
CANDIDATES = Slider(
    "candidates",
    N_("Candidates tried"),
    20,
    (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100),
    when=CHOOSING,
)
SPREAD = Slider(
    "differ",
    N_("How much they truly differ"),
    0.0,
    steps(0, 0.8, 0.1),
    ends=(N_("all alike"), N_("widely")),
    when=CHOOSING,
)
SETS = Slider("sets", N_("Data sets"), 200, (20, 50, 100, 200, 500), when=CHOOSING, folded=True)
N = sample_size(50, 20, 150)
SEARCH = Seed("search", N_("New random search"), when=SEARCHING)
FOLDING = Seed("split", N_("New folds"), when=WITH_CURVE)


def settings() -> list[Setting[Any]]:
    curve: list[Setting[Any]] = [CURVE_NOISE, CURVE]
    folded = [replace(it, when=WITH_CURVE, folded=True) for it in curve]
    seeds = [SEARCH, replace(SEED, label=N_("New data")), FOLDING]
    return [PENALTY, GAMMA, SIDE, CANDIDATES, SPREAD, N, *seeds, *folded, SETS]
