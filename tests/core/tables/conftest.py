import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from core.tables.reader import parse_table


@pytest.fixture(scope="session")
def workbook():
    """Make the bytes of an .xlsx file from rows, given by sheet name."""

    def make(**sheets):
        book = Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        out = io.BytesIO()
        book.save(out)
        return out.getvalue()

    return make


@pytest.fixture(scope="session")
def saved():
    """Read a file from `files/`. R wrote some, by `make.R`; LibreOffice saved `plots.*`."""

    def read(name, **options):
        return parse_table((Path(__file__).parent / "files" / name).read_bytes(), name, **options)

    return read


@pytest.fixture(scope="session")
def values():
    """A table's columns as lists, with None for a missing value."""
    return lambda table: table.frame.astype(object).where(table.frame.notna(), None).to_dict("list")
