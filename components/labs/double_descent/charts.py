"""Curves against the number of terms, with the place marked where there are as many as points."""

from collections.abc import Sequence

import numpy as np

from components.figures import theme
from components.figures.path_chart import PathChart, Series, Sweep, padded
from components.figures.traces import answer, line, points
from components.framework.picture import Column, Trace
from components.labs.double_descent.controls import TERMS
from core.assessment.descent import Descent
from core.wording import counted

MOST_ERROR = 1000


def error_chart(
    terms: Sequence[int],
    n: int,
    noise: float,
    series: Sequence[Series],
    shape: Descent,
    title: str,
    y_title: str = "Mean squared error",
    beneath: Sequence[Trace] = (),
    columns: Sequence[Column] = (),
) -> PathChart:
    """The last series is the test error, whose two valleys are ringed."""
    valleys, bottom = [shape.first, shape.second], 0.1 if noise > 0.2 else 0.001
    lows = np.take(terms, valleys), np.take(series[-1].values, valleys)
    rings = points(*lows, theme.TEST, name="Valley", symbol="circle-open", size=17, keyed=True)
    floor = [Series("Noise", noise, theme.TRUTH, "dash", "bayes")] * (noise > bottom)
    return PathChart(
        _along(terms),
        [*floor, *series],
        y_title,
        MOST_ERROR,
        bottom=bottom,
        log_y=True,
        beneath=[_at_n(n, bottom, MOST_ERROR), *beneath, *answer("test", rings)],
        columns=columns,
        title=title,
    )


def _along(terms: Sequence[int]) -> Sweep:
    return Sweep(
        "← rigid      terms      flexible →",
        "the number of terms",
        TERMS.key,
        terms,
        lambda index: counted(terms[index], "term"),
        padded(TERMS.low, TERMS.high),
        ticks=(1, 3, 10, 30, 100, 300),
        column="Terms",
    )


def _at_n(n: int, bottom: float, top: float) -> Trace:
    name = "Terms = points"
    return line([n, n], [bottom, top], theme.MUTED, name=name, width=1.3, dash="dot", keyed=True)
