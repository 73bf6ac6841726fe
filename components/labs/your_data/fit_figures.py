"""A fit to real data: drawn where there are one or two inputs, and otherwise checked by row."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.classes import marker_size
from components.figures.confusion import CONFUSION_COLUMNS, confusion_rows, confusion_table
from components.figures.fits import Drawing, drawing_of, shown_rows, span
from components.figures.tables import long_table
from components.figures.traces import line, points
from components.framework.picture import Card, Column, Figure, Panel
from components.labs.your_data.comparison import Comparison
from components.labs.your_data.downloads import predictions
from core.assessment.errors import confusion
from core.checks import Floats, Indices
from core.language import tr
from core.models.base import decide
from core.sample import Sample
from core.wording import shortened

LONGEST_TITLE = 50


def fit_cards(comparison: Comparison) -> Callable[[int], Card]:
    """A function from a level's index to the card that suits this sample."""
    sample, tested = comparison.trial.sample, comparison.trial.tested
    names = [shortened(name, LONGEST_TITLE) for name in (*sample.names, sample.outcome)]
    if sample.inputs <= 2:
        return drawn(comparison, drawing_of(sample, names))
    if not sample.classes:
        return _against_observed(comparison, names[-1])

    def card(index: int) -> Panel:
        counts = confusion(tested, decide(comparison.predictions(index)))
        return confusion_panel("confusion", comparison.flexibility.title_at(index), sample, counts)

    return card


def confusion_panel(id: str, model: str, sample: Sample, counts: Indices) -> Panel:
    rows = partial(long_table, CONFUSION_COLUMNS, confusion_rows(tr("held out"), sample, counts))
    title = tr("{model}: held-out rows", model=model)
    return Panel(id, title, [confusion_table(sample, counts)], table=rows)


def drawn(comparison: Comparison, drawing: Drawing) -> Callable[[int], Figure]:
    flexibility, sample = comparison.flexibility, comparison.trial.sample
    predicted = cache(lambda: flexibility.model.at(flexibility.drawn).predict(sample, drawing.grid))

    def card(index: int) -> Figure:
        title, values = flexibility.title_at(index), predicted()[flexibility.drawn_at(index)]
        alt = tr("The data as points, and for {model}, {fit}.", model=title, fit=drawing.shows)
        rows = partial(fit_table, sample, drawing.grid, values)
        return Figure("fit", title, alt, drawing.traces(values), drawing.layout, table=rows)

    return card


def fit_table(sample: Sample, grid: Floats, values: Floats) -> list[Column]:
    """The rows that are drawn, and then the fit at each point of the grid."""
    sample = sample.subset(shown_rows(sample))
    names = ["series", *(sample.names or ("x", "y")), sample.outcome]
    if not sample.classes:
        return long_table(
            names, (None, "row", *sample.x.T, sample.y), (None, "fit", *grid.T, values)
        )
    rows = (None, "row", *sample.x.T, np.array(sample.classes)[sample.y], None)
    scores = ((None, "fit", *grid.T, name, values[:, at]) for at, name in enumerate(sample.classes))
    return long_table([*names, "score"], rows, *scores)


def _against_observed(comparison: Comparison, outcome: str) -> Callable[[int], Figure]:
    rows, observed = shown_rows(comparison.trial.tested), comparison.trial.tested.y
    ends, size = span(observed), min(marker_size(len(observed)), 8)
    diagonal = line(ends, ends, theme.FIT, name=tr("A perfect prediction"), width=1.5, keyed=True)
    across, up = tr("Predicted {name}", name=outcome), tr("Observed {name}", name=outcome)
    axes, name = layout(axis(across, *ends), axis(up, *ends), left=56), tr("A row, held out")
    alt = tr("Each row’s observed outcome against its prediction by a fit that did not see it.")

    def card(index: int) -> Figure:
        at, title = comparison.predictions(index)[rows], comparison.flexibility.title_at(index)
        dots = points(at, observed[rows], theme.BIAS, name=name, size=size, opacity=0.6, keyed=True)
        table = partial(predictions, comparison, index)
        return Figure("fit", title, alt, [dots, diagonal], axes, table=table)

    return card
