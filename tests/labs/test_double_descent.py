"""The double descent lab's captions point the way that its findings do."""

import numpy as np
import pytest
from scenes import card, picture_at, saved_rows


@pytest.mark.parametrize("query", ["", "data=step&noise=0.1", "data=line", "data=wiggly&n=10"])
def test_the_second_descent_goes_lower_only_if_it_does(query):
    picture = picture_at(f"/double-descent?{query}")
    test, n = picture.goal.path, 10 if "n=10" in query else 20
    terms = np.array(test.along.levels)
    first, second = (test.values[side].min().round(3) for side in (terms < n, terms > n))
    assert ("goes lower" in picture.caption) == (
        second < first and "no peak" not in picture.caption
    )
    assert f"{first:.3f}" in picture.caption
    assert f"{second:.3f}" in picture.caption


def test_a_curve_with_no_peak_has_no_valleys():
    picture = picture_at("/double-descent?penalty=1")
    assert "no peak" in picture.caption
    assert not [t for t in card(picture, "error-curve").traces if t["name"].startswith("Lowest")]


def test_the_curves_are_saved_with_a_row_for_each_number_of_terms():
    picture = picture_at("/double-descent")
    header, *rows = saved_rows(picture, "error-curve")
    assert [int(row[0]) for row in rows] == picture.goal.path.along.levels
    assert all(map(all, rows[1:]))  # one term is a constant, which has no size
    assert "Terms = points" not in header
