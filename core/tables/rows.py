"""Text → numbered rows of cells."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from core.tables import limits
from core.tables.remedies import ReadingError
from core.tables.text import WHITESPACE

# R's write.table marks a quote inside text with a backslash; other programs double it.
_ESCAPED_QUOTE = re.compile(r'\\"(?=\w)')
# Left at line ends when a spreadsheet set to the other separator saves the file again.
_STRAY_ENDINGS = {";": ",", ",": ";"}


class Row(NamedTuple):
    line: int
    cells: list[str]  # without padding, and without the empty cells at the end
    fields: int  # how many cells were written, empty ones included
    after_blank: bool

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def split_rows(text: str, separator: str, *, from_sheet: bool = False) -> tuple[list[Row], int]:
    """The rows that hold something, and the number of blank ones."""
    if text.count("\n") > limits.MAX_LINES:
        raise limits.too_many_rows()
    stray = "" if from_sheet else _STRAY_ENDINGS.get(separator, "")
    rows: list[Row] = []
    blanks, after_blank = 0, False
    for line, cells in _records(text, separator, from_sheet):
        fields = len(cells)
        if cells:
            cells[-1] = cells[-1].rstrip(stray)
        cells = list(map(str.strip, cells))
        if not any(cells):
            blanks, after_blank = blanks + 1, True
            continue
        while not cells[-1]:
            cells.pop()
        if len(cells) > limits.MAX_COLUMNS + limits.MARGIN:
            raise limits.too_many_columns()
        rows.append(Row(line, cells, fields, after_blank))
        after_blank = False
        if len(rows) > limits.MAX_ROWS + limits.MARGIN:
            raise limits.too_many_rows()
    return rows, blanks


def _records(text: str, separator: str, from_sheet: bool) -> Iterator[tuple[int, list[str]]]:
    lines = text.removesuffix("\n").split("\n")
    if separator == WHITESPACE:
        lines = [line.replace("\t", " ").strip() for line in lines]
    escape = "\\" if not from_sheet and _ESCAPED_QUOTE.search(text) else None

    def parse(some: list[str], strict: bool) -> Iterator[list[str]]:
        ended = (line + "\n" for line in some)
        return csv.reader(
            ended, delimiter=separator, escapechar=escape, skipinitialspace=True, strict=strict
        )

    used = 0
    try:
        for record, cells in enumerate(parse(lines, strict=False), start=1):
            span = 1 + "".join(cells).count("\n")
            if span > 1:
                # Read leniently, a quote that never closes would swallow the rows below it.
                list(parse(lines[used : used + span], strict=True))
            yield (record if from_sheet else used + 1), cells
            used += span
    except csv.Error:
        raise ReadingError(
            f'Line {used + 1} opens a quotation mark (") that is not closed, or holds a value '
            "too long for a table. Correct that line.",
            "separator",
        ) from None
