"""The settings of the dimensions lab."""

from dataclasses import replace
from typing import Any

from components.framework.ask import Ask
from components.framework.findings import Sweep
from components.framework.settings import VIEW, Choice, Setting, Slider, in_view, steps
from components.labs.simulations import CURVE_NOISE, SEED, sample_size
from components.teaching.families import FAMILIES, STRAIGHT, families_for
from components.teaching.flexibility import family_titles, knob_sliders
from components.teaching.sweeps import along_slider, padded
from core.assessment.dimensions import MOST_INPUTS
from core.language import N_, tr

DILUTING, CONTESTS = in_view("useless"), in_view("useless", "more")

P = Slider("p", N_("Number of inputs, p"), 10, (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 70, 100))
SHARE = Slider(
    "r",
    N_("Share of the data, r"),
    0.1,
    (0.001, 0.002, 0.005, *steps(0.01, 0.1, 0.01), *steps(0.15, 0.95, 0.05)),
    when=in_view("cube"),
)
MODEL = Choice("model", N_("Model"), "knn", {}, style="menu", when=DILUTING)
N = replace(sample_size(200, 20, 1000), when=in_view("distances", "useless"))
TRUTH = Choice(
    "data",
    N_("The true f of x₁"),
    "curved",
    {"line": N_("Straight"), "curved": N_("Curved")},
    when=CONTESTS,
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
        replace(SEED, label=N_("New data"), when=lambda ask: ask[VIEW] != "cube"),
    ]


def along_p(ask: Ask) -> Sweep:
    """Its axis holds still when a view offers fewer stops."""
    sweep = along_slider(ask, P, "p", log=True)
    return replace(sweep, ends=padded(1, MOST_INPUTS), spoken=tr("the number of inputs, p"))


def so_far(done: int, count: int) -> str:
    """A readout's hint while its simulation runs."""
    return (
        tr("so far: {done} of {count:,} data sets", done=done, count=count) if done < count else ""
    )
