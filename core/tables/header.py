"""Find the row that names the columns."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_high

from core.language import tr
from core.tables.grid import Row
from core.tables.limits import MARGIN
from core.tables.numerals import is_number, is_word, lacks_number
from core.tables.remedies import ReadingError

_SAMPLE_ROWS = 60
_FEW_ROWS = 10
_UNITS = re.compile(r"(\([^()]*\)|\[[^][]*\])+")
_SYMBOL = (
    r"[kcdmµμn]?(?:m|g|l|s|mol|hz|pa|w|wh|v|j)[²³23]?|°[cf]?|%|[$€£]|usd|eur|gbp|in|ft|lbs?|oz|mi"
    r"|h|hrs?|min|sec|yrs?|ha|mph|bpm|ppm|mmhg|kcal|(?:year|month|week|day|hour|minute|second)s"
)
_UNIT_SYMBOLS = re.compile(rf"(?:{_SYMBOL})(?:/(?:{_SYMBOL}))*|-?", re.I)
_IMPORT_ID = re.compile(r"""\{["']ImportId""")


class Pattern:
    """What an ordinary row of this table looks like, judged from rows below any title."""

    def __init__(self, rows: list[Row]) -> None:
        start = min(MARGIN, len(rows) // 3 or 1, len(rows) - 1)
        self.sample = rows[start : start + _SAMPLE_ROWS]
        self.filled = median_high(row.filled for row in self.sample)
        self.width = median_high(len(row.cells) for row in self.sample)
        self.fields = median_high(row.fields for row in self.sample)
        widest = max(len(row.cells) for row in self.sample)
        self.numeric = [column for column in range(widest) if self._is_numeric(column)]

    def _is_numeric(self, column: int) -> bool:
        cells = [cell for row in self.sample if not lacks_number(cell := row.cell(column))]
        return 2 * sum(map(is_number, cells)) > len(cells)

    def numbers(self, row: Row) -> int:
        return sum(is_number(row.cell(column)) for column in self.numeric)

    def words(self, row: Row) -> int:
        """How many words stand where numbers belong."""
        return sum(is_word(row.cell(column)) for column in self.numeric)

    def is_narrow(self, row: Row) -> bool:
        return 2 * row.filled <= self.filled

    def is_all_names(self, row: Row) -> bool:
        return 2 * self.words(row) > len(self.numeric) and not self.numbers(row)


def count_titles(rows: list[Row], pattern: Pattern) -> int:
    """How many opening rows a blank line sets apart, none of them as wide as the table."""
    titles = 0
    for place, (row, below) in enumerate(pairwise(rows[:MARGIN]), start=1):
        fits = row.fields == pattern.fields or pattern.width <= len(row.cells) <= pattern.fields
        if fits and not pattern.is_narrow(row):
            break
        if below.after_blank:
            titles = place
    return titles


def import_ids(rows: list[Row]) -> int | None:
    """The place of the row that ends a Qualtrics header."""
    for place, row in enumerate(rows[:MARGIN]):
        if 2 * len(list(filter(_IMPORT_ID.match, row.cells))) > row.filled:
            return place
    return None


def find_header(rows: list[Row], pattern: Pattern) -> int | None:
    """The header's place in `rows`, or None if the table has none."""
    if (ids := import_ids(rows)) is not None:
        # Qualtrics writes the names, the questions and then these.
        above = range(max(ids - 2, 0), ids)
        return next((place for place in above if not pattern.is_narrow(rows[place])), ids)
    titles = count_titles(rows, pattern)
    place = _header_below_titles(rows[titles:], pattern)
    return None if place is None else titles + place


def _header_below_titles(rows: list[Row], pattern: Pattern) -> int | None:
    top = rows[:MARGIN]
    if len(rows) == 1:
        return 0 if any(map(is_word, rows[0].cells)) else None
    if not pattern.numeric:
        return _header_of_words(top, pattern)
    first = next((place for place, row in enumerate(top) if _is_full_data(row, pattern)), len(top))
    candidates = [
        place
        for place, row in enumerate(top[:first])
        if pattern.words(row) and _could_name_columns(row, pattern)
    ]
    if candidates:
        return _best_candidate(top, candidates, pattern)
    if pattern.numeric == [0] and (above := _above_row_numbers(top, pattern)) is not None:
        return above
    # Details such as "Rows,344" above a narrow table pass for data.
    for place, row in enumerate(top[: len(rows) // 2]):
        convincing = row.after_blank or len(pattern.numeric) > 1
        if convincing and pattern.is_all_names(row) and row.filled >= pattern.filled:
            return place
    return first if first < len(top) and _has_numbers_as_names(top[first], pattern) else None


def _above_row_numbers(rows: list[Row], pattern: Pattern) -> int | None:
    """R and pandas number the rows, and leave that column's name blank. The rest may be words."""
    place = next((place for place, row in enumerate(rows) if pattern.numbers(row)), 0) - 1
    if place < 0 or rows[place].cells[0] or rows[place].filled < pattern.filled - 1:
        return None
    names = set(enumerate(rows[place].cells))
    return place if all(names.isdisjoint(enumerate(r.cells)) for r in rows[place + 1 :]) else None


def _is_full_data(row: Row, pattern: Pattern) -> bool:
    return row.filled >= pattern.filled and pattern.numbers(row) > pattern.words(row)


def _could_name_columns(row: Row, pattern: Pattern) -> bool:
    names_all_but_row_names = len(row.cells) >= 2 and row.filled == pattern.filled - 1
    return names_all_but_row_names or not pattern.is_narrow(row)


def _best_candidate(rows: list[Row], candidates: list[int], pattern: Pattern) -> int:
    def fit(place: int) -> int:
        # Group names above a header, and units below it, have gaps and repeats.
        cells = rows[place].cells
        names = {cell for cell in cells[: pattern.fields] if cell}
        return len(names) - len(cells[pattern.fields :])

    # A blank line, or a comment sign, sets a title apart from the table.
    block = max((place for place in candidates if rows[place].after_blank), default=0)
    near = [place for place in candidates if place >= block]
    near = [place for place in near if not rows[place].cells[0].startswith("#")] or near
    near = [place for place in near if not _UNITS.fullmatch("".join(rows[place].cells))] or near
    best = max(near, key=fit)
    rivals = [place for place in near if place != best and fit(place) == fit(best)]
    rivals = [
        place
        for place in rivals
        if rows[place].cells != rows[best].cells
        and not all(map(_UNIT_SYMBOLS.fullmatch, rows[place].cells))
    ]
    if rivals and pattern.width <= 2:
        raise _two_headers(rows[best], rows[rivals[-1]])
    return best


def _two_headers(one: Row, other: Row) -> ReadingError:
    return ReadingError(
        tr(
            "Line {line} and line {other_line} could each hold the names of the "
            "columns. Choose the header row.",
            line=one.line,
            other_line=other.line,
        ),
        "header_row",
    )


def _has_numbers_as_names(row: Row, pattern: Pattern) -> bool:
    """Whether a row of mostly numbers is a header, as in "country,2019,2020" or "0,1,2"."""
    if pattern.words(row):
        return True
    cells = [row.cell(column) for column in pattern.numeric if row.cell(column)]
    if not all(cell.isascii() and cell.isdigit() and len(cell) <= 4 for cell in cells):
        return False
    values = [int(cell) for cell in cells]
    below = [
        cell
        for other in pattern.sample
        for column in pattern.numeric
        if other is not row and row.cell(column) and is_number(cell := other.cell(column))
    ]
    fractions_below = not all(cell.lstrip("-").isdigit() for cell in below)
    if all(1800 <= value <= 2100 for value in values):
        steps = {later - earlier for earlier, later in pairwise(values)}
        other_sizes_below = 2 * sum(len(cell) != 4 for cell in below) > len(below)
        return fractions_below or other_sizes_below or (len(values) > 2 and len(steps) == 1)
    counts_up = values == list(range(len(values))) and len(values) > 1
    return counts_up and (len(values) > 3 or fractions_below or not row.cells[0])


def _header_of_words(rows: list[Row], pattern: Pattern) -> int | None:
    """With no numbers to go by, a row is a header unless its cells recur in their columns."""
    place = next((place for place, row in enumerate(rows) if row.filled >= pattern.filled), 0)
    if place and _could_name_columns(rows[place - 1], pattern) and not rows[place].after_blank:
        place -= 1
    first = rows[place]
    below = Counter(
        entry
        for row in rows[place + 1 :]
        if row.cells != first.cells
        for entry in enumerate(row.cells)
    )
    recurring = sum(entry in below for entry in enumerate(first.cells) if entry[1])
    if 2 * recurring >= first.filled:
        return None
    unique = [
        row for row in rows[place + 1 :] if all(below[at] == 1 for at in enumerate(row.cells))
    ]
    if (
        len(rows) - place > _FEW_ROWS
        and unique == [rows[place + 1]]
        and unique[0].filled >= first.filled
    ):
        raise _two_headers(first, unique[0])
    return place
