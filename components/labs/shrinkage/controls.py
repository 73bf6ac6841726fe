"""The settings of the shrinkage lab."""

from dataclasses import replace
from typing import Any, cast

from components.framework.settings import Choice, Setting, Slider, steps
from components.labs.simulations import CURVE_NOISE, SEED, sample_size
from components.teaching import families
from components.teaching.family import Family
from components.teaching.flexibility import family_titles
from core.language import N_
from core.models.penalised import Penalised


def _falling(*decades: float) -> tuple[float, ...]:
    return tuple(round(step * decade, 4) for decade in decades for step in (7, 5, 3, 2, 1.5, 1))


# A penalty on the slopes' sizes bites at far smaller values than one on their squares.
SELECTING = (3.0, 2.0, 1.5, 1.0, *_falling(0.1, 0.01), 0.007, 0.005, 0.003), 0.3
SQUARING = (3000.0, 2000.0, 1500.0, 1000.0, *_falling(100.0, 10.0, 1.0, 0.1)), 30.0


def _for_many_inputs(family: Family) -> Family:
    """With the penalties that suit this lab, at which its whole path is instant."""
    ladder, default = SELECTING if cast(Penalised, family.model()).selects else SQUARING
    knob = replace(families.PENALTY, ladder=ladder, default=default)
    return replace(family, knob=knob, seconds=None)


METHODS = {
    name: _for_many_inputs(family)
    for name, family in families.FAMILIES.items()
    if family.knob is families.PENALTY
}
PENALTY = Slider(
    "penalty",
    N_("Penalty, λ"),
    SELECTING[1],
    SELECTING[0],
    ends=(N_("strong: rigid"), N_("weak: flexible")),
    most=max(SQUARING[0]),
)
MODEL = Choice("model", N_("Model"), "lasso", family_titles(METHODS), resets=(PENALTY.key,))
N = sample_size(50, 20, 300)
P = Slider("p", N_("Inputs"), 40, (5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200))
USEFUL = Slider("useful", N_("Inputs that matter"), 5, (1, 2, 3, 4, *P.ladder))
CORRELATION = Slider(
    "correlation", N_("Correlation of inputs"), 0.0, steps(0, 0.9, 0.05), folded=True
)
NOISE = replace(CURVE_NOISE, label=N_("Noise"), default=1.5, ladder=steps(0.1, 3, 0.1))


def settings() -> list[Setting[Any]]:
    return [PENALTY, MODEL, N, P, USEFUL, CORRELATION, NOISE, SEED]
