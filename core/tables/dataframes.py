"""A user's DataFrame as a Table. Its own types say what is a number and what is text."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from core.checks import Floats, InputError
from core.given import as_pandas
from core.language import tr, trn
from core.tables.columns import Kind
from core.tables.dates import read_times
from core.tables.remedies import Notice
from core.tables.table import Table, describe
from core.wording import quoted

NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")


def with_text_names(frame: Any) -> pd.DataFrame:
    if not isinstance(frame := as_pandas(frame), pd.DataFrame):
        raise InputError(f"The table must be a DataFrame, not {type(frame).__name__}.")
    names = pd.Index([str(name) for name in frame.columns])
    if not names.is_unique:
        raise InputError(
            tr(
                "Two columns are named {names}. Rename one.",
                names=quoted(names[names.duplicated()][0]),
            )
        )
    return frame.set_axis(names, axis="columns")


def table_of(frame: pd.DataFrame, kinds: Mapping[str, str]) -> Table:
    """`kinds` overrules a column's type: made "numeric", true and false become 1 and 0."""
    series, columns, notices = {}, [], []
    times: dict[str, Floats] = {}
    for place, (name, given) in enumerate(with_text_names(frame).reset_index(drop=True).items()):
        name, holds_numbers = str(name), infer_dtype(given) in NUMBERS
        is_number = kinds.get(name, "numeric" if holds_numbers else "text") == "numeric"
        if is_number:
            numbers = given if holds_numbers else pd.to_numeric(given.astype(object), "coerce")
            values = pd.Series(numbers.to_numpy(np.float64, na_value=np.nan))
            if lost := int(values.isna().sum() - given.isna().sum()):
                said = trn(
                    "In {name}, what is no number counts as missing: {count} value.",
                    "In {name}, what is no number counts as missing: {count} values.",
                    lost,
                    name=quoted(name),
                )
                notices.append(Notice(said))
        else:
            spelling = "{:.15g}".format if holds_numbers else str
            values = given.astype(object).map(spelling, na_action="ignore")
            seconds, doubts = read_times(name, values)
            times |= {} if seconds is None else {name: seconds}
            notices += doubts
        series[name] = values
        kind: Kind = "numeric" if is_number else "text"
        columns.append(
            describe(name, kind, values, first=place == 0, unnamed=False, is_date=name in times)
        )
    return Table(
        name=tr("Your DataFrame"),
        frame=pd.DataFrame(series),
        columns=tuple(columns),
        lines=np.arange(1, len(frame) + 1),
        times=times,
        format="DataFrame",
        encoding=None,
        separator=None,
        decimal=".",
        sheets=(),
        sheet=None,
        header_row=0,
        skipped=(),
        blank_lines=0,
        notices=tuple(notices),
    )
