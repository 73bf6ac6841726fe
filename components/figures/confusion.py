"""A confusion matrix as a table."""

import numpy as np

from components.figures.classes import class_colour
from components.framework.elements import coloured, el, table
from components.framework.findings import Answers
from components.framework.picture import Element
from core.checks import Floats, Indices
from core.language import tr
from core.sample import Sample

CONFUSION_COLUMNS = ("points", "true class", "predicted class", "count")


def confusion_table(sample: Sample, counts: Indices, hidden_as: Answers = None) -> Element:
    def cell(count: int, right: bool) -> Element:
        return el("span", f"{count:,}", class_="right" if right else "wrong", answer=hidden_as)

    header, rows = [], []
    for true, name in enumerate(sample.classes):
        header.append(coloured(tr("Predicted {name}", name=name), class_colour(true)))
        cells = (cell(count, true == guess) for guess, count in enumerate(counts[true]))
        rows.append([coloured(tr("Truly {name}", name=name), class_colour(true)), *cells])
    return table(["", *header], rows, "confusion")


def confusion_rows(
    points: str, sample: Sample, counts: Indices | Floats, hidden_as: Answers = None
) -> tuple[object, ...]:
    """A block of a `long_table` with CONFUSION_COLUMNS."""
    true, guess = np.meshgrid(sample.classes, sample.classes, indexing="ij")
    return hidden_as, points, true.ravel(), guess.ravel(), counts.ravel()
