import io

import pytest
from openpyxl import Workbook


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
