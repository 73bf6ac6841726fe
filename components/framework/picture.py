"""What a lab hands to the player: plain data, with no Dash components in it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from components.framework.findings import Answers, Finding, Path, Quantity
from components.framework.takeaway import Step
from core.reporting import silence

Trace = dict[str, Any]
Layout = dict[str, Any]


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
    """One named column of a table that can be downloaded."""

    name: str
    values: Iterable[Any]
    answer: Answers = None
    row_answers: Sequence[Answers] = ()  # where whole rows of its table are answers


# One tidy table, made only when it is downloaded.
Table = Callable[[], Sequence[Column]]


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
    table: Table | None = None  # the numbers that it shows, with no drawing aid among them
    # The findings that it draws as lines, and the place of its marker along them. It is described
    # from these.
    curves: Sequence[Finding] = ()
    marked: int | None = None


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
    table: Table | None = None  # with one, it gets a button that downloads it


Card = Figure | Panel
Columns = Sequence[Card | Sequence[Card]]  # left to right; a sequence is stacked


@dataclass(frozen=True)
class Picture:
    """All that the stage shows at one time."""

    # A function is called only if the picture is shown: findings can be had without drawing.
    drawing: Columns | Callable[[], Columns]
    caption: str
    findings: Sequence[Finding] = ()
    notices: Sequence[str] = ()
    # A script against the `ucurve` API that prints the value of every readout.
    code: str = ""
    # File name -> its columns or, if it holds no answer, its text; made only when asked for.
    # A card's `table` is a CSV without being listed.
    downloads: Mapping[str, Callable[[], Sequence[Column] | str]] = field(default_factory=dict)
    # What a thumbnail draws, where no card is a figure.
    sketches: Sequence[Figure] = ()
    aim: str = ""  # the key of its `goal`, where that is not the first that could be
    # Its data, and its scripts in plain Python and R; made only when asked for.
    takeaway: Callable[[], Sequence[Step]] | None = None

    @cached_property
    def stacks(self) -> list[Sequence[Card]]:
        with silence():
            columns = self.drawing() if callable(self.drawing) else self.drawing
        return [[column] if isinstance(column, Card) else column for column in columns]

    @property
    def quantities(self) -> dict[str, Quantity]:
        return {it.key: it for it in self.findings if isinstance(it, Quantity)}

    @property
    def paths(self) -> dict[str, Path]:
        """Those that are listed, and those on which its quantities lie."""
        found = (it.path if isinstance(it, Quantity) else it for it in self.findings)
        return {it.key: it for it in found if isinstance(it, Path)}

    @property
    def goal(self) -> Quantity | None:
        """What a choice in this view is judged by: the truth, if it has one, before an estimate."""
        if self.aim:
            return self.quantities[self.aim]
        directed = [it for it in self.quantities.values() if it.better]
        return next((it for it in directed if it.answer), next(iter(directed), None))

    @property
    def readouts(self) -> list[Quantity]:
        return [it for it in self.findings if isinstance(it, Quantity) and it.shown]

    @property
    def cards(self) -> list[Card]:
        return [card for stack in self.stacks for card in stack]


@dataclass(frozen=True)
class Frames:
    """A picture for each value of one slider, so that dragging it needs no request."""

    key: str
    pictures: Mapping[str, Picture]
