import pytest

from core.tables.reader import parse_table
from core.tables.remedies import ReadingError

TWO_TABLES = [["g", "mean", "sd"], *[["a", 1, 2]] * 12, [], ["h", "mean", "sd"], ["b", 3, 4]]


@pytest.mark.parametrize(
    ("text", "option", "value"),
    [
        ("My data\na b\n" + "no up\nyes in\n" * 6, "header_row", 2),
        ("a;b\n1,234;1\n2,500;2\n", "decimal", ","),
        ("full name\nAnn Lee\nBo\nCy\n", "separator", ","),
    ],
)
def test_a_refusal_names_the_option_that_fixes_it(text, option, value):
    with pytest.raises(ReadingError) as refusal:
        parse_table(text.encode(), "t.csv")
    assert refusal.value.options[0] == option
    assert len(parse_table(text.encode(), "t.csv", **{option: value}).frame) > 1


@pytest.mark.parametrize("rows", [TWO_TABLES, [list(range(400))] * 10, []])
def test_a_refused_sheet_offers_the_others(workbook, rows):
    with pytest.raises(ReadingError) as refusal:
        parse_table(workbook(First=rows, Data=[["x"], [1]]), "t.xlsx", sheet="First")
    assert (refusal.value.sheets, refusal.value.sheet) == (("First", "Data"), "First")
    assert "sheet" in refusal.value.options
    assert "separator" not in refusal.value.options


def test_a_notice_names_its_option():
    assert [notice.option for notice in parse_table(b"1,5\n3,4\n", "t", separator=",").notices] == [
        "header_row"
    ]
