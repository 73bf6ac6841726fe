"""The process that `workbook.py` starts: a request and a workbook in, JSON out.

It imports nothing from the project, so that it starts quickly.
"""

import contextlib
import csv
import io
import json
import sys
import zipfile
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_MEMORY = 800 * 2**20
# A sheet's XML is up to ten times as long as the same values in CSV.
_MARKUP_FACTOR = 10
# A sheet with fewer rows is likely to be a cover page.
_TABLE_ROWS = 10


def convert(
    data: bytes, sheet: str | None, max_bytes: int, max_rows: int, max_columns: int
) -> dict[str, Any]:
    if data.startswith(b"PK"):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > _MARKUP_FACTOR * max_bytes:
            return {"refusal": "size"}
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    listed = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
    names = [entry.name for entry in listed]
    if sheet is None:
        visible = [entry.name for entry in listed if entry.visible == SheetVisibleEnum.Visible]
        chosen = _first_table(book, visible or names)
    elif sheet in names:
        chosen = book.get_sheet_by_name(sheet)
    else:
        return {"refusal": "sheet", "sheets": names}
    if chosen.height > max_rows:
        return {"refusal": "rows", "sheet": chosen.name, "sheets": names}
    if chosen.width > max_columns:
        return {"refusal": "columns", "sheet": chosen.name, "sheets": names}
    out = io.StringIO()
    writer = csv.writer(out)
    # The rows start at the top of the sheet, so their numbers are those the user sees.
    for row in chosen.iter_rows() if chosen.height else ():
        writer.writerow(map(_written, row))
        if out.tell() > max_bytes:
            return {"refusal": "size"}
    return {"sheet": chosen.name, "sheets": names, "text": out.getvalue()}


def _first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    small = []
    for name in names:
        sheet = book.get_sheet_by_name(name)
        if sheet.height >= _TABLE_ROWS and sheet.width > 1:
            return sheet
        small.append(sheet)
    return max(small, key=lambda sheet: (sheet.width > 1, sheet.height))


def _written(value: object) -> object:
    if not isinstance(value, float):
        return value
    digits = repr(value).removesuffix(".0")
    # A cell's 1.234 is certain. A fourth decimal keeps it from passing for 1234 with a separator.
    return digits + "0" if digits[-4:-3] == "." else digits


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not store the table
        with contextlib.suppress(ValueError, OSError):  # macOS does not offer this limit
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))


def main() -> None:
    _limit_memory()
    request = json.loads(sys.stdin.buffer.readline())
    try:
        answer = convert(sys.stdin.buffer.read(), **request)
    except PasswordError:
        answer = {"refusal": "password"}
    except MemoryError:
        answer = {"refusal": "size"}
    except BaseException as error:  # the library's Rust panics are not Exceptions
        answer = {"refusal": "size" if "Cell limit" in str(error) else "damaged"}
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
