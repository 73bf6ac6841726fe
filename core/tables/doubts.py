"""Values that are read as written, but that their author may not have meant so."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import pandas as pd

from core.checks import InputError, finite_array
from core.language import tr
from core.tables.table import Table
from core.wording import quoted


def marked_missing(table: Table, codes: Mapping[str, Iterable[float]]) -> Table:
    """The table, with these values of these columns counted as missing."""
    if not isinstance(codes, Mapping):
        raise InputError(f"missing must map column names to codes, not be {quoted(codes)}.")
    frame, columns = table.frame.copy(deep=False), {column.name: column for column in table.columns}
    for name, values in codes.items():
        column = table.column(name)
        if column.kind != "numeric":
            raise InputError(f"{quoted(name)} is not numeric, so it has no codes to mark.")
        left = frame[name].mask(frame[name].isin(finite_array(values, "missing").ravel()))  # type: ignore[arg-type]
        frame[name] = left
        columns[name] = replace(column, missing=int(left.isna().sum()), distinct=left.nunique())
    return replace(table, frame=frame, columns=tuple(columns.values()))


def spelling_doubts(name: str, values: pd.Series) -> Iterator[str]:
    """A notice, if two of a column's labels may be one. It must have no missing values."""
    first_spelling: dict[str, str] = {}
    for label in () if pd.api.types.is_numeric_dtype(values) else values.unique():
        plain = unicodedata.normalize("NFKC", label)
        first = first_spelling.setdefault(plain.casefold().rstrip(".,;"), label)
        if first != label:
            yield tr(
                "In {name}, {first} and {label} are two labels.",
                name=quoted(name),
                first=quoted(first),
                label=quoted(label),
            )
            return
