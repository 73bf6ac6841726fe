"""How large a table may be, and the refusals that name each limit."""

from core.language import tr
from core.tables.remedies import ReadingError

MAX_BYTES = 20 * 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 200

# Titles, notes and empty margins are not part of the table, so early checks leave room for them.
MARGIN = 100
# A spreadsheet may save every one of its 2²⁰ rows, blank or not.
MAX_LINES = 2**20
# A line is cut into all its cells before they can be counted.
MAX_LINE_LENGTH = 2_000_000

SIZE_LIMIT = f"{MAX_BYTES // 2**20} MB"


def too_large() -> ReadingError:
    return ReadingError(
        tr(
            "The file is larger than the limit of {size_limit}. Save fewer rows or columns.",
            size_limit=SIZE_LIMIT,
        )
    )


def too_many_rows() -> ReadingError:
    return ReadingError(
        tr(
            "The table is longer than the limit of {max_rows:,} rows. Save fewer rows.",
            max_rows=MAX_ROWS,
        )
    )


def too_many_columns() -> ReadingError:
    return ReadingError(
        tr(
            "The table is wider than the limit of {max_columns} columns. Save only those you need.",
            max_columns=MAX_COLUMNS,
        )
    )


def too_long(line: int) -> ReadingError:
    return ReadingError(
        tr(
            "Line {line} is longer than the limit of {max_line_length:,} "
            "characters. A table has a line for each row, and at most {max_columns} "
            "columns.",
            line=line,
            max_line_length=MAX_LINE_LENGTH,
            max_columns=MAX_COLUMNS,
        )
    )


def expands_too_far(kind: str) -> ReadingError:
    return ReadingError(
        tr(
            "The {kind} expands past the limits of {size_limit}, {max_rows:,} rows "
            "and {max_columns} columns. Copy just the table into a new file, or "
            "save it as CSV.",
            kind=kind,
            size_limit=SIZE_LIMIT,
            max_rows=MAX_ROWS,
            max_columns=MAX_COLUMNS,
        )
    )
