"""A learning platform's export: its cells as they were written, and the answers among them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from components.classroom.homework.block import Block, is_block, read_block
from components.classroom.homework.identity import plain_id
from core.checks import InputError
from core.language import tr
from core.wording import quoted

MOST_ROWS = 2000


@dataclass(frozen=True)
class Entry:
    row: int  # as a spreadsheet numbers the marked file
    block: Block | None
    fault: str = ""  # why there is no block
    id: str = ""  # the platform's own, if it has a column of them, or else the one typed


class Sheet:
    def __init__(self, rows: Sequence[Sequence[str]], column: int | None = None) -> None:
        """`column` counts from 0. By default it is the one with the most answers."""
        if len(rows) > MOST_ROWS:
            raise InputError(f"Up to {MOST_ROWS:,} rows can be marked at once. Split the file.")
        width = max(map(len, rows), default=0)
        self.rows = [[*row, *[""] * (width - len(row))] for row in rows]
        found = [
            (place, at)
            for place, row in enumerate(rows)
            for at, cell in enumerate(row)
            # The question that heads a column may well quote the homework's own link.
            if is_block(cell) or (place and "://" in cell and _read(cell)[0])
        ]
        if not found:
            raise InputError(
                "No column holds U-Curve answers. Export the students’ responses, and not only "
                "their grades."
            )
        filled = [sum(map(bool, row)) for row in rows[: found[0][0]]]
        if not filled:
            self.rows.insert(0, [f"Column {at + 1}" for at in range(width)])
        # Titles above the header are narrower than it.
        self.header = filled.index(max(filled)) if filled else 0
        self.answer_columns = [at for at, _ in Counter(at for _, at in found).most_common()]
        self.column = self.answer_columns[0] if column is None else column

    def name_of(self, column: int) -> str:
        return " ".join(self.rows[self.header][column].split()) or f"Column {column + 1}"

    def column_named(self, wanted: str) -> int:
        """By its name, or by its number from 1."""
        for at in self.answer_columns:
            if wanted.strip() in (self.name_of(at), str(at + 1)):
                return at
        named = ", ".join(f"{at + 1} ({quoted(self.name_of(at))})" for at in self.answer_columns)
        raise InputError(f"{quoted(wanted)} is not a column of answers. These are: {named}.")

    @cached_property
    def id_column(self) -> int | None:
        """The platform's column that most often agrees with the IDs that students typed."""
        typed = [(row, plain_id(block.id)) for row, (block, _) in self._read if block and block.id]
        agreeing = Counter(
            at for row, id in typed for at, cell in enumerate(row) if plain_id(cell[:200]) == id
        )
        return next((at for at, count in agreeing.most_common(1) if 2 * count >= len(typed)), None)

    @cached_property
    def entries(self) -> list[Entry]:
        """One for each row below the header."""
        entries = []
        for number, (row, (block, fault)) in enumerate(self._read, self.header + 2):
            listed = "" if self.id_column is None else row[self.id_column]
            entries.append(Entry(number, block, fault, listed or (block.id if block else "")))
        return entries

    @cached_property
    def _read(self) -> list[tuple[list[str], tuple[Block | None, str]]]:
        return [(row, _read(row[self.column])) for row in self.rows[self.header + 1 :]]


def _read(cell: str) -> tuple[Block | None, str]:
    if not cell.strip(" -\n"):
        return None, tr("No answer.")
    try:
        return read_block(cell), ""
    except InputError as error:
        return None, tr("Unreadable. {reason}", reason=error)
