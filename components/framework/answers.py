"""Predict, then reveal: take out of a picture what only the simulation can know."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from components.framework.picture import Answer, Card, Element, Figure, Frames, Picture
from components.framework.settings import Checklist

ANSWERS = {"test": "The test error", "bayes": "The Bayes boundary and rate", "truth": "The truth"}
HIDE = Checklist("hide", "Hide", (), ANSWERS)
CAPTION = "Some answers are hidden. Look at what is left, and make your prediction."


def answers_in(picture: Picture) -> list[str]:
    """The kinds of answer that this picture has to hide."""
    kinds = {readout.answer for readout in picture.readouts}
    for card in picture.cards:
        if isinstance(card, Figure):
            kinds |= {trace.get("meta") for trace in card.traces}
        else:
            kinds |= set(_marks(card.body))
    return [kind for kind in ANSWERS if kind in kinds]


def _marks(body: Iterable[Element | str]) -> Iterator[Answer | None]:
    for content in body:
        if isinstance(content, Element):
            yield content.answer
            yield from _marks(content.children)


def without_answers(frames: Frames, hidden: Collection[str]) -> Frames:
    if not hidden:
        return frames
    return Frames(frames.key, {at: _picture(p, hidden) for at, p in frames.pictures.items()})


def _picture(picture: Picture, hidden: Collection[str]) -> Picture:
    return replace(
        picture,
        columns=[[_card(card, hidden) for card in stack] for stack in picture.stacks],
        readouts=[replace(r, value="?") if r.answer in hidden else r for r in picture.readouts],
        caption=CAPTION,
    )


def _card(card: Card, hidden: Collection[str]) -> Card:
    if isinstance(card, Figure):
        return _figure(card, hidden)
    return replace(card, body=[_content(child, hidden) for child in card.body])


def _figure(figure: Figure, hidden: Collection[str]) -> Figure:
    return replace(
        figure,
        traces=[trace for trace in figure.traces if trace.get("meta") not in hidden],
        without_webgl=figure.without_webgl and _figure(figure.without_webgl, hidden),
    )


def _content(content: Element | str, hidden: Collection[str]) -> Element | str:
    if isinstance(content, str):
        return content
    if content.answer in hidden:
        return Element(content.tag, {"class": "withheld"}, ["?"])
    return replace(content, children=[_content(child, hidden) for child in content.children])
