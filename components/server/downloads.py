"""The files that a picture can be saved as."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from numbers import Real

from components.framework import takeaway
from components.framework.findings import Quantity
from components.framework.picture import Column, Picture
from components.framework.study import Progress
from core.checks import InputError
from core.language import tr
from core.reporting import silence
from core.tables.export import to_csv

LARGEST_WHOLE = 1e12


@silence()
def download(picture: Picture, file_name: str, progress: Progress | None = None) -> str:
    """`progress` is that of the study, if any, from which the picture was made."""
    if file_name == "view.py":
        return picture.code
    if file_name == takeaway.FILE and picture.takeaway:
        return json.dumps(taken_away(picture.takeaway(), picture.quantities))
    made = _made(picture, file_name)
    text = made if isinstance(made, str) else table_csv(made)
    return text if progress is None or progress.finished else _marked_unfinished(text, progress)


def taken_away(steps: Sequence[takeaway.Step], found: Mapping[str, Quantity]) -> dict[str, str]:
    """The data keeps every digit, since a fit can turn on the last."""
    names, columns = zip(*(column for step in steps for column in step.columns), strict=True)
    return {"data": to_csv(names, zip(*columns, strict=True)), **takeaway.scripts(steps, found)}


def table_csv(columns: Sequence[Column]) -> str:
    rows = zip(*(map(_tidy, column.values) for column in columns), strict=True)
    return to_csv([column.name for column in columns], rows)


def _made(picture: Picture, file_name: str) -> str | Sequence[Column]:
    if file_name in picture.downloads:
        return picture.downloads[file_name]()
    for card in picture.cards:
        if file_name == f"{card.id}.csv" and card.table:
            return card.table()
    raise InputError(tr("This view has no such file to download."))


def _tidy(value: object) -> object:
    """Without the digits that are only rounding error, and 5 for 5.0."""
    if not isinstance(value, Real) or isinstance(value, int):
        return value
    rounded = float(f"{float(value):.12g}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < LARGEST_WHOLE else rounded


def _marked_unfinished(text: str, progress: Progress) -> str:
    """On every row, so that the warning stays with any rows that are copied elsewhere."""
    header, *rows = csv.reader(io.StringIO(text, newline=""))
    warning = f"saved after {progress.done} of {progress.total} batches"
    marked = io.StringIO()
    csv.writer(marked).writerows([[*header, "UNFINISHED"], *([*row, warning] for row in rows)])
    return marked.getvalue()
