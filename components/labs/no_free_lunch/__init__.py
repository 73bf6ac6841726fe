"""No free lunch: no method wins on every problem."""

from dataclasses import replace

from components.ask import Ask, showing, tabs
from components.lab import Lab
from components.labs.no_free_lunch.league import N, league_view
from components.labs.no_free_lunch.theorem import UNSEEN, WORLD, theorem_view
from components.labs.simulations import SEED, SPREAD
from components.picture import Frames, Picture

VIEW = tabs({"league": "Methods against problems", "theorem": "The theorem"})
SETTINGS = [
    VIEW,
    *(replace(setting, when=showing(VIEW, "league")) for setting in (SPREAD, N, SEED)),
    *(replace(setting, when=showing(VIEW, "theorem")) for setting in (WORLD, UNSEEN)),
]


def view(ask: Ask) -> Picture | Frames:
    return league_view(ask) if ask[VIEW] == "league" else theorem_view(ask)


LAB = Lab("no-free-lunch", "no-free-lunch", "No free lunch", SETTINGS, view)
