"""A header of several rows, in which merged cells name groups of columns."""

from core.tables.grid import Merge, Row
from core.tables.header import Pattern


def header_rows(rows: list[Row], place: int, merges: tuple[Merge, ...], pattern: Pattern) -> range:
    """The places of the rows that share in naming the columns with the row at `place`."""

    def heads_next(at: int) -> bool:
        row, below = rows[at], rows[at + 1]
        groups = [m for m in merges if m.top <= row.line == m.bottom and m.left < m.right]
        first = next(column for column, cell in enumerate(below.cells) if cell)
        is_title = row.filled == 1 and any(group.left <= first for group in groups)
        named_below = any(below.cell(group.right) for group in groups)
        return named_below and below.line == row.line + 1 and not is_title

    def is_names(at: int) -> bool:
        joined = any(m.top < rows[at].line <= m.bottom for m in merges)
        return joined or not rows[at].cells[0] or pattern.is_all_names(rows[at])

    first = last = place
    while first > 0 and heads_next(first - 1):
        first -= 1
    while last + 2 < len(rows) and heads_next(last) and is_names(last + 1):
        last += 1
    return range(first, last + 1)


def joined_names(header: list[Row], merges: tuple[Merge, ...]) -> Row:
    """The last row, with each column's groups before its name, as in "Soil pH"."""
    width = max(row.fields for row in header)
    spread = {row.line: [row.cell(column) for column in range(width)] for row in header}
    for top, left, _, right in merges:
        if top in spread:
            for column in range(left, min(right + 1, width)):
                spread[top][column] = spread[top][left]
    parts = zip(*spread.values(), strict=True)
    return header[-1]._replace(cells=[" ".join(filter(None, dict.fromkeys(p))) for p in parts])
