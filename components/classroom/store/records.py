"""What the store holds and how much of it, and the ways in which it says no."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

LIFETIME_SECONDS = 24 * 3600
MOST_CLASSES = 200
MOST_MEMBERS = 600
MOST_ROUNDS = 100
# A minute's wrong codes from one address: far more than a hall mistypes, far too few to search.
MOST_MISSES = 120

# A round takes answers, then shows its result, and then gives the screens back to the labs.
Phase = Literal["open", "revealed", "closed"]


class StoreDown(Exception):
    """The store cannot answer now. The message is fit for anyone to see."""


class Ended(Exception):
    """There is no such class, or no longer."""


@dataclass(frozen=True)
class Class:
    id: str  # long enough not to be guessed. It is in the QR code, and lets anyone join
    code: str  # short enough to type
    secret_digest: str
    members: int
    revision: int  # counts the changes that phones must see
    sent: int  # counts the answers taken, which the projector must see
    view: Mapping[str, Any] | None  # what phones follow, if they do
    round: int  # the latest, counted from 1
    phase: Phase
    task: Mapping[str, Any] | None  # what that round asks of a phone


@dataclass(frozen=True)
class Round:
    number: int
    kind: str
    task: Mapping[str, Any]
    plan: Mapping[str, Any]  # the activity's own notes, which no phone is sent


@dataclass(frozen=True)
class Marked:
    """A student's choice, and what the server made of it."""

    choice: str
    numbers: Mapping[str, float]
    drawing: bytes = b""  # kept only until the next round opens


@dataclass(frozen=True)
class Answer(Marked):
    member: int = 0
