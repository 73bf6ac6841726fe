"""A text file → its cells, unless it is no table."""

import re
from collections import Counter

from core.tables.grid import Grid
from core.tables.limits import MARGIN
from core.tables.numerals import is_number
from core.tables.quotes import unwrapped
from core.tables.remedies import Notice, ReadingError
from core.tables.rows import Row, split_rows
from core.tables.separator import find_separator, first_lines
from core.tables.text import WHITESPACE, decode, encoding_notices
from core.wording import counted, quoted

_OTHER_FORMATS = {
    ("{\\rtf",): "a text document",
    ("{", "[{", "[[", "[\n"): "JSON",
    ("<!doctype", "<html", "<?xml", "<table"): "a web page or XML",
    ("%pdf",): "a PDF document",
}
_SENTENCE = re.compile(r"\w \w+ \w*[^\W\d]{2}[.!?](\s|$)|[。！？]")
_EUROSTAT_CORNER = re.compile(r"\\(time|TIME_PERIOD|geo)$")
_FLAGS = "[a-fimnpr-uz@|CNP]{1,4}"
_FLAGGED = re.compile(rf"(:|-?[\d.,]*\d) ?(?:(?<=[ :]){_FLAGS}|\({_FLAGS}\))")


def read_text(data: bytes, name: str, encoding: str | None, separator: str | None) -> Grid:
    text, used = decode(data, encoding)
    notices = [] if encoding else encoding_notices(text, used)
    text = unwrapped(text)
    if separator is None:
        _refuse_other_formats(text, name)
        separator = find_separator(text)
        if _is_prose(first_lines(text), separator):
            raise ReadingError(
                f"{quoted(name)} looks like a letter or other writing, not a table. A table has "
                "a line for each case, with the same number of values on each line.",
                "separator",
            )
    rows, blank_lines = split_rows(text, separator)
    notices += _drop_flags(rows)
    return Grid("text", rows, blank_lines, used, separator, notices=tuple(notices))


def _refuse_other_formats(text: str, name: str) -> None:
    opening = text[:100].lstrip().lower()
    for starts, what in _OTHER_FORMATS.items():
        if opening.startswith(starts):
            raise ReadingError(f"{quoted(name)} looks like {what}. Save the table as CSV or .xlsx.")


def _is_prose(lines: list[str], separator: str) -> bool:
    """Words in sentences or uneven lines, parted only by the spaces and commas of writing."""
    text = "\n".join(lines)
    if separator != WHITESPACE:
        spaced = len(re.findall(r"[,;]( |$)", text, re.M))
        if separator not in ",;" or 2 * spaced <= text.count(separator):
            return False
    cells = [line.split(None if separator == WHITESPACE else separator) for line in lines]
    if not cells:
        return False
    width, agreeing = Counter(map(len, cells)).most_common(1)[0]
    usual = [row for row in cells if len(row) == width]
    has_numbers = any(
        2 * sum(is_number(cell.strip()) for cell in column) > max(agreeing, 2)
        for column in zip(*usual, strict=True)
    )
    if has_numbers and 4 * agreeing > len(lines):
        return False
    sentences = sum(len(line) for line in lines if _SENTENCE.search(line))
    words = sum(word.isalpha() for word in text.split())
    uneven = agreeing < 0.7 * len(lines)
    return 2 * sentences > len(text) or (uneven and (sentences > 0 or words > 3 * len(lines)))


def _drop_flags(rows: list[Row]) -> list[Notice]:
    """Eurostat writes ":" for no value, and letters after a value that is, say, provisional."""
    top = rows[:MARGIN]
    if not any(":" in row.cells or _EUROSTAT_CORNER.search(row.cells[0]) for row in top):
        return []
    flagged = []
    for row in rows:
        for place, cell in enumerate(row.cells[1:], start=1):
            if found := _FLAGGED.fullmatch(cell):
                flagged.append((row.line, cell))
                row.cells[place] = cell = found[1]
            if cell == ":":
                row.cells[place] = "NA"
    if not flagged:
        return []
    return [
        Notice(
            f"Dropped the flag after {counted(len(flagged), 'value')}, "
            f"such as {quoted(flagged[0][1])} on line {flagged[0][0]}."
        )
    ]
