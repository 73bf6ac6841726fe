"""Points of several classes, and the regions that a classifier gives them."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from components.figures import theme
from components.figures.traces import answer, area, line, points
from components.framework.findings import Answers
from components.framework.picture import Column, Trace
from components.framework.wording import roughly
from core.assessment.boundary import Regions, Window
from core.checks import Floats, Indices
from core.language import N_
from core.populations.base import Population
from core.sample import Sample

CROWD = 600  # more points than this cover each other, and what is drawn beneath them


def class_colour(index: int) -> str:
    return theme.CLASS_COLOURS[index % len(theme.CLASS_COLOURS)]


def class_symbol(index: int) -> str:
    return theme.CLASS_SYMBOLS[index % len(theme.CLASS_SYMBOLS)]


def marker_size(count: int) -> float:
    return round(float(np.clip(30 / max(count, 1) ** 0.26, 4, 11)), 1)


def class_points(
    sample: Sample, *, size: float | None = None, opacity: float = 1.0, keyed: bool = False
) -> list[Trace]:
    """A trace for each class of a sample with two inputs."""
    if len(sample) > CROWD:  # or the class drawn last would seem to own the overlap
        opacity = min(opacity, 0.6)
    return [
        points(
            sample.x[sample.y == index, 0],
            sample.x[sample.y == index, 1],
            class_colour(index),
            name=str(name),
            size=(size or marker_size(len(sample)))
            * (1.3 if "triangle" in class_symbol(index) else 1),
            symbol=class_symbol(index),
            opacity=opacity,
            keyed=keyed,
        )
        for index, name in enumerate(sample.classes)
    ]


def points_table(
    sample: Sample, guesses: Indices | None = None, hidden_as: Answers = None
) -> list[Column]:
    """A row for each point of a sample with two inputs, with what a fit makes of it."""
    names = np.array(sample.classes)
    columns = [*map(Column, ("x₁", "x₂"), sample.x.T), Column("class", names[sample.y])]
    fitted = [] if guesses is None else [Column("predicted class", names[guesses], hidden_as)]
    return columns + fitted


def stacked(traces: Sequence[Trace]) -> list[Trace]:
    """The traces in their order, but with the boundaries on top if a crowd would bury them."""
    crowded = sum(len(trace["x"]) for trace in traces if trace["mode"] == "markers") > CROWD
    return sorted(traces, key=lambda t: crowded and t["mode"] == "lines" and "fill" not in t)


def rings(sample: Sample, rows: NDArray[np.bool_] | Indices, name: str) -> Trace:
    """A ring around each of the chosen rows."""
    x, y = sample.x[rows].T
    size = marker_size(len(sample)) * 1.5 + 3
    return points(
        x, y, theme.INK, name=name, size=size, symbol="circle-open", keyed=True, hover=False
    )


def regions(window: Window, scores: Floats, name: str) -> list[Trace]:
    """Tinted regions with a solid boundary, from (cells², classes) scores at `window.grid`."""
    traced = Regions(window, scores)
    (left, right), (bottom, top) = window.x, window.y
    traces = [area([left, left, right, right], [bottom, top, top, bottom], theme.CLASS_TINTS[0])]
    tied = traced.tied_area()
    outlines = []
    for index in range(1, scores.shape[1]):
        x, y = _snapped(traced.area(index), window)
        tint = theme.CLASS_TINTS[index % len(theme.CLASS_TINTS)]
        traces.append(area(x, y, tint))
        outlines.append(line(x, y, theme.INK, width=1.7, name=name, keyed=index == 1))
    if len(tied):
        traces.append(area(*_snapped(tied, window), theme.TIE, name=N_("tied vote"), keyed=True))
    return traces + outlines


def heights(window: Window, values: Floats, edges: Floats) -> list[Trace]:
    """A map of (cells²,) values at `window.grid`, with a new shade above each edge."""
    (left, right), (bottom, top) = window.x, window.y
    traces = [area([left, left, right, right], [bottom, top, top, bottom], theme.RAMP[0])]
    for edge, shade in zip(edges, theme.RAMP[1:], strict=False):
        above = Regions(window, np.column_stack([0 * values + edge, values])).area(1)
        x, y = _snapped(above, window)
        traces.append(
            area(x, y, shade, outline=theme.MUTED, width=0.8, name=f"Fit = {roughly(edge)}")
        )
    return traces


def boundary(
    window: Window, scores: Floats, colour: str, name: str, *, width: float = 2, dash: str = "solid"
) -> Trace:
    """The boundary alone. It shows in the key if it has a name."""
    return boundaries(window, [scores], colour, name, width=width, dash=dash)


def boundaries(
    window: Window,
    fits: Sequence[Floats],
    colour: str,
    name: str,
    *,
    width: float = 2,
    dash: str = "solid",
) -> Trace:
    """The boundaries of several fits' scores, as one trace."""
    gap = np.full((1, 2), np.nan)
    pieces = []
    for scores in fits:
        traced = Regions(window, scores)
        pieces += [part for i in range(1, scores.shape[1]) for part in (traced.edge(i), gap)]
    x, y = _snapped(np.vstack(pieces), window)
    return line(x, y, colour, name=name, width=width, dash=dash, keyed=bool(name))


def bayes_boundary(window: Window, population: Population) -> list[Trace]:
    scores = population.truth(window.grid)
    # Log-odds are nearly straight across a cell even where the probability jumps from 0 to 1.
    trace = boundary(
        window, np.log(scores + 1e-300), theme.TRUTH, N_("Bayes boundary"), dash="dash"
    )
    return answer("bayes", trace)


def _snapped(shape: Floats, window: Window) -> tuple[Floats, Floats]:
    """Vertices on a binary grid finer than a pixel, which compresses to half the size."""
    steps = (
        2.0 ** math.floor(math.log2((high - low) / 2000)) for low, high in (window.x, window.y)
    )
    x, y = (np.rint(along / step) * step for along, step in zip(shape.T, steps, strict=True))
    return x, y
