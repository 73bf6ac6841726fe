"""No free lunch: no method wins on every problem."""

from dataclasses import replace
from typing import Any

from components.framework.lab import Lab, View
from components.framework.settings import Setting, in_view
from components.labs.no_free_lunch.entrants import methods
from components.labs.no_free_lunch.league import METHODS, N, league_view
from components.labs.no_free_lunch.theorem import UNSEEN, WORLD, theorem_view
from components.labs.simulations import SEED, SPREAD
from core.language import N_


def settings() -> list[Setting[Any]]:
    offered = replace(METHODS, options={name: m.title for name, m in methods().items()})
    return [
        *(replace(setting, when=in_view("league")) for setting in (SPREAD, N, SEED, offered)),
        *(replace(setting, when=in_view("theorem")) for setting in (WORLD, UNSEEN)),
    ]


VIEWS = (
    View("league", N_("Methods against problems"), league_view),
    View("theorem", N_("The theorem"), theorem_view),
)
LAB = Lab("no-free-lunch", "no-free-lunch", N_("No free lunch"), VIEWS, settings)
