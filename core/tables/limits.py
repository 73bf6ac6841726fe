"""How large a table may be, and the refusals that name each limit."""

from core.tables.remedies import ReadingError

MAX_BYTES = 20 * 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 200

# Titles, notes and empty margins are not part of the table, so early checks leave room for them.
MARGIN = 100
# A spreadsheet may save every one of its 2²⁰ rows, blank or not.
MAX_LINES = 2**20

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


def expands_too_far() -> ReadingError:
    return ReadingError(
        f"The workbook expands past the limits of {SIZE_LIMIT}, {MAX_ROWS:,} rows and "
        f"{MAX_COLUMNS} columns. Copy just the table into a new workbook, or save it as CSV."
    )
