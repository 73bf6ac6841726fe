"""What a view means, apart from how it is drawn: quantities, and paths along a slider.

Readouts, charts, tables, captions, scripts, votes, marks and exercises all read these.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from components.framework.wording import number
from core.checks import Floats
from core.ties import lowest

# What a link can hide, so that a class predicts it first.
Answer = Literal["truth", "test", "bayes"]
# What a thing is and, after that, any other answers that it would give away: hiding any of them
# hides it. A sum of bias², variance and noise is ("test", "truth", "bayes").
Answers = Answer | tuple[Answer, ...] | None
LOG_TICKS = (1, 2, 5, 10, 20, 50, 100, 200)


def kinds_of(answer: Answers) -> Sequence[str]:
    return [answer] if isinstance(answer, str) else answer or ()


@dataclass(frozen=True)
class Sweep:
    """The levels that a path runs along, and their axis."""

    title: str
    spoken: str  # finishes "Curves against …"
    key: str | None  # the setting that has these levels, which a click sets
    levels: Sequence[float]
    name_at: Callable[[int], str]
    ends: tuple[float, float]
    log: bool = True
    ticks: Sequence[float] | Mapping[float, str] | None = LOG_TICKS
    # The places among the levels that can be called the best; by default, all.
    contenders: Sequence[int] | None = None
    column: str = ""  # its name in a table, where that is not its title


@dataclass(frozen=True, kw_only=True, eq=False)
class _Meaning:
    # None where neither is: a training error, a slope, or one side of a trade.
    better: Literal["low", "high"] | None = None
    answer: Answers = None
    model: str = ""  # the title of the family whose number it is
    code: str = ""  # the expression that gives it in the view's script
    decimals: int = 3
    write: Callable[[float], str] | None = None  # for what is not written as a plain number
    short: str = ""  # its name at the end of a curve
    colour: str = ""  # by default that of its kind of answer
    dash: str = "solid"

    def written(self, value: float) -> str:
        return self.write(value) if self.write else number(value, self.decimals)

    @property
    def ink(self) -> str:
        kind = next(iter(kinds_of(self.answer)), "")
        return self.colour or f"var(--{'truth' if kind == 'bayes' else kind or 'ink'})"


_INHERITED = (*(field.name for field in fields(_Meaning)), "key", "name", "hint")


@dataclass(frozen=True, eq=False)
class Quantity(_Meaning):
    """One number, NaN if there is none. In a sentence's blank it reads as its readout does."""

    key: str
    value: float
    name: str
    hint: str = ""
    shown: bool = True  # as a readout
    path: "Path | None" = None  # on which it lies
    withheld: bool = False  # by the link, so that it has no value

    @property
    def label(self) -> str:
        return self.short or self.name

    @property
    def text(self) -> str:
        if math.isnan(self.value):
            return "?" if self.withheld else "–"
        return self.written(self.value)

    def __format__(self, _: str) -> str:
        return self.text


@dataclass(frozen=True, eq=False)
class Path(_Meaning):
    """A quantity at every level of a sweep."""

    key: str
    along: Sweep
    values: Floats
    name: str
    hint: str = ""
    standard_errors: Floats | None = None  # of an estimate, at each level

    @property
    def label(self) -> str:
        return self.short or self.name

    @cached_property
    def best(self) -> int | None:
        """Its place among the levels. A tie goes to the first, which is the most rigid."""
        contenders = self.along.contenders
        places = list(range(len(self.values)) if contenders is None else contenders)
        costs = self.values[places] * (-1 if self.better == "high" else 1)
        if self.better is None or np.isnan(costs).all():
            return None
        return places[lowest(costs)]

    @property
    def at_best(self) -> Quantity:
        """Not a readout, but for a sentence: its value at the best level, if it has one."""
        best = self.at(self.best or 0, key=f"best-{self.key}", shown=False, code="", better=None)
        return replace(best, value=math.nan) if self.best is None else best

    def text_at(self, index: int) -> str:
        return self.written(float(self.values[index]))

    def at(self, index: int, **changes: Any) -> Quantity:
        own = {name: getattr(self, name) for name in _INHERITED}
        own["path"] = self
        return Quantity(value=float(self.values[index]), **own | changes)


Finding = Quantity | Path
