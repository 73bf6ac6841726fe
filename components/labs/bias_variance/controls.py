"""The settings of the bias-variance lab."""

from dataclasses import replace
from typing import Any

from components.ask import Ask, showing, tabs
from components.flexibility import knob_slider, knob_sliders
from components.labs.simulations import (
    CURVE,
    CURVE_MODEL,
    CURVE_NOISE,
    MIXTURE,
    POPULATION,
    SEED,
    SPREAD,
    X0,
    sample_size,
)
from components.settings import Setting, Slider, Switch
from core.models import catalogue

VIEW = tabs(
    {"fits": "Many fits", "point": "At one point", "truths": "Three truths", "classes": "Classes"}
)
WITH_CLASSES = showing(VIEW, "classes")
WITH_NUMBERS = showing(VIEW, "fits", "point", "truths")

MODEL = replace(CURVE_MODEL, when=WITH_NUMBERS)
K = knob_slider(catalogue.K)
OTHER_K = replace(
    K,
    key="k2",
    label="K in the small picture",
    default=51,
    ends=("", ""),
    when=WITH_CLASSES,
    folded=True,
)
N = sample_size(50, 10, 200)
SETS = Slider(
    "sets",
    "Training sets drawn",
    20,
    tuple(range(1, 31)),
    step_label="Add a training set",
    when=showing(VIEW, "fits", "point", "classes"),
)
REDRAW = Switch("redraw", "Redraw the inputs too", False)
# Keys of their own, so that the regression views keep their settings meanwhile.
CLASS_DATA = replace(MIXTURE, key="mixture", when=WITH_CLASSES)
OVERLAP = replace(SPREAD, key="overlap", when=WITH_CLASSES)

SETTINGS: list[Setting[Any]] = [
    VIEW,
    *knob_sliders(lambda ask: "knn" if WITH_CLASSES(ask) else ask[MODEL]),
    replace(X0, when=showing(VIEW, "point")),
    SETS,
    replace(CURVE_NOISE, when=WITH_NUMBERS),
    OVERLAP,
    N,
    MODEL,
    replace(CURVE, when=showing(VIEW, "fits", "point")),
    CLASS_DATA,
    REDRAW,
    OTHER_K,
    replace(SEED, label="New training sets", folded=True),
    replace(POPULATION, when=WITH_CLASSES, folded=True),
]


def call(ask: Ask, model: str, population: str = "population", more: str = "") -> str:
    """The Python that decomposes one model's error under these settings."""
    options = f"seed={ask[SEED]}, fixed_inputs={not ask[REDRAW]}{more}"
    return f"bias_variance({model}, {population}, n={ask[N]}, {options})"
