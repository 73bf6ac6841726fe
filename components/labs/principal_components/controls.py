"""The settings of the principal components lab, and what its views share."""

from typing import Any

from components.framework.ask import Ask
from components.framework.findings import Sweep
from components.framework.settings import Choice, Setting, Slider, Switch, in_view, steps
from components.labs.simulations import SEED, sample_size
from components.teaching.sweeps import padded
from core.language import N_, tr
from core.populations.mixed import GRADED_INPUTS

TURNING, REBUILDING, REGRESSING = map(in_view, ("direction", "rebuild", "regression"))
ANGLE = Slider("angle", N_("Angle of the line (°)"), 120, tuple(range(0, 181, 3)), when=TURNING)
FIRST = Switch("first", N_("Show the first component"), False, when=TURNING)
CORRELATION = Slider(
    "correlation", N_("Correlation of the inputs"), 0.7, steps(-0.95, 0.95, 0.05), when=TURNING
)
STANDARDISE = Switch("standardise", N_("Standardise the columns"), True, when=in_view("biplot"))
M = Slider(
    "m",
    N_("Components kept, M"),
    1,
    tuple(range(GRADED_INPUTS + 1)),
    ends=(N_("few: rigid"), N_("all: flexible")),
    when=in_view("rebuild", "regression"),
)
DAY = Slider("day", N_("Day shown"), 1, tuple(range(1, 21)), when=REBUILDING)
MODEL = Choice("model", N_("Model"), "pcr", {"pcr": N_("PCR"), "pls": N_("PLS")}, when=REGRESSING)
SIGNAL = Choice(
    "signal",
    N_("The outcome depends on"),
    "large",
    {"large": N_("Large components"), "small": N_("A small one")},
    when=REGRESSING,
)
N = sample_size(60, 40, 500)
NOISE = Slider("noise", N_("Noise"), 1.0, steps(0.1, 2, 0.1), when=in_view("rebuild", "regression"))


def settings() -> list[Setting[Any]]:
    return [ANGLE, M, FIRST, CORRELATION, STANDARDISE, MODEL, SIGNAL, DAY, N, NOISE, SEED]


def along_components(ask: Ask, most: int) -> Sweep:
    ask.limit(M, most)
    return Sweep(
        tr(M.label),
        tr("the number of components"),
        M.key,
        range(most + 1),
        lambda count: f"M = {count}",
        padded(0, most, log=False),
        log=False,
        ticks=None,
        column="M",
    )


def sources_code(ask: Ask, count: int) -> str:
    drawn = f"SparseLinear({count}, 1).sample({ask[N]}, seed={ask[SEED]}).x"
    return f"z = {drawn}  # independent standard normal columns\n"
