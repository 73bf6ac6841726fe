"""Separated text → numbered rows of cells, by Python's `csv`."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from core.language import tr, trn
from core.tables import limits
from core.tables.grid import Grid, Row
from core.tables.numerals import is_number, is_word
from core.tables.remedies import Notice, ReadingError
from core.tables.text import WHITESPACE, decode, encoding_notices
from core.wording import quoted

_OTHER_FORMAT = re.compile(r"\s*(\{|\[[{[\n]|<(!doctype|html|\?xml|table)|%pdf)", re.I)
_OPENING, _OPENING_LINES = 200_000, 100
# Marks that part nothing: in quotes, as padding, or among numbers that spaces align.
_NO_SEPARATORS = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"?|(?<=[,;])\t|[\d.]  +[\d.][^\n,;|]*')
_DECIMAL_COMMA = re.compile(r"(?<![^\s;|])[-+]?\d[\d.]*+,\d+([eE][-+]?\d+|%)?(?![^\s;|])")
# A spreadsheet set to another separator takes a line for one cell, and may save it in quotes.
_WRAPPED = re.compile(r'^"((?:[^"\n]++|"")*+)"[,;]*+$', re.M)
_HOLDS_QUOTED_VALUE = re.compile(r'\S[,;\t]""[^"]|[^"]""[,;\t]\S')
_PADDING = {";": ",", ",": ";"}
_EUROSTAT_CORNER = re.compile(r"\\(time|TIME_PERIOD|geo)$")
_FLAGS = "[a-fimnpr-uz@|CNP]{1,4}"
_FLAGGED = re.compile(rf"(:|-?[\d.,]*\d) ?(?:(?<=[ :]){_FLAGS}|\({_FLAGS}\))")


def read_text(data: bytes, name: str, encoding: str | None, separator: str | None) -> Grid:
    text, used = decode(data, encoding)
    if separator is None and _OTHER_FORMAT.match(text):
        said = tr(
            "{name} looks like JSON, a web page or a document. Save the table as CSV.",
            name=quoted(name),
        )
        raise ReadingError(said, "separator")
    text = _unwrapped(text)
    separator = separator or _commonest_separator(text)
    text = re.sub(r"(?m)^.*\\\".*", lambda line: _unescaped(line[0], separator), text)
    rows, blank_lines = split_rows(text, separator)
    notices = [] if encoding else encoding_notices(text, used)
    return Grid("text", rows, blank_lines, used, separator, notices=(*notices, *_drop_flags(rows)))


def _commonest_separator(text: str) -> str:
    """The mark that most lines hold equally often, or whitespace if half of them hold none.

    `csv.Sniffer` and CleverCSV misread decimal commas, and the book's own Auto.data.
    """
    if hint := re.match(r'"?sep=([,;\t|])', text):
        return hint[1]
    opening = _NO_SEPARATORS.sub("x", text.lstrip("\n")[:_OPENING])
    lines = [line for line in opening.split("\n") if line.strip()][:_OPENING_LINES]
    other_commas = re.search(r",(?! )", _DECIMAL_COMMA.sub("", "\n".join(lines)))
    if lines and not other_commas and not _DECIMAL_COMMA.fullmatch(lines[0].strip()):
        lines = [_DECIMAL_COMMA.sub("x", line) for line in lines]

    def agreement(mark: str) -> int:
        counts = Counter(line.count(mark) for line in lines if mark in line.rstrip(mark))
        return counts.total() + max(counts.values(), default=0)

    marks = [mark for mark in "\t;|," if 2 * sum(mark in line for line in lines) >= len(lines)]
    return max(marks, key=agreement, default=WHITESPACE)


def _unescaped(line: str, separator: str) -> str:
    r"""R writes a quote inside text as \", but in "C:\data\" the quote does end the text."""
    mark = re.escape(separator)
    value = rf' *+(?:"(?:[^"]|"")*+" *?|[^"{mark}]*+)'
    spellings = (line, line.replace('\\"', '""'), re.sub(rf'\\"(?![{mark}"]|$)', '""', line))
    valid = (one for one in spellings if re.fullmatch(rf"{value}(?:{mark}{value})*+ *", one))
    return next(valid, spellings[-1])


def _unwrapped(text: str) -> str:
    opening = text[:_OPENING]
    inside = _WRAPPED.findall(opening)
    everywhere = 2 * len(inside) > len(re.findall(".+", opening)) and any(
        re.search(r"[;\t|]|,\S|,.*,", line) and not is_number(line) for line in inside
    )

    def freed(line: re.Match[str]) -> str:
        is_row = everywhere or _HOLDS_QUOTED_VALUE.search(line[1])
        return line[1].replace('""', '"') if is_row else line[0]

    return _WRAPPED.sub(freed, text)


def split_rows(text: str, separator: str, *, from_sheet: bool = False) -> tuple[list[Row], int]:
    """The rows that hold something, and the number of blank ones."""
    if text.count("\n") > limits.MAX_LINES:
        raise limits.too_many_rows()
    padding = "" if from_sheet else _PADDING.get(separator, "")
    # A spreadsheet pads the first line too. Otherwise "a;" may be a label of its own.
    padded = text[:_OPENING].lstrip().partition("\n")[0].rstrip().endswith(padding)
    rows: list[Row] = []
    number, after_blank = 0, False
    for number, (line, written) in enumerate(records(text, separator), start=1):
        if padding and written and written[-1].endswith(padding):
            bare = written[-1].rstrip(padding)
            written[-1] = bare if padded or not is_word(bare.strip()) else written[-1]
        cells = list(map(str.strip, written))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number if from_sheet else line, cells, len(written), after_blank))
        after_blank = not cells
        if len(cells) > limits.MAX_COLUMNS + limits.MARGIN:
            raise limits.too_many_columns()
        if len(rows) > limits.MAX_ROWS + limits.MARGIN:
            raise limits.too_many_rows()
    return rows, number - len(rows)


def records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, and the line on which it starts."""
    source = text.removesuffix("\n").split("\n")
    if separator == WHITESPACE:
        source = [line.replace("\t", " ").strip() for line in source]
    lines: list[str] = []  # of one row, since quotes can join many

    def bounded() -> Iterator[str]:
        length = 0
        for line in source:
            length = len(line) + (length if lines else 0)
            if length > limits.MAX_LINE_LENGTH:
                raise limits.too_long(start)
            lines.append(line + "\n")
            yield lines[-1]

    start = 1
    try:
        for cells in csv.reader(bounded(), delimiter=separator, skipinitialspace=True):
            if len(lines) > 1 or (cells and cells[-1].endswith("\n")):
                # Read leniently, a quote that never closes would swallow the rows below it.
                list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
            yield start, cells
            start += len(lines)
            lines.clear()
    except csv.Error:
        raise ReadingError(
            tr(
                'Line {start} opens a quotation mark (") that is not closed, or '
                "holds a value too long for a table. Correct that line.",
                start=start,
            ),
            "separator",
        ) from None


def _drop_flags(rows: list[Row]) -> list[Notice]:
    """Eurostat writes ":" for no value, and letters after a value that is, say, provisional."""
    top = rows[: limits.MARGIN]
    if not any(":" in row.cells or _EUROSTAT_CORNER.search(row.cells[0]) for row in top):
        return []
    flagged = []
    for row in rows:
        for place, cell in enumerate(row.cells[1:], start=1):
            if found := _FLAGGED.fullmatch(cell):
                flagged.append((row.line, cell))
                row.cells[place] = cell = found[1]
            if cell == ":":
                row.cells[place] = "N/A"
    if not flagged:
        return []
    said = trn(
        "Dropped the flag after {value} on line {line}.",
        "Dropped the flag after {count} values, such as {value} on line {line}.",
        len(flagged),
        value=quoted(flagged[0][1]),
        line=flagged[0][0],
    )
    return [Notice(said)]
