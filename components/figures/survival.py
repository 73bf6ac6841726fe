"""Survival curves as staircases, with a mark wherever someone was censored."""

import numpy as np

from components.figures.axes import axis, layout
from components.figures.traces import band, line, points
from components.framework.picture import Layout, Trace
from core.assessment.survival import KaplanMeier
from core.checks import Floats, Indices
from core.language import tr

MOST_STEPS, MOST_MARKS = 600, 150


def survival_layout(title: str, end: float) -> Layout:
    up = axis(tr("Survival probability"), -0.02, 1.03, grid=True, ticks=(0, 0.25, 0.5, 0.75, 1))
    return layout(axis(title, 0, 1.02 * end), up)


def staircase(times: Floats, values: Floats, end: float) -> tuple[Floats, Floats]:
    """From 1 at time 0. Of very many steps, an even selection is drawn."""
    drawn = _some(len(times), MOST_STEPS)
    return np.r_[0, times[drawn].repeat(2), end], np.r_[1, values[drawn]].repeat(2)


def curve_traces(
    curve: KaplanMeier, colour: str, name: str, *, until: float = np.inf, marks: bool = True
) -> list[Trace]:
    seen, left = curve.times <= until, curve.censored[curve.censored <= until]
    steps = staircase(curve.times[seen], curve.survival[seen], min(until, curve.end))
    left = left[_some(len(left), MOST_MARKS)]
    censored = [points(left, curve.at(left), colour, size=5.5, symbol="circle-open")] * marks
    return [line(*steps, colour, name=name, keyed=True, hover=True), *censored]


def confidence_band(curve: KaplanMeier, fill: str) -> Trace:
    alive = curve.survival > 0
    (x, low), (_, high) = (staircase(curve.times[alive], it[alive], curve.end) for it in curve.band)
    return band(x, low, high, fill, tr("95% interval")) | {"showlegend": True}


def _some(count: int, most: int) -> Indices:
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
