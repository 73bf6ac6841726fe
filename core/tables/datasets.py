"""A file of Stata, SPSS, R or Weka → its cells, names, value labels and missing codes."""

import re
from collections import Counter
from typing import Any

from core.language import N_, tr
from core.tables.delimited import records
from core.tables.grid import Declared, Grid, Row
from core.tables.remedies import Notice
from core.tables.text import WESTERN, decode, encoding_notices, listed_encoding, tidy
from core.tables.worker import unpack
from core.wording import quoted, shortened

_SIGNATURES = {
    "Stata": re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01"),
    "SPSS": re.compile(rb"\$FL[23]@"),
    # R compresses its files, so the worker must look inside to be sure.
    "R": re.compile(rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|RD[XAB][23]\r?\n|X\n\0\0|A\r?\n[23]\r?\n\d{6}"),
    "ARFF": re.compile(rb"(\xef\xbb\xbf)?(\s|%[^\r\n]*+)*+@relation\s", re.I),
}
_OPENING = 2**17
_UNICODE_STATA = re.compile(rb"<stata_dta><header><release>(?!117)")


def dataset_format(data: bytes) -> str | None:
    return next(
        (name for name, start in _SIGNATURES.items() if start.match(data, 0, _OPENING)), None
    )


def read_dataset(data: bytes, format: str, sheet: str | None, encoding: str | None) -> Grid:
    chosen = encoding = encoding and listed_encoding(encoding)
    if format == "ARFF":
        text, encoding = decode(data, chosen)
        data = text.encode()
    elif format == "Stata" and not _UNICODE_STATA.match(data):
        encoding = chosen or WESTERN
    found = unpack(
        "datasets",
        data,
        tr("{format} file", format=format),
        format=format,
        sheet=sheet,
        encoding=encoding,
    )
    text, variables = tidy(found["text"]), found["variables"]
    names = [tidy(variable["name"]) for variable in variables]
    declared = dict(enumerate(map(_declared, variables)))
    labels = [label for column in declared.values() for label in column.labels.values()]
    notices = [] if chosen else encoding_notices("\n".join([*names, *labels, text]), encoding)
    if coded := [variable for variable in variables if variable["missing"]]:
        said = N_(
            "The codes that the file declares as missing count as missing: "
            "{codes} in the column {name}."
        )
        if len(coded) > 1:
            said = N_(
                "The codes that the file declares as missing count as missing: "
                "{codes} in the column {name}, and others in {more} more."
            )
        codes, name = shortened(", ".join(coded[0]["missing"]), 60), quoted(coded[0]["name"])
        notices.append(Notice(tr(said, codes=codes, name=name, more=len(coded) - 1)))
    notices += [
        Notice(tr("{name} holds several values in a row, so it is left out.", name=quoted(name)))
        for name in found.get("left_out", ())
    ]
    written = (cells for _, cells in records(text, ",") if text)  # an empty row is a case too
    return Grid(
        format,
        [Row(n, list(map(str.strip, cells)), len(cells)) for n, cells in enumerate(written, 1)],
        encoding=encoding,
        sheets=tuple(found.get("sheets", ())),
        sheet=found.get("sheet"),
        names=names,
        declared=declared,
        typed=(),
        notices=tuple(notices),
    )


def _declared(variable: dict[str, Any]) -> Declared:
    labels = {code: tidy(label).strip() for code, label in variable["labels"].items()}
    labels = {code: label for code, label in labels.items() if code not in variable["missing"]}
    # A scale labelled "Left", "1", "2", … is still a scale, so a label must add something.
    uses = Counter(labels.values())
    return Declared(
        "text" if variable["is_text"] else "numeric" if variable["is_duration"] else None,
        {
            code: label if uses[label] == 1 else f"{label} ({code})"
            for code, label in labels.items()
            if label and label != code
        },
    )
