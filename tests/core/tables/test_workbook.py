import datetime
import io
import zipfile

import pytest

from core.checks import InputError
from core.tables.reader import parse_table, read_table

TABLE = [["x", "y"], *([n, n * n] for n in range(12))]
SHEET = "xl/worksheets/sheet1.xml"


def edited(data, part, old, new):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, content.replace(old, new) if name == part else content)
    return out.getvalue()


def test_a_cover_sheet_is_passed_over_and_can_be_chosen(workbook):
    data = workbook(blank=[], about=[["key", "value"], ["rows", 12]], data=TABLE)
    table = parse_table(data, "named wrongly.csv")
    assert (table.sheets, table.sheet) == (("blank", "about", "data"), "data")
    assert table.frame["y"].sum() == 506
    assert list(read_table(data, "t.xlsx", sheet="about")) == ["key", "value"]
    with pytest.raises(InputError, match="“blank” is empty"):
        read_table(data, "t.xlsx", sheet="blank")
    with pytest.raises(InputError, match="no sheet “other”"):
        read_table(data, "t.xlsx", sheet="other")


def test_rows_are_numbered_as_in_the_sheet(workbook):
    rows = [[], [], [None, "two\nlines", "y"], [None, 1, 2], [], [None, 3, 4]]
    table = parse_table(workbook(data=rows), "t.xlsx")
    assert (table.header_row, table.lines.tolist()) == (3, [4, 6])
    assert table.frame.to_dict("list") == {"two lines": [1, 3], "y": [2, 4]}


def test_cells_keep_their_values_whatever_the_decimal_mark(workbook):
    row = [1.234, 1 / 7e9, "2,5", True, datetime.date(2020, 1, 2), 'a,"b";']
    frame = read_table(workbook(data=[list("abcdef"), row]), "t.xlsx", decimal=",")
    expected = [1.234, pytest.approx(1 / 7e9, abs=1e-24), 2.5, "TRUE", "2020-01-02", 'a,"b";']
    assert frame.iloc[0].tolist() == expected


@pytest.mark.parametrize(
    ("cell", "limit"),
    [("A200000", "100,000 rows"), ("ZZ20", "200 columns"), ("XFD1048576", "200 columns")],
)
def test_a_far_cell_is_refused(workbook, cell, limit):
    far = f'<row r="{cell.lstrip("ADFXZ")}"><c r="{cell}"><v>1</v></c></row></sheetData>'
    with pytest.raises(InputError, match=limit):
        read_table(edited(workbook(data=TABLE), SHEET, b"</sheetData>", far.encode()), "t.xlsx")


def test_a_small_file_of_much_text_is_refused(workbook):
    data = workbook(data=[["a" * 30_000] * 10] * 80)
    assert len(data) < 200_000
    with pytest.raises(InputError, match="20 MB"):
        read_table(data, "t.xlsx")


def test_a_damaged_workbook_is_named(workbook):
    data = workbook(data=TABLE)
    for damaged in (data[:1000], b"\xd0\xcf\x11\xe0" * 200, edited(data, SHEET, b"</row>", b"<")):
        with pytest.raises(InputError, match="damaged workbook"):
            read_table(damaged, "t.xlsx")
