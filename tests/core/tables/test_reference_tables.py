import json

import pytest

from core.checks import InputError
from core.tables.reader import parse_table, read_table

pytestmark = pytest.mark.reference


def test_every_file_meets_its_expected_values(reference, subtests):
    folder = reference / "tables"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        with subtests.test(name):
            decimal = "." if name == "consumo_cerveja.csv" else None
            table = parse_table((folder / name).read_bytes(), name, decimal=decimal)
            assert len(table.frame) == expected["rows"]
            assert bool(table.header_row) == expected["has_header"]
            for column, known in zip(table.columns, expected["columns"], strict=True):
                if known["name"]:
                    assert column.name in (known["name"], f"{known['name']} (2)")
                assert (column.kind, column.missing) == (known["kind"], known["missing"])
                if column.kind == "numeric":
                    assert table.frame[column.name].mean() == pytest.approx(known["mean"], 1e-12)


def test_litres_that_could_be_thousands_are_refused_by_name(reference):
    data = (reference / "tables/consumo_cerveja.csv").read_bytes()
    with pytest.raises(InputError, match=r"“25.461” on line 2 is ambiguous"):
        read_table(data, "beer.csv")
    assert read_table(data, "beer.csv", decimal=",").iloc[0, -1] == 25461
