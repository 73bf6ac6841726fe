"""A workbook → the cells of one sheet."""

from bisect import bisect_left, bisect_right

from core.language import N_, tr
from core.tables import limits
from core.tables.delimited import split_rows
from core.tables.grid import Declared, Grid, Merge, Row
from core.tables.remedies import Notice
from core.tables.text import tidy
from core.tables.worker import unpack

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNSAVED = Declared(
    remark=N_(
        "{name} has formulas with no saved values, which count as missing. Open the "
        "workbook in a spreadsheet and save it."
    )
)


def is_workbook(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


def read_sheet(data: bytes, sheet: str | None) -> Grid:
    """The named sheet, or else the first visible one that looks like a table."""
    found = unpack("sheets", data, tr("workbook"), sheet=sheet)
    rows, blank_lines = split_rows(tidy(found["text"]), ",", from_sheet=True)
    merges = tuple(Merge(*corners) for corners in found["merges"])
    filled = _fill_down(rows, merges)
    return Grid(
        "workbook",
        rows,
        blank_lines,
        sheets=tuple(found["sheets"]),
        sheet=found["sheet"],
        declared=dict.fromkeys(found["durations"], Declared("numeric"))
        | dict.fromkeys(found["unsaved"], _UNSAVED),
        merges=merges,
        typed=frozenset(found["typed"]),
        notices=(Notice(tr("A merged cell counts in each row that it covers.")),) * filled,
    )


def _fill_down(rows: list[Row], merges: tuple[Merge, ...]) -> bool:
    """Copy a merged cell into the rows that it covers, and say whether there were any."""
    lines = [row.line for row in rows]
    filled = size = 0
    for top, left, bottom, _ in merges:
        covered = rows[bisect_left(lines, top) : bisect_right(lines, bottom)]
        if covered and covered[0].line == top and (value := covered[0].cell(left)):
            size += len(value) * len(covered)
            if size > limits.MAX_BYTES:
                raise limits.expands_too_far("workbook")
            for row in covered[1:]:
                row.cells.extend([""] * (left + 1 - len(row.cells)))
                row.cells[left] = value
                filled += 1
    return filled > 0
