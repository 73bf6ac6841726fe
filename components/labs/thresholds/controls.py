"""The settings of the thresholds lab."""

from dataclasses import replace
from typing import Any

from components.figures.roc import THRESHOLDS
from components.framework.settings import Choice, Setting, Slider, in_view
from components.labs.simulations import MIXTURE, POPULATION, SEED, SPREAD, sample_size
from components.teaching.families import FAMILIES
from components.teaching.flexibility import knob_sliders
from core.language import N_
from core.populations.catalogue import MIXTURES

THRESHOLD = Slider(
    "threshold",
    N_("Threshold"),
    0.5,
    THRESHOLDS,
    ends=(N_("quick to say orange"), N_("slow")),
    when=in_view("roc", "cost", "precision"),
)
RARITY = Slider(
    "orange",
    N_("Orange’s share, %"),
    50,
    (50, 45, 40, 35, 30, 25, 20, 15, 12, 10, 8, 6, 5, 4, 3, 2),
    ends=(N_("common"), N_("rare")),
)
COST = Slider(
    "cost",
    N_("Cost of a miss"),
    1.0,
    (0.1, 0.2, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0, 9.0, 15.0, 20.0, 30.0, 50.0),
    hint=N_("A false alarm costs 1."),
    when=in_view("roc", "cost"),
)
MODEL = Choice("model", N_("Model"), "knn", {}, style="menu")
DATA = replace(
    MIXTURE, options={n: shape.title for n, shape in MIXTURES.items() if len(shape.centres(1)) == 2}
)
# The rarest class still has four points.
N = sample_size(400, 200, 800)


def settings() -> list[Setting[Any]]:
    return [
        THRESHOLD,
        *knob_sliders(lambda values: FAMILIES.get(values[MODEL])),
        RARITY,
        COST,
        MODEL,
        DATA,
        SEED,
        *(replace(setting, folded=True) for setting in (SPREAD, N, POPULATION)),
    ]
