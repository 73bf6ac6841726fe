import csv
import io

import numpy as np
import pytest

from core.tables.export import to_csv


def cells(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def test_numbers_stay_numbers():
    row = [-1, -2.5, np.float64(-1e-9), np.int64(-3), 0.1 + 0.2, "-1"]
    written = cells(to_csv(list("abcdef"), [row]))[1]
    assert [float(cell) for cell in written] == [float(value) for value in row]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =A1", "＝A1"])
def test_a_formula_is_marked_as_text_in_header_and_rows(text):
    assert cells(to_csv([text], [[text]])) == [["'" + text]] * 2


@pytest.mark.parametrize("separator", ";\t")
def test_no_formula_appears_under_another_separator(separator):
    written = to_csv(["a", "b"], [[1, f"x{separator}=1+1"]])
    assert cells(written, separator)[1] == ["1,x", "'=1+1"]


def test_ordinary_text_is_unchanged_and_missing_is_empty():
    row = ['say "a, b"', "two\nlines", "x-ray", "Côte", None, float("nan")]
    assert cells(to_csv(list("abcdef"), [row]))[1] == [*row[:4], "", ""]
