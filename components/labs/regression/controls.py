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
from components.labs.simulations import (
    CURVE,
    CURVE_MODEL,
    CURVE_NOISE,
    SEED,
    X0,
    chosen_curve,
    sample_size,
)
from components.teaching.flexibility import knob_sliders
from core.models.catalogue import FAMILIES, LOCAL
from core.populations.surface import Curve
from core.sample import Sample

MOST_PINS = 3


class Pins(Setting[tuple[int, ...]]):
    """Levels of the current family whose fits stay on screen."""

    rule = f"up to {MOST_PINS} whole numbers, divided by commas"

    def parse(self, text: str) -> tuple[int, ...]:
        levels = tuple(dict.fromkeys(int(part) for part in text.split(",") if part))
        if len(levels) > MOST_PINS or not all(1 <= level <= 200 for level in levels):
            raise ValueError(text)
        return levels

    def format(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value))


FITTING, BEATING, GUESSING, IN_3D = map(in_view, ("fit", "beat", "guess", "surface"))

MODEL = replace(CURVE_MODEL, when=FITTING, resets=("pins",))
N = sample_size(50, 10, 500)
PINS = Pins("pins", "Pinned fits", ())
STICKS = Choice(
    "sticks",
    "Sticks from the points",
    "none",
    {"none": "None", "truth": "To the true f", "fit": "To the fit"},
    when=FITTING,
)
SHOW_FIT = Switch("showfit", "Show the current fit", True, when=FITTING, folded=True)
LEFT = Slider("left", "Your line’s left end", 8.0, steps(-1, 13, 0.1), when=BEATING)
RIGHT = Slider("right", "Your line’s right end", 5.0, steps(-1, 13, 0.1), when=BEATING)
REVEAL = Switch("reveal", "Reveal least squares", False, when=BEATING)
SHEET = Choice(
    "sheet",
    "Surface",
    "truth",
    {"truth": "True f", "plane": "Plane", "smooth": "Smooth", "rough": "Rough"},
    when=IN_3D,
)


def settings() -> list[Setting[Any]]:
    return [
        SHEET,
        *knob_sliders(lambda ask: {"fit": FAMILIES[ask[MODEL]], "guess": LOCAL}.get(ask[VIEW])),
        replace(X0, when=GUESSING),
        LEFT,
        RIGHT,
        REVEAL,
        CURVE_NOISE,
        N,
        MODEL,
        replace(CURVE, when=lambda ask: not IN_3D(ask)),
        STICKS,
        SEED,
        PINS,
        SHOW_FIT,
    ]


def simulation(ask: Ask) -> tuple[Curve, Sample, str]:
    """The population, its training set, and the Python that makes both."""
    population, source = chosen_curve(ask)
    code = f"population = {source}\ntrain = population.sample({ask[N]}, seed={ask[SEED]})\n"
    return population, population.sample(ask[N], ask[SEED]), code
