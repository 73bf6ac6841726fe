"""A fit to real data: drawn where there are one or two inputs, and otherwise checked by row."""

from collections.abc import Callable, Sequence

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import marker_size
from components.figures.confusion import confusion_table
from components.figures.fits import Drawing, class_regions, drawing_of, shown_rows, span
from components.figures.traces import line, points
from components.framework.picture import Card, Figure, Layout, Panel
from components.labs.your_data.comparison import Comparison
from core.assessment.boundary import Window
from core.assessment.errors import confusion
from core.models.base import decide
from core.wording import shortened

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
    return _drawn(comparison, drawing_of(sample, names))


def boundary_cards(comparison: Comparison, window: Window, axes: Layout) -> Figures:
    return _drawn(comparison, class_regions(comparison.sample, window, axes))


def _drawn(comparison: Comparison, drawing: Drawing) -> Figures:
    flexibility = comparison.flexibility
    predicted = flexibility.model.at(flexibility.drawn).predict(comparison.sample, drawing.grid)

    def card(index: int) -> Figure:
        title, values = flexibility.title_at(index), predicted[flexibility.drawn_at(index)]
        alt = f"The data as points, and for {title}, {drawing.shows}."
        return Figure("fit", title, alt, drawing.traces(values), drawing.layout)

    return card


def _against_observed(comparison: Comparison, outcome: str) -> Figures:
    rows, observed = shown_rows(comparison.trial.tested), comparison.trial.tested.y
    ends, size = span(observed), min(marker_size(len(observed)), 8)
    diagonal = line(ends, ends, theme.FIT, name="A perfect prediction", width=1.5, keyed=True)
    axes = layout(axis(f"Predicted {outcome}", *ends), axis(f"Observed {outcome}", *ends), left=56)
    observed = observed[rows]

    def card(index: int) -> Figure:
        predicted = comparison.predictions(index)[rows]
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
        counts = confusion(comparison.trial.tested, decide(comparison.predictions(index)))
        title = f"{comparison.flexibility.title_at(index)}: held-out rows"
        return Panel("confusion", title, [confusion_table(comparison.sample, counts)])

    return card
