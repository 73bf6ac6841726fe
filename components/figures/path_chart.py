"""Errors against flexibility: the U-curve, for any family and any set of curves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from components.figures import theme
from components.figures.axes import Axis, axis, layout
from components.figures.traces import answer, label, line, points, spread_apart
from components.flexibility import Flexibility
from components.picture import Answer, Figure, Pointer, Trace
from core.assessment.cross_validation import lowest
from core.checks import Floats
from core.models.catalogue import Knob

LOG_TICKS = (1, 2, 5, 10, 20, 50, 100, 200)
LABEL_ROOM = 74


@dataclass(frozen=True)
class Series:
    name: str  # short: it is written at the end of the curve
    values: Floats | float  # one for each level, or one number for a level line
    colour: str
    dash: str = "solid"
    answer: Answer | None = None
    mark_best: bool = False


class PathChart:
    """The parts that all frames share are made once; `at` adds the current level's marker."""

    def __init__(
        self,
        flexibility: Flexibility,
        series: Sequence[Series],
        y_title: str,
        top: float,
        *,
        bottom: float = 0.0,
        beneath: Sequence[Trace] = (),
        id: str = "error-curve",
        title: str = "Error against flexibility",
        click_also: Mapping[str, str] = {},
    ) -> None:
        knob = flexibility.family.knob
        self._flexibility, self._series = flexibility, series
        self._bottom, self._top, self._id, self._title = bottom, top, id, title
        self._pointers = [Pointer(x=knob.key, also=click_also)] if knob else []
        self.levels = np.array(flexibility.levels, dtype=float)
        self._ends = _ends(knob)
        x = _flexibility_axis(knob, flexibility.family.title)
        self._layout = layout(x, axis(y_title, bottom, top, grid=True), right=LABEL_ROOM)
        self._shared = [*beneath, *self._curves()]

    def at(self, index: int, *over: Trace) -> Figure:
        level = self.levels[index]
        marker = [line([level] * 2, [self._bottom, self._top], theme.FAINT, width=1.5)]
        dots = [
            trace
            for series in self._series
            if isinstance(series.values, np.ndarray)
            for trace in answer(
                series.answer, points([level], [series.values[index]], series.colour, size=11)
            )
        ]
        names = ", ".join(series.name for series in self._series)
        return Figure(
            self._id,
            self._title,
            f"Curves from the most rigid fit, at the left, to the most flexible: {names}. "
            f"{self._flexibility.name_at(index)} is marked.",
            [*marker, *self._shared, *dots, *over],
            self._layout,
            self._pointers,
        )

    def _curves(self) -> list[Trace]:
        span = self._top - self._bottom
        finals = [float(np.ravel(series.values)[-1]) for series in self._series]
        heights = spread_apart(finals, 0.05 * span, self._bottom + span / 50, self._top - span / 50)
        traces = []
        for series, height in zip(self._series, heights, strict=True):
            end_label = label(self._ends[1], height, f" {series.name}", series.colour)
            traces += answer(series.answer, *self._curve(series), end_label)
        return traces

    def _curve(self, series: Series) -> list[Trace]:
        name, values, colour = series.name, series.values, series.colour
        if not isinstance(values, np.ndarray):
            return [line(self._ends, [values] * 2, colour, name=name, dash=series.dash, width=1.6)]
        drawn = [
            line(self.levels, values, colour, name=name, dash=series.dash, width=2.6, hover=True)
        ]
        if series.mark_best and len(values) > 1:
            best = lowest(values)
            level, value = self.levels[best], values[best]
            side = {0: "right", len(values) - 1: "left"}.get(best, "center")
            lift = 0.035 * (self._top - self._bottom)
            text = f"best: {self._flexibility.name_at(best)}"
            drawn += [
                points([level], [value], colour, size=17, symbol="circle-open"),
                label(level, value + lift, text, colour, f"top {side}"),
            ]
        return drawn


def _ends(knob: Knob | None) -> tuple[float, float]:
    """The rigid and the flexible end of the axis, with a little room for the marker."""
    if knob is None:
        return 0.0, 2.0
    first, last = sorted([min(knob.ladder), knob.largest], reverse=knob.ladder[0] > knob.ladder[-1])
    if knob.logarithmic:
        room = (last / first) ** 0.025
        return first / room, last * room
    return first - (last - first) / 40, last + (last - first) / 40


def _flexibility_axis(knob: Knob | None, family: str) -> Axis:
    if knob is None:
        return axis("This model has no flexibility to choose", *_ends(knob), ticks={1: family})
    title = f"← rigid      {knob.symbol}      flexible →"
    return axis(
        title, *_ends(knob), log=knob.logarithmic, ticks=LOG_TICKS if knob.logarithmic else None
    )
