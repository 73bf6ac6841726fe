"""Curves against the number of terms, with the place marked where there are as many as points."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.path_chart import PathChart
from components.figures.traces import answer, line, points
from components.framework.ask import Ask
from components.framework.findings import Finding, Path, Quantity, Sweep
from components.framework.picture import Column, Trace
from components.labs.double_descent.controls import TERMS, N
from components.teaching.sweeps import along_slider
from core.assessment.descent import Descent
from core.language import tr, trn

MOST_ERROR = 1000


def along_terms(ask: Ask) -> Sweep:
    """The slider stops at every step around n, where all the change is."""
    ask.offer(TERMS, sorted({*TERMS.ladder, ask[N] - 1, ask[N], ask[N] + 1}))
    sweep = along_slider(ask, TERMS, tr("Terms"), log=True)
    return replace(
        sweep,
        title=tr("← rigid      terms      flexible →"),
        spoken=tr("the number of terms"),
        name_at=lambda at: trn("{count} term", "{count} terms", int(sweep.levels[at])),
    )


def error_chart(
    paths: Sequence[Path],
    floor: Quantity,
    n: int,
    shape: Descent,
    title: str,
    y_title: str,
    beneath: Sequence[Trace] = (),
    columns: Sequence[Column] = (),
) -> PathChart:
    """The last path is the test error. Without a peak it has no two valleys to ring."""
    test, bottom = paths[-1], 0.1 if floor.value > 0.2 else 0.001
    name, ends = tr("Terms = points"), [bottom, MOST_ERROR]
    marks = [
        line([n, n], ends, theme.MUTED, name=name, width=1.3, dash="dot", keyed=True),
        *beneath,
    ]
    if shape.peak is not None:
        x, y = (np.take(it, [shape.first, shape.second]) for it in (test.along.levels, test.values))
        name = tr("Lowest on each side")
        rings = points(x, y, theme.TEST, name=name, symbol="circle-open", size=17, keyed=True)
        marks += answer("test", rings)
    curves: Sequence[Finding] = [floor, *paths] if floor.value > bottom else paths
    chart = partial(PathChart, test.along, curves, y_title, MOST_ERROR, bottom=bottom, log_y=True)
    return chart(beneath=marks, columns=columns, title=title, ringed=[])
