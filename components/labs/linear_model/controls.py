"""The settings of the linear model lab."""

from dataclasses import replace
from typing import Any

from components.framework.settings import Choice, Setting, Slider, in_view, steps
from components.labs.simulations import CURVE_NOISE, SEED, sample_size
from core.language import N_
from core.populations.plane import REACH

USELESS = Slider("p", N_("Useless inputs, p"), 10, tuple(range(1, 21)), when=in_view("useless"))
X0 = Slider("x0", N_("The input x₀"), 1.0, steps(-REACH, REACH, 0.1), when=in_view("bands"))
CONFIDENCE = Slider(
    "confidence", N_("Confidence, %"), 95, (50, 60, 70, 80, 90, 95, 99), when=in_view("bands")
)
CORRELATION = Slider(
    "correlation",
    N_("Correlation of the inputs"),
    -0.8,
    steps(-0.9, 0.9, 0.1),
    hint=N_("Below zero, it is the weaker students who get more tutoring."),
    when=in_view("adjust"),
)
TERMS = Slider(
    "terms",
    N_("Terms in the model"),
    2,
    (1, 2, 3),
    ends=(N_("one line"), N_("two slopes")),
    when=in_view("groups"),
)
INTERACTION = Slider(
    "interaction",
    N_("True interaction"),
    -1.5,
    steps(-2, 2, 0.1),
    hint=N_("B’s slope less A’s."),
    when=in_view("groups"),
)
FLAWS = {
    "none": N_("Nothing"),
    "curve": N_("A curve"),
    "unequal": N_("Unequal variance"),
    "correlated": N_("Correlated errors"),
    "outlier": N_("An outlier"),
    "collinear": N_("Collinearity"),
}
FLAW = Choice("flaw", N_("What is wrong"), "none", {}, when=in_view("bands", "diagnostics"))
STRENGTH = Slider(
    "strength", N_("Strength of the flaw"), 0.8, steps(0, 1, 0.1), when=in_view("diagnostics")
)
POINT_Y = Slider(
    "y",
    N_("Your point’s y"),
    -1.0,
    steps(-6, 10, 0.25),
    hint=N_("Or drag the large point in the picture."),
    when=in_view("influence"),
)
POINT_X = Slider("x", N_("Your point’s x"), 5.0, steps(-6, 6, 0.25), when=in_view("influence"))
N = sample_size(50, 10, 300)
NOISE = replace(CURVE_NOISE, label=N_("Noise"), ladder=steps(0.2, 2, 0.1))


def settings() -> list[Setting[Any]]:
    own: list[Setting[Any]] = [
        USELESS,
        X0,
        CORRELATION,
        TERMS,
        INTERACTION,
        STRENGTH,
        FLAW,
        POINT_Y,
        POINT_X,
    ]
    return [*own, N, NOISE, CONFIDENCE, replace(SEED, label=N_("New sample"))]
