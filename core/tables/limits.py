"""How large a table may be, and the refusals that name each limit."""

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
        f"The file is larger than the limit of {SIZE_LIMIT}. Save fewer rows or columns."
    )


def too_many_rows() -> ReadingError:
    return ReadingError(
        f"The table is longer than the limit of {MAX_ROWS:,} rows. Save fewer rows."
    )


def too_many_columns() -> ReadingError:
    return ReadingError(
        f"The table is wider than the limit of {MAX_COLUMNS} columns. Save only those you need."
    )


def too_long(line: int) -> ReadingError:
    return ReadingError(
        f"Line {line} is longer than the limit of {MAX_LINE_LENGTH:,} characters. A table has a "
        f"line for each row, and at most {MAX_COLUMNS} columns."
    )


def expands_too_far(kind: str) -> ReadingError:
    return ReadingError(
        f"The {kind} expands past the limits of {SIZE_LIMIT}, {MAX_ROWS:,} rows and "
        f"{MAX_COLUMNS} columns. Copy just the table into a new file, or save it as CSV."
    )
