"""A fit over any sample's one or two inputs, on axes that suit the sample."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout, plane
from components.figures.classes import (
    class_colour,
    class_points,
    heights,
    marker_size,
    regions,
    stacked,
)
from components.figures.traces import line, points
from components.framework.picture import Layout, Trace
from components.framework.wording import roughly
from core.assessment.boundary import Window
from core.checks import Floats, Indices
from core.language import tr
from core.sample import Sample

MOST_DOTS = 2000
CELLS = 80


class Drawing(NamedTuple):
    grid: Floats
    layout: Layout
    traces: Callable[[Floats], list[Trace]]  # from one level's predictions at the grid
    shows: str  # finishes "The data as points, and for this model, …"


def drawing_of(sample: Sample, names: Sequence[str]) -> Drawing:
    """`names` are those of the inputs, and then that of the outcome."""
    if sample.inputs == 1:
        return (_class_scores if sample.classes else _curve)(sample, names)
    window = Window(span(sample.x[:, 0]), span(sample.x[:, 1]), CELLS)
    axes = plane(window, names[:2], square=False)
    return (class_regions if sample.classes else _map)(sample, window, axes)


def class_regions(sample: Sample, window: Window, axes: Layout) -> Drawing:
    dots = class_points(_thinned(sample), keyed=True)

    def traces(scores: Floats) -> list[Trace]:
        tints = [trace | {"showlegend": False} for trace in regions(window, scores, tr("Boundary"))]
        return stacked([*tints, *dots])

    return Drawing(window.grid, axes, traces, tr("the region that it gives to each class"))


def _curve(whole: Sample, names: Sequence[str]) -> Drawing:
    sample, grid, (low, high) = _thinned(whole), _line_grid(whole), span(whole.y)
    size, reach = min(marker_size(len(sample)), 8), 100 * (high - low)
    dots = points(sample.x[:, 0], sample.y, theme.MUTED, name=tr("Rows"), size=size, opacity=0.6)
    axes = layout(axis(names[0], *span(grid)), axis(names[1], low, high, grid=True), left=56)

    def traces(values: Floats) -> list[Trace]:
        within = np.clip(values, low - reach, high + reach)
        return [dots, line(grid[:, 0], within, theme.FIT, name=tr("Fit"), width=2.6, keyed=True)]

    return Drawing(grid, axes, traces, tr("the fitted curve"))


def _class_scores(whole: Sample, names: Sequence[str]) -> Drawing:
    sample, grid = _thinned(whole), _line_grid(whole)
    rugs = np.column_stack([sample.x[:, 0], -0.05 - 0.2 * (sample.y + 0.5) / len(sample.classes)])
    dots = class_points(Sample(rugs, sample.y, sample.classes), opacity=0.6)
    title = tr("Estimated probability of each {outcome}", outcome=names[1])
    y = axis(title, -0.27, 1.05, ticks=(0, 0.5, 1), grid=True)

    def traces(scores: Floats) -> list[Trace]:
        curves = [
            line(grid[:, 0], scores[:, index], class_colour(index), name=str(name), keyed=True)
            for index, name in enumerate(sample.classes)
        ]
        return [*curves, *dots]

    axes = layout(axis(names[0], *span(grid)), y)
    return Drawing(grid, axes, traces, tr("each class’s estimated probability"))


def _map(whole: Sample, window: Window, axes: Layout) -> Drawing:
    sample = _thinned(whole)
    least, most = np.quantile(sample.y, [0.02, 0.98])
    bounds = np.linspace(least, most, len(theme.RAMP) + 1)
    bands = np.digitize(sample.y, bounds[1:-1])
    edges = [roughly(bound) for bound in bounds]
    names = [tr("{low} to {high}", low=low, high=high) for low, high in pairwise(edges)]
    names[0], names[-1] = tr("below {high}", high=edges[1]), tr("{low} and up", low=edges[-2])
    dots = []
    for band, (name, shade) in enumerate(zip(names, theme.RAMP, strict=True)):
        x, y = sample.x[bands == band].T
        trace = points(x, y, shade, name=name, size=marker_size(len(sample)) + 1, keyed=True)
        trace["marker"]["line"] = {"color": theme.INK, "width": 0.9}
        dots.append(trace)

    def traces(values: Floats) -> list[Trace]:
        return [*heights(window, values, bounds[1:-1]), *dots]

    return Drawing(window.grid, axes, traces, tr("a map of its predictions"))


def span(values: Floats) -> tuple[float, float]:
    room = 0.05 * (np.ptp(values) or abs(values.max()) or 1.0)
    return float(values.min() - room), float(values.max() + room)


def shown_rows(sample: Sample) -> Indices:
    """All rows, or a fixed random choice of as many as a figure can show."""
    return np.sort(np.argsort(sample.tie_rank)[:MOST_DOTS])


def _line_grid(sample: Sample) -> Floats:
    return np.linspace(sample.x.min(), sample.x.max(), 400)[:, None]


def _thinned(sample: Sample) -> Sample:
    return sample.subset(shown_rows(sample))
