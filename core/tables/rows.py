"""Text → numbered rows of cells."""

import csv
from collections.abc import Iterator
from typing import NamedTuple

from core.tables import limits
from core.tables.numerals import is_word
from core.tables.quotes import unescaped
from core.tables.remedies import ReadingError
from core.tables.text import WHITESPACE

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
    # Such a spreadsheet pads the first line too. Otherwise "a;" may be a label of its own.
    padded = text[: limits.MAX_LINE_LENGTH].lstrip().partition("\n")[0].rstrip().endswith(stray)
    rows: list[Row] = []
    blanks, after_blank = 0, False
    for line, cells in _records(text, separator, from_sheet):
        fields = len(cells)
        if stray and cells and cells[-1].endswith(stray):
            bare = cells[-1].rstrip(stray)
            cells[-1] = bare if padded or not is_word(bare.strip()) else cells[-1]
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


def every_row(text: str) -> list[Row]:
    """The rows of CSV that holds nothing but data, so that an empty row is a case too."""
    return [
        Row(line, list(map(str.strip, cells)), len(cells), after_blank=False)
        for line, cells in (_records(text, ",", from_sheet=True) if text else ())
    ]


def _records(text: str, separator: str, from_sheet: bool) -> Iterator[tuple[int, list[str]]]:
    lines = text.removesuffix("\n").split("\n")
    if separator == WHITESPACE:
        lines = [line.replace("\t", " ").strip() for line in lines]
    if not from_sheet and '\\"' in text:
        lines = unescaped(lines, separator)

    def parse(some: list[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(ended(some), delimiter=separator, skipinitialspace=True, strict=strict)

    def ended(some: list[str]) -> Iterator[str]:
        # Quotes can join many lines into one row.
        start = length = 0
        for line in some:
            start, length = used, len(line) + (length if start == used else 0)
            if length > limits.MAX_LINE_LENGTH:
                raise limits.too_long(used + 1)
            yield line + "\n"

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
