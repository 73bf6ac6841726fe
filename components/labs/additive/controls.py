"""The settings of the lab on splines and additive models."""

from dataclasses import replace
from typing import Any

from components.framework.settings import Choice, Setting, Slider, in_view, steps
from components.labs import simulations
from components.teaching.families.local import SPAN as SPAN_KNOB
from components.teaching.family import FLEXIBILITY
from components.teaching.flexibility import knob_slider
from core.language import N_

PIECEWISE, LOCAL = in_view("pieces", "basis"), in_view("local")

KNOTS = Slider(
    "knots",
    N_("Number of knots"),
    6,
    tuple(range(13)),
    ends=FLEXIBILITY,
    when=in_view("pieces", "ends"),
)
PLACES = [
    Slider(f"knot{number}", label, default, steps(0.04, 0.96, 0.02), when=in_view("basis"))
    for number, label, default in (
        (1, N_("Blue knot"), 0.34),
        (2, N_("Orange knot"), 0.5),
        (3, N_("Green knot"), 0.8),
    )
]
DEGREE = Choice(
    "degree",
    N_("Pieces"),
    "3",
    {"0": N_("Steps"), "1": N_("Lines"), "3": N_("Cubics")},
    when=PIECEWISE,
)
JOINS = Choice(
    "joins",
    N_("What must match at a knot"),
    "3",
    {"0": N_("Nothing"), "1": N_("Height"), "2": N_("+ slope"), "3": N_("+ curvature")},
    when=PIECEWISE,
)
SPAN = replace(knob_slider(SPAN_KNOB, LOCAL), default=0.2)
X0 = replace(simulations.X0, default=0.4, when=LOCAL)
DF = Slider(
    "df",
    N_("Each curve’s df"),
    4,
    tuple(range(1, 13)),
    ends=FLEXIBILITY,
    when=in_view("gam", "interaction"),
)
STRENGTH = Slider(
    "strength",
    N_("Strength of the interaction"),
    4.0,
    steps(0, 6, 0.5),
    when=in_view("interaction"),
)
NOISE = replace(simulations.CURVE_NOISE, ladder=steps(0.2, 2.5, 0.05), folded=True)
N = replace(simulations.sample_size(80, 40, 300), folded=True)
CURVE = replace(
    simulations.CURVE, default="wiggly", when=in_view("pieces", "basis", "ends", "local")
)


def settings() -> list[Setting[Any]]:
    return [
        KNOTS,
        *PLACES,
        SPAN,
        X0,
        STRENGTH,
        DF,
        DEGREE,
        JOINS,
        CURVE,
        simulations.SEED,
        NOISE,
        N,
    ]
