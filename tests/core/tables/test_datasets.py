"""Files of Stata, SPSS, R and Weka."""

import gzip
import io
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from core.tables import worker
from core.tables.reader import parse_table, read_table
from core.tables.remedies import ReadingError

FILES = Path(__file__).parent / "files"
PEOPLE = {
    "income": [1.234, 2.5, None, 0.125],
    "town": ["Zürich", None, 'the "Bay"', "007"],
    "grade": ["2", "1", None, "2"],
    "born": ["1990-05-01", "1969-12-31", None, "1995-01-20"],
    "views": [0, 5, 10, 3],
    "party": ["Red", "Green", None, "Red"],
}


def stata(frame, **options):
    file = io.BytesIO()
    frame.to_stata(file, write_index=False, **options)
    return file.getvalue()


@pytest.mark.parametrize("ending", ["dta", "sav", "zsav", "rds"])
def test_labels_missing_codes_and_dates(saved, values, ending):
    table = saved(f"people.{ending}")
    # Outside R, a factor of "1" and "2" is codes whose labels only repeat them.
    assert values(table) == PEOPLE | ({} if ending == "rds" else {"grade": [2, 1, None, 2]})
    assert list(table.times) == ["born"]
    notices = " ".join(table.notices)
    assert "0 is “Left”, 10 is “Right”" in notices
    assert ("9 in the column “party”" in notices) == (ending != "dta")


def test_a_kind_chooses_between_codes_and_labels(saved, values):
    read = values(saved("people.sav", kinds={"party": "numeric", "views": "text"}))
    assert (read["party"], read["views"]) == ([1, 2, None, 1], ["Left", "5", "Right", "3"])


def test_a_workspace_offers_its_data_frames(saved, values):
    table = saved("workspace.rda")
    assert (table.sheets, table.sheet, values(table)) == (("extras", "people"), "people", PEOPLE)
    table = saved("workspace.rda", sheet="extras")
    assert values(table) == {
        "column 1": ["ann", "bo"],
        "voted": ["TRUE", None],
        "seen": ["2024-01-02 10:30:00", None],
        "slept": [450, 480],
        "centred": [-1, 1],
    }
    assert "“pets” holds several values in a row" in table.notices[0]


def test_old_stata_has_short_floats_and_an_assumed_encoding(values):
    frame = pd.DataFrame({"x": pd.array([0.1, 2.675], "float32"), "city": ["Muþ", "Van"]})
    table = parse_table(stata(frame), "t.dta")
    assert (values(table)["x"], table.notices[0].option) == ([0.1, 2.675], "encoding")
    table = parse_table(stata(frame), "t.dta", encoding="cp1254")
    assert (values(table)["city"], table.notices) == (["Muş", "Van"], ())


def test_arff(saved, values):
    table = saved("plain.arff")
    assert (list(table.frame), len(table.frame)) == (["width", "depth", "kind"], 12)
    text = (
        "% A survey\r\n@RELATION 'a b'\r\n@ATTRIBUTE 'net pay' REAL\r\n@attribute class {0,1}\r\n"
        "@attribute town string\r\n@attribute day date 'yyyy-MM-dd'\r\n@DATA\r\n"
        "1.234,1,'Köln, Süd',2024-01-31\r\n?,0,?,?\r\n{2 Ulm, 3 2024-02-01}\r\n"
    )
    assert values(parse_table(text.encode("utf-8-sig"), "t.arff")) == {
        "net pay": [1.234, None, 0],
        "class": ["1", "0", "0"],
        "town": ["Köln, Süd", None, "Ulm"],
        "day": ["2024-01-31", None, "2024-02-01"],
    }


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: (FILES / "people.dta").read_bytes()[:900], "damaged Stata file"),
        (lambda: (FILES / "vector.rds").read_bytes(), "holds no data frame"),
        (lambda: gzip.compress(b"a,b\n1,2\n"), "compressed. Unpack it"),
        (lambda: gzip.compress(b"X\n\0\0") + gzip.compress(bytes(2**20)) * 300, "expands past"),
        (lambda: stata(pd.DataFrame([range(400)]).add_prefix("v")), "200 columns"),
        (lambda: stata(pd.DataFrame({"v": range(200_000)})), "100,000 rows"),
        (lambda: b"@relation r\n@attribute a real\n@data\n1\n2,3\n", "line 5"),
    ],
)
def test_a_refusal_names_the_cause(make, cause):
    with pytest.raises(ReadingError, match=cause):
        parse_table(make(), "t")


def test_running_out_of_time_is_named(saved, monkeypatch):
    monkeypatch.setattr(worker, "_SECONDS", 0)
    with pytest.raises(ReadingError, match="SPSS file was not read within the limit"):
        saved("people.sav")


def test_a_path_can_stand_for_the_bytes():
    assert read_table(FILES / "people.dta", kinds={"party": "numeric"})["party"][1] == 2


def test_the_libraries_stay_out_of_the_server():
    script = (
        "import sys; from core.tables.reader import read_table;"
        "assert len(read_table(sys.stdin.buffer.read(), 't')) == 4;"
        "assert not {'pyreadstat', 'rdata', 'python_calamine'} & set(sys.modules)"
    )
    data = (FILES / "people.sav").read_bytes()
    subprocess.run([sys.executable, "-c", script], input=data, cwd=FILES.parents[3], check=True)
