import random

import pytest

from core.checks import InputError
from core.tables.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from core.tables.reader import parse_table, read_table

XY = {"x": [1, 3, 5], "y": [2, 4, 7]}


def read(text, **options):
    frame = read_table(text.encode(), "t.csv", **options)
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


@pytest.mark.parametrize(
    "text",
    [
        "Exported,today\nRows,3\n\nx,y\n1,2\n3,4\n5,7\n",
        "# made by hand\n# x y\n1 2\n3 4\n5 7\n",
        "Two words\n\nx y\n1 2\n3 4\n5 7\n",
        "```csv\nx,y\n1,2\n3,4\n5,7\n```\n",
        "x,y\n(cm),(kg)\n1,2\n3,4\n5,7\n",
        "x,y\ncm,km/h\n1,2\n3,4\n5,7\n",
        "x,y\n-,-\n1,2\n3,4\n5,7\n",
        "Survey of sizes, 2020\n\nx y\n1,0 2,0\n3,0 4,0\n5,0 7,0\n",
        "x,y\n\n1,2\n3,4\n5,7\n",
        "Sizes,\nx,y\n1,2\n3,4\n5,7\n",
        "x,y\n1,2\n\nPart two,\nx,y\n3,4\n5,7\n",
        "x,y\n1,2\n3,4\n5,7\nTotal,13\n",
        ",,\n,x,y\n,1,2\n,3,4\n,5,7",
        "x,y\n1,2,\n3,4,\n5,7,\n",
        "x;y,,\n1;2\n3;4,\n5;7\n;,,\n",
        "'x'\t'y'\n1\t2\n3\t4\n5\t7\n",
        "  x   y\n  1   2\n  3\t4\n  5   7\n",
        "| x | y |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n| 5 | 7 |\n",
    ],
)
def test_the_table_is_found_among_its_surroundings(text):
    assert read(text) == XY


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "land,2019,2020\na,1.5,2\nb,3,4\n",
            {"land": ["a", "b"], "2019": [1.5, 3], "2020": [2, 4]},
        ),
        ("0,1\n0.5,2\n3.5,4\n", {"0": [0.5, 3.5], "1": [2, 4]}),
        ("0,1\n1,1\n1,0\n", {"column 1": [0, 1, 1], "column 2": [1, 1, 0]}),
        ("id,1,2\n7,3,4\n8,5,6\n", {"id": [7, 8], "1": [3, 5], "2": [4, 6]}),
        ("a,b\nno,up\nyes,up\n", {"a": ["no", "yes"], "b": ["up", "up"]}),
        ("no,up\nno,up\nno,in\n", {"column 1": ["no"] * 3, "column 2": ["up", "up", "in"]}),
        ("a,a,a (2)\n1,2,3\n", {"a": [1], "a (3)": [2], "a (2)": [3]}),
        ("Survey, 2020\n\na,n\nx,1\ny,2\nz,3\n", {"a": ["x", "y", "z"], "n": [1, 2, 3]}),
        ("Our survey, 2020\n\n1 2\n3 4\n", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("Survey, spring\n0,7588;1\n-2,5;0\n", {"column 1": [0.7588, -2.5], "column 2": [1, 0]}),
        ("x,\nx,5\ny,7\n", {"column 1": ["x", "x", "y"], "column 2": [None, 5, 7]}),
        ("x\n1,5\n2,5\n", {"x": [1.5, 2.5]}),
        ("1,5;2,5\n3,5;4,5\n", {"column 1": [1.5, 3.5], "column 2": [2.5, 4.5]}),
        ("a b\tn\nModel 1\t3\nModel 2\t4\n", {"a b": ["Model 1", "Model 2"], "n": [3, 4]}),
        ("a,n\nx;y;z,1\nu;v;w,2\n", {"a": ["x;y;z", "u;v;w"], "n": [1, 2]}),
        ('a,n\n"one\ntwo",1\n5" nail,2\n', {"a": ["one\ntwo", '5" nail'], "n": [1, 2]}),
        ('a n\n"say \\"hi\\"" 1\nb 2\n', {"a": ['say "hi"', "b"], "n": [1, 2]}),
        (
            "a,b,c\nx,1,2\nSyria,,\nz,3,4\n",
            {"a": ["x", "Syria", "z"], "b": [1, None, 3], "c": [2, None, 4]},
        ),
        (
            "a,b,c\nx,,\ny,1,2\nz,3,4\n",
            {"a": ["x", "y", "z"], "b": [None, 1, 3], "c": [None, 2, 4]},
        ),
        ("a,n\nTotal,1\nMen,2\nTotal,3\n", {"a": ["Total", "Men", "Total"], "n": [1, 2, 3]}),
        ("<b>a</b>,n\n=1+1,1\nNone,2\n", {"<b>a</b>": ["=1+1", "None"], "n": [1, 2]}),
    ],
)
def test_look_alikes_are_told_apart(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1\u00a0234,5", "1'000"], [1234.5, 1000]),
        (["12,34,567", "1"], [1234567, 1]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["−1.5", "(2.5)", "3.5-", "１２", "1E-3"], [-1.5, -2.5, -3.5, 12, 0.001]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["1", "-", "#DIV/0!", "None", "-Inf"], [1, None, None, None, float("-inf")]),
        (["$5", "€5"], ["$5", "€5"]),
        (["10²", "1_000"], ["10²", "1_000"]),
        (["01.02.2024", "2024-01-02"], ["01.02.2024", "2024-01-02"]),
        (["0", "1", "2"] * 20 + ["3+"] * 2, ["0", "1", "2"] * 20 + ["3+"] * 2),
        (["true", "False", "TRUE"], ["TRUE", "FALSE", "TRUE"]),
    ],
)
def test_values_as_people_write_them(cells, values):
    assert read("n\tv\n" + "".join(f"1\t{cell}\n" for cell in cells))["v"] == values


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        ("Medium " * 9 + "MEDIUM Low low Low", {"Medium": 10, "Low": 3}),
        ("Low Low Low. Ｌｏｗ High", {"Low": 4, "High": 1}),
        ("M m M m F f F f", {"M": 4, "F": 4}),
        ("no No no YES yes yes", {"no": 3, "yes": 3}),
        ("A A A A B B B B a", {"A": 5, "B": 4}),
        ("AA Aa aa Aa", {"AA": 1, "Aa": 2, "aa": 1}),
        ("AaBb AABB aabb AaBb", {"AaBb": 2, "AABB": 1, "aabb": 1}),
        ("A a A a B b", {"A": 2, "a": 2, "B": 1, "b": 1}),
        ("T t T t", {"T": 2, "t": 2}),
        ("mW MW mW MW", {"mW": 2, "MW": 2}),
        ("EU NA APAC EU", {"EU": 2, "NA": 1, "APAC": 1}),
        ("Europe NA NA Asia", {"Europe": 1, "NA": 2, "Asia": 1}),
        ("ZA NA BW ZA", {"ZA": 2, "NA": 1, "BW": 1}),
        ("YES NO NA NA", {"YES": 1, "NO": 1}),
        ("M F NA NA", {"M": 1, "F": 1}),
        ("red NA blue NA", {"red": 1, "blue": 1}),
        ("CA CA CA NY NY NY NA", {"CA": 3, "NY": 3}),
    ],
)
def test_labels_as_people_type_them(cells, labels):
    text = "n,v\n" + "".join(f"1,{cell}\n" for cell in cells.split())
    assert read_table(text.encode(), "t")["v"].value_counts().to_dict() == labels


def test_a_file_that_writes_na_for_a_missing_number_means_it_among_codes():
    assert read("n,v\n1,CA\nNA,NY\n3,NA\n")["v"] == ["CA", "NY", None]


@pytest.mark.parametrize(
    ("cells", "said"),
    [("Low LOW Low", "“LOW” is read as “Low”"), ("EU NA EU", "is a label"), ("a NA b", "missing")],
)
def test_a_label_that_could_be_read_otherwise_has_a_notice(cells, said):
    text = "n,v\n" + "".join(f"1,{cell}\n" for cell in cells.split())
    (notice,) = parse_table(text.encode(), "t").notices
    assert said in notice


def test_other_columns_or_the_user_settle_a_doubtful_number():
    assert read("a;b\n1.234;0,5\n2.500;1,5\n")["a"] == [1234, 2500]
    assert read("a\tb\n1,234\t0.5\n2,500\t1.5\n")["a"] == [1234, 2500]
    assert read("a,b\n1.234,1\n2.500,2\n")["a"] == [1.234, 2.5]
    assert read("a;b\n1,234;1\n2,500;2\n", decimal=",")["a"] == [1.234, 2.5]
    assert read("a;b\n1,234;1\n2,500;2\n", decimal=".")["a"] == [1234, 2500]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        ("a,b\n", "no rows of data"),
        ("a;b\n1,234;1\n2,500;2\n", "“1,234” on line 2 is ambiguous"),
        ("a;b\n1.234;1\n950;2\n", "“1.234” on line 2 is ambiguous"),
        ("a;b\n1.5;1\n2,5;2\n", "mixes decimal points"),
        ("a,b\nx,1\nLee, Ann,2\ny,3\n", "Line 3 has 3 values"),
        ("a,b\n7,1,5\n3,2,5\n", "Line 2 has 3 values"),
        ("full name\nAnn Lee\nBo\nCy\n", "Line 3 has 1 value.*choose another separator"),
        ("x,y\nwide,tall\n1,2\n3,4\n", "Line 1 and line 2 could each hold the names"),
        ("My data\na b\n" + "no up\nyes in\n" * 6, "Line 1 and line 2 could each hold the names"),
        ("a b c\n1 2 3\n4 5\n6 7 8\n", "Line 3 has 2 values"),
        ('a,b\nx,1\n"y,2\nz,3\n', "Line 3 opens a quotation mark"),
        ('a,b\n"x,1\n"y",2\nz,3\n', "Line 2 opens a quotation mark"),
        ("a,b\n1,2\n3,4\n5,6\n\nc,d\n7,8\n9,1\n", "Line 6 looks like the header of a second"),
        ('[{"a": 1, "b": 2}]', "looks like JSON"),
    ],
)
def test_a_doubtful_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_the_preview_accounts_for_every_line():
    text = 'Title\n\nid;t;v\n1;"a\nb";1,5\n2;c;about 3\n3;;2\n4;d;7\nTotal;;10,5\n'
    table = parse_table(text.encode("utf-16"), "t.csv")
    assert (table.encoding, table.separator, table.decimal) == ("utf-16", ";", ",")
    assert (table.header_row, table.blank_lines, table.lines.tolist()) == (3, 1, [4, 6, 7, 8])
    assert [(skip.line, skip.reason) for skip in table.skipped] == [
        (1, "above the table"),
        (9, "the total of the other rows"),
    ]
    assert [(column.kind, column.missing, column.is_id) for column in table.columns] == [
        ("numeric", 0, True),
        ("text", 1, False),
        ("numeric", 1, False),
    ]
    assert "“about 3” on line 6" in table.notices[0]
    notices = read_table(text.encode(), "t.csv").attrs["notices"]
    assert notices[0] == table.notices[0]
    assert notices[1].startswith("Skipped 2 lines")


def test_the_user_can_correct_each_guess():
    assert read("5,6\n1,2\n", header_row=1) == {"5": [1], "6": [2]}
    assert read("a,b\nc,d\n", header_row=0) == {"column 1": ["a", "c"], "column 2": ["b", "d"]}
    assert read("a,b\n01,x\n02,3\n", kinds={"a": "text", "b": "numeric"}) == {
        "a": ["01", "02"],
        "b": [None, 3],
    }
    assert read("a,b\nc,d\n", separator=";") == {"a,b": ["c,d"]}
    data = "рост,вес\n1,2\n".encode("cp1251")
    assert list(read_table(data, "t.csv", encoding="windows-1251")) == ["рост", "вес"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "rot13"}, "encoding must be one of"),
        ({"encoding": "utf-8"}, "not text in the encoding UTF-8"),
        ({"separator": "ab"}, "separator must be"),
        ({"decimal": ["."]}, "decimal must be"),
        ({"header_row": -1}, "at least 0"),
        ({"header_row": 9}, "Line 9 is blank or past the end"),
        ({"kinds": {"b": "date"}}, "kind must be"),
        ({"kinds": {"c": "text"}}, "no column “c”"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        read_table("é,b\n1,2\n".encode("cp1252"), "t.csv", **options)


def test_limits_are_exact_and_named():
    assert read_table(b"a,b\n" + b"1,2\n" * MAX_ROWS, "t").shape == (MAX_ROWS, 2)
    assert read_table((b"1," * MAX_COLUMNS + b"\n") * 2, "t").shape == (2, MAX_COLUMNS)
    for data, limit in [
        (b"a,b\n" + b"1,2\n" * (MAX_ROWS + 1), "100,000 rows"),
        ((b"1," * (MAX_COLUMNS + 1) + b"\n") * 2, "200 columns"),
        (b"1," * 100_000, "200 columns"),
        (b"1" * (MAX_BYTES + 1), "20 MB"),
    ]:
        with pytest.raises(InputError, match=limit):
            read_table(data, "t")


def test_any_bytes_give_a_table_or_an_input_error():
    pieces = [*',,,;;\t  |\n\n\n\r"\\#.-%(0123ab²é\0', "NA", "inf", "1e999", "1,234", "Total"]
    source = random.Random(0)
    tables = 0
    for trial in range(600):
        data = "".join(source.choices(pieces, k=source.randrange(40))).encode()
        try:
            table = parse_table(source.randbytes(50) if trial % 10 == 0 else data, "t")
        except InputError:
            continue
        tables += 1
        assert table.frame.shape == (len(table.lines), len(table.columns))
    assert tables > 50
