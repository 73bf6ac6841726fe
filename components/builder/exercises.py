"""An exercise as an ordinary step: a slide with its picture, its question and its solution.

Its lab is out of sight, as that would show what the question keeps back.
"""

import base64
import random
import re
from collections.abc import Iterator

from components.framework.picture import Element, Figure, Frames, Picture
from components.lessons.lecture import TABLE
from components.lessons.tours import Step
from components.practice.quiz.item import offered_levels, readout_lines, still_of
from components.questions.exercise import Exercise
from components.questions.question import Question, judge
from core.language import tr

MARKUP = re.compile(r"[\\`*_\[\]<>|$#~&]")
BLOCKS = ("p", "h3", "li", "div", "ul", "ol", "table")


def exercise_step(exercise: Exercise, variant: int) -> Step:
    question = exercise.variant(variant)
    # Its tables go with its pictures, so that the question can stand alone on a phone's bar.
    key, tables = question.key, TABLE.findall(question.prompt)
    asked = TABLE.sub("", question.prompt).strip()
    choices = dict(enumerate(key.options))
    if key.kind == "place":
        choices = _levels(question, random.Random(variant))
        asked += "\n\n" + tr(
            "Here nothing moves. The picture shows {level}: choose the best of these settings.",
            level=_literal(key.options[key.start]),
        )
    outcomes = [judge(key, at) for at in choices]
    stated = tr("The answer is **{answer}{unit}**.", answer=key.answer, unit=key.unit)
    answer = [] if choices else [stated]
    answer += [question.solution, *_shown(question, question.reveal, over=True)]
    return Step(
        title=tr(exercise.title),
        link=question.link,
        text="\n\n".join([*tables, *_shown(question, question.picture)]),
        question=asked,
        answer="\n\n".join(answer),
        choices=tuple(choices.values()),
        correct=next((text for at, text in choices.items() if judge(key, at).right), ""),
        why=tuple(it.feedback for it in outcomes),
        slide=True,
    )


def _levels(question: Question, chance: random.Random) -> dict[int, str]:
    assert isinstance(question.picture, Frames)
    pictures, names = list(question.picture.pictures.values()), question.key.options
    return {
        at: " · ".join(map(_literal, [names[at], *readout_lines(pictures[at])]))
        for at in offered_levels(question, chance)
    }


def _shown(question: Question, shown: Picture | Frames | None, over: bool = False) -> list[str]:
    """As paragraphs of Markdown."""
    if shown is None:
        return []
    picture = still_of(question, shown, over)
    paragraphs = [" ".join(_image(it) for it in picture.cards if isinstance(it, Figure))]
    for card in picture.cards:
        if not isinstance(card, Figure):
            paragraphs.append(f"**{_literal(card.title)}**")
            paragraphs += [it for part in card.body for it in _paragraphs(part)]
    paragraphs.append(" · ".join(map(_literal, readout_lines(picture))))
    return [it for it in paragraphs if it]


def _image(figure: Figure) -> str:
    from components.practice.quiz.png import png  # matplotlib loads on first use

    alt = MARKUP.sub(" ", f"{figure.title}. {figure.alt}")
    return f"![{alt}](data:image/png;base64,{base64.b64encode(png(figure)[0]).decode()})"


def _paragraphs(part: Element | str) -> Iterator[str]:
    if isinstance(part, Element) and part.tag == "table":
        head, *rows = ([*map(_words, row.children)] for row in _rows(part))
        yield "\n".join(f"| {' | '.join(row)} |" for row in [head, ["--"] * len(head), *rows])
    elif isinstance(part, Element) and any(
        getattr(it, "tag", "") in BLOCKS for it in part.children
    ):
        yield from (it for child in part.children for it in _paragraphs(child))
    else:
        yield _words(part)


def _rows(part: Element | str) -> list[Element]:
    if isinstance(part, str):
        return []
    return [part] if part.tag == "tr" else [row for it in part.children for row in _rows(it)]


def _words(part: Element | str) -> str:
    if isinstance(part, str):
        return _literal(part)
    return "" if "data-download" in part.attributes else " ".join(map(_words, part.children))


def _literal(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
