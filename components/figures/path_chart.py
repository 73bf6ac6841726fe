"""Curves against one setting, with its current value marked. Against flexibility, the U-curve."""

from collections.abc import Mapping, Sequence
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
    letters,
    scales,
    unclipped,
    whole_if_inside,
    width_of,
)
from components.figures.traces import answer, label, line, points, spread_apart
from components.framework.findings import Answers, Finding, Path, Sweep
from components.framework.picture import Column, Figure, Pointer, Trace
from components.framework.wording import sentences
from components.teaching import sweeps
from components.teaching.flexibility import Flexibility
from core.checks import Floats
from core.language import N_, tr

LABEL_ROOM = 74
# As shares of an axis of the usual height.
LABEL_HEIGHT, LABEL_GAP, DOT = LINE_HEIGHT / HEIGHT, 0.055, 0.025
LIFTS = (0.04, -0.04, 0.07, -0.07, 0.1, -0.1, 0.14, -0.14, 0.2, -0.2)


class PathChart:
    """The parts that all frames share are made once; `at` adds the current level's marker.

    A path is a curve, and a quantity a level line. Its table has those, and `columns`. The best
    level of each of `ringed` is marked; by default that is the last path that has one.
    `height` is the fewest pixels that its y axis gets, and `y_column` that axis's name in the
    table, where that is not its title.
    """

    def __init__(
        self,
        along: Flexibility | Sweep,
        findings: Sequence[Finding],
        y_title: str,
        top: float,
        *,
        bottom: float = 0.0,
        log_y: bool = False,
        beneath: Sequence[Trace] = (),
        columns: Sequence[Column] = (),
        y_column: str = "",
        id: str = "error-curve",
        title: str = N_("Error against flexibility"),
        click_also: Mapping[str, str] = {},
        height: float = HEIGHT,
        ringed: Sequence[Path] | None = None,
    ) -> None:
        self._squeeze = HEIGHT / height
        sweep = along if isinstance(along, Sweep) else sweeps.along(along)
        if ringed is None:
            ringed = [it for it in findings if isinstance(it, Path) and it.better][-1:]
        self._sweep, self._findings, self._ringed, self._columns = sweep, findings, ringed, columns
        self._id, self._title, self._y_title = id, title, y_title
        self._y_column = y_column or y_title
        self._pointers = [Pointer(x=sweep.key, also=click_also)] if sweep.key else []
        self.levels = np.array(sweep.levels, dtype=float)
        x = axis(sweep.title, *sweep.ends, log=sweep.log, ticks=sweep.ticks)
        y_ticks = sweeps.log_ticks(bottom, top) if log_y else None
        y = axis(y_title, bottom, top, log=log_y, ticks=y_ticks, grid=True)
        room = max([LABEL_ROOM, *(LETTER * letters(it.label) + 12 for it in findings)])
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
        for path in self._findings:
            if isinstance(path, Path):
                value = path.values[index]
                (dot,) = answer(path.answer, points([level], [value], path.ink, size=11))
                if self._ends[0] <= value <= self._ends[1]:
                    marks.append(unclipped(dot))
                else:
                    strays.append(dot)
        beyond = arrows([*strays, *over, *self._strays], self._layout)
        alt = sentences(self._alt(), tr("{level} is marked.", level=self._sweep.name_at(index)))
        return self._figure(alt, [*self._marker(level), *shared, *marks, *beyond], index)

    def unmarked(self) -> Figure:
        return self._figure(self._alt(), [*self._shared, *arrows(self._strays, self._layout)])

    def _alt(self) -> str:
        return tr("A chart of curves against {setting}.", setting=self._sweep.spoken)

    def _figure(self, alt: str, traces: list[Trace], marked: int | None = None) -> Figure:
        axes, pointers = self._layout, self._pointers
        return Figure(
            self._id,
            self._title,
            alt,
            traces,
            axes,
            pointers,
            table=self.table,
            curves=self._findings,
            marked=marked,
        )

    def table(self) -> list[Column]:
        curves = [
            Column(f"{self._y_column}: {it.label}", self._values(it), it.answer)
            for it in self._findings
        ]
        first = Column(self._sweep.column or self._sweep.title, self.levels)
        return [first, *curves, *self._columns]

    def _values(self, finding: Finding) -> Floats:
        return finding.values if isinstance(finding, Path) else self.levels * 0 + finding.value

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
        traces = [trace for it in self._findings for trace in answer(it.answer, *self._curve(it))]
        names = [(it, *line) for it in self._findings for line in self._end_label(it)]
        wanted = [height for *_, height in names]
        heights = spread_apart(wanted, LABEL_GAP * self._squeeze, 0.02, 0.98)
        for (finding, text, _), height in zip(names, heights, strict=True):
            place = self._across.value(1), self._up.value(height)
            traces += answer(finding.answer, label(*place, f" {text}", finding.ink))
        return traces

    def _end_label(self, finding: Finding) -> list[tuple[str, float]]:
        """Lines of text, and the height that each would like."""
        known = self._values(finding)[~np.isnan(self._values(finding))]
        height = float(self._up.share(known[-1])) if len(known) else 1.0
        if height <= 1 or isinstance(finding, Path):
            return [(finding.label, height)]
        return [(finding.label, height), (f"↑ {finding}", height * (1 - 1e-9))]

    def _curve(self, finding: Finding) -> list[Trace]:
        draw = partial(line, colour=finding.ink, name=finding.label, dash=finding.dash)
        if not isinstance(finding, Path):
            return [draw(self._sweep.ends, [finding.value] * 2, width=1.6)]
        curve = draw(self.levels, finding.values, width=2.6, hover=True)
        if finding not in self._ringed or finding.best is None or len(self.levels) == 1:
            return [curve]
        return [curve, *self._best(finding, finding.best)]

    def _best(self, path: Path, best: int) -> list[Trace]:
        """A ring at the best level, named beside it where nothing is in the way."""
        level, values, colour = self.levels[best], path.values, path.ink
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
                    self._written.append((box, path.answer))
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
        for finding in self._findings:
            heights = self._up.share(self._values(finding))
            near = np.interp(across, places[order], heights[order])
            if not ((near >= head).all() or (near <= foot).all() or np.isnan(near).all()):
                return False
        return True
