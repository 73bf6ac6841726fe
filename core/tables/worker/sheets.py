"""One sheet of a workbook, with its merged cells and the formulas that were never worked out."""

import io
import re
from collections.abc import Iterator
from datetime import time, timedelta
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

Place = tuple[int, int]  # a row and a column, from 0

# A sheet's XML is up to ten times as long as the same values in CSV.
_MARKUP_FACTOR = 10
# A sheet with fewer rows is likely to be a cover page.
_TABLE_ROWS = 10
# calamine tells a locked file from a damaged one only on disk, where no table may go.
_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")
_ENCRYPTED_XLS = re.compile(rb"\x09\x08\x10\0\0\x06\x05\0.{12}(\x86\0\0\0)?\x2f\0", re.S)
_ODS_MANIFEST = "META-INF/manifest.xml"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# calamine passes on a duration of a day or more as it is stored.
_ODS_DURATION = re.compile(r"PT(\d+)H(\d\d)M(\d\d(?:\.\d+)?)S")
_FORMULA = re.compile(
    rb'<c r="([A-Z]+)(\d+)"([^<>]*)>\s*<f\b[^<>]*?(?:/>|>[^<]*</f>)\s*(?:<v>([^<]*))?'
)


def convert(data: bytes, limits: dict[str, int], sheet: str | None) -> dict[str, Any]:
    archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    parts = {part.filename: part.file_size for part in archive.infolist()} if archive else {}
    if sum(parts.values()) > _MARKUP_FACTOR * limits["max_bytes"]:
        return {"refusal": "size"}
    if archive is None and (_ENCRYPTED_XLSX in data or _ENCRYPTED_XLS.search(data)):
        return {"refusal": "password"}
    if archive and _ODS_MANIFEST in parts and b"encryption-data" in archive.read(_ODS_MANIFEST):
        return {"refusal": "password"}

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

    merges, unsaved = chosen.merged_cell_ranges or [], set()
    if archive and "xl/workbook.xml" in parts:
        unsaved = _unsaved_formulas(archive, chosen.name)
    elif archive and "content.xml" in parts:
        merges = list(_ods_merges(archive.read("content.xml"), chosen.name))
    # Rows start at the top of the sheet, so that their numbers are those the user sees.
    left = chosen.start[1] if chosen.start else 0
    found = {
        "sheet": chosen.name,
        "sheets": names,
        "height": chosen.height,
        "width": chosen.width,
        "merges": [(a + 1, b - left, c + 1, d - left) for (a, b), (c, d) in merges if b >= left],
        "unsaved": {column - left for _, column in unsaved},
        "durations": set(),
        "typed": set(),
    }
    unsaved = {(row, column - left) for row, column in unsaved}
    return found | {"rows": _rows(chosen, unsaved, found)}


def _rows(sheet: CalamineSheet, unsaved: set[Place], found: dict[str, Any]) -> Iterator[list[Any]]:
    """The rows. What CSV cannot say of their cells is added to `found` on the way."""
    for number, row in enumerate(sheet.iter_rows() if sheet.height else ()):
        for column, value in enumerate(row):
            if unsaved and (number, column) in unsaved:
                row[column] = ""
            elif isinstance(value, str) and (span := _ODS_DURATION.fullmatch(value)):
                row[column] = ":".join(span.groups())
                found["durations"].add(column)
            elif isinstance(value, str) and "." in value[-8:]:
                found["typed"].add(value.strip())
            elif isinstance(value, time | timedelta):
                found["durations"].add(column)
        yield row


def _first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    small = []
    for name in names:
        sheet = book.get_sheet_by_name(name)
        if sheet.height >= _TABLE_ROWS and sheet.width > 1:
            return sheet
        small.append(sheet)
    return max(small, key=lambda sheet: (sheet.width > 1, sheet.height))


def _unsaved_formulas(archive: ZipFile, name: str) -> set[Place]:
    """Programs that write workbooks leave a formula's value out, or put 0 for every one."""
    book = archive.read("xl/workbook.xml")
    entries = ElementTree.fromstring(book).iterfind(".//{*}sheet")
    ids = [entry.attrib.values() for entry in entries if entry.get("name") == name]
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = [link.attrib["Target"] for link in links for i in ids if link.get("Id") in i]
    paths = [path for path in archive.namelist() for end in targets if f"/{path}".endswith(end)]
    markup = archive.read(paths[0]) if paths else b""
    formulas = _FORMULA.findall(markup) if b"<f" in markup else []
    all_zero = b'fullCalcOnLoad="1"' in book and all(cell[3] == b"0" for cell in formulas)
    return {
        (int(row) - 1, sum((c - 64) * 26**power for power, c in enumerate(letters[::-1])) - 1)
        for letters, row, attributes, value in formulas
        if all_zero or not (value or b't="str"' in attributes)
    }


def _ods_merges(content: bytes, name: str) -> Iterator[tuple[Place, Place]]:
    """calamine gives the merged cells of Excel's formats only."""
    if b"-spanned" not in content:
        return
    sheet, row = None, 0
    for event, element in ElementTree.iterparse(io.BytesIO(content), ("start", "end")):
        if event == "start" and element.tag == f"{_ODS}table":
            sheet, row = element.get(f"{_ODS}name"), 0
        elif event == "end" and element.tag == f"{_ODS}table-row":
            column = 0
            for cell in element if sheet == name else ():
                down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                if down * across > 1:
                    yield (row, column), (row + down - 1, column + across - 1)
                column += _count(cell, "columns-repeated")
            row += _count(element, "rows-repeated")
            element.clear()


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_ODS}number-{what}", 1))
