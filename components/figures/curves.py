"""One input and a numeric outcome: the points, the true f, and fits over them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import marker_size
from components.figures.placing import out_of_view
from components.figures.tables import long_table
from components.figures.traces import answer, line, lines, points
from components.framework.picture import Column, Figure, Trace
from core.checks import Floats
from core.language import tr
from core.populations.base import Population
from core.sample import Sample

# Every curve in the catalogue lies within this view, which no setting and no wild fit rescales.
LOW, HIGH = -1.0, 13.0
CURVE_GRID = np.linspace(0, 1, 401)[:, None]
CURVE_LAYOUT = layout(axis("x", -0.02, 1.02), axis("y", LOW, HIGH, grid=True), left=44)


def true_curve(population: Population) -> list[Trace]:
    truth = population.truth(CURVE_GRID)
    return answer(
        "truth",
        line(CURVE_GRID[:, 0], truth, theme.TRUTH, name=tr("True f"), dash="dash", keyed=True),
    )


def sample_points(sample: Sample, name: str = "", opacity: float = 1) -> list[Trace]:
    size, name = min(marker_size(len(sample)), 8.5), name or tr("Training points")
    traces = [points(sample.x[:, 0], sample.y, theme.MUTED, name=name, size=size, opacity=opacity)]
    return [*traces, *out_of_view(traces, CURVE_LAYOUT)]


def fitted_curve(
    values: Floats, name: str, colour: str = theme.FIT, width: float = 2.6
) -> list[Trace]:
    """A fit's values at CURVE_GRID, with arrowheads where it leaves the view."""
    x, y = CURVE_GRID[:, 0], clipped(values)
    curve = line(x, y, colour, name=name, width=width, keyed=bool(name))
    return [curve, *exits(values, colour)]


def ghosts(curves: Floats, name: str) -> Trace:
    """(fits, grid) values as faint lines, thinned and rounded to what a screen can show."""
    coarse = np.round(clipped(curves[:, ::2]) * 64) / 64
    return lines(CURVE_GRID[::2, 0], coarse, theme.GHOST, name=name, width=1.3, keyed=True)


def curve_table(
    population: Population | None,
    train: Sample | None,
    fits: Mapping[str, Floats],
    *more: tuple[Any, ...],
) -> list[Column]:
    """The points, and the true f and each fit at CURVE_GRID. `more` are blocks of `long_table`."""
    x = CURVE_GRID[:, 0]
    truth = [("truth", tr("True f"), x, population.truth(CURVE_GRID))] if population else []
    curves = ((None, name, x, values) for name, values in fits.items())
    dots = [(None, tr("Training points"), train.x[:, 0], train.y)] if train else []
    return long_table(("series", "x", "y"), *dots, *more, *truth, *curves)


def faint_fits(
    title: str, population: Population, curves: Floats, latest: Sample | None = None
) -> Figure:
    """(fits, grid) values. With the `latest` of their training sets, their average is drawn too."""
    fits = {tr("Fit {number}", number=at): values for at, values in enumerate(curves, 1)}
    traces = [
        ghosts(curves, tr("One fit")),
        *exits(curves, theme.VARIANCE),
        *true_curve(population),
    ]
    if latest:
        name = tr("Average fit")
        fits[name] = curves.mean(axis=0)
        dots = sample_points(latest, tr("The latest training set"), opacity=0.5)
        traces = [*dots, *traces, *fitted_curve(fits[name], name, theme.BIAS, width=3)]
    alt = tr("A faint curve for each fit to a training set of its own.")
    table = partial(curve_table, population, latest, fits)
    return Figure("fits", title, alt, traces, CURVE_LAYOUT, table=table)


def marker_at(x0: float) -> Trace:
    return line([x0, x0], [LOW, HIGH], theme.FAINT, width=1.5)


def clipped(values: Floats) -> Floats:
    """Cut far enough outside the view that the visible slopes are unchanged."""
    return np.clip(values, LOW - 1e3, HIGH + 1e3)


def exits(values: Floats, colour: str) -> list[Trace]:
    """An arrowhead at the edge for each stretch of one fit, or of (fits, grid), that is clipped."""
    traces = []
    for beyond, edge, symbol in (
        (values > HIGH, HIGH - 0.2, "triangle-up"),
        (values < LOW, LOW + 0.2, "triangle-down"),
    ):
        starts = np.diff(beyond.astype(int), prepend=0) == 1
        x = CURVE_GRID[np.unique(np.nonzero(starts)[-1]), 0]
        if len(x):
            traces.append(points(x, np.full(len(x), edge), colour, symbol=symbol, size=11))
    return traces
