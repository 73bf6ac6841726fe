"""The settings of the dimensions lab."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from components.figures.path_chart import Sweep, padded
from components.framework.settings import VIEW, Choice, Setting, Slider, in_view, steps
from components.labs.simulations import CURVE_NOISE, SEED, sample_size
from components.teaching.families import FAMILIES, STRAIGHT, families_for
from components.teaching.flexibility import family_titles, knob_sliders
from core.assessment.dimensions import MOST_INPUTS

DILUTING, CONTESTS = in_view("useless"), in_view("useless", "more")

P = Slider("p", "Number of inputs, p", 10, (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 70, 100))
SHARE = Slider(
    "r",
    "Share of the data, r",
    0.1,
    (0.001, 0.002, 0.005, *steps(0.01, 0.1, 0.01), *steps(0.15, 0.95, 0.05)),
    when=in_view("cube"),
)
MODEL = Choice("model", "Model", "knn", {}, style="menu", when=DILUTING)
N = replace(sample_size(200, 20, 1000), when=in_view("distances", "useless"))
TRUTH = Choice(
    "data", "The true f of x₁", "curved", {"line": "Straight", "curved": "Curved"}, when=CONTESTS
)


def settings() -> list[Setting[Any]]:
    suited = families_for(classes=False, inputs=MOST_INPUTS, among=FAMILIES)
    rivals = {name: family for name, family in suited.items() if family is not STRAIGHT}
    return [
        P,
        SHARE,
        *knob_sliders(lambda ask: rivals[ask[MODEL]] if DILUTING(ask) else None, rivals.values()),
        replace(CURVE_NOISE, when=CONTESTS),
        N,
        replace(MODEL, options=family_titles(rivals)),
        TRUTH,
        replace(SEED, label="New data", when=lambda ask: ask[VIEW] != "cube"),
    ]


def along_p(levels: Sequence[int]) -> Sweep:
    title = "Number of inputs, p"
    return Sweep(
        title, title.lower(), P.key, levels, lambda i: f"p = {levels[i]}", padded(1, MOST_INPUTS)
    )
