"""Each row's mark: her choice, the best for her own sample, the gap, and anything amiss."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from components.classroom.choosing import is_test_error, level_name, symbol
from components.classroom.homework.assignment import (
    Assignment,
    agreed_assignment,
    assignment_at,
    plain_texts,
)
from components.classroom.homework.block import DAMAGED, Block
from components.classroom.homework.identity import LONGEST_ID, plain_id, seed_for
from components.classroom.homework.numbers import MOST_OTHERS, Numbers, recomputed
from components.classroom.homework.sheet import Entry, Sheet
from components.framework.link import Link
from components.labs.simulations import SEED
from core.language import N_, tr
from core.tables.export import to_csv
from core.wording import quoted

# Two students may well give the same short reason.
SHORTEST_COPIED = 40
MOST_NAMED = 3
SAME_ID = N_("Duplicate: same ID as row {rows}.")
SAME_SAMPLE = N_("Duplicate: same sample as row {rows}.")
SAME_REASON = N_("Duplicate: same reason as row {rows}.")
Cell = str | float | None


@dataclass(frozen=True)
class Mark:
    entry: Entry
    numbers: Numbers
    choice: str
    best: str
    flags: Sequence[str]


class Marking:
    def __init__(self, sheet: Sheet, handout: Link | None = None) -> None:
        self.sheet = sheet
        self.handed_in = [(entry, entry.block) for entry in sheet.entries if entry.block]
        blocks = [block for _, block in self.handed_in]
        self.assignment = assignment_at(handout) if handout else agreed_assignment(blocks)

    def numbers(self, index: int) -> Numbers:
        """For one of `handed_in`. This is the slow part."""
        return recomputed(self.handed_in[index][1], self.assignment)

    def marks(self, numbers: Sequence[Numbers]) -> list[Mark]:
        """One for each row, but for the answers that `numbers` has not yet reached."""
        by_row = dict(zip((entry.row for entry, _ in self.handed_in), numbers, strict=False))
        copies, marks = self._copies(), []
        for entry in self.sheet.entries:
            if entry.block is None:
                marks.append(Mark(entry, Numbers(), "", "", [entry.fault]))
            elif entry.row in by_row:
                marks.append(self._mark(entry, entry.block, by_row[entry.row], copies[entry.row]))
        return marks

    def table(self, marks: Sequence[Mark]) -> list[list[Cell]]:
        """Every row and column of the file, with the marks to their right."""
        goal, others = self.assignment.scene.picture.goal, self.assignment.others[:MOST_OTHERS]
        value, best = "Test error", "Best test error"
        if goal and not is_test_error(goal):
            value, best = goal.name, tr("{name} at the best choice", name=goal.name)
        names = ["Choice", value, "Best choice", best, "Cost", "Flags"]
        names += [*(it.name for it in others), "ID typed", "Answer", "Reason"]
        rows: list[list[Cell]] = [list(row) for row in self.sheet.rows]
        header = rows[self.sheet.header]
        header += [f"{name} (U-Curve)" if name in header else name for name in names]
        for mark in marks:
            block, numbers = mark.entry.block, mark.numbers
            rows[mark.entry.row - 1] += [
                *(mark.choice, _cell(numbers.value), mark.best, _cell(numbers.best_value)),
                *(_cell(numbers.cost), " ".join(mark.flags)),
                *map(_cell, numbers.others[: len(others)]),
                *((block.id, block.answer, block.reason) if block else ("",) * 3),
            ]
        return rows

    def _mark(self, entry: Entry, block: Block, numbers: Numbers, copies: list[str]) -> Mark:
        assignment = self.assignment
        choice, best = (
            "" if math.isnan(level) else level_name(assignment.key, level)
            for level in (numbers.level, numbers.best_level)
        )
        if (
            not (choice or numbers.refused or block.damaged)
            and block.link.lab is assignment.link.lab
        ):
            keys = (assignment.free | {"model"}) - {SEED.key, assignment.key}
            texts = plain_texts(block.link).items()
            choice = ", ".join(f"{key} = {text}" for key, text in texts if text and key in keys)
        flags = [*_faults(entry, block, numbers, assignment), *copies]
        return Mark(entry, numbers, choice, best, flags)

    def _copies(self) -> dict[int, list[str]]:
        own_samples = SEED.key in self.assignment.free
        sharing: dict[tuple[str, str], list[int]] = defaultdict(list)
        for entry, block in self.handed_in:
            sharing[SAME_ID, plain_id(entry.id)].append(entry.row)
            if own_samples:
                sharing[SAME_SAMPLE, block.link.texts.get(SEED.key, "")].append(entry.row)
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
    return to_csv([str(cell) for cell in rows[0]], rows[1:])


def _faults(entry: Entry, block: Block, numbers: Numbers, assignment: Assignment) -> Iterator[str]:
    link, path = block.link, assignment.path
    if block.damaged or numbers.refused:
        reason = DAMAGED if block.damaged else N_("The lab cannot show its link as it stands.")
        yield tr("Unreadable. {reason}", reason=tr(reason))
        return
    if link.lab is not assignment.link.lab:
        yield tr("Altered settings: it is from another lab, {lab}.", lab=tr(link.lab.title))
        return
    if numbers.altered:
        theirs, ours = plain_texts(link), assignment.scene.ask
        changes = [
            tr(
                "{key} is {hers}, not {set}",
                key=key,
                hers=theirs[key] or tr("the default"),
                set=ours.text(key),
            )
            for key in assignment.changes_in(link)
        ]
        yield tr("Altered settings: {changes}.", changes="; ".join(changes))
    if numbers.misquoted:
        yield tr("Altered numbers: those pasted are not those of the link.")
    if assignment.name and (said := _why_not_hers(entry, block, assignment.name)):
        yield said
    if path and not math.isnan(level := numbers.level):
        pattern = rf"(?:{re.escape(symbol(assignment.key))}\s*=\s*)?(\d+(?:\.\d+)?)\.?"
        written = re.fullmatch(pattern, block.answer, re.I)
        if written and float(written[1]) in path.along.levels and float(written[1]) != level:
            said = N_("Check: the answer says {written}, but the slider was at {level}.")
            yield tr(said, written=written[1], level=f"{level:g}")


def _why_not_hers(entry: Entry, block: Block, assignment: str) -> str:
    if not plain_id(block.id) or len(block.id) > LONGEST_ID:
        return tr("Wrong sample: the answer names no student ID.")
    if plain_id(block.id) != plain_id(entry.id):
        return tr("Wrong sample: it was made with the ID {id}.", id=quoted(block.id))
    if block.assignment != assignment:
        return tr("Wrong sample: it is from another assignment.")
    has_sample, seed = SEED.key in block.link.settings, block.link.texts.get(SEED.key)
    if has_sample and seed != str(seed_for(assignment, block.id)):
        return tr("Wrong sample: it does not belong to this ID.")
    return ""


def _cell(value: float) -> float | None:
    return None if math.isnan(value) else float(f"{value:.5g}" if value >= 10 else f"{value:.4f}")
