"""Coefficients down the page, each a dot on its interval, beside a line at zero."""

from collections.abc import Sequence

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import class_colour
from components.figures.traces import line, points, segments
from components.framework.picture import Layout, Trace
from core.checks import Floats
from core.wording import shortened

LONGEST_TICK = 22


def intervals(
    estimate: Floats,
    low: Floats,
    high: Floats,
    names: Sequence[str],
    outcomes: Sequence[str],
    across: str,
    classes: bool,
) -> tuple[list[Trace], Layout]:
    """The arrays have a row for each of the `names`, and a column for each of the `outcomes`."""
    heights, count = -np.arange(len(names), dtype=float), len(outcomes)
    traces = [line([0, 0], [0.6, heights[-1] - 0.6], theme.FAINT, width=1.2)]
    for column, outcome in enumerate(outcomes):
        y = heights - 0.6 * ((column + 0.5) / count - 0.5)
        colour = class_colour(column + 1) if classes else theme.FIT
        name = shortened(outcome, 2 * LONGEST_TICK)
        traces.append(segments(low[:, column], y, high[:, column], y, colour))
        traces.append(points(estimate[:, column], y, colour, name=name, size=9, keyed=True))
    left, right = min(low.min(), 0), max(high.max(), 0)
    room = 0.06 * ((right - left) or 1)
    ticks = {y: shortened(name, LONGEST_TICK) for y, name in zip(heights, names, strict=True)}
    return traces, layout(
        axis(across, left - room, right + room),
        axis("", heights[-1] - 0.6, 0.6, ticks=ticks, grid=True),
        left=16 + 7 * max(map(len, ticks.values())),
    )
