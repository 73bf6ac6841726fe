"""A question as a platform can set it: still pictures, and a choice or a typed number."""

import hashlib
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from components.framework.description import outline
from components.framework.elements import el
from components.framework.picture import Element, Figure, Frames, Picture
from components.framework.prose import phrase_html, prose_html
from components.framework.wording import sentences
from components.practice.encoding import slider_of
from components.practice.quiz.markup import in_light, with_ruled_tables, written
from components.questions.question import Key, Outcome, Question, judge
from core.language import tr

LEVELS = 4  # offered in the place of a slider
KEPT_ATTRIBUTES = ("style", "scope", "colspan", "rowspan")


@dataclass(frozen=True)
class Image:
    png: bytes
    width: int
    alt: str

    @property
    def name(self) -> str:
        """A student can read it, so it says nothing of the variant."""
        return f"{hashlib.sha256(self.png).hexdigest()[:20]}.png"


Passage = Sequence[str | Image]  # its strings are HTML


@dataclass(frozen=True)
class Answer:
    """An option, as HTML; or a number, which stands for all those within its tolerance."""

    text: str
    right: bool
    feedback: str
    tolerance: str = ""


@dataclass(frozen=True)
class Item:
    asked: Passage
    typed: bool
    answers: Sequence[Answer]
    hints: Sequence[str]
    solution: Passage


def html_of(passage: Passage, address: Callable[[Image], str]) -> str:
    def tag(image: Image) -> str:
        size = {"width": str(image.width), "style": "max-width:100%;height:auto"}
        return written(el("img", answer=None, src=address(image), alt=image.alt, **size))

    return with_ruled_tables("".join(it if isinstance(it, str) else tag(it) for it in passage))


def images_of(passage: Passage) -> list[Image]:
    return list({it.name: it for it in passage if isinstance(it, Image)}.values())


def item_of(question: Question, chance: random.Random) -> Item:
    key, note = question.key, ""
    if key.kind == "number":
        answers = [_number(it) for it in key.outcomes]
        note = tr("Type a plain number, with no fraction and no % sign.")
        if key.unit == "%":
            note = tr("Type the percentage as a plain number, with no % sign.")
    elif key.kind == "choice":
        answers = [_option(key, at, phrase_html(text)) for at, text in enumerate(key.options)]
    else:
        answers = _levels(question, chance)
        note = tr(
            "In this quiz nothing moves. Each option is one setting, with the numbers that it "
            "gives: choose the best. The picture shows the setting {level}.",
            level=key.options[key.start],
        )
    asked = [prose_html(question.prompt), *_shown(question, question.picture)]
    solution = [prose_html(question.solution), *_shown(question, question.reveal, over=True)]
    hints = [prose_html(hint) for hint in question.hints]
    if note:
        asked.append(written(el("p", el("em", note))))
    return Item(asked, key.kind == "number", answers, hints, solution)


def decimal(value: float) -> str:
    return np.format_float_positional(round(value, 8) + 0.0, trim="-")


def _number(it: Outcome) -> Answer:
    middle, reach = (it.low + it.high) / 2, (it.high - it.low) / 2
    return Answer(decimal(middle), it.right, prose_html(it.feedback), decimal(reach))


def _option(key: Key, at: int, html: str) -> Answer:
    outcome = judge(key, at)
    return Answer(f"<p>{html}</p>", outcome.right, prose_html(outcome.feedback))


def offered_levels(question: Question, chance: random.Random) -> list[int]:
    """A slider's best place among some wrong ones, in their order.

    Its rank is drawn first, or it would mostly be in the middle.
    """
    key = question.key
    best = key.options.index(key.answer)
    wrong = [at for at in range(len(key.options)) if not judge(key, at).right]
    before, after = [at for at in wrong if at < best], [at for at in wrong if at > best]
    count = min(LEVELS - 1, len(wrong))
    rank = chance.randint(max(0, count - len(after)), min(count, len(before)))
    return sorted([*chance.sample(before, rank), best, *chance.sample(after, count - rank)])


def _levels(question: Question, chance: random.Random) -> list[Answer]:
    key, frames = question.key, question.picture
    assert isinstance(frames, Frames)
    pictures = list(frames.pictures.values())

    def html(at: int) -> str:
        return f"<strong>{phrase_html(key.options[at])}</strong><br>{_readouts(pictures[at])}"

    return [_option(key, at, html(at)) for at in offered_levels(question, chance)]


def still_of(question: Question, shown: Picture | Frames, over: bool = False) -> Picture:
    """Of frames, the one at which the slider starts or, once it is over, the right one."""
    if isinstance(shown, Picture):
        return shown
    key, slider = question.key, slider_of(question, shown)
    placed = over and slider["names"] == key.options
    at = key.options.index(key.answer) if placed else slider["start"]
    return shown.pictures[slider["levels"][at]]


def _shown(question: Question, shown: Picture | Frames | None, over: bool = False) -> Passage:
    from components.practice.quiz.png import png

    if shown is None:
        return []
    shown = still_of(question, shown, over)
    parts: list[str | Image] = ["<div>"]
    for card in shown.cards:
        if isinstance(card, Figure):
            alt = sentences(tr("Figure: {title}.", title=card.title), card.alt, outline(card))
            parts += [Image(*png(card), alt), " "]
        else:
            body = map(_still, card.body)
            parts.append(written(el("div", el("p", el("strong", card.title)), *body)))
    return [*parts, "</div>", f"<p>{_readouts(shown)}</p>" if shown.readouts else ""]


def _readouts(picture: Picture) -> str:
    return "<br>".join(map(written, readout_lines(picture)))


def readout_lines(picture: Picture) -> list[str]:
    def said(name: str, value: str, hint: str) -> str:
        if hint:
            return tr("{name} ({hint}): {value}", name=name, hint=hint, value=value)
        return tr("{name}: {value}", name=name, value=value)

    return [said(it.name, it.text, it.hint) for it in picture.readouts]


def _still(content: Element | str) -> Element | str:
    """A panel's part, without what needs our scripts or our styles."""
    if isinstance(content, str):
        return content
    kept = {
        name: in_light(it) for name, it in content.attributes.items() if name in KEPT_ATTRIBUTES
    }
    tag = "span" if content.tag == "button" else content.tag
    return Element(tag, kept, [_still(child) for child in content.children])
