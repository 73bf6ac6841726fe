"""Many repeats of a few numbers, as columns of dots with their averages."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.placing import HEADROOM
from components.figures.tables import marks_at
from components.figures.traces import label, line, points
from components.framework.picture import Column, Figure, Trace
from components.teaching.wording import number
from core.checks import Floats
from core.wording import counted

HALF_WIDTH = 0.2
# Steps of the golden ratio scatter the dots evenly, and no dot moves as more arrive.
GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Strip:
    name: str
    values: Floats
    colour: str


def strip_chart(
    id: str, title: str, y_title: str, strips: Sequence[Strip], top: float, over: Sequence[Trace]
) -> Figure:
    """Strip i is centred on x = i."""
    traces: list[Trace] = []
    for place, strip in enumerate(strips):
        x = place + HALF_WIDTH * (2 * (np.arange(len(strip.values)) * GOLDEN % 1) - 1)
        mean, reach = float(strip.values.mean()), HALF_WIDTH + 0.04
        text = f"{'average ' * (len(strips) <= 2)}{number(mean, 2)}{' ↑' * (mean > top)}"
        traces += [
            points(x, strip.values, strip.colour, name=strip.name, size=6.5, opacity=0.55),
            line([place - reach, place + reach], [mean] * 2, theme.INK, width=2.6)
            | ({} if place else {"name": "Average, with its value above", "showlegend": True}),
            label(place, top, text, theme.INK, "top center"),  # clear of dots and level lines
        ]
        if above := int((strip.values > top).sum()):
            text = f"↑ {counted(above, 'dot')}"
            traces.append(label(place, top, text, theme.MUTED, "bottom center", size=11))
    names = [strip.name for strip in strips]
    x_axis = axis("", -0.45, len(strips) - 0.55, ticks=dict(enumerate(names)))
    alt = f"A dot for each simulated data set, showing its {y_title.lower()}: {', '.join(names)}."
    axes = layout(x_axis, axis(y_title, -top / 50, top, grid=True), bottom=28, top=HEADROOM)
    return Figure(
        id, title, alt, [*over, *traces], axes, table=lambda: _table(y_title, strips, over)
    )


def _table(y_title: str, strips: Sequence[Strip], over: Sequence[Trace]) -> list[Column]:
    """The averages, and below them a row for each data set."""
    count = max(len(strip.values) for strip in strips)
    return [
        Column("data set", ["Average", *range(1, count + 1)]),
        *(Column(f"{y_title}: {s.name}", [s.values.mean(), *s.values]) for s in strips),
        *marks_at(over, [0]),
    ]


def level_line(strips: int, height: float, name: str) -> Trace:
    """The truth that the dots aim at."""
    return line([-1, strips], [height] * 2, theme.TRUTH, name=name, dash="dash", keyed=True)
