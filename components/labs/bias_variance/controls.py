"""The settings of the bias-variance lab."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from components.framework.ask import Ask
from components.framework.settings import VIEW, Choice, Setting, Slider, Switch, Values, in_view
from components.labs.simulations import (
    CURVE,
    CURVE_MODEL,
    CURVE_NOISE,
    MIXTURE,
    POPULATION,
    SEED,
    SPREAD,
    X0,
    curve_families,
    sample_size,
)
from components.teaching.families import FAMILIES, LOCAL, families_for
from components.teaching.family import Family
from components.teaching.flexibility import family_titles, knob_sliders, second_sliders
from core.language import N_

WITH_CLASSES, WITH_NUMBERS = in_view("classes", "rates"), in_view("fits", "point", "truths")
DECOMPOSING = in_view("fits", "point", "truths", "classes")

MODEL = CURVE_MODEL
ALONG = Choice(
    "along",
    N_("Curves against"),
    "knob",
    {},
    when=lambda values: bool(FAMILIES[values[MODEL]].other_path),
)
N = sample_size(50, 10, 200)
SETS = Slider(
    "sets",
    N_("Training sets drawn"),
    20,
    tuple(range(1, 31)),
    step_label=N_("Add a training set"),
    wraps=False,
    when=in_view("fits", "point", "classes"),
)
REDRAW = Switch("redraw", N_("Redraw the inputs too"), False, when=DECOMPOSING)
# Keys of their own, so that the regression views keep their settings meanwhile.
CLASS_DATA = replace(MIXTURE, key="mixture", when=WITH_CLASSES)
OVERLAP = replace(SPREAD, key="overlap", when=WITH_CLASSES)


def settings() -> list[Setting[Any]]:
    second = second_sliders(
        lambda values: in_hand(values) if values[VIEW] == "classes" else None,
        families_for(classes=True, inputs=2, among=FAMILIES).values(),
        N_("{symbol} of the small picture"),
        {"k": 51},
    )
    return [
        *knob_sliders(in_hand),
        replace(X0, when=in_view("point")),
        SETS,
        replace(CURVE_NOISE, when=WITH_NUMBERS),
        OVERLAP,
        N,
        MODEL,
        ALONG,
        replace(CURVE, when=in_view("fits", "point")),
        CLASS_DATA,
        REDRAW,
        *(replace(slider, folded=True) for slider in second),
        replace(SEED, label=N_("New training sets"), folded=True),
        replace(POPULATION, when=WITH_CLASSES, folded=True),
    ]


def in_hand(values: Values) -> Family:
    family = FAMILIES[values[MODEL]]
    return family.other_path if family.other_path and values[ALONG] == "dial" else family


def curve_fitter(ask: Ask) -> Family:
    return _chosen(ask, curve_families(), MODEL.default)


def classifier(ask: Ask, probabilities: bool = False) -> Family:
    """The lectures' fits to a curve belong to the other views, and leave the default here."""
    for_curves = families_for(classes=False, inputs=1)
    ask.ignore(MODEL, for_curves)
    offered = {
        name: family
        for name, family in families_for(classes=True, inputs=2, among=FAMILIES).items()
        if (family is LOCAL or name not in for_curves)
        and (family.probabilities or not probabilities)
    }
    return _chosen(ask, offered, next(iter(offered)))


def _chosen(ask: Ask, families: Mapping[str, Family], default: str) -> Family:
    family = FAMILIES[ask.choose(MODEL, family_titles(families), default)]
    paths = {"knob": family, "dial": family.other_path}
    titles = {
        key: str(path.knob.symbol).capitalize() for key, path in paths.items() if path and path.knob
    }
    if family.other_path:
        ask.choose(ALONG, titles, ALONG.default)
    return in_hand(ask)
