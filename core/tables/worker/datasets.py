"""The variables of a Stata, SPSS, R or ARFF file. A library loads only for its own format."""

import bz2
import gzip
import io
import lzma
import re
import runpy
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import time, timedelta
from importlib.metadata import distribution
from typing import Any

import numpy as np

_OPENERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
_R_STARTS = (b"RDX", b"RDA", b"RDB", b"X\n\0", b"B\n", b"A\n2", b"A\n3", b"A\r\n")
# R spends 8 bytes on a number that CSV may write in two.
_BINARY_FACTOR = 10
_R_SECONDS = {"secs": 1, "mins": 60, "hours": 3600, "days": 86400, "weeks": 604800}
_ARFF_READER = "sklearn/externals/_arff.py"
_ARFF_DATE = re.compile(r"""^(\s*@attribute\s+(?:'.*?'|".*?"|\S+)\s+)date\b.*""", re.I | re.M)


@dataclass
class Variable:
    values: list[Any]  # None where missing
    is_text: bool = False
    labels: Mapping[Any, str] = field(default_factory=dict)
    missing: list[tuple[Any, Any]] = field(default_factory=list)  # ranges of codes


class Frame(dict[str, Any]):
    """An R data frame, as against any other named list."""

    repeats_a_name = False


def convert(
    data: bytes, limits: dict[str, int], format: str, sheet: str | None, encoding: str | None
) -> dict[str, Any]:
    if format == "R":
        return _r(data, limits, sheet, encoding)
    return _arff(data.decode()) if format == "ARFF" else _readstat(data, limits, format, encoding)


def _described(variables: Mapping[str, Variable]) -> dict[str, Any]:
    described = []
    for name, variable in variables.items():
        present = set(variable.values) - {None}
        codes = {v for v in present for low, high in variable.missing if low <= v <= high}
        if codes:
            variable.values = [None if value in codes else value for value in variable.values]
        described.append(
            {
                "name": name,
                "is_text": variable.is_text,
                "is_duration": isinstance(next(iter(present), None), time | timedelta),
                "labels": {_code(v): variable.labels[v] for v in variable.labels if v in present},
                "missing": [_code(code) for code in sorted(codes)],
            }
        )
    columns = [variable.values for variable in variables.values()]
    return {
        "variables": described,
        "height": max(map(len, columns), default=0),
        "width": len(columns),
        "rows": zip(*columns, strict=True),
    }


def _code(value: object) -> str:
    return value.strip() if isinstance(value, str) else str(value).removesuffix(".0")


def _listed(values: Any) -> list[Any]:
    listed = values.tolist() if isinstance(values, np.ndarray) else values
    return [value if value == value else None for value in listed]  # NaN differs from itself


def _readstat(
    data: bytes, limits: dict[str, int], format: str, encoding: str | None
) -> dict[str, Any]:
    import pyreadstat

    read: Any = pyreadstat.read_dta if format == "Stata" else pyreadstat.read_sav
    # Stata's .a to .z need no notice, but SPSS's codes look like numbers to their author.
    options = {"output_format": "dict", "encoding": encoding, "user_missing": format == "SPSS"}
    try:
        _, about = read(io.BytesIO(data), metadataonly=True, **options)
        size = {"height": about.number_rows or 0, "width": about.number_columns}
        if size["height"] > limits["max_rows"] or size["width"] > limits["max_columns"]:
            return size
        columns, about = read(io.BytesIO(data), row_limit=limits["max_rows"] + 1, **options)
    except (UnicodeError, pyreadstat.ReadstatError) as error:
        if isinstance(error, UnicodeError) or re.search("encoding|character set", str(error)):
            return {"refusal": "encoding"}
        raise
    variables = {}
    for name in about.column_names:
        stored, values = about.readstat_variable_types[name], _listed(columns.pop(name))
        if stored == "float":  # single precision, in which 0.1 is 0.10000000149
            values = [float(str(np.float32(v))) if isinstance(v, float) else v for v in values]
        variables[name] = Variable(
            values,
            stored == "string",
            about.variable_value_labels.get(name, {}),
            [(codes["lo"], codes["hi"]) for codes in about.missing_ranges.get(name, ())],
        )
    return _described(variables)


def _arff(text: str) -> dict[str, Any]:
    # scikit-learn keeps this reader for OpenML. SciPy's knows no strings, accents or sparse rows.
    # It stands alone, and to import the rest of scikit-learn would take a second or more.
    arff = runpy.run_path(str(distribution("scikit-learn").locate_file(_ARFF_READER)))
    try:
        read = arff["loads"](_ARFF_DATE.sub(r"\1string", text))
    except arff["ArffException"] as error:
        return {"refusal": "explained", "cause": str(error)[:200].rstrip(".")}
    return _described(
        {
            name: Variable(
                [row[place] for row in read["data"]], kind not in ("NUMERIC", "REAL", "INTEGER")
            )
            for place, (name, kind) in enumerate(read["attributes"])
        }
    )


def _r(
    data: bytes, limits: dict[str, int], sheet: str | None, encoding: str | None
) -> dict[str, Any]:
    if opener := _OPENERS.get(data[:2]):
        most = _BINARY_FACTOR * limits["max_bytes"]
        file = opener(io.BytesIO(data))
        data = file.read(8)
        if not data.startswith(_R_STARTS):
            return {"refusal": "archive"}
        data += file.read(most)
        if len(data) > most:
            return {"refusal": "size"}
    frames = _r_frames(data, encoding)
    if not frames:
        return {"refusal": "explained", "cause": "no frame"}
    sheets = [name for name in frames if name]
    if sheets and sheet is not None and sheet not in sheets:
        return {"refusal": "sheet", "sheets": sheets}
    name = sheet if sheet in frames else max(frames, key=lambda name: _height(frames[name]))
    frame = frames[name]
    found = {"sheets": sheets, "sheet": name or None}
    if frame.repeats_a_name:
        return found | {"refusal": "explained", "cause": "same name"}
    variables = {name: column for name, column in frame.items() if isinstance(column, Variable)}
    texts = (variable.values for variable in variables.values() if variable.is_text)
    if any(isinstance(value, bytes) for values in texts for value in values):
        return found | {"refusal": "encoding"}
    return found | _described(variables) | {"left_out": [n for n in frame if n not in variables]}


def _height(frame: Frame) -> int:
    return max((len(v.values) for v in frame.values() if isinstance(v, Variable)), default=0)


def _r_frames(data: bytes, encoding: str | None) -> dict[str, Frame]:
    """The data frames by name. The one that an .rds file holds has none."""
    import rdata

    parsed = rdata.parser.parse_data(data)
    constructors: Any = {
        "data.frame": _r_frame,
        "factor": lambda codes, about: Variable(
            [code and about["levels"][code - 1] for code in _listed(codes)], is_text=True
        ),
        "Date": lambda days, _: _r_times(days, "datetime64[D]"),
        "POSIXct": lambda seconds, _: _r_times(seconds, "datetime64[s]"),
        "difftime": lambda spans, about: _r_times(
            spans * 1000.0 * _R_SECONDS[about["units"][0]], "timedelta64[ms]"
        ),
        "integer64": lambda bits, _: Variable(
            [None if value == -(2**63) else value for value in np.asarray(bits).view("i8").tolist()]
        ),
        "haven_labelled": _r_labelled,
    }
    converter = rdata.conversion.SimpleConverter(
        constructors, default_encoding=encoding or parsed.extra.encoding or "utf-8"
    )
    types, entry = rdata.parser.RObjectType, parsed.object
    named: dict[str, Any] = {}
    if entry.info.type != types.LIST:
        held = converter.convert(entry)
        named = held if isinstance(held, dict) and not isinstance(held, Frame) else {"": held}
    # A workspace also holds functions and fitted models, which the library may fail to convert.
    while entry.info.type == types.LIST and entry.tag:
        with suppress(AssertionError, NotImplementedError, TypeError, ValueError):
            named[converter.convert(entry.tag)] = converter.convert(entry.value[0])
        entry = entry.value[1]
    return {str(name): value for name, value in named.items() if isinstance(value, Frame)}


def _r_frame(columns: dict[str, Any], about: Mapping[str, Any]) -> Frame:
    row_names = about["row.names"]
    named = row_names.dtype.kind in "UO" and not all(map(str.isdigit, row_names))
    frame = Frame({"": _r_variable(row_names)} if named else {})
    frame |= {str(name): _r_variable(column) for name, column in dict(columns).items()}
    frame.repeats_a_name = len(columns) < len(about["names"])
    return frame


def _r_variable(column: Any) -> Variable | None:
    """None for a column that holds lists, or several values in a row."""
    if isinstance(column, Variable):
        return column
    values = getattr(column, "values", column)  # names make it an xarray
    if not isinstance(values, np.ndarray) or values.size != len(values):
        return None
    return Variable(_listed(values.ravel()), is_text=values.dtype.kind in "UOS")


def _r_times(counts: Any, unit: str) -> Variable:
    return Variable(np.ma.filled(counts.astype(float), np.nan).round().astype(unit).tolist())


def _r_labelled(codes: Any, about: Mapping[str, Any]) -> Variable | None:
    """A column that the haven package read from Stata or SPSS."""
    variable = _r_variable(codes)
    if variable and (labels := about.get("labels")) is not None:
        names = labels.coords[labels.dims[0]].values.tolist()
        variable.labels = dict(zip(labels.values.tolist(), names, strict=True))
    if variable:
        variable.missing = [(code, code) for code in _listed(about.get("na_values", []))]
        variable.missing += [tuple(about["na_range"].tolist())] if "na_range" in about else []
    return variable
