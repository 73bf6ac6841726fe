"""Curves against one setting, with its current value marked. Against flexibility, the U-curve."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.traces import answer, label, line, points, spread_apart
from components.framework.picture import Answer, Figure, Pointer, Trace
from components.teaching.flexibility import Flexibility
from core.assessment.cross_validation import lowest
from core.checks import Floats
from core.models.family import FLEXIBILITY, Family

LOG_TICKS = (1, 2, 5, 10, 20, 50, 100, 200)
LABEL_ROOM = 74
# About the room that "best: K = 15" takes, as shares of the two axes.
LABEL_WIDTH, LABEL_HEIGHT = 0.3, 0.06


@dataclass(frozen=True)
class Series:
    name: str  # short: it is written at the end of the curve
    values: Floats | float  # one for each level, or one number for a level line
    colour: str
    dash: str = "solid"
    answer: Answer | None = None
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

    def share(self, levels: Floats) -> Floats:
        """How far along the axis each level lies, from 0 to 1."""
        low, high, *places = (np.log if self.log else np.asarray)([*self.ends, *levels])
        return np.asarray((np.array(places) - low) / (high - low))


class PathChart:
    """The parts that all frames share are made once; `at` adds the current level's marker."""

    def __init__(
        self,
        along: Flexibility | Sweep,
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
        sweep = along if isinstance(along, Sweep) else _along(along)
        self._sweep, self._series = sweep, series
        self._bottom, self._top, self._id, self._title = bottom, top, id, title
        self._pointers = [Pointer(x=sweep.key, also=click_also)] if sweep.key else []
        self.levels = np.array(sweep.levels, dtype=float)
        x = axis(sweep.title, *sweep.ends, log=sweep.log, ticks=sweep.ticks)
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
        plain = self.unmarked()
        alt = f"{plain.alt} {self._sweep.name_at(index)} is marked."
        return replace(plain, alt=alt, traces=[*marker, *self._shared, *over, *dots])

    def unmarked(self) -> Figure:
        alt = f"Curves against {self._sweep.spoken}: {', '.join(s.name for s in self._series)}."
        return Figure(self._id, self._title, alt, self._shared, self._layout, self._pointers)

    def _curves(self) -> list[Trace]:
        span = self._top - self._bottom
        known = [np.ravel(s.values)[~np.isnan(np.ravel(s.values))] for s in self._series]
        finals = [float(values[-1]) if len(values) else self._top for values in known]
        heights = spread_apart(finals, 0.05 * span, self._bottom + span / 50, self._top - span / 50)
        traces = []
        for series, height in zip(self._series, heights, strict=True):
            end_label = label(self._sweep.ends[1], height, f" {series.name}", series.colour)
            traces += answer(series.answer, *self._curve(series), end_label)
        return traces

    def _curve(self, series: Series) -> list[Trace]:
        name, values, colour = series.name, series.values, series.colour
        if not isinstance(values, np.ndarray):
            ends = self._sweep.ends
            return [line(ends, [values] * 2, colour, name=name, dash=series.dash, width=1.6)]
        curve = line(
            self.levels, values, colour, name=name, dash=series.dash, width=2.6, hover=True
        )
        marked = series.mark_best and len(values) > 1 and self._sweep.contenders != []
        return [curve, *(self._best(values, colour) if marked else [])]

    def _best(self, values: Floats, colour: str) -> list[Trace]:
        """A ring at the lowest point, named beside it where no curve is in the way."""
        places = list(self._sweep.contenders or range(len(values)))
        best = places[lowest(values[places])]
        level, value = self.levels[best], values[best]
        text = f"best: {self._sweep.name_at(best)}"
        ring = points([level], [value], colour, size=17, symbol="circle-open")
        here, span = self._sweep.share(self.levels)[best], self._top - self._bottom
        for lift in (0.04, -0.04, 0.08, -0.09):
            for side, before in (("center", 0.5), ("right", 0), ("left", 1)):
                height = value + lift * span
                foot = height if lift > 0 else height - LABEL_HEIGHT * span
                if self._is_clear(here - before * LABEL_WIDTH, foot):
                    position = f"{'top' if lift > 0 else 'bottom'} {side}"
                    start = value + np.sign(lift) * span / 50
                    leader = line([level] * 2, [start, height], colour, width=1)
                    return [ring, leader, label(level, height, text, colour, position)]
        return [ring | {"name": text, "showlegend": True}]

    def _is_clear(self, left: float, foot: float) -> bool:
        head = foot + LABEL_HEIGHT * (self._top - self._bottom)
        if left < 0 or left + LABEL_WIDTH > 1 or foot < self._bottom or head > self._top:
            return False
        across, places = left + np.linspace(0, LABEL_WIDTH, 12), self._sweep.share(self.levels)
        heights = (
            np.interp(across, places, np.broadcast_to(series.values, places.shape))
            for series in self._series
        )
        return all((curve < foot).all() or (curve > head).all() for curve in heights)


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
        return Sweep(title, spoken, None, levels, name_at, (0, 2), False, ticks)
    ends = sorted([min(knob.ladder), knob.largest], reverse=knob.ladder[0] > knob.ladder[-1])
    return Sweep(
        f"← {knob.ends[0]}      {knob.symbol}      {knob.ends[1]} →",
        spoken if knob.ends == FLEXIBILITY else knob.symbol,
        knob.key,
        levels,
        name_at,
        padded(ends[0], ends[1], knob.logarithmic),
        knob.logarithmic,
        _log_ticks(min(ends), max(ends)) if knob.logarithmic else None,
    )
