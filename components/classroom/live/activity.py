"""What every activity of a live class can do."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from components.classroom.choosing import shown_texts
from components.classroom.live.members import nickname
from components.classroom.store.records import Answer, Marked, Round
from components.framework.lab import Scene
from components.framework.link import Link
from components.framework.picture import Picture
from components.framework.prose import prose_text
from components.framework.settings import Number, Slider
from components.lessons.tours import Step, Tour
from core.checks import InputError
from core.language import tr

Plan = dict[str, Any]


@dataclass(frozen=True)
class Task:
    """What a round asks of a phone."""

    title: str
    how: str
    link: str = ""  # the view in which to answer
    keys: Sequence[str] = ()  # the settings to send from there
    own_sample: bool = False
    choices: Sequence[str] = ()  # or buttons, of which one is sent as `choice`


@dataclass(frozen=True)
class Offer:
    """A round that the instructor can open from her view."""

    kind: str
    label: str
    detail: str
    options: Mapping[str, str] = field(default_factory=dict)
    suggested: bool = False  # a clicker opens the first that is


@dataclass(frozen=True)
class Situation:
    """Where the instructor stands when she turns to the room."""

    link: Link
    scene: Scene  # perhaps only the first batch of a study
    # The last round and its answers, for an activity that builds on them.
    before: Callable[[], "tuple[Activity, list[Answer]] | None"] = lambda: None
    tour: Tour | None = None  # the one that her link names

    @property
    def step(self) -> Step | None:
        steps = enumerate(self.tour.steps if self.tour else (), 1)
        return {str(number): step for number, step in steps}.get(self.link.texts.get("step", ""))

    def plainly(self, markdown: str) -> str:
        """A step's words as plain text, with the numbers that they quote."""
        found = self.finished.picture.quantities if "{{" in markdown else {}
        quoted = shown_texts(self.scene) | {key: it.text for key, it in found.items()}
        filled = re.sub(r"\{\{([a-z][a-z\d-]*)\}\}", lambda it: quoted.get(it[1], "?"), markdown)
        return prose_text(filled)

    @cached_property
    def finished(self) -> Scene:
        return self.link.scene() if self.scene.ask.study.pending else self.scene


class Activity(ABC):
    """One round. It is made afresh from the store for each request."""

    kind: ClassVar[str]

    def __init__(self, class_id: str, round: Round) -> None:
        self.class_id, self.task, self.plan = class_id, Task(**round.task), round.plan

    @classmethod
    @abstractmethod
    def offers(cls, situation: Situation) -> list[Offer]: ...

    @classmethod
    @abstractmethod
    def prepare(cls, situation: Situation, options: Mapping[str, str]) -> tuple[Task, Plan]: ...

    @abstractmethod
    def mark(self, values: Mapping[str, str], member: int) -> Marked:
        """Work out every number from a student's settings, and take none from her."""

    @abstractmethod
    def picture(self, answers: Sequence[Answer], revealed: bool) -> Picture:
        """For the projector."""

    @abstractmethod
    def result(self, answers: Sequence[Answer]) -> Callable[[Answer | None], Picture]:
        """For each phone after Reveal, given its own answer. Shared work is done only once."""

    def name_of(self, answer: Answer) -> str:
        return nickname(self.class_id, answer.member)


def locked(link: Link, *, free: Collection[str], hide: Collection[str]) -> str:
    """With only the controls that are `free`, and no way to reveal what is hidden."""
    without = ",".join(key for key in [*link.settings, "hide"] if key not in free)
    changes = {"hide": ",".join(sorted(hide)) or None, "without": without}
    return str(link.only(link.settings).changed(changes))


def followed(link: Link) -> str:
    """As another screen follows it: displayed in its own way, and unable to reveal."""
    without = ",".join(filter(None, [link.texts.get("without"), "hide"]))
    return str(
        link.without(["present", "embed", "assignment", "lang"]).changed({"without": without})
    )


def sent_value(slider: Slider[Number], values: Mapping[str, str]) -> Number:
    try:
        return slider.parse(values[slider.key])
    except (KeyError, ValueError):
        raise InputError(tr("{key} must be {rule}.", key=slider.key, rule=slider.rule)) from None
