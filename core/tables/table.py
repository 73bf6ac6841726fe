"""A table, and the account of how its file was understood."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.checks import Floats, Indices, InputError
from core.language import tr
from core.tables.columns import Kind
from core.tables.layout import Skipped
from core.tables.remedies import Notice
from core.wording import quoted

_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid)$|^id[\W_]|^row[\W_]?names?$)|[a-z](Id|ID)$")
_COUNTER_NAME = re.compile(r"#|no\.?|nr\.?|index|row|obs|case|unnamed: 0", re.I)


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    missing: int
    distinct: int
    is_id: bool  # it names or numbers the rows, and so predicts nothing
    is_date: bool = False  # text that `Table.times` can put in order


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    frame: pd.DataFrame
    columns: tuple[Column, ...]
    lines: Indices  # for each row, its line in the file or its row in the sheet, from 1
    times: dict[str, Floats]  # for each column of dates, seconds since 1970; NaN where missing
    format: str  # "text", "workbook", "Stata", "SPSS", "R" or "ARFF"
    encoding: str | None  # None where the file settles it
    separator: str | None  # None but for text
    decimal: str
    sheets: tuple[str, ...]
    sheet: str | None
    header_row: int  # a line number, or 0 for no header
    skipped: tuple[Skipped, ...]
    blank_lines: int
    notices: tuple[Notice, ...]

    def column(self, name: str) -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        raise InputError(
            tr("The table has no column {name}. Choose one of its columns.", name=quoted(name))
        )


def describe(
    name: str, kind: Kind, values: pd.Series, *, first: bool, unnamed: bool, is_date: bool
) -> Column:
    """`unnamed` says that the header leaves this column's name blank."""
    missing, distinct = int(values.isna().sum()), int(values.nunique())
    all_differ = distinct == len(values) > 2
    if kind == "text":
        is_id = all_differ
    elif all_differ:
        numbers = values.to_numpy()
        counts_rows = numbers[0] in (0, 1) and np.array_equal(numbers[:-1] + 1, numbers[1:])
        named_so = (first and unnamed) or bool(_COUNTER_NAME.fullmatch(name))
        is_id = (first and counts_rows) or (named_so and np.array_equal(numbers, np.floor(numbers)))
    else:
        is_id = False
    is_id = is_id or (bool(_ID_NAME.search(name)) and 10 * distinct > len(values))
    return Column(name, kind, missing, distinct, is_id, is_date)
