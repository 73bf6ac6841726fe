"""A user's file → a table."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, repeat, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from core.checks import Floats, Indices, InputError, whole_number
from core.language import tr, trn
from core.tables import limits
from core.tables.columns import Cells, unquoted
from core.tables.datasets import dataset_format, read_dataset
from core.tables.dates import read_times
from core.tables.delimited import read_text
from core.tables.grid import Declared, Grid
from core.tables.layout import NO_HEADER, Layout, find_layout
from core.tables.numerals import DECIMAL_MARKS
from core.tables.paths import or_from_path
from core.tables.remedies import Notice, Option, ReadingError
from core.tables.summaries import find_summaries
from core.tables.table import Table, describe
from core.tables.text import SEPARATORS
from core.tables.workbook import is_workbook, read_sheet
from core.wording import quoted

KINDS = ("numeric", "text")


@or_from_path
def read_table(
    data: bytes,
    name: str,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    kinds: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """Read separated text, a workbook, or a Stata, SPSS, R or ARFF file, or raise InputError.

    `data` is the file's bytes, or its path, which needs no `name`.
    Numeric columns are floats, and missing values are NaN. `frame.attrs["notices"]` tells of
    skipped lines and unreadable values. The content decides the format; `name` is for messages.
    Options left as None are worked out from the file:

    encoding: such as "utf-8" or "cp1251".
    separator: ",", ";", "\\t", "|", or " " for runs of whitespace.
    decimal: "." or ",", to settle values such as 1,234 that can be read both ways.
    sheet: the name of a workbook's sheet, or of a data frame in an .rda file.
    header_row: the line that names the columns from 1; 0 if there is none.
    kinds: "numeric" or "text", by column name. Of labelled values, these give codes or labels.
    """
    table = parse_table(
        data,
        name,
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        sheet=sheet,
        header_row=header_row,
        kinds=kinds,
    )
    for column in kinds or ():
        table.column(column)
    notices = list(map(str, table.notices))
    if table.skipped:
        first = table.skipped[0]
        notices.append(
            trn(
                "Skipped {count} line, first line {line} ({reason}): {text}.",
                "Skipped {count} lines, first line {line} ({reason}): {text}.",
                len(table.skipped),
                line=first.line,
                reason=first.reason,
                text=quoted(first.text),
            )
        )
    table.frame.attrs["notices"] = notices
    return table.frame


@dataclass
class _Options:
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    kinds: Mapping[str, str] | None = None

    def __post_init__(self) -> None:
        if self.header_row is not None:
            self.header_row = whole_number(self.header_row, "header_row", NO_HEADER)
        if not isinstance(self.sheet, str | None):
            raise InputError(f"sheet must be the name of a sheet, not {quoted(self.sheet)}.")
        if not isinstance(self.kinds, Mapping | None):
            raise InputError(f"kinds must map column names to kinds, not be {quoted(self.kinds)}.")
        for name, value, choices in (
            ("separator", self.separator, SEPARATORS),
            ("decimal", self.decimal, DECIMAL_MARKS),
            *(("A column's kind", kind, KINDS) for kind in (self.kinds or {}).values()),
        ):
            if value not in (None, *choices):
                raise InputError(f"{name} must be one of {list(choices)}, not {quoted(value)}.")


def parse_table(data: bytes, name: str, **options: Any) -> Table:
    """`read_table`, with all that a preview shows.

    Kinds of absent columns are ignored, since choosing another header row renames the columns.
    """
    if not isinstance(data, bytes | bytearray):
        raise InputError(f"data must be the bytes of a file, not {type(data).__name__}.")
    data, chosen, grid = bytes(data), _Options(**options), None
    try:
        grid = _grid(data, name, chosen)
        return _table(name, grid, chosen)
    except ReadingError as error:
        if grid:
            error.sheets, error.sheet = grid.sheets, grid.sheet
        wanted = (*error.options, "sheet") if len(error.sheets) > 1 else error.options
        error.options = tuple(filter(options_for(data).__contains__, dict.fromkeys(wanted)))
        raise


def options_for(data: bytes) -> tuple[Option, ...]:
    """The options that can change how this file is read."""
    if is_workbook(data):
        return ("sheet", "header_row", "decimal")
    if format := dataset_format(data):
        return ("sheet", "encoding") if format == "R" else ("encoding",)
    return ("header_row", "encoding", "separator", "decimal")


def read_cells(data: bytes, name: str) -> list[list[str]]:
    """Each row that holds anything, as text. Padding and the empty cells that end a row are cut."""
    return [row.cells for row in _grid(data, name, _Options()).rows]


def _grid(data: bytes, name: str, chosen: _Options) -> Grid:
    if len(data) > limits.MAX_BYTES:
        raise limits.too_large()
    if is_workbook(data):
        return read_sheet(data, chosen.sheet)
    if format := dataset_format(data):
        return read_dataset(data, format, chosen.sheet, chosen.encoding)
    return read_text(data, name, chosen.encoding, chosen.separator)


def _table(name: str, grid: Grid, chosen: _Options) -> Table:
    if not grid.rows:
        raise ReadingError(
            tr("{name} is empty. Choose one that holds a table.", name=quoted(grid.sheet or name))
        )
    separator, decimal, kinds = grid.separator, chosen.decimal, chosen.kinds or {}
    layout = find_layout(grid, chosen.header_row)
    placed, notices = _written_columns(grid, layout, kinds)
    # A last total may add up the summaries above it too, which hides them until it is gone.
    for _ in range(2 if grid.names is None else 0):
        summaries, doubts = find_summaries(layout.body, placed)
        if summaries:
            layout = layout.without(summaries)
            placed, notices = _written_columns(grid, layout, kinds)
        notices += doubts
        if doubts or not summaries:
            break
    if len(layout.body) > limits.MAX_ROWS:
        raise limits.too_many_rows()
    written = list(placed.values())
    marks = {mark for cells in written for mark in cells.marks}
    na_among_numbers = any(cells.has_na_among_numbers for cells in written)
    series = {}
    times: dict[str, Floats] = {}
    for cells in written:
        if cells.kind == "text":
            values, said = cells.as_text(na_among_numbers)
            seconds, of_dates = read_times(cells.name, pd.Series(values))
            times |= {} if seconds is None else {cells.name: seconds}
            said += of_dates
        else:
            values, said = cells.as_numbers(decimal, marks, separator)
        series[cells.name] = pd.Series(values)
        notices += said
    unnamed = layout.header_row != NO_HEADER and written[0].name not in layout.names
    columns = tuple(
        describe(
            cells.name,
            cells.kind,
            series[cells.name],
            first=place == 0,
            unnamed=unnamed,
            is_date=cells.name in times,
        )
        for place, cells in enumerate(written)
    )
    return Table(
        name=name,
        frame=pd.DataFrame(series),
        columns=columns,
        lines=_lines(layout),
        times=times,
        format=grid.format,
        encoding=grid.encoding,
        separator=separator,
        decimal=decimal or ("," if "," in marks else "."),
        sheets=grid.sheets,
        sheet=grid.sheet,
        header_row=layout.header_row,
        skipped=tuple(layout.skipped),
        blank_lines=grid.blank_lines,
        notices=(*grid.notices, *layout.notices, *notices),
    )


def _lines(layout: Layout) -> Indices:
    return np.array([row.line for row in layout.body], dtype=np.intp)


def _written_columns(
    grid: Grid, layout: Layout, kinds: Mapping[str, str]
) -> tuple[dict[int, Cells], list[Notice]]:
    """By place, the columns that have a name or a value, each under a name of its own."""
    lines = _lines(layout)
    width = max(len(layout.names), max(len(row.cells) for row in layout.body))
    names = chain(layout.names, repeat(""))
    by_column = chain(zip_longest(*(row.cells for row in layout.body), fillvalue=""), repeat(None))
    columns: dict[int, Cells] = {}
    taken = set()
    notices = []
    for place, written, cells in zip(range(width), names, by_column, strict=False):
        cells = cells or ("",) * len(lines)
        if not written and not any(cells):
            continue
        if len(columns) == limits.MAX_COLUMNS:
            raise limits.too_many_columns()
        name = base = " ".join(unquoted(written).split()) or f"column {len(columns) + 1}"
        copy = 1
        while name in taken or (name != base and name in layout.names):
            copy += 1
            name = f"{base} ({copy})"
        if name != base:
            notices.append(
                Notice(
                    tr(
                        "The name {base} is repeated, so one is called {name}.",
                        base=quoted(base),
                        name=quoted(name),
                    )
                )
            )
        taken.add(name)
        declared = grid.declared.get(place, Declared())
        if declared.remark:
            notices.append(Notice(tr(declared.remark, name=quoted(name))))
        columns[place] = Cells(name, cells, lines, kinds.get(name), declared, grid.typed)
    return columns, notices
