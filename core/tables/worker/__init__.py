"""Read a binary file in a short-lived process, which may fail alone.

Libraries lay a table out in memory before anything can be measured, and a file of a few kB can ask
them for gigabytes. The other modules here run in that process. They import nothing from the
project, so that it starts quickly, and the server never loads their libraries.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from core.language import N_, tr
from core.tables import limits
from core.tables.remedies import ReadingError
from core.wording import quoted, sentences

_MAIN = Path(__file__).with_name("main.py")
_SECONDS = 20
CAUSES = {
    "no frame": N_("it holds no data frame"),
    "same name": N_("two columns have the same name"),
    "library": N_("the library {library} is missing"),
}


def unpack(converter: str, data: bytes, kind: str, **options: str | None) -> dict[str, Any]:
    """What the module `converter` finds in a `kind` of file, with the cells as CSV in "text"."""
    request = {
        "converter": converter,
        "options": options,
        "max_bytes": limits.MAX_BYTES,
        "max_rows": limits.MAX_ROWS + limits.MARGIN,
        "max_columns": limits.MAX_COLUMNS + limits.MARGIN,
    }
    try:
        finished = subprocess.run(
            [sys.executable, "-P", str(_MAIN)],
            input=json.dumps(request).encode() + b"\n" + data,
            capture_output=True,
            timeout=_SECONDS,
            check=True,
            # Each thread of NumPy's pool would reserve its share of the capped memory.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
        )
    except subprocess.CalledProcessError:
        raise limits.expands_too_far(kind) from None
    except subprocess.TimeoutExpired:
        raise ReadingError(
            tr(
                "The {kind} was not read within the limit of {seconds} seconds. Try "
                "again if the computer was busy, or save the table as CSV.",
                kind=kind,
                seconds=_SECONDS,
            )
        ) from None
    answer: dict[str, Any] = json.loads(finished.stdout)
    if "refusal" not in answer:
        return answer
    error = _refusal(answer, kind, options.get("sheet"))
    error.sheets, error.sheet = tuple(answer.get("sheets", ())), answer.get("sheet")
    raise error


def _refusal(answer: dict[str, Any], kind: str, sheet: str | None) -> ReadingError:
    again = tr("Save the table again as CSV or .xlsx.")
    match answer["refusal"]:
        case "rows":
            return limits.too_many_rows()
        case "columns":
            return limits.too_many_columns()
        case "size":
            return limits.expands_too_far(kind)
        case "password":
            return ReadingError(
                tr("The workbook is locked with a password. Save a copy without one.")
            )
        case "sheet":
            choices = ", ".join(map(quoted, answer["sheets"][:20]))
            return ReadingError(
                tr(
                    "The {kind} has no sheet {sheet}. It has {choices}.",
                    kind=kind,
                    sheet=quoted(sheet),
                    choices=choices,
                ),
                "sheet",
            )
        case "encoding":
            return ReadingError(
                tr(
                    "The text in this {kind} is in another encoding. Choose the encoding.",
                    kind=kind,
                ),
                "encoding",
            )
        case "archive":
            return ReadingError(
                tr("This file is compressed. Unpack it, and choose the table inside.")
            )
        case "explained":
            cause = answer["cause"]  # one of ours, or else a library's own words
            if cause in CAUSES:
                cause = tr(CAUSES[cause], library=answer.get("library"))
            said = tr("This {kind} cannot be read: {cause}.", kind=kind, cause=cause)
            return ReadingError(sentences(said, again))
    return ReadingError(
        sentences(
            tr("This file is a damaged {kind}, or another kind of document or archive.", kind=kind),
            again,
        )
    )
