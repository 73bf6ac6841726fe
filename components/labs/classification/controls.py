"""The settings of the classification lab."""

from dataclasses import replace
from typing import Any

from components.framework.settings import Choice, Setting, Slider, Switch, Values, in_view, steps
from components.labs.simulations import MIXTURE, POPULATION, SEED, SPREAD, sample_size
from components.teaching.families import FAMILIES, LECTURES, LOCAL, families_for
from components.teaching.family import Family
from components.teaching.flexibility import family_titles, knob_sliders, second_sliders
from core.language import N_, tr

BAYES = "bayes"
COMPARING, PROBING = in_view("compare"), in_view("probe")

N = sample_size(200, 10, 2000)
MODEL = Choice("model", N_("Model"), "knn", {}, buttons=(*LECTURES, BAYES))
OTHER_MODEL = replace(MODEL, key="model2", label=N_("Compare with"), when=COMPARING)
PROBE_X = Slider("x1", N_("Probe, across (x₁)"), 0.5, steps(-20, 20, 0.1), when=PROBING)
PROBE_Y = Slider("x2", N_("Probe, up (x₂)"), 0.5, steps(-20, 20, 0.1), when=PROBING)
RINGS = Switch("rings", N_("Ring the training mistakes"), False, folded=True)
SAMPLED = Switch("sampled", N_("Test on 5,000 sampled points"), False, folded=True)
OVERLAY = Switch(
    "knn",
    N_("Keep {model}’s boundary in view", model=LOCAL.title),
    True,
    folded=True,
    when=lambda values: not has_knob(values[MODEL]) and in_view("boundary", "mistakes")(values),
)
THUMBNAILS = replace(
    MIXTURE,
    style="thumbnails",
    pictured="noise=0.2&n=90&figures=boundary&hide=bayes",
    resets=("x1", "x2"),
    folded=True,
)


def has_knob(name: str) -> bool:
    return name != BAYES and FAMILIES[name].knob is not None


def on_the_slider(values: Values) -> Family | None:
    """The chosen family or, for one with no knob, the yardstick that it is held against."""
    name = values[MODEL]
    if has_knob(name):
        return FAMILIES[name]
    # The probe's slice always holds the lectures' straight fits, and its vote is the yardstick's.
    alone = COMPARING(values) or (PROBING(values) and name not in MODEL.buttons)
    return None if alone else LOCAL


def settings() -> list[Setting[Any]]:
    families = families_for(classes=True, inputs=2, among=FAMILIES)
    titles = family_titles(families) | {BAYES: tr("Bayes")}
    return [
        *knob_sliders(on_the_slider, families.values()),
        SPREAD,
        N,
        replace(MODEL, options=titles, folded=True),
        replace(OTHER_MODEL, options=titles),
        *second_sliders(
            lambda values: FAMILIES.get(values[OTHER_MODEL]) if COMPARING(values) else None,
            families.values(),
            N_("{symbol} of the second fit"),
            {"k": 100},
        ),
        PROBE_X,
        PROBE_Y,
        THUMBNAILS,
        replace(SEED, folded=True),
        replace(POPULATION, resets=("x1", "x2"), folded=True),
        RINGS,
        SAMPLED,
        OVERLAY,
    ]
