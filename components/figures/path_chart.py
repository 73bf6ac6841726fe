"""Curves against one setting, with its current value marked. Against flexibility, the U-curve."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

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
from components.framework.findings import Finding, Path
from components.framework.findings import Sweep as Sweep
from components.framework.picture import Answers, Column, Figure, Pointer, Trace
from components.framework.wording import number, sentences
from components.teaching import sweeps
from components.teaching.flexibility import Flexibility
from components.teaching.sweeps import padded as padded
from components.teaching.sweeps import rigid_to_flexible as rigid_to_flexible
from core.assessment.cross_validation import lowest
from core.checks import Floats
from core.language import tr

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
    best: int | None = None


def _series(finding: Finding, ringed: bool) -> Series:
    values = finding.values if isinstance(finding, Path) else finding.value
    best = finding.best if ringed and isinstance(finding, Path) else None
    name = finding.short or finding.name
    return Series(name, values, finding.ink, finding.dash, finding.answer, best=best)


class PathChart:
    """The parts that all frames share are made once; `at` adds the current level's marker.

    A path is a curve, and a quantity a level line. Its table has those, and `columns`. The best
    level of each of `ringed` is marked; by default that is the last path that has one.
    `height` is the fewest pixels that its y axis gets.
    """

    def __init__(
        self,
        along: Flexibility | Sweep,
        findings: Sequence[Finding | Series],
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
        ringed: Sequence[Path] | None = None,
    ) -> None:
        self._squeeze = HEIGHT / height
        sweep = along if isinstance(along, Sweep) else sweeps.along(along)
        if ringed is None:
            ringed = [it for it in findings if isinstance(it, Path) and it.better][-1:]
        series = [it if isinstance(it, Series) else _series(it, it in ringed) for it in findings]
        self._scraped = any(isinstance(it, Series) for it in findings)
        self._sweep, self._series, self._beneath, self._columns = sweep, series, beneath, columns
        self._id, self._title, self._y_title = id, title, y_title
        self._pointers = [Pointer(x=sweep.key, also=click_also)] if sweep.key else []
        self.levels = np.array(sweep.levels, dtype=float)
        x = axis(sweep.title, *sweep.ends, log=sweep.log, ticks=sweep.ticks)
        y_ticks = sweeps.log_ticks(bottom, top) if log_y else None
        y = axis(y_title, bottom, top, log=log_y, ticks=y_ticks, grid=True)
        room = max([LABEL_ROOM, *(LETTER * len(s.name) + 12 for s in series)])
        self._layout = layout(x, y, right=room, top=HEADROOM)
        self._across, self._up = scales(self._layout)
        self._ends = [bottom, top]
        self._written: list[tuple[Box, Answers]] = []  # the labels inside the chart
        self._under = [whole_if_inside(trace, self._layout) for trace in beneath]
        self._strays = [trace for trace in self._under if "cliponaxis" not in trace]

    @cached_property
    def _shared(self) -> list[Trace]:
        return [*self._under, *self._curves()]

    def at(self, index: int, *over: Trace) -> Figure:
        level, shared = self.levels[index], self._shared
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
        alt = sentences(self._alt(), tr("{level} is marked.", level=self._sweep.name_at(index)))
        return self._figure(alt, [*self._marker(level), *shared, *marks, *beyond], over)

    def unmarked(self) -> Figure:
        return self._figure(self._alt(), [*self._shared, *arrows(self._strays, self._layout)], ())

    def _alt(self) -> str:
        names = ", ".join(series.name for series in self._series)
        return tr("Curves against {setting}: {names}.", setting=self._sweep.spoken, names=names)

    def _figure(self, alt: str, traces: list[Trace], over: Sequence[Trace]) -> Figure:
        table = partial(self._table, [*self._beneath, *over] if self._scraped else [])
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
        marked = (
            (series.mark_best or series.best is not None)
            and len(values) > 1
            and self._sweep.contenders != []
        )
        return [curve, *(self._best(series, values) if marked else [])]

    def _best(self, series: Series, values: Floats) -> list[Trace]:
        """A ring at the lowest point, named beside it where nothing is in the way."""
        places = list(self._sweep.contenders or range(len(values)))
        best = places[lowest(values[places])] if series.best is None else series.best
        level, colour = self.levels[best], series.colour
        text = tr("best: {level}", level=self._sweep.name_at(best))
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
