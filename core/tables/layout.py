"""Tell the table from what surrounds it: titles, units, notes and repeated headers."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from core.language import tr, trn
from core.tables import limits
from core.tables.grid import Grid, Row
from core.tables.header import Pattern, count_titles, find_header, import_ids
from core.tables.merged_header import header_rows, joined_names
from core.tables.numerals import is_word
from core.tables.remedies import Notice, ReadingError
from core.tables.text import SEPARATORS, WHITESPACE
from core.wording import quoted, sentences

NO_HEADER = 0

_NOTE = re.compile(r"#(\s|$)|```|(sources?|notes?)\s*:", re.I)


@dataclass(frozen=True)
class Skipped:
    line: int
    reason: str
    text: str


@dataclass(frozen=True)
class Layout:
    header_row: int
    names: list[str]  # as written: empty where there is none, and perhaps repeated
    body: list[Row]
    skipped: list[Skipped]
    notices: list[Notice]

    def without(self, reasons: dict[int, str]) -> "Layout":
        """With more lines of the body skipped, each for its reason."""
        skipped = sorted(self.skipped + _skipped(self.body, reasons), key=lambda skip: skip.line)
        return replace(
            self, body=[row for row in self.body if row.line not in reasons], skipped=skipped
        )


def find_layout(grid: Grid, header_row: int | None) -> Layout:
    if grid.names is not None:
        return Layout(NO_HEADER, grid.names, grid.rows, [], [])
    rows, separator, pattern = grid.rows, grid.separator, Pattern(grid.rows)
    place = find_header(rows, pattern) if header_row is None else _chosen(rows, header_row)
    if place is None:
        header, start = None, _first_data(rows, pattern, separator)
        reasons = {row.line: tr("above the table") for row in rows[:start]}
    else:
        places = header_rows(rows, place, grid.merges, pattern)
        header, start = rows[places[-1]], places.stop
        reasons = {row.line: tr("above the table") for row in rows[: places.start]}
        reasons |= _under_header(rows[start:], pattern)
    reasons |= _among_data(rows[start:], header, pattern, separator)
    body = [row for row in rows[start:] if row.line not in reasons]
    reasons |= _below_data(body, pattern)
    body = [row for row in body if row.line not in reasons]
    if not body:
        raise ReadingError(
            tr("The file has no rows of data, only a header or notes."), "header_row", "separator"
        )
    _refuse_second_table(body, pattern)

    notices = []
    if header is None:
        if header_row is None:
            notices.append(
                Notice(
                    tr("No line looks like a header, so the columns are numbered."), "header_row"
                )
            )
        fields = Counter(row.fields for row in body).most_common(1)[0][0]
        names = [""] * min(fields, max(len(row.cells) for row in body))
    else:
        named = joined_names(rows[places.start : start], grid.merges) if grid.merges else header
        names = _names(named, separator)
        if len(places) > 1:
            notices.append(
                Notice(
                    tr(
                        "The names join rows {line} to {other_line}.",
                        line=rows[places.start].line,
                        other_line=header.line,
                    )
                )
            )
        if _lacks_name_for_row_names(names, body):
            names = ["", *names]
            notices.append(
                Notice(
                    tr("The header is one name short, so the first column is read as row names.")
                )
            )
    notices += _check_lengths(body, len(names), separator)
    skipped = _skipped(rows, reasons)
    return Layout(header.line if header else NO_HEADER, names, body, skipped, notices)


def _skipped(rows: list[Row], reasons: dict[int, str]) -> list[Skipped]:
    return [
        Skipped(row.line, reasons[row.line], row.text[:200]) for row in rows if row.line in reasons
    ]


def _chosen(rows: list[Row], header_row: int) -> int | None:
    if header_row == NO_HEADER:
        return None
    for place, row in enumerate(rows):
        if row.line == header_row:
            return place
    raise ReadingError(
        tr(
            "Line {header_row} is blank or past the end, so it cannot be the header "
            "row. The first line that holds anything is line {line}.",
            header_row=header_row,
            line=rows[0].line,
        ),
        "header_row",
    )


def _first_data(rows: list[Row], pattern: Pattern, separator: str | None) -> int:
    """Where a table with no header starts."""

    def is_title(row: Row) -> bool:
        short = row.fields < pattern.fields or pattern.is_narrow(row)
        misfit = short or (separator == WHITESPACE and row.fields != pattern.fields)
        label = next(filter(None, row.cells))
        recurs = any(label in other.cells for other in pattern.sample if other is not row)
        return misfit and not pattern.numbers(row) and is_word(label) and not recurs

    titles = count_titles(rows, pattern)
    top = enumerate(rows[titles : limits.MARGIN], start=titles)
    return next((place for place, row in top if not is_title(row)), titles)


def _under_header(rows: list[Row], pattern: Pattern) -> dict[int, str]:
    if (ids := import_ids(rows[:2])) is not None:
        return {row.line: tr("Qualtrics’ questions and ids") for row in rows[: ids + 1]}
    reasons = {}
    for row in rows[: limits.MARGIN]:
        # Beside text, one word in place of a number is more likely an odd value than a unit.
        telling = len(pattern.numeric) > 1 or row.filled < pattern.filled
        dashes = not "".join(row.cells).strip("-–—:= ")
        if not (dashes or (telling and pattern.words(row))) or pattern.numbers(row):
            break
        reasons[row.line] = tr("units or notes under the header")
    return reasons


def _among_data(
    rows: list[Row], header: Row | None, pattern: Pattern, separator: str | None
) -> dict[int, str]:
    reasons = {}
    repeatable = header.cells if header and any(map(is_word, header.cells)) else None
    for place, row in enumerate(rows):
        first = row.cells[0]
        if row.cells == repeatable:
            reasons[row.line] = tr("the header again")
            if place and rows[place - 1].filled == 1 and not pattern.numbers(rows[place - 1]):
                reasons[rows[place - 1].line] = tr("a title or note")
        elif len(row.cells) == 1 and pattern.fields > 1 and is_word(first):
            if row.fields == 1 or 0 in pattern.numeric or _NOTE.match(first):
                reasons[row.line] = tr("a title or note")
        elif _NOTE.match(first) and (separator == WHITESPACE or not pattern.numbers(row)):
            reasons[row.line] = tr("a title or note")
    return reasons


def _below_data(body: list[Row], pattern: Pattern) -> dict[int, str]:
    end = len(body)
    for place in range(len(body) - 1, max(len(body) - limits.MARGIN, 0), -1):
        row = body[place]
        odd = pattern.is_narrow(row) or row.fields != pattern.fields
        prose = 2 * row.fields < pattern.fields and is_word(row.cells[0])
        if not prose and (not odd or pattern.numbers(row) > pattern.words(row)):
            break
        if row.after_blank:
            end = place
    return {row.line: tr("a note below the table") for row in body[end:]}


def _refuse_second_table(body: list[Row], pattern: Pattern) -> None:
    for row in body[1:]:
        if row.after_blank and pattern.is_all_names(row) and pattern.words(row) > 1:
            raise ReadingError(
                tr(
                    "Line {line} looks like the header of a second table. Keep one "
                    "table in a file or sheet.",
                    line=row.line,
                ),
                "header_row",
            )


def _names(header: Row, separator: str | None) -> list[str]:
    names = header.cells + [""] * min(header.fields - len(header.cells), limits.MARGIN)
    # NumPy writes its header as a comment.
    if separator == WHITESPACE and names[0] == "#" and len(names) > 1:
        return names[1:]
    return names


def _lacks_name_for_row_names(names: list[str], body: list[Row]) -> bool:
    """R's write.table gives every row a name, but gives that column none."""
    if any(row.fields != len(names) + 1 for row in body):
        return False
    if all(len(row.cells) <= len(names) for row in body):
        return False
    labels = [row.cells[0] for row in body]
    if all(label.isdecimal() and len(label) < 10 for label in labels):
        return all(earlier < later for earlier, later in pairwise(map(int, labels)))
    return len(set(labels)) == len(labels) and all(map(is_word, labels[: limits.MARGIN]))


def _check_lengths(body: list[Row], width: int, separator: str | None) -> list[Notice]:
    """Refuse a row whose values cannot be matched to columns, and mention rows that end early."""
    if separator is None:
        return []
    for row in body:
        if len(row.cells) > width or (separator == WHITESPACE and row.fields < width):
            advice = tr(
                "Write NA for a missing value, and put quotes around names that contain "
                "spaces, or choose another separator or header row."
            )
            if row.fields > width:
                advice = tr(
                    "Put quotes around names and values that contain {separators}, "
                    "or choose another separator or header row.",
                    separators=SEPARATORS[separator],
                )
            said = tr(
                "Line {line} has {values}, but the table has {columns}: {text}.",
                line=row.line,
                values=trn("{count} value", "{count} values", row.fields),
                columns=trn("{count} column", "{count} columns", width),
                text=quoted(separator.join(row.cells)),
            )
            raise ReadingError(
                sentences(said, advice),
                "separator",
                "header_row",
            )
    usual = min(width, Counter(row.fields for row in body).most_common(1)[0][0])
    short = [row.line for row in body if row.fields < usual]
    if not short:
        return []
    return [
        Notice(
            trn(
                "Too few values on {count} line, first on line {line}. "
                "The last columns count as missing there.",
                "Too few values on {count} lines, first on line {line}. "
                "The last columns count as missing there.",
                len(short),
                line=short[0],
            )
        )
    ]
