"""Text as survey tools, statistical offices and R write it, and text that is no table."""

import csv
import io

import pytest

from core.tables.limits import MAX_BYTES
from core.tables.reader import parse_table, read_cells
from core.tables.remedies import ReadingError


@pytest.mark.parametrize(
    ("name", "names", "rows"),
    [
        ("qualtrics_text_answers.csv", ["Q1", "Q2", "Q3"], 12),
        ("qualtrics_repeated_name.csv", ["Progress", "Q1", "Q2", "Q2 (2)"], 12),
        ("units_row.csv", ["Height", "Weight"], 50),
        ("commas_in_cells.csv", ["Adresse", "Preis"], 20),
    ],
)
def test_the_names_are_on_the_first_line(saved, name, names, rows):
    table = saved(name)
    assert (table.header_row, list(table.frame), len(table.frame)) == (1, names, rows)


def test_qualtrics_questions_can_be_the_names(saved):
    table = saved("qualtrics_text_answers.csv", header_row=2)
    assert (table.columns[0].name, len(table.frame)) == ("Do you cycle?", 12)


def test_eurostat(saved):
    table = saved("eurostat.tsv")
    assert table.frame[["2030", "2031", "2032"]].mean().tolist() == [3, 4.5, 5]
    assert "“6.5 p” on line 6" in table.notices[0]


@pytest.mark.parametrize(
    "text",
    [
        "freq,unit,geo\\TIME_PERIOD\t2019 \t2020 \n"
        "A,PC,AT\t4.8 \t: c\nA,PC,BE\t5.5 b\t5.8 bep\nA,PC,CY\t: @C\t7 u\n",
        'GEO,2019,2020\nAustria,4.8,:\nBelgium,"5.5 (b)",5.8(bep)\nCyprus,: (c),7 (u)\n',
    ],
)
def test_other_forms_of_eurostat(values, text):
    read = values(parse_table(text.encode(), "t"))
    assert (read["2019"], read["2020"]) == ([4.8, 5.5, None], [None, 5.8, 7])


@pytest.mark.parametrize("title", ["", "Our survey\n\n"])
def test_numbered_rows_of_words_keep_their_header(values, title):
    text = title + '"","sex","voted"\n"1","f",\n"2","m","no"\n"3","f","no"\n"4","m","yes"\n'
    assert values(parse_table(text.encode(), "t")) == {
        "column 1": [1, 2, 3, 4],
        "sex": ["f", "m", "f", "m"],
        "voted": [None, "no", "no", "yes"],
    }


def test_commas_and_quotes_inside_cells(saved):
    assert saved("commas_in_cells.csv").frame.iloc[0].tolist() == ["Lindenweg 0, Ulm, DE", 5.61]
    assert saved("escaped_quote.csv").frame.iloc[0].tolist() == ['13" screen', 200]


@pytest.mark.parametrize(
    ("text", "a"),
    [
        ('"a,n"\n"x,1"\n"""y, z"",2"\n', ["x", "y, z"]),
        ('Survey\n"a;n"\n"x;1"\n"y;2"\n', ["x", "y"]),
        ('a,n\nx,1\n"""y, z"",2"\n', ["x", "y, z"]),
        ('"a"\n"Lee, Ann"\n"Kim, Bo"\n', ["Lee, Ann", "Kim, Bo"]),
        ('"a"\n"1,5"\n"2,5"\n', [1.5, 2.5]),
        ("n,a\n1,a;\n2,a\n", ["a;", "a"]),
        ("n;a\n1;a,\n2;a\n", ["a,", "a"]),
        ("n,a;;\n1,a;;\n2,b;;\n", ["a", "b"]),
        ('a,n\n"13\\"",1\n"a\\b",2\n"C:\\d\\",3\n', ['13"', "a\\b", "C:\\d\\"]),
        ('a,n\n"say \\"hi\\", then",1\nx\\y,2\n', ['say "hi", then', "x\\y"]),
        ('a,n\n"a\\""b",1\nc,2\n', ['a\\"b', "c"]),
        ("a\tn\nx,y,z\t1\nu,v,w\t2\n", ["x,y,z", "u,v,w"]),
        ("a,\tn\nx,\t1\nu,\t2\n", ["x", "u"]),
        ("a,n\nNew\u00a0York,1\nNew York,2\n", ["New York", "New York"]),
        ("a,n\nModel 1,3\nModel 2,4\n", ["Model 1", "Model 2"]),
        ("a\tn\n0 3\t1\n1 4\t2\n", ["0 3", "1 4"]),
        ("a   n\n1.5   2\t\n2.5   3\t\n", [1.5, 2.5]),
        ("a,n\n5 m,1\n6 m,2\n", ["5 m", "6 m"]),
        ("a, n\nIt was a good day., 1\nWe did not like it., 2\nI have no idea., 3\n", None),
    ],
)
def test_quotes_and_separators_leave_values_whole(text, a):
    frame = parse_table(text.encode(), "t.csv").frame
    assert frame["a"].tolist() == (a or [line.split(",")[0] for line in text.split("\n")[1:-1]])


@pytest.mark.parametrize(
    ("name", "word"), [("turkish_cp1254.csv", "þehir"), ("one_stray_byte.csv", "GrÃ¶ÃŸe")]
)
def test_an_assumed_encoding_is_named_with_a_word_that_it_affects(saved, name, word):
    (notice,) = saved(name).notices
    assert f"Windows-1252). If “{word}” looks wrong" in notice
    assert notice.option == "encoding"


def test_a_chosen_encoding_needs_no_notice(saved):
    table = saved("turkish_cp1254.csv", encoding="cp1254")
    assert (table.columns[0].name, table.notices) == ("şehir", ())


def test_times_in_text_are_numbers_on_request():
    data = b"who,t\na,3:05:00\nb,0:10:30\n"
    assert "Make it numeric to count them in seconds" in parse_table(data, "t").notices[0]
    assert parse_table(data, "t", kinds={"t": "numeric"}).frame["t"].tolist() == [11100, 630]


@pytest.mark.parametrize("students", [3, 2000])
@pytest.mark.parametrize("separator", ",;\t")
def test_answers_of_many_lines_stay_whole(students, separator):
    answer = (
        "Answer: 21\n" + 'It gets smoother, I think; see "K".\nThe error\trises.\n' * 40 + "C:\\"
    )
    rows = [["Name", "Mail", "Response 1"], *(["Jo Li", f"{n}@u", answer] for n in range(students))]
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    assert read_cells(out.getvalue().encode(), "t") == rows
    assert parse_table(out.getvalue().encode(), "t").frame.to_numpy().tolist() == rows[1:]


def test_a_letter_is_refused_with_the_option_to_try():
    with pytest.raises(ReadingError, match="Line 3 has 2 values") as refusal:
        parse_table(b"Hi Bob\nthanks for the file.\nAnn Lee\n", "t.txt")
    assert "separator" in refusal.value.options


@pytest.mark.parametrize("piece", [b"12,", b'"a\n",' + b"1," * 500])
def test_an_endless_row_is_refused_before_it_is_cut_into_cells(piece):
    with pytest.raises(ReadingError, match="Line 1 is longer than the limit"):
        parse_table(piece * (MAX_BYTES // 8 // len(piece)), "t", separator=",")


def test_cells_can_be_had_as_written():
    data = b'id,answer\n007,"one; two,\nthree"\nNA,\nTotal,1\n'
    assert read_cells(data, "t") == [
        ["id", "answer"],
        ["007", "one; two,\nthree"],
        ["NA"],
        ["Total", "1"],
    ]
