"""The settings of the bootstrap lab."""

from dataclasses import replace
from typing import Any

from components.framework.ask import Ask
from components.framework.settings import Seed, Setting, Slider, Switch, in_view, steps
from components.labs.simulations import CURVE_NOISE, SEED, sample_size
from core.assessment.bootstrap import RESAMPLES
from core.language import N_
from core.populations.linear import Trend

RESAMPLING, COVERING = in_view("resample"), in_view("intervals")

COUNT = Slider(
    "resamples",
    N_("Resamples drawn"),
    100,
    (*range(1, 21), 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 700, RESAMPLES),
    step_label=N_("Resample"),
    when=RESAMPLING,
)
CONFIDENCE = Slider(
    "confidence", N_("Confidence, %"), 95, (*range(50, 90, 5), *range(90, 100)), when=COVERING
)
N = sample_size(50, 10, 500)
NOISE = replace(CURVE_NOISE, label=N_("Noise"), ladder=steps(0.2, 2, 0.05))
UNEQUAL = Switch(
    "unequal", N_("Unequal noise"), False, hint=N_("It grows away from the middle of x.")
)
CONFOUNDED = Switch(
    "confounded",
    N_("An omitted confounder"),
    False,
    hint=N_("A hidden cause of both x and y."),
    when=COVERING,
)
DRAW = Seed("draw", N_("New resamples"), when=RESAMPLING)


def settings() -> list[Setting[Any]]:
    return [
        COUNT,
        CONFIDENCE,
        N,
        NOISE,
        UNEQUAL,
        CONFOUNDED,
        replace(SEED, label=N_("New sample")),
        DRAW,
    ]


def chosen_trend(ask: Ask) -> tuple[Trend, str]:
    """The population that the link names, and the Python that makes it."""
    noise, unequal, confounded = ask[NOISE], ask[UNEQUAL], ask[CONFOUNDED] and COVERING(ask)
    source = f"Trend(noise={noise}, unequal={unequal}, confounded={confounded})"
    return Trend(noise, unequal=unequal, confounded=confounded), f"population = {source}\n"
