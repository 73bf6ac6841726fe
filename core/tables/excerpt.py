"""The part of a large table that the models use, small enough to travel with each request."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import orjson
import pandas as pd

from core.checks import LARGEST, Indices, InputError
from core.tables import limits
from core.tables.layout import Skipped
from core.tables.remedies import Notice, Option
from core.tables.table import Column, Table

VERSION = 1
# Every excerpt holds these, so whatever is judged from them is judged as from the whole table.
HEAD_ROWS, FEW_VALUES = 200, 20
_MOST_UNPACKED = 2 * limits.MAX_BYTES


class NeedsWholeTable(InputError):
    def __init__(self) -> None:
        super().__init__("This change needs the whole file. Choose it again.")


@dataclass(frozen=True, eq=False)
class Excerpt(Table):
    """Its frame holds some rows, under their own numbers. All else describes the whole table."""

    gaps: pd.DataFrame
    options: Sequence[Option]  # those that can change how its file is read


def gaps_in(table: Table, names: list[str]) -> pd.DataFrame:
    """Whether each of all the table's rows lacks each of these columns."""
    return table.gaps[names] if isinstance(table, Excerpt) else table.frame[names].isna()


def rows_of(table: Table, rows: Indices) -> pd.DataFrame:
    if not isinstance(table, Excerpt):
        return table.frame.iloc[rows]
    if not np.isin(rows, table.frame.index).all():
        raise NeedsWholeTable
    return table.frame.loc[rows]


def packed(table: Table, rows: Indices, reading: str, options: Sequence[Option] = ()) -> str:
    """These rows as text. `reading` names the options that the table was read with."""
    kept = np.unique(np.concatenate([rows, *_telling_rows(table)]))
    frame = table.frame.iloc[kept]
    content = {field.name: getattr(table, field.name) for field in fields(Table)} | {
        "version": VERSION,
        "reading": reading,
        "options": options,
        "rows": np.diff(kept, prepend=0),
        "lines": np.diff(table.lines, prepend=0),
        "frame": [_plain(frame[column.name]) for column in table.columns],
        "gaps": {
            column.name: _text(np.packbits(table.frame[column.name].isna()).tobytes())
            for column in table.columns
            if column.missing
        },
        "times": {name: times[kept] for name, times in table.times.items()},
        "skipped": [(skip.line, skip.reason, skip.text) for skip in table.skipped],
        "notices": [(str(notice), notice.option) for notice in table.notices],
    }
    return _text(zlib.compress(orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY), 3))


def unpacked(text: str, reading: str) -> Excerpt:
    """NeedsWholeTable if it was read in another way, or is damaged."""
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(text), _MOST_UNPACKED)
        content = orjson.loads(data)
        if (content.pop("version"), content.pop("reading")) == (VERSION, reading):
            return _rebuilt(content)
    except (zlib.error, AttributeError, LookupError, OverflowError, TypeError, ValueError):
        pass
    raise NeedsWholeTable


def _telling_rows(table: Table) -> list[Indices]:
    """The head, an example of each of a column's few values, and values too large to use."""
    found = [np.arange(min(HEAD_ROWS, len(table.frame)))]
    for column in table.columns:
        values = table.frame[column.name]
        if column.distinct <= FEW_VALUES:
            found.append(np.flatnonzero(~values.duplicated()))
        if column.kind == "numeric":
            found.append(np.flatnonzero(values.abs() >= LARGEST))
    return found


def _plain(values: pd.Series) -> Any:
    if not pd.api.types.is_numeric_dtype(values):
        return values.tolist()  # NaN is written as null
    numbers = np.ascontiguousarray(values.to_numpy())
    # JSON has no infinity, and NumPy reads it back from its name.
    return list(map(str, numbers.tolist())) if np.isinf(numbers).any() else numbers


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _rebuilt(content: dict[str, Any]) -> Excerpt:
    lines, rows = (np.cumsum(content.pop(name), dtype=np.intp) for name in ("lines", "rows"))
    columns = tuple(Column(**column) for column in content["columns"])
    if not len(rows) <= len(lines) <= limits.MAX_ROWS or len(columns) > limits.MAX_COLUMNS:
        raise ValueError
    frame, gaps, times = {}, {}, {}
    for column, values in zip(columns, content["frame"], strict=True):
        frame[column.name] = pd.Series(values, rows, "str" if column.kind == "text" else float)
        bits = base64.b64decode(content["gaps"].get(column.name, "AA=="))
        gaps[column.name] = np.unpackbits(np.frombuffer(bits, np.uint8), count=len(lines)) > 0
        if column.is_date:
            times[column.name] = np.full(len(lines), np.nan)
            times[column.name][rows] = np.array(content["times"][column.name], dtype=float)
    parts: dict[str, Any] = {
        "frame": pd.DataFrame(frame),
        "columns": columns,
        "lines": lines,
        "gaps": pd.DataFrame(gaps),
        "times": times,
        "sheets": tuple(content["sheets"]),
        "skipped": tuple(
            Skipped(line=line, reason=reason, text=text)
            for line, reason, text in content["skipped"]
        ),
        "notices": tuple(Notice(*notice) for notice in content["notices"]),
    }
    return Excerpt(**content | parts)
