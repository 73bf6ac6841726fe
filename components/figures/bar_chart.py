"""A few labelled numbers as bars, in groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.placing import HEADROOM, labels_last
from components.figures.traces import answer, bars, label, line, points
from components.framework.findings import Answers, Quantity
from components.framework.picture import Column, Figure, Trace
from core.language import tr
from core.wording import commas

GROUP_WIDTH = 0.72


@dataclass(frozen=True)
class Bar:
    name: str
    value: float | None  # None leaves a question mark in its place
    text: str
    colour: str
    answer: Answers = None


def bar_chart(
    id: str,
    title: str,
    y_title: str,
    groups: Mapping[str, Sequence[Bar]],
    top: float,
    level: Quantity | None = None,
) -> Figure:
    """Group i is centred on x = i. A bar's name shows in the key unless it is its group's too."""
    traces: list[Trace] = []
    for place, (group, members) in enumerate(groups.items()):
        width = GROUP_WIDTH / len(members)
        for index, bar in enumerate(members):
            middle = place - GROUP_WIDTH / 2 + width * (index + 0.5)
            if bar.value is None:
                traces.append(label(middle, top / 50, "?", theme.MUTED, "top center", size=22))
                continue
            shape = bars(middle - width * 0.46, middle + width * 0.46, bar.value, bar.colour)
            if place == 0 and bar.name != group:
                shape |= {"name": bar.name, "showlegend": True}
            name = group if bar.name == group else f"{group}: {bar.name}"
            height, text = min(bar.value + top / 200, top), bar.text
            text = f"↑ {text}" if bar.value > top else text
            traces += answer(
                bar.answer,
                shape,
                points([middle], [bar.value], bar.colour, name=name, opacity=0),
                label(middle, height, text, theme.INK, "top center"),
            )
    if level:
        ends, name = [-1, len(groups)], level.short or level.name
        rule = line(
            ends, [level.value] * 2, level.ink, name=name, dash="dash", width=1.6, keyed=True
        )
        traces += answer(level.answer, rule)
    x = axis("", -0.55, len(groups) - 0.45, ticks=dict(enumerate(groups)))
    alt = tr("Bars of {quantity} for: {groups}.", quantity=y_title, groups=commas(groups))
    axes = layout(x, axis(y_title, 0, top, grid=True), bottom=28, top=HEADROOM)
    table = partial(_table, y_title, groups, level)
    return Figure(id, title, alt, labels_last(traces), axes, table=table)


def _table(
    y_title: str, groups: Mapping[str, Sequence[Bar]], level: Quantity | None
) -> list[Column]:
    """A row for each group. Bars of one name share a column, unless they are different answers."""
    groups = {name: bars for name, bars in groups.items() if any(b.value is not None for b in bars)}
    heights: dict[tuple[str, Answers], dict[str, float | None]] = {}
    for group, members in groups.items():
        for bar in members:
            name = y_title if bar.name == group else f"{y_title}: {bar.name}"
            heights.setdefault((name, bar.answer), {})[group] = bar.value
    bars = [Column(name, list(map(of.get, groups)), kind) for (name, kind), of in heights.items()]
    if level:
        bars.append(Column(level.short or level.name, [level.value] * len(groups), level.answer))
    return [Column("group", list(groups)), *bars]
