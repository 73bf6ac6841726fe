"""What a lab hands to the player: plain data, with no Dash components in it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Trace = dict[str, Any]
Layout = dict[str, Any]
# What a link can hide, so that a class predicts it first.
Answer = Literal["truth", "test", "bayes"]
# What a thing is and, after that, any other answers that it would give away: hiding any of them
# hides it. A sum of bias², variance and noise is ("test", "truth", "bayes").
Answers = Answer | tuple[Answer, ...] | None


@dataclass(frozen=True)
class Pointer:
    """A press on a figure sets the settings named `x` and `y` to where it landed."""

    x: str | None = None
    y: str | None = None
    also: Mapping[str, str] = field(default_factory=dict)
    drags: bool = False
    # Of a figure's several pointers, the one whose `near_x` is closest takes the press.
    near_x: float = 0.0


@dataclass(frozen=True)
class Column:
    """One named column of a table that can be downloaded. A short one ends in empty cells."""

    name: str
    values: Iterable[Any]
    answer: Answers = None


@dataclass(frozen=True)
class Figure:
    id: str
    title: str
    alt: str  # for screen readers. It must not give away an answer that can be hidden.
    traces: Sequence[Trace]
    layout: Layout
    pointers: Sequence[Pointer] = ()
    width: float = 1.0  # a column is as wide, relative to the others, as its first card says
    # Shown instead where the browser has no WebGL.
    without_webgl: "Figure | None" = None
    # The numbers that it shows, made only when they are downloaded. Without it they are the points
    # of its named traces, which is right only where those stand at their own values.
    table: Callable[[], Sequence[Column]] | None = None


@dataclass(frozen=True)
class Element:
    """An HTML element. Strings among its children are always shown as text."""

    tag: str
    attributes: Mapping[str, str]
    children: Sequence["Element | str"]
    answer: Answers = None


@dataclass(frozen=True)
class Panel:
    """A card of text, tables or buttons; see `components.framework.elements`."""

    id: str
    title: str
    body: Sequence[Element | str]
    width: float = 1.0


Card = Figure | Panel


@dataclass(frozen=True)
class Readout:
    id: str
    label: str
    value: str
    colour: str = "var(--ink)"
    hint: str = ""
    answer: Answers = None


@dataclass(frozen=True)
class Picture:
    """All that the stage shows at one time."""

    columns: Sequence[Card | Sequence[Card]]  # left to right; a sequence is stacked
    caption: str
    readouts: Sequence[Readout] = ()
    notices: Sequence[str] = ()
    # A script against the `ucurve` API that prints the value of every readout.
    code: str = ""
    # File name -> its columns or, if it holds no answer, its text; made only when asked for.
    # Every figure has a CSV without being listed.
    downloads: Mapping[str, Callable[[], Sequence[Column] | str]] = field(default_factory=dict)
    # What a thumbnail draws, where no card is a figure.
    sketches: Sequence[Figure] = ()

    @property
    def stacks(self) -> list[Sequence[Card]]:
        return [[column] if isinstance(column, Card) else column for column in self.columns]

    @property
    def cards(self) -> list[Card]:
        return [card for stack in self.stacks for card in stack]


@dataclass(frozen=True)
class Frames:
    """A picture for each value of one slider, so that dragging it needs no request."""

    key: str
    pictures: Mapping[str, Picture]
