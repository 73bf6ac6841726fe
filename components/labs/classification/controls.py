"""The settings of the classification lab."""

from dataclasses import replace
from typing import Any

from components.framework.settings import (
    VIEW,
    Choice,
    Setting,
    Slider,
    Switch,
    in_view,
    steps,
)
from components.labs.simulations import MIXTURE, POPULATION, SEED, SPREAD, sample_size
from components.teaching.flexibility import family_titles, knob_slider
from core.models import catalogue

TITLES = family_titles(catalogue.families_for(classes=True, inputs=2)) | {"bayes": "Bayes"}

COMPARING, PROBING = in_view("compare"), in_view("probe")

K = knob_slider(catalogue.K)
N = sample_size(200, 10, 2000)
MODEL = Choice("model", "Model", "knn", TITLES, when=lambda ask: not PROBING(ask))
OTHER_MODEL = Choice("model2", "Compare with", "knn", TITLES, when=COMPARING)
OTHER_K = replace(
    K,
    key="k2",
    label="K on the right",
    default=100,
    ends=("", ""),
    when=lambda ask: COMPARING(ask) and ask[OTHER_MODEL] == "knn",
)
PROBE_X = Slider("x1", "Probe, across (x₁)", 0.5, steps(-20, 20, 0.1), when=PROBING)
PROBE_Y = Slider("x2", "Probe, up (x₂)", 0.5, steps(-20, 20, 0.1), when=PROBING)
RINGS = Switch("rings", "Ring the training mistakes", False, folded=True)
SAMPLED = Switch("sampled", "Test on 5,000 sampled points", False, folded=True)
OVERLAY = Switch(
    "knn",
    "Keep KNN’s boundary in view",
    True,
    folded=True,
    when=lambda ask: ask[MODEL] != "knn" and ask[VIEW] in ("boundary", "mistakes"),
)
THUMBNAILS = replace(
    MIXTURE,
    style="thumbnails",
    pictured="model=bayes&knn=0&noise=0.2&n=90&figures=boundary&hide=bayes",
    resets=("x1", "x2"),
)


def settings() -> list[Setting[Any]]:
    return [
        K,
        SPREAD,
        N,
        MODEL,
        OTHER_MODEL,
        OTHER_K,
        PROBE_X,
        PROBE_Y,
        THUMBNAILS,
        SEED,
        replace(POPULATION, resets=("x1", "x2")),
        RINGS,
        SAMPLED,
        OVERLAY,
    ]
