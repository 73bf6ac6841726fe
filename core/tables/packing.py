"""A table that has been read, as text: smaller than its file, and far quicker to open."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import numpy as np
import orjson
import pandas as pd

from core.checks import InputError
from core.language import tr
from core.tables import limits
from core.tables.layout import Skipped
from core.tables.remedies import Notice, Option
from core.tables.table import Column, Table

VERSION = 2
_MOST_UNPACKED = 4 * limits.MAX_BYTES


class NeedsFile(InputError):
    def __init__(self) -> None:
        super().__init__(tr("This change needs the file itself. Choose it again."))


def packed(table: Table, reading: str, options: Sequence[Option] = ()) -> str:
    """`reading` names how the table was read, and `options` could change that."""
    content = {field.name: getattr(table, field.name) for field in fields(Table)} | {
        "version": VERSION,
        "reading": reading,
        "options": options,
        "lines": np.diff(table.lines, prepend=0),
        "frame": [_plain(table.frame[column.name]) for column in table.columns],
        "times": {name: times.tolist() for name, times in table.times.items()},
        "skipped": [(skip.line, skip.reason, skip.text) for skip in table.skipped],
        "notices": [(str(notice), notice.option) for notice in table.notices],
    }
    data = orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY)
    return base64.b64encode(zlib.compress(data, 3)).decode()


def unpacked(text: str, reading: str) -> tuple[Table, Sequence[Option]]:
    """NeedsFile if it was read in another way, or is damaged."""
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(text), _MOST_UNPACKED)
        content = orjson.loads(data)
        if (content.pop("version"), content.pop("reading")) == (VERSION, reading):
            options = content.pop("options")
            return _rebuilt(content), options
    except (zlib.error, AttributeError, LookupError, OverflowError, TypeError, ValueError):
        pass
    raise NeedsFile


def _plain(values: pd.Series) -> Any:
    if not pd.api.types.is_numeric_dtype(values):
        return values.tolist()  # NaN is written as null
    numbers = np.ascontiguousarray(values.to_numpy())
    # JSON has no infinity, and NumPy reads it back from its name.
    return list(map(str, numbers.tolist())) if np.isinf(numbers).any() else numbers


def _rebuilt(content: dict[str, Any]) -> Table:
    lines = np.cumsum(content["lines"], dtype=np.intp)
    columns = tuple(Column(**column) for column in content["columns"])
    if len(lines) > limits.MAX_ROWS or len(columns) > limits.MAX_COLUMNS:
        raise ValueError
    frame = {
        column.name: pd.Series(values, range(len(lines)), "str" if column.kind == "text" else float)
        for column, values in zip(columns, content["frame"], strict=True)
    }
    dated = {column.name: content["times"][column.name] for column in columns if column.is_date}
    parts: dict[str, Any] = {
        "frame": pd.DataFrame(frame),
        "columns": columns,
        "lines": lines,
        "times": {name: np.array(at, float).reshape(len(lines)) for name, at in dated.items()},
        "sheets": tuple(content["sheets"]),
        "skipped": tuple(Skipped(line=a, reason=b, text=c) for a, b, c in content["skipped"]),
        "notices": tuple(Notice(*notice) for notice in content["notices"]),
    }
    return Table(**content | parts)
