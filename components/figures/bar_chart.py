"""A few labelled numbers as bars, in groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.placing import HEADROOM, labels_last
from components.figures.tables import marks_at
from components.figures.traces import answer, bars, label, points
from components.framework.picture import Answers, Column, Figure, Trace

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
    over: Sequence[Trace] = (),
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
            height, text = min(bar.value + top / 200, top), "↑ " * bool(bar.value > top) + bar.text
            traces += answer(
                bar.answer,
                shape,
                points([middle], [bar.value], bar.colour, name=name, opacity=0),
                label(middle, height, text, theme.INK, "top center"),
            )
    x = axis("", -0.55, len(groups) - 0.45, ticks=dict(enumerate(groups)))
    alt = f"Bars of {y_title} for: {', '.join(groups)}."
    axes = layout(x, axis(y_title, 0, top, grid=True), bottom=28, top=HEADROOM)
    return Figure(
        id,
        title,
        alt,
        labels_last([*traces, *over]),
        axes,
        table=lambda: _table(y_title, groups, over),
    )


def _table(
    y_title: str, groups: Mapping[str, Sequence[Bar]], over: Sequence[Trace]
) -> list[Column]:
    """A row for each group. Bars of one name share a column, unless they are different answers."""
    heights: dict[tuple[str, Answers], dict[str, float | None]] = {}
    for group, members in groups.items():
        for bar in members:
            name = y_title if bar.name == group else f"{y_title}: {bar.name}"
            heights.setdefault((name, bar.answer), {})[group] = bar.value
    bars = [Column(name, list(map(of.get, groups)), kind) for (name, kind), of in heights.items()]
    return [Column("group", list(groups)), *bars, *marks_at(over, range(len(groups)))]
