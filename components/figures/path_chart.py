"""Curves against one setting, with its current value marked. Against flexibility, the U-curve."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.placing import (
    HEADROOM,
    HEIGHT,
    LETTER,
    LINE_HEIGHT,
    Box,
    arrows,
    scales,
    unclipped,
    whole_if_inside,
    width_of,
)
from components.figures.tables import marks_at
from components.figures.traces import answer, label, line, points, spread_apart
from components.framework.picture import Answers, Column, Figure, Pointer, Trace
from components.teaching.family import FLEXIBILITY, Family
from components.teaching.flexibility import Flexibility
from components.teaching.wording import number
from core.assessment.cross_validation import lowest
from core.checks import Floats

LOG_TICKS = (1, 2, 5, 10, 20, 50, 100, 200)
LABEL_ROOM = 74
# As shares of an axis of the usual height.
LABEL_HEIGHT, LABEL_GAP, DOT = LINE_HEIGHT / HEIGHT, 0.055, 0.025
LIFTS = (0.04, -0.04, 0.07, -0.07, 0.1, -0.1, 0.14, -0.14, 0.2, -0.2)


@dataclass(frozen=True)
class Series:
    name: str  # short: it is written at the end of the curve
    values: Floats | float  # one for each level, or one number for a level line
    colour: str
    dash: str = "solid"
    answer: Answers = None
    mark_best: bool = False


@dataclass(frozen=True)
class Sweep:
    """What runs along the x axis."""

    title: str
    spoken: str  # finishes "Curves against …"
    key: str | None  # the setting that a click sets
    levels: Sequence[float]
    name_at: Callable[[int], str]
    ends: tuple[float, float]
    log: bool = True
    ticks: Sequence[float] | Mapping[float, str] | None = LOG_TICKS
    # The places among the levels that can be called the best; by default, all.
    contenders: Sequence[int] | None = None
    column: str = ""  # its name in a table, where that is not its title


class PathChart:
    """The parts that all frames share are made once; `at` adds the current level's marker.

    Its table has the series, the named lines and dots among `beneath` and `over`, and `columns`.
    `height` is the fewest pixels that its y axis gets.
    """

    def __init__(
        self,
        along: Flexibility | Sweep,
        series: Sequence[Series],
        y_title: str,
        top: float,
        *,
        bottom: float = 0.0,
        log_y: bool = False,
        beneath: Sequence[Trace] = (),
        columns: Sequence[Column] = (),
        id: str = "error-curve",
        title: str = "Error against flexibility",
        click_also: Mapping[str, str] = {},
        height: float = HEIGHT,
    ) -> None:
        self._squeeze = HEIGHT / height
        sweep = along if isinstance(along, Sweep) else _along(along)
        self._sweep, self._series, self._beneath, self._columns = sweep, series, beneath, columns
        self._id, self._title, self._y_title = id, title, y_title
        self._pointers = [Pointer(x=sweep.key, also=click_also)] if sweep.key else []
        self.levels = np.array(sweep.levels, dtype=float)
        x = axis(sweep.title, *sweep.ends, log=sweep.log, ticks=sweep.ticks)
        y_ticks = _log_ticks(bottom, top) if log_y else None
        y = axis(y_title, bottom, top, log=log_y, ticks=y_ticks, grid=True)
        room = max([LABEL_ROOM, *(LETTER * len(s.name) + 12 for s in series)])
        self._layout = layout(x, y, right=room, top=HEADROOM)
        self._across, self._up = scales(self._layout)
        self._ends = [bottom, top]
        self._written: list[tuple[Box, Answers]] = []  # the labels inside the chart
        under = [whole_if_inside(trace, self._layout) for trace in beneath]
        self._strays = [trace for trace in under if "cliponaxis" not in trace]
        self._shared = [*under, *self._curves()]

    def at(self, index: int, *over: Trace) -> Figure:
        level = self.levels[index]
        marks = [whole_if_inside(trace, self._layout) for trace in over]
        strays = []
        for series in self._series:
            if isinstance(series.values, np.ndarray):
                value = series.values[index]
                (dot,) = answer(series.answer, points([level], [value], series.colour, size=11))
                if self._ends[0] <= value <= self._ends[1]:
                    marks.append(unclipped(dot))
                else:
                    strays.append(dot)
        beyond = arrows([*strays, *over, *self._strays], self._layout)
        alt = f"{self._alt()} {self._sweep.name_at(index)} is marked."
        return self._figure(alt, [*self._marker(level), *self._shared, *marks, *beyond], over)

    def unmarked(self) -> Figure:
        return self._figure(self._alt(), [*self._shared, *arrows(self._strays, self._layout)], ())

    def _alt(self) -> str:
        return f"Curves against {self._sweep.spoken}: {', '.join(s.name for s in self._series)}."

    def _figure(self, alt: str, traces: list[Trace], over: Sequence[Trace]) -> Figure:
        table = partial(self._table, [*self._beneath, *over])
        return Figure(self._id, self._title, alt, traces, self._layout, self._pointers, table=table)

    def _table(self, marks: Sequence[Trace]) -> list[Column]:
        """A row for each level, and then for any other at which a dot stands."""
        dotted = {x for t in marks if t["mode"] == "markers" and t["name"] for x in t["x"]}
        places = [*self.levels, *sorted(dotted - set(self.levels))]
        curves = [
            Column(
                f"{self._y_title}: {s.name}", np.broadcast_to(s.values, len(self.levels)), s.answer
            )
            for s in self._series
        ]
        first = Column(self._sweep.column or self._sweep.title, places)
        return [first, *curves, *self._columns, *marks_at(marks, places)]

    def _marker(self, level: float) -> list[Trace]:
        """A line at the current level, which passes behind a label and not through it."""
        traces, here = (
            [line([level] * 2, self._ends, theme.FAINT, width=1.5)],
            self._across.share(level),
        )
        for box, kind in self._written:
            if box.left <= here <= box.right:
                gap = [self._up.value(box.foot), self._up.value(box.head)]
                traces += answer(kind, line([level] * 2, gap, theme.CARD, width=3))
        return traces

    def _curves(self) -> list[Trace]:
        traces = [t for series in self._series for t in answer(series.answer, *self._curve(series))]
        names = [(series, *line) for series in self._series for line in self._end_label(series)]
        wanted = [height for *_, height in names]
        heights = spread_apart(wanted, LABEL_GAP * self._squeeze, 0.02, 0.98)
        for (series, text, _), height in zip(names, heights, strict=True):
            place = self._across.value(1), self._up.value(height)
            traces += answer(series.answer, label(*place, f" {text}", series.colour))
        return traces

    def _end_label(self, series: Series) -> list[tuple[str, float]]:
        """Lines of text, and the height that each would like."""
        known = np.ravel(series.values)[~np.isnan(np.ravel(series.values))]
        height = float(self._up.share(known[-1])) if len(known) else 1.0
        if height <= 1 or isinstance(series.values, np.ndarray):
            return [(series.name, height)]
        return [(series.name, height), (f"↑ {number(series.values)}", height * (1 - 1e-9))]

    def _curve(self, series: Series) -> list[Trace]:
        name, values, colour = series.name, series.values, series.colour
        if not isinstance(values, np.ndarray):
            ends = self._sweep.ends
            return [line(ends, [values] * 2, colour, name=name, dash=series.dash, width=1.6)]
        curve = line(
            self.levels, values, colour, name=name, dash=series.dash, width=2.6, hover=True
        )
        marked = series.mark_best and len(values) > 1 and self._sweep.contenders != []
        return [curve, *(self._best(series, values) if marked else [])]

    def _best(self, series: Series, values: Floats) -> list[Trace]:
        """A ring at the lowest point, named beside it where nothing is in the way."""
        places = list(self._sweep.contenders or range(len(values)))
        best = places[lowest(values[places])]
        level, text, colour = self.levels[best], f"best: {self._sweep.name_at(best)}", series.colour
        ring = points([level], [values[best]], colour, size=17, symbol="circle-open")
        ring = whole_if_inside(ring, self._layout)
        here, height = float(self._across.share(level)), float(self._up.share(values[best]))
        tall = LABEL_HEIGHT * self._squeeze
        for lift in (lift * self._squeeze for lift in LIFTS if 0 <= height <= 1):
            for side, before in (("center", 0.5), ("right", 0), ("left", 1)):
                left, foot = here - before * width_of(text), height + lift - tall * (lift < 0)
                box = Box(left, left + width_of(text), foot, foot + tall)
                if self._is_clear(box):
                    self._written.append((box, series.answer))
                    rim = np.sign(lift) * self._squeeze / 50
                    start, end = (self._up.value(height + by) for by in (rim, lift))
                    position = f"{'top' if lift > 0 else 'bottom'} {side}"
                    leader = line([level] * 2, [start, end], colour, width=1)
                    return [ring, leader, label(level, end, text, colour, position)]
        return [ring | {"name": text, "showlegend": True}]

    def _is_clear(self, box: Box) -> bool:
        """Of other labels, and of every curve and the dot that runs along it."""
        if box.left < 0 or box.right > 1 or box.foot < 0 or box.head > 1:
            return False
        if any(box.meets(other) for other, _ in self._written):
            return False
        left, right = box.left - DOT, box.right + DOT
        foot, head = box.foot - DOT * self._squeeze, box.head + DOT * self._squeeze
        places = self._across.share(self.levels)
        order = np.argsort(places)
        across = [left, right, *places[(left < places) & (places < right)]]
        for series in self._series:
            heights = np.broadcast_to(self._up.share(series.values), places.shape)
            near = np.interp(across, places[order], heights[order])
            if not ((near >= head).all() or (near <= foot).all() or np.isnan(near).all()):
                return False
        return True


def padded(first: float, last: float, log: bool = True) -> tuple[float, float]:
    """The ends of an axis, with a little room for the marker."""
    if log:
        room = (last / first) ** 0.025
        return first / room, last * room
    return first - (last - first) / 40, last + (last - first) / 40


def _along(flexibility: Flexibility) -> Sweep:
    """No level is the best until all have been computed."""
    sweep = rigid_to_flexible(flexibility.family, flexibility.levels)
    return replace(sweep, contenders=flexibility.places if flexibility.complete else [])


def _log_ticks(low: float, high: float) -> list[float]:
    steps = (1, 2, 5) if high <= 100 * low else (1, 3) if high <= 1000 * low else (1,)
    powers = range(int(np.floor(np.log10(low))), int(np.log10(high)) + 1)
    return [at for power in powers for step in steps if low <= (at := step * 10.0**power) <= high]


def rigid_to_flexible(family: Family, levels: Sequence[float]) -> Sweep:
    def name_at(index: int) -> str:
        return family.name_at(levels[index])

    knob, spoken = family.knob, "flexibility, with the most rigid fit at the left"
    if knob is None:
        title, ticks = "This model has no flexibility to choose", {1.0: family.title}
        return Sweep(title, spoken, None, levels, name_at, (0, 2), False, ticks, column="level")
    ends = sorted([min(knob.ladder), knob.largest], reverse=knob.ladder[0] > knob.ladder[-1])
    named: dict[float, str] = dict(enumerate(knob.names, 1))
    decades = _log_ticks(min(ends), max(ends)) if knob.logarithmic else []
    crowded = max(ends) > 10_000 * min(ends)
    return Sweep(
        f"← {knob.ends[0]}      {knob.symbol}      {knob.ends[1]} →",
        spoken if knob.ends == FLEXIBILITY else knob.symbol,
        knob.key,
        levels,
        name_at,
        padded(ends[0], ends[1], knob.logarithmic),
        knob.logarithmic,
        decades[:: 1 + crowded] or named or None,
        column=knob.symbol,
    )
