"""The settings of the survival lab."""

from dataclasses import replace
from typing import Any

from components.framework.settings import Setting, Slider, in_view, sizes, steps
from components.labs.simulations import SEED
from core.language import N_

FEW = sizes(10, 40)  # as many patients as a timeline can show
RATIOS = (0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.4, 1.7, 2.0, 2.5, 3.0)

DEATH = Slider(
    "deaths",
    N_("Deaths so far"),
    5,
    tuple(range(FEW[-1] + 1)),
    step_label=N_("Next death"),
    when=in_view("steps"),
)
FRAILTY = Slider(
    "frailty",
    N_("Who leaves early"),
    0.7,
    steps(-0.9, 0.9, 0.1),
    ends=(N_("the healthy"), N_("the frail")),
    hint=N_("The correlation of a lifetime with the time of leaving."),
    when=in_view("informative"),
)
GUESS = Slider("guess", N_("Your hazard ratio"), 1.0, RATIOS, when=in_view("cox"))
RATIO = Slider(
    "ratio",
    N_("True hazard ratio"),
    0.5,
    RATIOS,
    ends=(N_("treatment helps"), N_("it harms")),
    when=in_view("logrank", "cox"),
)
EARLY_RATIO = Slider(
    "early",
    N_("Hazard ratio in the first year"),
    2.0,
    (0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.25, 2.5, 3.0, 3.5, 4.0),
    hint=N_("After that year, the treatment halves the hazard."),
    when=in_view("crossing"),
)
DROPOUT = Slider(
    "dropout",
    N_("Drop-out, %"),
    40,
    tuple(range(0, 75, 5)),
    hint=N_("The share who would leave within two years, if nobody died."),
)
N = Slider("n", N_("Patients, n"), 200, sizes(10, 500))


def settings() -> list[Setting[Any]]:
    own: list[Setting[Any]] = [DEATH, FRAILTY, GUESS, RATIO, EARLY_RATIO, DROPOUT, N]
    return [*own, replace(SEED, label=N_("New study"))]
