"""The settings of the double descent lab."""

from dataclasses import replace
from typing import Any

from components.framework.settings import Setting, Slider, steps
from components.labs.simulations import CURVE, CURVE_NOISE, SEED
from core.language import N_

_BEYOND = (45, 50, 55, 60, 70, 80, 90, 100, 120, 150, 200, 250, 300, 400, 500)
TERMS = Slider(
    "terms",
    N_("Terms: waves added up"),
    300,
    (*range(1, 21), *range(22, 42, 2), *_BEYOND),
    ends=(N_("rigid"), N_("flexible")),
)
RIDGE = Slider(
    "penalty",
    N_("Ridge penalty, λ"),
    0.0,
    (0.0, 0.000001, 0.00001, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0),
    ends=(N_("none"), N_("strong")),
)
# With more points, rounding error often stops a fit short of meeting them all.
N = Slider("n", N_("Sample size, n"), 20, (*range(8, 21), *range(22, 32, 2)))
NOISE = replace(CURVE_NOISE, default=0.5, ladder=steps(0.0, 1.5, 0.05))


def settings() -> list[Setting[Any]]:
    return [TERMS, RIDGE, NOISE, N, CURVE, SEED]
