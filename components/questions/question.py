"""A question, and the one function that judges an answer to it.

Every answer is a number: a typed one, or the place of an option or of a slider's level.
assets/classroom/judge.js has the browser's twin, and tests/support/judged.json tests both.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from components.framework.picture import Frames, Picture
from components.framework.prose import phrase_html, prose_html


@dataclass(frozen=True)
class Outcome:
    """What is said of the answers from `low` to `high`."""

    low: float
    high: float
    right: bool
    feedback: str  # why it is right, or the misconception behind it


@dataclass(frozen=True)
class Key:
    """How a question is answered, and what each answer earns. It is all plain JSON."""

    kind: Literal["choice", "number", "place"]
    outcomes: Sequence[Outcome]
    answer: str  # the right one, as it is written
    options: Sequence[str] = ()  # a choice's texts, or the names of a slider's levels
    label: str = ""  # of the slider
    start: int = 0  # the slider's first place, which is never a right one
    unit: str = ""  # shown after a typed number. With "%", 25% reads as 25 and not as 0.25.


@dataclass(frozen=True)
class Question:
    """Its texts are Markdown, with formulas between dollar signs."""

    prompt: str
    key: Key
    hints: Sequence[str]  # in steps, of which none gives the answer
    solution: str  # worked with this variant's own numbers
    link: str  # to the lab at this very sample. It is offered once the question is answered.
    picture: Picture | Frames | None = None  # a place on a slider has a frame for each option
    reveal: Picture | Frames | None = None  # what takes the picture's place afterwards


def judge(key: Key, answer: float) -> Outcome:
    """A wrong answer that nobody foresaw has no feedback of its own."""
    found = (it for it in key.outcomes if it.low <= answer <= it.high)
    return next(found, Outcome(answer, answer, False, ""))


def key_json(key: Key) -> dict[str, Any]:
    """As the browser reads it, with its answer, its options and its feedback as HTML."""
    outcomes = [replace(it, feedback=prose_html(it.feedback)) for it in key.outcomes]
    answer, *options = map(phrase_html, [key.answer, *key.options])
    return asdict(replace(key, outcomes=outcomes, options=options, answer=answer))
