"""Each row's mark: her choice, the best for her own sample, the gap, and anything amiss."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from components.classroom.error_path import is_test_error, level_name, symbol
from components.classroom.homework.assignment import (
    Assignment,
    agreed_assignment,
    assignment_at,
    plain_texts,
)
from components.classroom.homework.block import Block
from components.classroom.homework.identity import LONGEST_ID, plain_id, seed_for
from components.classroom.homework.numbers import MOST_READOUTS, Numbers, recomputed
from components.classroom.homework.sheet import Entry, Sheet
from components.framework.link import Link
from components.labs.simulations import SEED
from core.tables.export import to_csv
from core.wording import quoted

# Two students may well give the same short reason.
SHORTEST_COPIED = 40
MOST_NAMED = 3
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
        readouts = self.assignment.scene.picture.readouts[:MOST_READOUTS]
        others = [at for at, readout in enumerate(readouts) if not is_test_error(readout)]
        names = ["Choice", "Test error", "Best choice", "Best test error", "Cost", "Flags"]
        names += [*(readouts[at].label for at in others), "ID typed", "Answer", "Reason"]
        rows: list[list[Cell]] = [list(row) for row in self.sheet.rows]
        header = rows[self.sheet.header]
        header += [f"{name} (U-Curve)" if name in header else name for name in names]
        for mark in marks:
            block, numbers = mark.entry.block, mark.numbers
            rows[mark.entry.row - 1] += [
                *(mark.choice, _cell(numbers.error), mark.best, _cell(numbers.best_error)),
                *(_cell(numbers.cost), " ".join(mark.flags)),
                *(_cell(numbers.readouts[at]) for at in others),
                *((block.id, block.answer, block.reason) if block else ("",) * 3),
            ]
        return rows

    def _mark(self, entry: Entry, block: Block, numbers: Numbers, copies: list[str]) -> Mark:
        assignment, path = self.assignment, self.assignment.path
        choice = best = ""
        if path and not math.isnan(numbers.level):
            choice = level_name(path.key, numbers.level)
        elif not numbers.refused and block.link.lab is assignment.link.lab:
            keys = (assignment.free | {"model"}) - {SEED.key, path.key if path else ""}
            texts = plain_texts(block.link).items()
            choice = ", ".join(f"{key} = {text}" for key, text in texts if text and key in keys)
        if path and not math.isnan(numbers.best_level):
            best = level_name(path.key, numbers.best_level)
        flags = [*_faults(entry, block, numbers, assignment), *copies]
        return Mark(entry, numbers, choice, best, flags)

    def _copies(self) -> dict[int, list[str]]:
        own_samples = SEED.key in self.assignment.free
        tests: dict[str, Callable[[Entry, Block], str]] = {
            "ID": lambda entry, _: plain_id(entry.id),
            "sample": lambda _, block: block.link.texts.get(SEED.key, "") * own_samples,
            "reason": lambda _, block: _long(plain_id(block.reason)),
        }
        flags: dict[int, list[str]] = defaultdict(list)
        for what, telling in tests.items():
            groups = defaultdict(list)
            for entry, block in self.handed_in:
                groups[telling(entry, block)].append(entry.row)
            for rows in (rows for shared, rows in groups.items() if shared and len(rows) > 1):
                for row in rows:
                    others = [str(other) for other in rows[: MOST_NAMED + 1] if other != row]
                    more = " and others" * (len(rows) - 1 > len(others))
                    flags[row].append(f"Duplicate: same {what} as row {', '.join(others)}{more}.")
        return flags


def marks_csv(rows: Sequence[Sequence[Cell]]) -> str:
    return to_csv([str(cell) for cell in rows[0]], rows[1:])


def _faults(entry: Entry, block: Block, numbers: Numbers, assignment: Assignment) -> Iterator[str]:
    link, path = block.link, assignment.path
    if link.lab is not assignment.link.lab:
        yield f"Altered settings: it is from another lab, {link.lab.title}."
        return
    if numbers.refused:
        yield "Unreadable. The lab cannot show its link as it stands."
    if numbers.altered:
        theirs, ours = plain_texts(link), assignment.scene.ask
        changes = [
            f"{key} is {theirs[key] or 'the default'}, not {ours.text(key)}"
            for key in assignment.changes_in(link)
        ]
        yield f"Altered settings: {'; '.join(changes)}."
    if numbers.misquoted:
        yield "Altered numbers: those pasted are not those of the link."
    if assignment.name and (reason := _why_not_hers(entry, block, assignment.name)):
        yield f"Wrong sample: {reason}."
    if path and not math.isnan(numbers.level):
        pattern = rf"(?:{re.escape(symbol(path.key))}\s*=\s*)?(\d+(?:\.\d+)?)\.?"
        written = re.fullmatch(pattern, block.answer, re.I)
        if written and float(written[1]) in path.ladder and float(written[1]) != numbers.level:
            yield f"Check: the answer says {written[1]}, but the slider was at {numbers.level:g}."


def _why_not_hers(entry: Entry, block: Block, assignment: str) -> str:
    if not plain_id(block.id) or len(block.id) > LONGEST_ID:
        return "the answer names no student ID"
    if plain_id(block.id) != plain_id(entry.id):
        return f"it was made with the ID {quoted(block.id)}"
    if block.assignment != assignment:
        return "it is from another assignment"
    has_sample, seed = SEED.key in block.link.settings, block.link.texts.get(SEED.key)
    if has_sample and seed != str(seed_for(assignment, block.id)):
        return "it does not belong to this ID"
    return ""


def _long(text: str) -> str:
    return text * (len(text) >= SHORTEST_COPIED)


def _cell(value: float) -> float | None:
    return None if math.isnan(value) else float(f"{value:.5g}" if value >= 10 else f"{value:.4f}")
