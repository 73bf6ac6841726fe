"""The example tables, saved again as people save them, read as pandas reads the clean file."""

import csv
import io

import pandas as pd
import pytest

from core.tables.choices import default_inputs
from core.tables.examples import EXAMPLES
from core.tables.prepare import prepare
from core.tables.reader import parse_table, read_table


@pytest.fixture(params=EXAMPLES)
def clean(request):
    frame = pd.read_csv(io.BytesIO(EXAMPLES[request.param].data))
    frame = frame.astype(dict.fromkeys(frame.select_dtypes("number"), float))
    return frame.rename(columns={frame.columns[2]: "Temperature(°C)"})


def saved(frame, **options):
    defaults = {"index": False, "float_format": "%g", "lineterminator": "\n"}
    return frame.to_csv(**defaults | options)


def spaced(frame, **options):
    return saved(frame, sep=" ", na_rep="NA", **options)


WAYS = {
    "semicolons": lambda t: saved(t, sep=";"),
    "tabs": lambda t: saved(t, sep="\t"),
    "bars": lambda t: saved(t, sep="|"),
    "spaces": spaced,
    "aligned": lambda t: saved(t, sep="|", na_rep="NA", quoting=csv.QUOTE_ALL).replace("|", "   "),
    "decimal commas": lambda t: saved(t, sep=";", decimal=","),
    "decimal commas, tabs": lambda t: saved(t, sep="\t", decimal=","),
    "decimal commas, spaces": lambda t: spaced(t, decimal=","),
    "decimal commas, quoted": lambda t: saved(t, decimal=","),
    "all quoted": lambda t: saved(t, quoting=csv.QUOTE_ALL),
    "padded": lambda t: saved(t).replace(",", " ,  "),
    "CRLF": lambda t: saved(t, lineterminator="\r\n"),
    "CR": lambda t: saved(t, lineterminator="\r"),
    "title": lambda t: "Field notes, spring\n\n" + saved(t),
    "title, tabs": lambda t: "Field notes, spring; draft\n" + saved(t, sep="\t"),
    "title, spaces": lambda t: "Field notes\n" + spaced(t),
    "separator hint": lambda t: "sep=;\n" + saved(t, sep=";"),
    "footer": lambda t: saved(t) + "\nCollected by us, 2016\n",
    "blank rows": lambda t: saved(t).replace("\n", "\n\n,,,\n"),
    "empty columns": lambda t: saved(t).replace("\n", ",,,\n"),
    "NA": lambda t: saved(t, na_rep="NA"),
    "?": lambda t: saved(t, na_rep="?"),
    ".": lambda t: saved(t, na_rep="."),
}


@pytest.mark.parametrize("way", WAYS)
def test_other_dialects(clean, way):
    pd.testing.assert_frame_equal(read_table(WAYS[way](clean).encode(), "t.csv"), clean)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_other_encodings(clean, encoding):
    pd.testing.assert_frame_equal(read_table(saved(clean).encode(encoding), "t.csv"), clean)


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"sep": " ", "na_rep": "?"}])
def test_no_header(clean, options):
    frame = read_table(saved(clean, header=False, **options).encode(), "t.csv")
    pd.testing.assert_frame_equal(frame.set_axis(clean.columns, axis=1), clean)


@pytest.mark.parametrize("options", [{}, {"sep": " ", "na_rep": "NA", "index_label": False}])
def test_row_names_are_kept_but_not_suggested(clean, options):
    table = parse_table(saved(clean, index=True, **options).encode(), "t.csv")
    pd.testing.assert_frame_equal(table.frame.iloc[:, 1:], clean)
    assert table.columns[0].is_id
    assert table.columns[0].name not in default_inputs(table, clean.columns[-1])


def test_workbook(clean, workbook):
    rows = clean.astype(object).where(clean.notna(), None).to_numpy().tolist()
    data = workbook(data=[["Field notes"], [], list(clean), *rows])
    pd.testing.assert_frame_equal(read_table(data, "t.xlsx"), clean)


@pytest.mark.parametrize(
    ("key", "rows", "classes"),
    [
        ("penguins", 342, ("Adelie", "Chinstrap", "Gentoo")),
        ("election", 944, ("Clinton", "Dole")),
        ("auto", 392, ()),
    ],
)
def test_suggested_choices_make_a_sample(key, rows, classes):
    example = EXAMPLES[key]
    table = parse_table(example.data, example.file_name)
    sample = prepare(table, example.outcome, example.inputs).sample
    assert (sample.x.shape, sample.classes) == ((rows, len(example.inputs)), classes)
    assert not table.notices
