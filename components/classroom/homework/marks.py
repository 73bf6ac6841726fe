"""Each student's mark: her points, a sentence of feedback, her numbers and anything amiss."""

import hashlib
import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from components.classroom.homework.block import Block
from components.classroom.homework.identity import plain_id
from components.classroom.homework.numbers import Numbers
from components.classroom.homework.sheet import Entry, Sheet
from components.framework.findings import Sweep
from components.framework.wording import sentences
from components.questions.question import Outcome
from core.language import N_, tr
from core.tables.export import to_csv
from core.wording import quoted

# Two students may well give the same short reason.
SHORTEST_COPIED = 40
MOST_NAMED = 3
SAME_ID = N_("Duplicate: same ID as row {rows}.")
SAME_SAMPLE = N_("Duplicate: same sample as row {rows}.")
SAME_REASON = N_("Duplicate: same reason as row {rows}.")
OTHER_ASSIGNMENT = N_("Wrong sample: it is from another assignment.")
UNREAD = N_("Your answer could not be read. Please hand it in again, exactly as it is copied.")
NOT_HERS = N_("This answer was not made on your own sample, with the settings of this homework.")
Cell = str | float | None


class Rule(NamedTuple):
    points: float
    tolerance: float  # its unit is the marking's


@dataclass(frozen=True)
class Mark:
    entry: Entry
    numbers: Numbers = Numbers()  # noqa: RUF009 (a tuple)
    choice: str = ""
    best: str = ""
    flags: Sequence[str] = ()
    points: float | None = None  # None is left to the instructor
    feedback: str = ""

    def judged(self, outcome: Outcome, rule: Rule) -> "Mark":
        return replace(self, points=rule.points if outcome.right else 0, feedback=outcome.feedback)

    def refused(self, *flags: str) -> "Mark":
        return replace(self, flags=[*flags, *self.flags], points=0, feedback=tr(NOT_HERS))


def unread(entry: Entry, reason: str) -> Mark:
    return Mark(entry, flags=[tr("Unreadable. {reason}", reason=reason)], feedback=tr(UNREAD))


def made_by_another(entry: Entry, block: Block) -> str:
    if entry.student.goes_by(block.id):
        return ""
    return tr("Wrong sample: it was made with the ID {id}.", id=quoted(block.id))


class Marking(ABC):
    """What is common to a sealed homework and one that was a link."""

    name: str  # tells it from other homeworks
    title: str  # of its column in a gradebook
    rule: Rule  # unless another is given
    sweep: Sweep | None  # on which they choose
    columns: tuple[str, str] = ("Test error", "Best test error")
    others: Sequence[str]  # the names of `Numbers.others`
    per_batch: int

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.handed_in = [(entry, entry.block) for entry in sheet.entries if entry.block]

    @abstractmethod
    def numbers(self, index: int) -> Numbers:
        """For one of `handed_in`. This is the slow part."""

    @abstractmethod
    def described(self, rule: Rule) -> str:
        """The rule, as a sentence."""

    @abstractmethod
    def _mark(self, entry: Entry, block: Block, numbers: Numbers, rule: Rule) -> Mark: ...

    @property
    def id_check(self) -> str:
        if (column := self.sheet.roster.id_column) is not None:
            return tr(
                "IDs are checked against {column}.", column=quoted(self.sheet.name_of(column))
            )
        if any(block.id for _, block in self.handed_in):
            return tr("No column holds the students’ IDs, so each is taken as typed.")
        return ""

    def _own_sample(self, block: Block) -> str:
        """A name for her sample, if no one else should have it."""
        return ""

    def marks(self, numbers: Sequence[Numbers], rule: Rule | None = None) -> list[Mark]:
        """One for each student, but for the answers that `numbers` has not yet reached."""
        by_row = dict(zip((entry.row for entry, _ in self.handed_in), numbers, strict=False))
        copies, marks = self._copies(), []
        for entry in self.sheet.entries:
            if entry.block is None:
                marks.append(Mark(entry, flags=[entry.fault]))
            elif entry.row in by_row:
                mark = self._mark(entry, entry.block, by_row[entry.row], rule or self.rule)
                marks.append(replace(mark, flags=[*mark.flags, *copies[entry.row]]))
        return marks

    def label(self, mark: Mark) -> str:
        """The same for this student and answer in any export, and no clue to either."""
        entry, block = mark.entry, mark.entry.block
        answer = (block.id, block.answer, block.reason) if block else ()
        return hashlib.sha256(
            repr((self.name, entry.student.identity or entry.row, answer)).encode()
        ).hexdigest()[:16]

    def amended(self, marks: Sequence[Mark], points: Mapping[str, float]) -> list[Mark]:
        """With the points that the instructor has set, by `label`."""

        def own(mark: Mark) -> Mark:
            if (given := points.get(self.label(mark), mark.points)) == mark.points:
                return mark
            kept = mark.feedback if mark.feedback not in (tr(UNREAD), tr(NOT_HERS)) else ""
            said = sentences(kept, tr("Your instructor set this mark by hand."))
            return replace(mark, points=given, feedback=said)

        return [own(mark) for mark in marks]

    def table(self, marks: Sequence[Mark]) -> list[list[Cell]]:
        """Every row and column of the file, with the marks to their right."""
        value, best = self.columns
        names = ["Choice", value, "Best choice", best, "Cost", "Flags", *self.others]
        names += ["ID typed", "Answer", "Reason", "Points", "Feedback"]
        added: dict[int, list[Cell]] = {}
        for mark in marks:
            entry, block, numbers = mark.entry, mark.entry.block, mark.numbers
            added[entry.row] = [
                *(mark.choice, _cell(numbers.value), mark.best, _cell(numbers.best_value)),
                *(_cell(numbers.cost), sentences(*mark.flags)),
                *map(_cell, numbers.others[: len(self.others)]),
                *((block.id, block.answer, block.reason) if block else ("",) * 3),
                *(points_cell(mark.points), mark.feedback),
            ]
            said = tr("The attempt in row {row} counts.", row=entry.row)
            added |= {row: [*[None] * (len(names) - 1), said] for row in entry.earlier}
        header, blank = self.sheet.rows[self.sheet.header], [None] * len(names)
        added[self.sheet.header + 1] = [f"{it} (U-Curve)" if it in header else it for it in names]
        return [[*row, *added.get(at, blank)] for at, row in enumerate(self.sheet.rows, 1)]

    def _copies(self) -> dict[int, list[str]]:
        sharing: dict[tuple[str, str], list[int]] = defaultdict(list)
        for entry, block in self.handed_in:
            sharing[SAME_ID, plain_id(entry.id)].append(entry.row)
            sharing[SAME_SAMPLE, self._own_sample(block)].append(entry.row)
            if len(reason := plain_id(block.reason)) >= SHORTEST_COPIED:
                sharing[SAME_REASON, reason].append(entry.row)
        flags: dict[int, list[str]] = defaultdict(list)
        for (said, shared), rows in sharing.items():
            for row in rows if shared and len(rows) > 1 else ():
                others = [str(other) for other in rows[: MOST_NAMED + 2] if other != row]
                named = others if len(others) <= MOST_NAMED else [*others[:MOST_NAMED], "…"]
                flags[row].append(tr(said, rows=", ".join(named)))
        return flags


def marks_csv(rows: Sequence[Sequence[Cell]]) -> str:
    return to_csv([str(cell or "") for cell in rows[0]], rows[1:])


def points_cell(points: float | None) -> float | None:
    return int(points) if points is not None and float(points).is_integer() else points


def _cell(value: float) -> float | None:
    return None if math.isnan(value) else float(f"{value:.5g}" if value >= 10 else f"{value:.4f}")
