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


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_each_format_keeps_merged_cells_formulas_dates_and_durations(saved, values, ending):
    table = saved(f"plots.{ending}")
    assert (table.sheets, table.sheet) == (("About", "Plots"), "Plots")
    assert values(table) == {
        "Site": ["north"] * 6 + ["south"] * 6,
        "Soil pH": [6 + n / 8 for n in range(12)],
        "Soil 0.125": [12 + n / 4 for n in range(12)],
        "Day": [f"2024-01-{day:02}" for day in range(1, 13)],
        "Time": list(range(20, 32)),
    }
    assert list(table.times) == ["Day"]


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_locked_workbook_is_called_locked(saved, ending):
    with pytest.raises(InputError, match="locked with a password"):
        saved(f"locked.{ending}")


def test_merged_labels_and_headers(saved):
    plots = saved("merged_labels.xlsx").frame["plot"]
    assert plots.value_counts().to_dict() == {"north": 15, "south": 15}
    assert list(saved("merged_header.xlsx").frame) == ["Site", "Soil pH", "Soil N", "Soil K"]


@pytest.mark.parametrize(
    ("top", "merged", "names"),
    [
        ([["Our survey"], list("abcde")], ["A1:E1"], list("abcde")),
        ([list("abcde"), []], [f"{c}1:{c}2" for c in "ABCDE"], list("abcde")),
        (
            [["id", "Before", None, "After"], [None, "m", "sd", "m", "sd"]],
            ["B1:C1", "D1:E1"],
            ["id", "Before m", "Before sd", "After m", "After sd"],
        ),
        (
            [["id", "GDP", None, "Debt"], [None, 2019, 2020, 2019, 2020]],
            ["A1:A2", "B1:C1", "D1:E1"],
            ["id", "GDP 2019", "GDP 2020", "Debt 2019", "Debt 2020"],
        ),
    ],
)
def test_merged_groups_join_the_names_and_titles_do_not(workbook, top, merged, names):
    data = workbook(data=[*top, *([n, n / 2, 7, n % 3, 1.5] for n in range(12))])
    cells = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    data = edited(
        data, SHEET, b"</sheetData>", f"</sheetData><mergeCells>{cells}</mergeCells>".encode()
    )
    frame = read_table(data, "t.xlsx")
    assert (list(frame), len(frame)) == (names, 12)


def test_formulas_with_no_saved_values_are_named(saved, workbook):
    table = saved("unsaved_formulas.xlsx")
    assert len(table.frame) == 20
    assert "“y” has formulas with no saved values" in table.notices[0]
    assert "Open the workbook in a spreadsheet and save it" in table.notices[0]
    # XlsxWriter puts 0 for each, and asks the spreadsheet to work them out on opening.
    data = workbook(data=[["x", "y"], [1, "=A2*2"], [2, "=A3*2"]])
    table = parse_table(edited(data, SHEET, b"</f>", b"</f><v>0</v>"), "t.xlsx")
    assert (table.column("y").missing, len(table.notices)) == (2, 1)


def test_durations_are_numbers_in_a_named_unit(saved):
    table = saved("durations.xlsx")
    assert table.frame["time"].tolist() == list(range(180, 280, 5))
    assert "“time” is read in minutes" in table.notices[0]


def test_a_number_keeps_its_spelling_as_a_name_or_a_label(workbook, values):
    table = parse_table(
        workbook(data=[["dose", 0.125, 1.125], ["low", 1, 2], [2.375, 3, 4], ["high", 5, 6]]),
        "t",
        header_row=1,
    )
    assert values(table) == {
        "dose": ["low", "2.375", "high"],
        "0.125": [1, 3, 5],
        "1.125": [2, 4, 6],
    }


def test_a_sheet_behind_a_refused_one_can_be_reached(saved):
    with pytest.raises(InputError) as refusal:
        saved("summary_first.xlsx")
    assert len(saved("summary_first.xlsx", sheet=refusal.value.sheets[1]).frame) == 60
