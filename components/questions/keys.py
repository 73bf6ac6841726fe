"""The kinds of answer. Each refuses a variant in which a wrong answer could pass for right."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from components.framework.findings import Path
from components.framework.wording import number
from components.questions.exercise import Draw, require
from components.questions.question import Key, Outcome


class Option(NamedTuple):
    text: str
    why: str  # it is right, or the misconception behind it


def choice(draw: Draw, right: Option, *wrong: Option) -> Key:
    order = draw.spread(right, wrong)
    return ordered_choice(order, order.index(right))


def ordered_choice(options: Sequence[Option], right: int) -> Key:
    """For options such as "Fit A" and "Fit B". Let `draw.turn` decide which is right."""
    texts = [option.text for option in options]
    require(len(set(texts)) == len(texts))
    return written_choice(texts, texts[right], [option.why for option in options])


def written_choice(texts: Sequence[str], correct: str, whys: Sequence[str] = ()) -> Key:
    """As a tour's file or a live class has it. In a poll, none is `correct`."""
    explained = zip(texts, whys or [""] * len(texts), strict=True)
    outcomes = [Outcome(at, at, text == correct, why) for at, (text, why) in enumerate(explained)]
    return Key("choice", outcomes, correct, texts)


def typed_number(value: float, decimals: int, *mistakes: tuple[float, str], unit: str = "") -> Key:
    """To within one in the last decimal; a whole number exactly. The prompt says how many.

    Each of `mistakes` is what a misconception gives, and a sentence that names it. A value in
    per cent needs the `unit` "%".
    """
    value, reach = float(value), 10.0**-decimals * (1 + 1e-9) if decimals else 0.25
    require(math.isfinite(value) and (decimals or value.is_integer()))
    outcomes = [Outcome(value - reach, value + reach, True, "")]
    for wrong, why in ((float(it), why) for it, why in mistakes if math.isfinite(it)):
        require(abs(wrong - value) > 3 * reach)
        if all(not it.low - reach <= wrong <= it.high + reach for it in outcomes):
            outcomes.append(Outcome(wrong - reach, wrong + reach, False, why))
    return Key("number", outcomes, number(value, decimals), unit=unit)


def place(path: Path, within: float, label: str, feedback: Callable[[int, bool], str]) -> Key:
    """A level at which `path` is no more than `within` from its best.

    The path must be one that can be read or worked out from what is shown. `feedback` takes a
    level's place, and whether it is right.
    """
    key = near_best(path, within, label, feedback)
    good = [outcome.right for outcome in key.outcomes]
    require(sum(good) <= len(good) / 3 and not good[key.start])
    return key


def near_best(path: Path, within: float, label: str, feedback: Callable[[int, bool], str]) -> Key:
    """As `place`, however many levels are right: a tolerance may be widened after the answers."""
    assert path.best is not None
    behind = np.abs(path.values - path.values[path.best])
    good = [bool(it <= within) for it in behind]
    outcomes = [Outcome(at, at, right, feedback(at, right)) for at, right in enumerate(good)]
    names = [path.along.name_at(at) for at in range(len(good))]
    start = max((0, len(good) - 1), key=lambda end: np.nan_to_num(behind[end]))
    return Key("place", outcomes, names[path.best], names, label, start)
