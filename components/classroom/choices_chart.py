"""Many people's choices as bars along a slider's axis, under the curve that judges them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, round_up
from components.figures.path_chart import PathChart
from components.figures.placing import Scale
from components.figures.traces import bars, label, points
from components.framework.findings import Finding, Sweep
from components.framework.picture import Column, Figure, Trace
from components.framework.wording import sentences
from core.language import tr

CHOICE, OWN = theme.BIAS, theme.VARIANCE
BAR_FILL = "var(--vote)"
TALLEST_BAR, STRIP = 0.42, 0.3  # as shares of the y axis's range


def choices_chart(
    id: str,
    title: str,
    sweep: Sweep,
    chosen: Sequence[float],
    y_title: str,
    y_range: Sequence[float] = (),
    *,
    curves: Sequence[Finding] = (),
    own: float | None = None,
    over: Sequence[Trace] = (),
    below: bool = False,
) -> Figure:
    """With no `y_range` the axis counts. With `below`, the bars have a strip under the range."""
    across = Scale.of(axis("", *sweep.ends, log=sweep.log))
    places = across.share(sweep.levels)
    placed = across.share([*chosen, sweep.levels[0] if own is None else own])
    nearest = np.abs(placed[:, None] - places)
    *rungs, own_rung = nearest.argmin(axis=1).tolist()
    counts = np.bincount(np.array(rungs, dtype=int), minlength=len(places))
    bottom, top = y_range or (0, round_up(max(5, 1.15 * counts.max())))
    tallest, floor = (STRIP * 0.7 if below else TALLEST_BAR) * (top - bottom), bottom
    unit = tallest / max(4, counts.max()) if y_range else 1
    bottom -= below * STRIP * (top - bottom)
    half = float(np.clip(0.42 * np.median(np.abs(np.diff(places))), 0.007, 0.04))
    used = np.flatnonzero(counts)
    level_at = np.vectorize(across.value, otypes=[float])
    left, right = (level_at(places[used] + side) for side in (-half, half))
    heights = bottom + unit * counts[used]
    traces = [bars(left, right, heights, BAR_FILL, bottom)] if len(used) else []
    if own is not None:
        mine = used == own_rung
        traces.append(bars(left[mine], right[mine], bottom + unit, OWN, bottom))
    else:
        traces += [
            label(sweep.levels[rung], height, str(counts[rung]), CHOICE, "top center", size=11)
            for rung, height in zip(used.tolist(), heights, strict=True)
        ]
    tally = [Column(tr("Chosen by"), counts.tolist())]
    chart = PathChart(
        sweep,
        curves,
        y_title,
        top,
        bottom=bottom,
        beneath=traces,
        columns=tally,
        id=id,
        title=title,
    ).unmarked()
    step = round_up((top - floor) / 5)
    ticks = {"tickvals": np.arange(floor, 1.001 * top, step).round(9).tolist()} if below else {}
    alt = tr("Bars of how many chose each value of {setting}.", setting=tr(sweep.column))
    return replace(
        chart,
        layout=chart.layout | {"yaxis": chart.layout["yaxis"] | ticks},
        alt=sentences(alt, chart.alt if curves else ""),
        traces=[*chart.traces, *over],
    )


def own_mark(level: float, value: float) -> Trace:
    return points([level], [value], OWN, name=tr("Yours"), size=15, keyed=True)
