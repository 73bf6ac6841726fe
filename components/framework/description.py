"""A figure in words, for those who cannot see it.

The words are made from the figure as it is sent, so an answer that was hidden is not among them.
"""

import html
import math
from functools import cache

import numpy as np

from components.framework.findings import Finding, Path, Quantity
from components.framework.picture import Figure, Layout
from components.framework.wording import listed, roughly, sentences
from core.checks import Floats
from core.language import N_, tr

# A turn counts if it is this share of the axis high. A noisy curve is tried with coarser ones.
LEAST_TURNS = (0.02, 0.05, 0.1)
FALLS, RISES = -1, 1
SHAPES: dict[tuple[int, ...], str] = {
    (FALLS,): N_("The curve “{name}” falls from left to right."),
    (RISES,): N_("The curve “{name}” rises from left to right."),
    (FALLS, RISES): N_("The curve “{name}” falls and then rises, in a U."),
    (RISES, FALLS): N_("The curve “{name}” rises to a peak and then falls."),
    (FALLS, RISES, FALLS): N_("The curve “{name}” falls, rises to a peak, and falls again."),
}


def turns(heights: Floats, least: float) -> tuple[int, ...]:
    """The directions in which a curve moves by more than `least`, one after another."""
    moves: list[int] = []
    low = high = float(heights[0])  # since the last turn
    for height in heights.tolist():
        low, high = min(low, height), max(high, height)
        if moves[-1:] != [RISES] and height - low > least:
            moves.append(RISES)
            high = height
        elif moves[-1:] != [FALLS] and high - height > least:
            moves.append(FALLS)
            low = height
    return tuple(moves)


def outline(figure: Figure) -> str:
    """What is on its axes, and its curves' names. This tells nothing that an exercise asks."""
    return sentences(_axes(figure.layout), _names(tuple(figure.curves)))


def heard(figure: Figure) -> Path | None:
    """The curve to play as a tone: the last that has a best level, or else the last."""
    paths = [it for it in figure.curves if isinstance(it, Path) and len(it.values) > 1]
    return next((it for it in reversed(paths) if it.better), paths[-1] if paths else None)


class Reader:
    """Reads the figures of one scene. What its frames share is worked out once."""

    def __init__(self, tells_findings: bool) -> None:
        self._tells_findings = tells_findings
        self._outlines: dict[tuple[object, ...], tuple[str, Figure]] = {}
        self._curve = cache(_curve)

    def outline(self, figure: Figure) -> str:
        key = id(figure.layout), *figure.curves
        if key not in self._outlines:
            self._outlines[key] = outline(figure), figure  # which keeps that id its layout's
        return self._outlines[key][0]

    def findings(self, figure: Figure) -> str:
        """Each curve's shape and best point, and where the slider stands."""
        if not (self._tells_findings and figure.curves):
            return ""
        y = figure.layout["yaxis"]
        scale = *y["range"], y["type"] == "log"
        return sentences(*(self._curve(it, *scale) for it in figure.curves), self._marked(figure))

    def _marked(self, figure: Figure) -> str:
        path, at = heard(figure), figure.marked
        if path is None or at is None or math.isnan(path.values[at]):
            return ""
        best, along = path.best, path.along
        if best is None:
            said = N_("At the marker, “{name}” is {value}.")
        elif best == at:
            said = N_("At the marker, “{name}” is {value}, which is its best.")
        elif (along.levels[at] < along.levels[best]) == (along.ends[0] < along.ends[1]):
            said = N_("At the marker, “{name}” is {value}. Its best lies to the right.")
        else:
            said = N_("At the marker, “{name}” is {value}. Its best lies to the left.")
        return tr(said, name=path.label, value=path.text_at(at))


def _axes(layout: Layout) -> str:
    said = []
    for key, named, measured in (
        ("xaxis", N_("Across: {title}."), N_("Across: {title}, from {start} to {end}.")),
        ("yaxis", N_("Up: {title}."), N_("Up: {title}, from {start} to {end}.")),
    ):
        axis = layout.get(key, {})
        if not (title := html.unescape(axis.get("title", {}).get("text", ""))):
            continue
        if "tickvals" in axis or "range" not in axis:  # its ticks may be names
            said.append(tr(named, title=title))
        else:
            start, end = (roughly(10**it if axis["type"] == "log" else it) for it in axis["range"])
            said.append(tr(measured, title=title, start=start, end=end))
    return sentences(*said)


def _names(curves: tuple[Finding, ...]) -> str:
    return tr("Lines: {names}.", names=listed([it.label for it in curves])) if curves else ""


def _curve(curve: Finding, bottom: float, top: float, log: bool) -> str:
    if isinstance(curve, Quantity):
        level = tr("The line “{name}” is level at {value}.", name=curve.label, value=curve)
        return "" if math.isnan(curve.value) else level
    along = curve.along
    order = np.argsort(along.levels)[:: 1 if along.ends[0] < along.ends[1] else -1]
    order = order[np.isfinite(curve.values[order])]
    if len(order) < 2:
        return ""
    values = curve.values[order]
    heights = ((np.log10(np.maximum(values, 1e-300)) if log else values) - bottom) / (top - bottom)
    ends = tr(
        "It starts at {first} ({left}) and ends at {last} ({right}).",
        first=curve.text_at(order[0]),
        left=along.name_at(int(order[0])),
        last=curve.text_at(order[-1]),
        right=along.name_at(int(order[-1])),
    )
    return sentences(tr(_shape(heights), name=curve.label), ends, _best_point(curve))


def _shape(heights: Floats) -> str:
    if not turns(heights, LEAST_TURNS[0]):
        return N_("The curve “{name}” is nearly level.")
    found = (SHAPES.get(turns(heights, least)) for least in LEAST_TURNS)
    return next(filter(None, found), N_("The curve “{name}” goes up and down."))


def _best_point(path: Path) -> str:
    if (best := path.best) is None:
        return ""
    low, high = N_("It is lowest at {level}: {value}."), N_("It is highest at {level}: {value}.")
    said = low if path.better == "low" else high
    return tr(said, level=path.along.name_at(best), value=path.text_at(best))
