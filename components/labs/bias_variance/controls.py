"""The settings of the bias-variance lab."""

from dataclasses import replace
from typing import Any

from components.framework.ask import Ask
from components.framework.settings import Setting, Slider, Switch, in_view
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
from components.teaching.flexibility import knob_slider, knob_sliders
from core.models import catalogue

WITH_CLASSES = in_view("classes")
WITH_NUMBERS = in_view("fits", "point", "truths")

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
    when=in_view("fits", "point", "classes"),
)
REDRAW = Switch("redraw", "Redraw the inputs too", False)
# Keys of their own, so that the regression views keep their settings meanwhile.
CLASS_DATA = replace(MIXTURE, key="mixture", when=WITH_CLASSES)
OVERLAP = replace(SPREAD, key="overlap", when=WITH_CLASSES)


def settings() -> list[Setting[Any]]:
    return [
        *knob_sliders(
            lambda ask: catalogue.LOCAL if WITH_CLASSES(ask) else catalogue.FAMILIES[ask[MODEL]]
        ),
        replace(X0, when=in_view("point")),
        SETS,
        replace(CURVE_NOISE, when=WITH_NUMBERS),
        OVERLAP,
        N,
        MODEL,
        replace(CURVE, when=in_view("fits", "point")),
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
