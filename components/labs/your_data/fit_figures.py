"""A fit to real data: drawn where there are one or two inputs, and otherwise checked by row."""

from collections.abc import Callable, Sequence
from itertools import pairwise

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
from components.figures.confusion import confusion_table
from components.figures.traces import line, points
from components.framework.picture import Card, Figure, Layout, Panel, Trace
from components.labs.your_data.comparison import Comparison
from components.teaching.wording import roughly
from core.assessment.boundary import Window
from core.assessment.errors import confusion
from core.checks import Floats
from core.models.base import decide
from core.sample import Sample
from core.wording import shortened

MOST_DOTS = 2000
CELLS = 80
LONGEST_TITLE = 50
Figures = Callable[[int], Figure]


def fit_cards(
    comparison: Comparison, features: Sequence[str], outcome: str
) -> Callable[[int], Card]:
    """A function from a level's index to the card that suits this sample."""
    sample, names = (
        comparison.sample,
        [shortened(name, LONGEST_TITLE) for name in (*features, outcome)],
    )
    if sample.inputs > 2:
        return (
            _confusion(comparison) if sample.classes else _against_observed(comparison, names[-1])
        )
    if sample.inputs == 1:
        return (_class_scores if sample.classes else _curve)(comparison, names)
    window = Window(_span(sample.x[:, 0]), _span(sample.x[:, 1]), CELLS)
    axes = plane(window, names[:2], square=False)
    return (boundary_cards if sample.classes else _map)(comparison, window, axes)


def boundary_cards(comparison: Comparison, window: Window, axes: Layout) -> Figures:
    dots = class_points(_thinned(comparison.sample), keyed=True)

    def traces(scores: Floats) -> list[Trace]:
        tints = [trace | {"showlegend": False} for trace in regions(window, scores, "Boundary")]
        return stacked([*tints, *dots])

    return _drawn(comparison, window.grid, traces, axes, "the region that it gives to each class")


def _drawn(
    comparison: Comparison,
    grid: Floats,
    traces: Callable[[Floats], list[Trace]],
    axes: Layout,
    what: str,
) -> Figures:
    flexibility = comparison.flexibility
    values = dict(
        zip(
            flexibility.drawn,
            flexibility.model.at(flexibility.drawn).predict(comparison.sample, grid),
            strict=True,
        )
    )

    def card(index: int) -> Figure:
        title = flexibility.title_at(index)
        alt = f"The data as points, and for {title}, {what}."
        return Figure("fit", title, alt, traces(values[flexibility.levels[index]]), axes)

    return card


def _curve(comparison: Comparison, names: Sequence[str]) -> Figures:
    sample = _thinned(comparison.sample)
    grid, (low, high) = _line_grid(comparison.sample), _span(comparison.sample.y)
    size, reach = min(marker_size(len(sample)), 8), 100 * (high - low)
    dots = points(sample.x[:, 0], sample.y, theme.MUTED, name="Rows", size=size, opacity=0.6)
    axes = layout(axis(names[0], *_span(grid)), axis(names[1], low, high, grid=True), left=56)

    def traces(values: Floats) -> list[Trace]:
        within = np.clip(values, low - reach, high + reach)
        return [dots, line(grid[:, 0], within, theme.FIT, name="Fit", width=2.6, keyed=True)]

    return _drawn(comparison, grid, traces, axes, "the fitted curve")


def _class_scores(comparison: Comparison, names: Sequence[str]) -> Figures:
    sample, grid = _thinned(comparison.sample), _line_grid(comparison.sample)
    rugs = np.column_stack([sample.x[:, 0], -0.05 - 0.2 * (sample.y + 0.5) / len(sample.classes)])
    dots = class_points(Sample(rugs, sample.y, sample.classes), opacity=0.6)
    y = axis(f"Estimated chance of each {names[1]}", -0.27, 1.05, ticks=(0, 0.5, 1), grid=True)

    def traces(scores: Floats) -> list[Trace]:
        curves = zip(sample.classes, scores.T, strict=True)
        return [
            *(
                line(grid[:, 0], s, class_colour(i), name=n, keyed=True)
                for i, (n, s) in enumerate(curves)
            ),
            *dots,
        ]

    axes = layout(axis(names[0], *_span(grid)), y)
    return _drawn(comparison, grid, traces, axes, "each class’s estimated chance")


def _map(comparison: Comparison, window: Window, axes: Layout) -> Figures:
    sample = _thinned(comparison.sample)
    least, most = np.quantile(sample.y, [0.02, 0.98])
    bounds = np.linspace(least, most, len(theme.RAMP) + 1)
    bands = np.digitize(sample.y, bounds[1:-1])
    names = [f"{roughly(low)} to {roughly(high)}" for low, high in pairwise(bounds)]
    names[0], names[-1] = f"below {roughly(bounds[1])}", f"{roughly(bounds[-2])} and up"
    dots = []
    for band, (name, shade) in enumerate(zip(names, theme.RAMP, strict=True)):
        x, y = sample.x[bands == band].T
        trace = points(x, y, shade, name=name, size=marker_size(len(sample)) + 1, keyed=True)
        trace["marker"]["line"] = {"color": theme.INK, "width": 0.9}
        dots.append(trace)

    def traces(values: Floats) -> list[Trace]:
        return [*heights(window, values, bounds[1:-1]), *dots]

    return _drawn(comparison, window.grid, traces, axes, "a map of its predictions")


def _against_observed(comparison: Comparison, outcome: str) -> Figures:
    rows, observed = _rows(comparison.sample), comparison.sample.y
    ends, size = _span(observed), min(marker_size(len(observed)), 8)
    diagonal = line(ends, ends, theme.FIT, name="A perfect prediction", width=1.5, keyed=True)
    axes = layout(axis(f"Predicted {outcome}", *ends), axis(f"Observed {outcome}", *ends), left=56)
    observed = observed[rows]

    def card(index: int) -> Figure:
        predicted = comparison.predictions[index, rows]
        dots = points(
            predicted,
            observed,
            theme.BIAS,
            name="A row, held out",
            size=size,
            opacity=0.6,
            keyed=True,
        )
        alt = "Each row’s observed outcome against its prediction by a fit that did not see it."
        return Figure("fit", comparison.flexibility.title_at(index), alt, [dots, diagonal], axes)

    return card


def _confusion(comparison: Comparison) -> Callable[[int], Panel]:
    def card(index: int) -> Panel:
        counts = confusion(comparison.sample, decide(comparison.predictions[index]))
        title = f"{comparison.flexibility.title_at(index)}: held-out rows"
        return Panel("confusion", title, [confusion_table(comparison.sample, counts)])

    return card


def _span(values: Floats) -> tuple[float, float]:
    room = 0.05 * (np.ptp(values) or abs(values.max()) or 1.0)
    return float(values.min() - room), float(values.max() + room)


def _line_grid(sample: Sample) -> Floats:
    return np.linspace(sample.x.min(), sample.x.max(), 400)[:, None]


def _rows(sample: Sample) -> np.typing.NDArray[np.intp]:
    """All rows, or a fixed random choice of as many as a figure can show."""
    return np.sort(np.argsort(sample.tie_rank)[:MOST_DOTS])


def _thinned(sample: Sample) -> Sample:
    return sample.subset(_rows(sample))
