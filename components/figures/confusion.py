"""A confusion matrix as a table."""

from components.figures.classes import class_colour
from components.framework.elements import coloured, el, table
from components.framework.picture import Answers, Element
from core.checks import Indices
from core.sample import Sample


def confusion_table(sample: Sample, counts: Indices, hidden_as: Answers = None) -> Element:
    def names(prefix: str) -> list[Element]:
        return [coloured(f"{prefix} {c}", class_colour(i)) for i, c in enumerate(sample.classes)]

    def cell(count: int, right: bool) -> Element:
        return el("span", f"{count:,}", class_="right" if right else "wrong", answer=hidden_as)

    rows = [
        [name, *(cell(count, true == guess) for guess, count in enumerate(counts[true]))]
        for true, name in enumerate(names("Truly"))
    ]
    return table(["", *names("Called")], rows, "confusion")
