"""Predict, then reveal: take out of a picture what only the simulation can know."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import compress
from typing import Any

from components.framework.findings import Answers, Quantity, kinds_of
from components.framework.picture import (
    Card,
    Column,
    Element,
    Figure,
    Frames,
    Layout,
    Picture,
    Trace,
)
from components.framework.settings import Checklist
from core.language import N_

ANSWERS = {
    "test": N_("Hide the test error"),
    "bayes": N_("Hide the Bayes boundary and rate"),
    "truth": N_("Hide the truth"),
}
CAPTION = N_("Some answers are hidden. Look at what is left, and make your prediction.")
CODE = "# This script would print the hidden answers. Reveal them to see it.\n"
NOTHING_LEFT = {
    "text": N_("Hidden for now.<br>What do you expect here?"),
    "xref": "paper",
    "yref": "paper",
    "x": 0.5,
    "y": 0.5,
    "showarrow": False,
    "font": {"size": 16, "color": "var(--muted)"},
    "bgcolor": "var(--card)",
}


class Hide(Checklist):
    """A link that was cut short or mistyped on its way to a class must not reveal anything."""

    def parse(self, text: str) -> tuple[str, ...]:
        words = tuple(dict.fromkeys(re.findall(r"\w+", text.lower())))
        intact = set(words) <= set(self.options) and bool(words) == bool(text)
        return words if intact else tuple(self.options)


HIDE = Hide("hide", N_("Hide"), (), ANSWERS)


def answers_in(picture: Picture) -> list[str]:
    """The kinds of answer that this picture shows, and so has to hide."""
    shown = {kinds[0] for kinds in map(kinds_of, _marks(picture)) if kinds}
    return [kind for kind in ANSWERS if kind in shown]


def without_answers(frames: Frames, hidden: Collection[str]) -> Frames:
    """A view that has none of the `hidden` kinds of answer stays as it is."""
    if not hidden:
        return frames
    hiding = _Hiding(hidden)
    if not any(hiding.hides(mark) for p in frames.pictures.values() for mark in _marks(p)):
        return frames
    return replace(frames, pictures={at: hiding.picture(p) for at, p in frames.pictures.items()})


def _marks(picture: Picture) -> Iterator[Answers]:
    yield from (finding.answer for finding in picture.findings)
    for card in picture.cards:
        if isinstance(card, Figure):
            yield from (trace.get("meta") for trace in card.traces)
        else:
            yield from _marks_within(card.body)


def _marks_within(body: Iterable[Element | str]) -> Iterator[Answers]:
    for content in body:
        if isinstance(content, Element):
            yield content.answer
            yield from _marks_within(content.children)


class _Hiding:
    def __init__(self, hidden: Collection[str]) -> None:
        self._hidden = set(hidden)

    def hides(self, mark: Answers) -> bool:
        return not self._hidden.isdisjoint(kinds_of(mark))

    def picture(self, picture: Picture) -> Picture:
        return replace(
            picture,
            drawing=lambda: [[self._card(card) for card in stack] for stack in picture.stacks],
            findings=[
                self._quantity(it) if isinstance(it, Quantity) else it
                for it in picture.findings
                if isinstance(it, Quantity) or not self.hides(it.answer)
            ],
            caption=CAPTION,
            code=picture.code and CODE,
            takeaway=None,
            downloads={name: self._table(make) for name, make in picture.downloads.items()},
        )

    def _quantity(self, quantity: Quantity) -> Quantity:
        if not self.hides(quantity.answer):
            return quantity
        return replace(quantity, value=math.nan, path=None, withheld=True)

    def _card(self, card: Card) -> Card:
        if isinstance(card, Figure):
            return self._figure(card)
        body = [self._content(child) for child in card.body]
        return replace(card, body=body, table=card.table and self._table(card.table))

    def _figure(self, figure: Figure) -> Figure:
        left = [trace for trace in figure.traces if not self.hides(trace.get("meta"))]
        emptied = _shows_data(figure.traces) and not _shows_data(left)
        return replace(
            figure,
            traces=left,
            curves=[it for it in figure.curves if not self.hides(it.answer)],
            layout=_saying_so(figure.layout) if emptied else figure.layout,
            without_webgl=figure.without_webgl and self._figure(figure.without_webgl),
            table=figure.table and self._table(figure.table),
        )

    def _table(self, make: Callable[[], Any]) -> Callable[[], Any]:
        def made() -> str | list[Column]:
            whole = make()
            if isinstance(whole, str):
                return whole
            marks = next((column.row_answers for column in whole if column.row_answers), ())
            kept = [not self.hides(mark) for mark in marks]
            return [
                Column(column.name, list(compress(column.values, kept))) if marks else column
                for column in whole
                if not self.hides(column.answer)
            ]

        return made

    def _content(self, content: Element | str) -> Element | str:
        if isinstance(content, str):
            return content
        if self.hides(content.answer):
            return Element(content.tag, {"class": "withheld"}, ["?"])
        return replace(content, children=[self._content(child) for child in content.children])


def _shows_data(traces: Iterable[Trace]) -> bool:
    return any(trace.get("name") for trace in traces)


def _saying_so(layout: Layout) -> Layout:
    """Bare axes would look like a fault."""
    return layout | {"annotations": [*layout.get("annotations", ()), NOTHING_LEFT]}
