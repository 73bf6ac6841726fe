"""The settings of the regression lab."""

from dataclasses import replace
from typing import Any

from components.framework.ask import Ask
from components.framework.settings import (
    VIEW,
    Choice,
    Setting,
    Slider,
    Switch,
    in_view,
    steps,
)
from components.labs.learning import flexible_one
from components.labs.regression.pins import PINS
from components.labs.simulations import (
    CURVE,
    CURVE_MODEL,
    CURVE_NOISE,
    SEED,
    X0,
    chosen_curve,
    curve_families,
    sample_size,
)
from components.teaching.families import FAMILIES, LOCAL
from components.teaching.flexibility import family_titles, knob_sliders
from core.language import N_
from core.populations.surface import Curve
from core.sample import Sample

FITTING, BEATING, GUESSING, IN_3D = map(in_view, ("fit", "beat", "guess", "surface"))

MODEL = replace(CURVE_MODEL, when=in_view("fit", "learning"))
N = sample_size(50, 10, 500)
DISTANCES = Choice(
    "sticks",
    N_("Distances from the points"),
    "none",
    {"none": N_("None"), "truth": N_("To the true f"), "fit": N_("To the fit")},
    when=FITTING,
)
SHOW_FIT = Switch("showfit", N_("Show the current fit"), True, when=FITTING, folded=True)
LEFT = Slider("left", N_("Your line’s left end"), 8.0, steps(-1, 13, 0.1), when=BEATING)
RIGHT = Slider("right", N_("Your line’s right end"), 5.0, steps(-1, 13, 0.1), when=BEATING)
REVEAL = Switch("reveal", N_("Reveal least squares"), False, when=BEATING)
SHEET = Choice(
    "sheet",
    N_("Surface"),
    "truth",
    {"truth": N_("True f"), "plane": N_("Plane"), "smooth": N_("Smooth"), "rough": N_("Rough")},
    when=IN_3D,
)


def settings() -> list[Setting[Any]]:
    return [
        SHEET,
        *knob_sliders(
            lambda ask: {
                "fit": FAMILIES[ask[MODEL]],
                "guess": LOCAL,
                "learning": flexible_one(FAMILIES[ask[MODEL]]),
            }.get(ask[VIEW]),
            curve_families().values(),
        ),
        replace(X0, when=GUESSING),
        LEFT,
        RIGHT,
        REVEAL,
        CURVE_NOISE,
        N,
        replace(MODEL, options=family_titles(curve_families())),
        replace(CURVE, when=lambda ask: not IN_3D(ask)),
        DISTANCES,
        SEED,
        PINS,
        SHOW_FIT,
    ]


def simulation(ask: Ask) -> tuple[Curve, Sample, str]:
    """The population, its training set, and the Python that makes both."""
    population, source = chosen_curve(ask)
    code = f"population = {source}\ntrain = population.sample({ask[N]}, seed={ask[SEED]})\n"
    return population, population.sample(ask[N], ask[SEED]), code
