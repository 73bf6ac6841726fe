"""Many repeats of a few numbers, as columns of dots with their averages."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.placing import HEADROOM
from components.figures.traces import answer, label, line, points
from components.framework.findings import Quantity
from components.framework.picture import Column, Figure
from components.framework.wording import number
from core.checks import Floats
from core.language import tr, trn
from core.wording import commas

HALF_WIDTH = 0.2
# Steps of the golden ratio scatter the dots evenly, and no dot moves as more arrive.
GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Strip:
    name: str
    values: Floats
    colour: str


def strip_chart(
    id: str, title: str, y_title: str, strips: Sequence[Strip], top: float, aim: Quantity
) -> Figure:
    """Strip i is centred on x = i. `aim` is the truth that the dots estimate."""
    ends, count = [-1, len(strips)], len(strips[0].values)
    ceiling = 1.1 * top  # leaves a band with no dots, in which those that lie higher are counted
    level = line(ends, [aim.value] * 2, theme.TRUTH, name=aim.name, dash="dash", keyed=True)
    traces = answer(aim.answer, level)
    for place, strip in enumerate(strips):
        x = place + HALF_WIDTH * (2 * (np.arange(len(strip.values)) * GOLDEN % 1) - 1)
        mean, reach = float(strip.values.mean()), HALF_WIDTH + 0.04
        text = tr("average {mean}", mean=number(mean, 2)) if len(strips) <= 2 else number(mean, 2)
        text += " ↑" if mean > top else ""
        y = np.where(strip.values > top, np.nan, strip.values)
        traces += [
            points(x, y, strip.colour, name=strip.name, size=6.5, opacity=0.55),
            line(
                [place - reach, place + reach],
                [mean if mean <= top else np.nan] * 2,
                theme.INK,
                width=2.6,
            )
            | ({} if place else {"name": tr("Average, with its value above"), "showlegend": True}),
            label(place, ceiling, text, theme.INK, "top center"),  # clear of dots and level lines
        ]
        if above := int((strip.values > top).sum()):
            text = trn("↑ {count} dot", "↑ {count} dots", above)
            traces.append(label(place, 1.02 * top, text, theme.MUTED, "top center", size=11))
    names = [strip.name for strip in strips]
    x_axis = axis("", -0.45, len(strips) - 0.55, ticks=dict(enumerate(names)))
    alt = tr("A dot for each simulated data set, in these columns: {names}.", names=commas(names))
    axes = layout(x_axis, axis(y_title, -top / 50, ceiling, grid=True), bottom=28, top=HEADROOM)
    columns = [
        Column("data set", range(1, count + 1)),
        *(Column(f"{y_title}: {strip.name}", strip.values) for strip in strips),
        Column(aim.name, [aim.value] * count, aim.answer),
    ]
    return Figure(id, title, alt, traces, axes, table=lambda: columns)
