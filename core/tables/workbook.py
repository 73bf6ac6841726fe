"""A workbook → one sheet as CSV text.

The workbook library lays a sheet out in memory before anything can be measured, and a file of a
few kB can ask it for gigabytes. So it runs in a short-lived process, which may fail alone.
"""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from core.tables import limits
from core.tables.remedies import ReadingError
from core.wording import quoted

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WORKER = Path(__file__).with_name("workbook_worker.py")
_SECONDS = 20


@dataclass(frozen=True)
class Sheet:
    name: str
    choices: tuple[str, ...]
    text: str


def is_workbook(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


def read_sheet(data: bytes, sheet: str | None) -> Sheet:
    """The named sheet, or else the first visible one that looks like a table."""
    request = {
        "sheet": sheet,
        "max_bytes": limits.MAX_BYTES,
        "max_rows": limits.MAX_ROWS + limits.MARGIN,
        "max_columns": limits.MAX_COLUMNS + limits.MARGIN,
    }
    try:
        finished = subprocess.run(
            [sys.executable, "-P", str(_WORKER)],
            input=json.dumps(request).encode() + b"\n" + data,
            capture_output=True,
            timeout=_SECONDS,
            check=True,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
        raise limits.expands_too_far() from None
    answer = json.loads(finished.stdout)
    if "refusal" not in answer:
        return Sheet(answer["sheet"], tuple(answer["sheets"]), answer["text"])
    error = _refusal(answer["refusal"], sheet, answer.get("sheets", []))
    error.sheets, error.sheet = tuple(answer.get("sheets", ())), answer.get("sheet")
    raise error


def _refusal(cause: str, sheet: str | None, sheets: list[str]) -> ReadingError:
    match cause:
        case "rows":
            return limits.too_many_rows()
        case "columns":
            return limits.too_many_columns()
        case "size":
            return limits.expands_too_far()
        case "password":
            return ReadingError("The workbook is locked with a password. Save a copy without one.")
        case "sheet":
            choices = ", ".join(map(quoted, sheets[:20]))
            return ReadingError(
                f"The workbook has no sheet {quoted(sheet)}. It has {choices}.", "sheet"
            )
    return ReadingError(
        "This file is a damaged workbook, or another kind of document or archive. "
        "Save the table again as CSV or .xlsx."
    )
