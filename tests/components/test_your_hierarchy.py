"""Hierarchical clustering of a user's table, through the page's own path."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from made_up_tables import notes, picture_of
from scenes import card, output_of, saved_rows, words


def made_up(rows):
    values = np.random.default_rng(1).integers(1, 6, size=(rows, 3))
    return pd.DataFrame(values, columns=["a", "b", "c"]).assign(kind=np.resize([*"pqr"], rows))


def page(frame, **settings):
    settings = {"outcome": "1", "inputs": "2,3,4"} | settings
    return picture_of(frame.to_csv(index=False), view="hierarchy", **settings)


@pytest.mark.reference
@pytest.mark.parametrize(
    ("linkage", "heights"),
    [
        ("complete", [4.400542, 4.420074, 6.076642]),
        ("average", [2.507015, 2.734779, 3.322362]),
        ("single", [1.260942, 1.29658, 2.058089]),
    ],
)
def test_us_arrests_as_hclust_has_it(reference, linkage, heights):
    text = (reference / "islr/USArrests.csv").read_text()
    picture = picture_of(text, view="hierarchy", linkage=linkage, clusters="4")
    last = [float(row[3]) for row in saved_rows(picture, "dendrogram")[-3:]]
    assert last == pytest.approx(heights, rel=2e-6)
    assert picture.quantities["next-merge"].value == pytest.approx(heights[0], abs=5e-7)
    _, *rows = saved_rows(picture, "clusters")
    assert rows[0][:2] == ["2", "Alabama"]
    assert linkage != "complete" or sorted(Counter(r[2] for r in rows).values()) == [8, 10, 11, 21]


@pytest.mark.parametrize("linkage", ["complete", "average", "single", "centroid"])
@pytest.mark.parametrize("scaled", "01")
def test_the_script_prints_the_readouts_where_distances_tie(linkage, scaled, tmp_path, monkeypatch):
    frame = made_up(150)
    picture = page(frame, linkage=linkage, scaled=scaled, clusters="7")
    monkeypatch.chdir(tmp_path)
    frame.to_csv(re.search(r"open\('(.+?)'", picture.code)[1], index=False)
    printed = [line.split()[-1] for line in output_of(picture.code).splitlines()]
    assert printed == [it.text for it in picture.readouts]
    assert len(saved_rows(picture, "profiles")) == 1 + 7


def test_the_limit_on_rows_is_stated_and_kept():
    assert "up to 3,000 rows" in notes(page(made_up(30)))
    said = words(card(page(made_up(3001)), "problem").body)
    assert "up to 3,000 rows. This table has 3,001." in said


def test_there_are_no_more_clusters_than_different_rows():
    picture = page(made_up(30), inputs="4", clusters="8")
    assert len(saved_rows(picture, "profiles")) == 1 + 3
    assert picture.quantities["silhouette"].value == 1
