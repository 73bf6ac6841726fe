"""Which cells of an export hold answers. It may repeat the question, and deal them in any order."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from components.classroom.homework.block import Block, has_heading, is_copied, read_block
from core.checks import InputError
from core.language import tr

_BLANK = re.compile(r"(?:[\s-]|&nbsp;|</?p>|<br ?/?>|<Unanswered>|&lt;Unanswered&gt;)*", re.I)
_REMAINS = re.compile(r"U\W?Curve|Link:|Check:")


class Likeness(IntEnum):
    """How much a cell looks like an answer."""

    BLANK = 0
    TEXT = 1
    REMAINS = 2  # of a block
    LINK = 3
    COPIED = 4
    HEADED = 5


class Reading(NamedTuple):
    likeness: Likeness
    block: Block | None
    fault: str = ""  # why there is no block


def read_cell(cell: str) -> Reading:
    if _BLANK.fullmatch(cell):
        return Reading(Likeness.BLANK, None, tr("No answer."))
    own = Likeness.HEADED if has_heading(cell) else Likeness.COPIED if is_copied(cell) else None
    try:
        return Reading(own or Likeness.LINK, read_block(cell))
    except InputError as error:
        other = Likeness.REMAINS if _REMAINS.search(cell) else Likeness.TEXT
        return Reading(own or other, None, tr("Unreadable. {reason}", reason=error))


def answers_in(rows: Sequence[Sequence[str]]) -> list[dict[int, Reading]]:
    """For each row, by column. A question may well quote the homework's own link, and is none."""
    read = cache(read_cell)
    found = [
        {
            at: cell
            for at, cell in enumerate(row)
            if ("://" in cell or "Curve" in cell) and read(cell).likeness >= Likeness.LINK
        }
        for row in rows
    ]
    if found:  # the first row is a header, unless it opens with an answer
        found[0] = {at: it for at, it in found[0].items() if _opens_as_answer(it)}
    times = Counter(cell for row in found for cell in {*row.values()})
    rank = {cell: (read(cell).likeness, -count) for cell, count in times.items()}
    bests = [(max(map(rank.__getitem__, row.values())), row.values()) for row in found if row]
    # The same text stands in most rows, and beside something more like an answer.
    questions = {
        cell
        for best, cells in bests
        for cell in cells
        if rank[cell] < best and 2 * times[cell] > len(bests)
    }
    return [{at: read(it) for at, it in row.items() if it not in questions} for row in found]


def _opens_as_answer(cell: str) -> bool:
    return has_heading(cell) or cell.startswith("U-Curve:")
