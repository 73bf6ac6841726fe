"""A setting is declared once. Its link key, its checks and its control all derive from that."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Generic, Literal, Protocol, TypeVar, cast

from core.language import N_, tr

T = TypeVar("T")
Number = TypeVar("Number", int, float)
LARGEST_SEED = 999_999_999


class Values(Protocol):
    """One request's value for each setting."""

    def __getitem__(self, setting: "Setting[T]") -> T: ...


When = Callable[[Values], bool]


@dataclass(frozen=True, eq=False)
class Setting(ABC, Generic[T]):
    key: str
    label: str
    default: T
    hint: str = field(default="", kw_only=True)
    # Whether the control shows. It is asked after the lab has run.
    when: When | None = field(default=None, kw_only=True)
    folded: bool = field(default=False, kw_only=True)
    # Keys that go back to their defaults when this one changes; "move=0" names another value.
    resets: tuple[str, ...] = field(default=(), kw_only=True)
    # Where the browser keeps the value. All but "query" are POSTed, and pass every cache by.
    kept_in: Literal["query", "fragment", "memory"] = field(default="query", kw_only=True)

    @property
    def kind(self) -> str:
        """Which of the player's kinds of control this has."""
        return "none"

    @abstractmethod
    def parse(self, text: str) -> T:
        """The value that a link's text means. ValueError if it means none."""

    def format(self, value: T) -> str:
        return str(value)

    @property
    @abstractmethod
    def rule(self) -> str:
        """What a good value is, to finish "it must be …"."""

    def control_state(self) -> dict[str, Any]:
        """What the player needs to know of the control, beside its value."""
        return {}


@dataclass(frozen=True, eq=False)
class Slider(Setting[Number]):
    """The thumb moves over `ladder`. Any number between its ends can be typed or linked."""

    ladder: tuple[Number, ...]
    ends: tuple[str, str] = field(default=("", ""), kw_only=True)
    # The label of a button that moves one step on; a play button comes with it.
    step_label: str = field(default="", kw_only=True)
    # Whether that button goes back to the start from the end.
    wraps: bool = field(default=True, kw_only=True)
    # The largest value that can be typed, where it lies beyond the ladder.
    most: Number | None = field(default=None, kw_only=True)

    @property
    def kind(self) -> str:
        return "slider"

    @property
    def low(self) -> Number:
        return min(self.ladder)

    @property
    def high(self) -> Number:
        return max(self.ladder) if self.most is None else self.most

    @property
    def whole(self) -> bool:
        return all(isinstance(value, int) for value in (self.default, *self.ladder))

    def parse(self, text: str) -> Number:
        value = float(text)
        # A rung such as 10 ** -2.5 has more digits than its link.
        value = next((rung for rung in self.ladder if math.isclose(rung, value)), value)
        if not self.low <= value <= self.high or (self.whole and value % 1):
            raise ValueError(text)
        if value not in self.ladder:
            tiny = value < 0.001 and (self.low > 0 or any(0 < at < 0.001 for at in self.ladder))
            value = float(f"{value:.2g}") if tiny else round(value, 4)
        return cast(Number, int(value) if self.whole else float(value))

    def format(self, value: Number) -> str:
        """Ten digits at most and no exponent, as `numberText` writes it in the browser."""
        return f"{Decimal(f'{value + 0:.10g}'):f}"

    @property
    def rule(self) -> str:
        low, high = self.format(self.low), self.format(self.high)
        if self.whole:
            return tr("a whole number from {low} to {high}", low=low, high=high)
        return tr("a number from {low} to {high}", low=low, high=high)

    def control_state(self) -> dict[str, Any]:
        limits = {"low": self.low, "high": self.high, "whole": self.whole, "rule": self.rule}
        return {"ladder": self.ladder, **limits}


@dataclass(frozen=True, eq=False)
class Choice(Setting[str]):
    """One of `options`, which map a link's text to a label.

    With no options, the lab supplies them through `Ask.choose`.
    """

    options: Mapping[str, str]
    style: Literal["pills", "menu", "tabs", "thumbnails"] = field(default="pills", kw_only=True)
    # For thumbnails: the other settings of the view that each one pictures, as a query string.
    pictured: str = field(default="", kw_only=True)
    # For pills: the options that get one. Any others go in a menu that ends the row.
    buttons: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def kind(self) -> str:
        return "menu" if self.style == "menu" else "choice"

    def parse(self, text: str) -> str:
        if self.options and text not in self.options:
            raise ValueError(text)
        return text

    @property
    def rule(self) -> str:
        return tr("one of {values}", values=", ".join(list(self.options)[:12]))

    def control_state(self) -> dict[str, Any]:
        if self.style == "thumbnails":
            return {}
        others = [value for value in self.options if self.buttons and value not in self.buttons]
        return {"options": list(self.options.items()), "inMenu": others}


@dataclass(frozen=True, eq=False)
class Checklist(Setting[tuple[str, ...]]):
    """Any number of `options`. With no options, the lab supplies them through `Ask.choose`."""

    options: Mapping[str, str]

    @property
    def kind(self) -> str:
        return "several"

    def parse(self, text: str) -> tuple[str, ...]:
        chosen = tuple(dict.fromkeys(text.split(","))) if text else ()
        if self.options and not set(chosen) <= set(self.options):
            raise ValueError(text)
        return chosen

    def format(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    @property
    def rule(self) -> str:
        return tr("a list from {values}", values=", ".join(list(self.options)[:12]))

    def control_state(self) -> dict[str, Any]:
        return {"options": list(self.options.items())}


@dataclass(frozen=True, eq=False)
class Switch(Setting[bool]):
    @property
    def kind(self) -> str:
        return "switch"

    rule = N_("1 (on) or 0 (off)")

    def parse(self, text: str) -> bool:
        return ("0", "false", "1", "true").index(text.lower()) >= 2

    def format(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True, eq=False)
class Seed(Setting[int]):
    """Numbers a random draw. Its control is a button that moves to the next one."""

    default: int = 1
    rule = N_("a whole number from {low} to {high}", low=0, high=LARGEST_SEED)

    def parse(self, text: str) -> int:
        if not 0 <= int(text) <= LARGEST_SEED:
            raise ValueError(text)
        return int(text)


# Which of a lab's views is open. The lab supplies the options.
VIEW = Choice("view", N_("View"), "", {}, style="tabs")


def in_view(*keys: str) -> When:
    return lambda values: values[VIEW] in keys


def steps(low: float, high: float, step: float) -> tuple[float, ...]:
    """An even ladder, with both ends."""
    return tuple(round(low + step * i, 4) for i in range(round((high - low) / step) + 1))


def sizes(low: int, high: int) -> tuple[int, ...]:
    """A ladder of round sample sizes, each about a tenth above the last."""
    decade = (10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 24, 26, 28, 30, 33, 36, 40, 45, 50, 55, 60)
    rungs = (size * 10**power for power in range(4) for size in (*decade, 65, 70, 80, 90))
    return tuple(size for size in rungs if low <= size <= high)
