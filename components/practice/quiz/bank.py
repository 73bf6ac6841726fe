"""A bank: which variants it holds, and its file, one question at a time."""

import hashlib
import io
import random
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from components.practice.catalogue import exercises_of, week_title
from components.practice.quiz.canvas import Canvas
from components.practice.quiz.item import Item, item_of
from components.practice.quiz.moodle import Moodle
from components.practice.quiz.platform import Named, Piece, Platform
from components.questions.exercise import Unfair
from core.checks import InputError
from core.language import tr

PLATFORMS: dict[str, Platform] = {"moodle": Moodle(), "canvas": Canvas()}
USUAL_VARIANTS, MOST_VARIANTS, MOST_QUESTIONS = 30, 100, 1000
PAST_PRACTICE = 10**6  # /practice serves the variants below this
TRIES = 4


@dataclass(frozen=True)
class Bank:
    week: int
    exercises: Sequence[str]
    variants: int
    platform: str
    seed: str  # whoever has it can make the bank again, with its answers

    def __post_init__(self) -> None:
        offered = exercises_of(self.week)
        if not self.exercises or len(set(self.exercises)) < len(self.exercises):
            raise InputError(tr("Choose at least one exercise, and each only once."))
        if unknown := [name for name in self.exercises if name not in offered]:
            raise InputError(
                tr(
                    "Week {week} has no exercise {name}. It has: {names}.",
                    week=self.week,
                    name=unknown[0],
                    names=", ".join(offered),
                )
            )
        if not 1 <= self.variants <= MOST_VARIANTS:
            raise InputError(tr("The variants must be from 1 to {most}.", most=MOST_VARIANTS))
        if self.size > MOST_QUESTIONS:
            raise InputError(
                tr(
                    "That is {count:,} questions, and a bank holds at most {most:,}. Choose fewer "
                    "exercises or fewer variants.",
                    count=self.size,
                    most=MOST_QUESTIONS,
                )
            )

    @property
    def size(self) -> int:
        return len(self.exercises) * self.variants

    def item(self, at: int) -> Item:
        """An exercise's variants are neighbours, so they take its cases and places in turn."""
        if not 0 <= at < self.size:
            raise InputError(tr("The bank has no such question."))
        group, number = divmod(at, self.variants)
        name = self.exercises[group]
        for attempt in range(TRIES):  # nobody has tried these seeds, and a few give no fair draw
            variant = PAST_PRACTICE + int(self._digest(name, attempt), 16) + number
            with suppress(Unfair):
                question = exercises_of(self.week)[name].variant(variant)
                return item_of(question, random.Random(variant))
        raise InputError(tr("{name} gave no fair question. Leave it out, or try again.", name=name))

    def piece(self, at: int) -> dict[str, bytes]:
        """A question, with whatever opens before it and closes after it."""
        item, platform = self.item(at), PLATFORMS[self.platform]
        group, number = divmod(at, self.variants)
        id = f"u{self._digest(*self.exercises, self.variants)}"
        title = tr(
            "U-Curve week {week}: {title} ({mark})",
            week=self.week,
            title=week_title(self.week),
            mark=id[1:5],
        )
        bank, topic = Named(id, title), tr(exercises_of(self.week)[self.exercises[group]].title)
        name = tr("{title}, variant {number}", title=topic, number=number + 1)
        pieces = [platform.open_bank(bank, len(self.exercises))] if at == 0 else []
        if number == 0:
            heading = Named(f"{id}_g{group}", f"{group + 1:02}. {topic}")
            pieces.append(platform.open_group(bank, heading))
        pieces.append(platform.question(bank, Named(f"{id}_q{self._digest(id, at)}", name), item))
        if number == self.variants - 1:
            pieces.append(platform.close_group(bank))
        if at == self.size - 1:
            pieces.append(platform.close_bank(bank))
        return _joined(pieces)

    def file(self, pieces: Iterable[Mapping[str, bytes]]) -> bytes:
        """assets/practice/quiz.js does the same."""
        files, held = _joined(pieces), io.BytesIO()
        if PLATFORMS[self.platform].suffix != ".zip":
            return b"".join(files.values())
        with zipfile.ZipFile(held, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        return held.getvalue()

    def _digest(self, *about: object) -> str:
        return hashlib.sha256(ascii([self.seed, *about]).encode()).hexdigest()[:16]


def _joined(pieces: Iterable[Piece | Mapping[str, bytes]]) -> dict[str, bytes]:
    parts: dict[str, list[bytes]] = {}
    for piece in pieces:
        for path, part in piece.items():
            parts.setdefault(path, []).append(part.encode() if isinstance(part, str) else part)
    return {path: b"".join(it) for path, it in parts.items()}
