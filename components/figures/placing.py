"""Where marks and labels go, so that nothing leaves a chart or hides another thing.

The server does not know a figure's size, so room is reckoned for the smallest that a page shows.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import ArrayLike

from components.figures import theme
from components.figures.traces import answer, label, points
from components.framework.picture import Layout, Trace
from components.framework.wording import number
from core.checks import Floats
from core.language import trn

# In pixels: a small plot, and a label's letters.
WIDTH, HEIGHT = 250, 230
HALF_HEIGHT = 130  # of a plot that shares its column
LETTER, LINE_HEIGHT = 7, 14
# The top margin that `arrows` writes in.
HEADROOM = 20


@dataclass(frozen=True)
class Scale:
    """Values as shares of an axis, from 0 at its left or bottom to 1, and back."""

    start: float
    end: float
    log: bool

    @classmethod
    def of(cls, axis: dict[str, Any]) -> "Scale":
        start, end = axis["range"]
        return cls(start, end, axis["type"] == "log")

    def share(self, values: ArrayLike) -> Floats:
        placed = np.log10(np.maximum(values, 1e-300)) if self.log else np.asarray(values)
        return np.asarray((placed - self.start) / (self.end - self.start))

    def value(self, share: float) -> float:
        placed = float(self.start + share * (self.end - self.start))
        return 10**placed if self.log else placed


class Box(NamedTuple):
    """The room that a label takes, in shares of the axes."""

    left: float
    right: float
    foot: float
    head: float

    def meets(self, other: "Box") -> bool:
        beside = self.right < other.left or other.right < self.left
        return not (beside or self.head < other.foot or other.head < self.foot)


def scales(layout: Layout) -> tuple[Scale, Scale]:
    return Scale.of(layout["xaxis"]), Scale.of(layout["yaxis"])


def width_of(text: str) -> float:
    """As a share of the x axis."""
    return letters(text) * LETTER / WIDTH


def letters(text: str) -> int:
    """As it will be shown. A Chinese character takes the room of two."""
    shown = str(text)
    return len(shown) + (
        0 if shown.isascii() else sum(east_asian_width(it) in "WF" for it in shown)
    )


def arrows(traces: Iterable[Trace], layout: Layout) -> list[Trace]:
    """For each dot above or below the chart, an arrow at the edge with its value.

    Where there is no room for all the values, those of earlier traces are written.
    """
    across, up = scales(layout)
    groups: dict[tuple[float, bool], dict[str, Trace]] = {}
    for trace in (trace for trace in traces if trace["mode"] == "markers"):
        heights = up.share(trace["y"])
        for at in np.flatnonzero(np.abs(heights - 0.5) > 0.5 + 1e-9):
            group = groups.setdefault((float(trace["x"][at]), bool(heights[at] > 1)), {})
            group.setdefault(number(trace["y"][at]), trace)
    drawn, taken = [], list[tuple[float, float, bool]]()
    for (x, above), group in groups.items():
        slot = width_of(max(group, key=len)) + 0.03
        inset = min(slot * max(len(group) - 2, 0) / 2, 0.5)
        middle = float(np.clip(across.share(x), inset + 1e-3, 1 - inset - 1e-3))
        reach = slot * len(group) / 2
        has_room = all(abs(middle - at) > reach + far or side != above for at, far, side in taken)
        taken += [(middle, reach, above)] * has_room
        tip, foot = (0.98, 0.999) if above else (0.02, 0.04)
        for place, (text, trace) in enumerate(group.items()):
            colour, offset = trace["marker"]["color"], place - (len(group) - 1) / 2
            symbol = "triangle-up" if above else "triangle-down"
            arrow = unclipped(points([x], [up.value(tip)], colour, symbol=symbol, size=14))
            anchor = across.value(np.clip(middle + (offset - np.sign(offset) / 2) * slot, 0, 1))
            side = "center" if offset == 0 else "right" if offset > 0 else "left"
            value = label(anchor, up.value(foot), f" {text} ", colour, f"top {side}")
            drawn += answer(trace.get("meta"), arrow, *[value] * has_room)
    return drawn


def labels_last(traces: Iterable[Trace]) -> list[Trace]:
    """A label has a halo, which keeps it legible over whatever was drawn before it."""
    return sorted(traces, key=lambda trace: trace["mode"] == "text")


def unclipped(dots: Trace) -> Trace:
    """Dots that are drawn whole even on the edge of the chart. They must not lie beyond it."""
    return dots | {"cliponaxis": False}


def whole_if_inside(trace: Trace, layout: Layout) -> Trace:
    if trace["mode"] != "markers" or _outside(trace, layout).any():
        return trace
    return unclipped(trace)


def out_of_view(traces: Sequence[Trace], layout: Layout) -> list[Trace]:
    """A note in the corner, if any of a sample's points lie beyond the axes."""
    dots = (trace for trace in traces if trace["mode"] == "markers")
    # A point that is also ringed counts once.
    count = len({(t["x"][at], t["y"][at]) for t in dots for at in _outside(t, layout).nonzero()[0]})
    across, up = scales(layout)
    text = trn("{count} point out of view", "{count} points out of view", count) + " "
    note = label(across.value(1), up.value(0.005), text, theme.MUTED, "top left", size=11)
    return [note] if count else []


def _outside(trace: Trace, layout: Layout) -> np.typing.NDArray[np.bool_]:
    across, up = scales(layout)
    shares = np.array([across.share(trace["x"]), up.share(trace["y"])])
    return np.asarray(~(np.abs(shares - 0.5) <= 0.5 + 1e-9).all(axis=0))
