"""Subset selection and principal components on a user's table, through the page's own path."""

import re

import numpy as np
import pandas as pd
import pytest
from made_up_tables import notes, picture_of
from scenes import card, output_of, saved_rows, words


def made_up(rows=60, inputs=4):
    chance = np.random.default_rng(1)
    frame = pd.DataFrame(chance.normal(size=(rows, inputs)).round(3)).add_prefix("x")
    return frame.assign(y=(frame.x0 - frame.x1 + chance.normal(size=rows)).round(3))


def page(frame, view, **settings):
    return picture_of(frame.to_csv(index=False), view=view, **settings)


def picks(picture):
    return [picture.paths[rule].best for rule in ("bic", "cp", "adjusted")]


def chosen(picture, size):
    names, *rows = (row[1:] for row in saved_rows(picture, "chosen"))
    return {name.split()[2] for name, slope in zip(names, rows[size], strict=True) if slope}


def loadings(picture):
    return {row[0]: float(row[1]) for row in saved_rows(picture, "loadings")[1:]}


@pytest.mark.reference
def test_hitters_as_leaps_has_it(reference):
    picture = picture_of((reference / "islr/Hitters.csv").read_text(), view="subsets", outcome="19")
    assert picks(picture) == [6, 10, 11]
    assert chosen(picture, 6) == {"AtBat", "Hits", "Walks", "CRBI", "Division", "PutOuts"}
    assert picture.quantities["rss"].text == "26,194,904"
    assert "6 of the 19 inputs" in picture.caption


@pytest.mark.reference
def test_credit_as_leaps_has_it(reference):
    text = (reference / "islr/Credit.csv").read_text()
    best, forward = (picture_of(text, view="subsets", search=it) for it in ("best", "forward"))
    assert (picks(best), chosen(best, 4)) == ([4, 6, 7], {"Income", "Limit", "Cards", "Student"})
    assert (picks(forward)[0], chosen(forward, 4)) == (5, {"Income", "Limit", "Rating", "Student"})


@pytest.mark.reference
def test_us_arrests_as_prcomp_has_it(reference):
    picture = picture_of((reference / "islr/USArrests.csv").read_text(), view="components")
    expected = {"Murder": 0.5359, "Assault": 0.5832, "UrbanPop": 0.2782, "Rape": 0.5434}
    assert loadings(picture) == pytest.approx(expected, abs=5e-5)
    shares = [float(row[1]) for row in saved_rows(picture, "scree")[1:]]
    assert shares == pytest.approx([0.62006, 0.24744, 0.08914, 0.04336], abs=5e-6)


@pytest.mark.parametrize(("inputs", "title"), [(20, "Best subset"), (21, "Forward")])
def test_past_its_limit_best_subset_is_forward_selection_and_says_so(inputs, title):
    picture = page(made_up(inputs=inputs), "subsets")
    assert card(picture, "chosen").title.startswith(title)
    assert ("this is forward selection" in picture.caption) == (inputs > 20)


@pytest.mark.parametrize("view", ["subsets", "components"])
@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (
            made_up().assign(total=lambda it: it.x2 + it.x3),
            "“x2”.*“total”.*(collinear|exactly)|collinear.*“total”",
        ),
        (made_up(12, 15), "12 rows"),
        (made_up().assign(same=3), "“same” is constant"),
    ],
)
def test_the_page_names_what_is_wrong_with_the_inputs(view, frame, cause):
    columns = [str(at) for at, name in enumerate(frame, 1) if name != "y"]
    picture = page(frame, view, inputs=",".join(columns))
    said = [words(it.body) for it in picture.cards if it.id in ("problem", "about")]
    assert re.search(cause, said[0])


def test_a_class_cannot_be_the_outcome_of_subsets():
    picture = page(made_up().assign(y=lambda it: np.where(it.y > 0, "a", "b")), "subsets")
    assert "predicts a number" in words(card(picture, "problem").body)


@pytest.mark.parametrize(
    "settings",
    [
        {"view": "subsets", "rule": "cv"},
        {"view": "subsets", "rows": "g6", "inputs": "1,2,3,7"},
        {"view": "subsets", "rows": "order", "search": "backward"},
        {"view": "components", "whole": "in"},
        {"view": "components", "scaled": "0"},
    ],
)
def test_the_script_prints_the_readouts_with_text_and_tied_rows(settings, tmp_path, monkeypatch):
    frame = made_up().assign(plot=[f"p{at // 5}" for at in range(60)], kind=list("abc") * 20)
    picture = page(frame, **{"inputs": "1,2,3,7"} | settings)
    monkeypatch.chdir(tmp_path)
    frame.to_csv(re.search(r"open\('(.+?)'", picture.code)[1], index=False)
    assert {it.text for it in picture.readouts} <= set(output_of(picture.code).split())
    assert picture.readouts
    if "rows" in settings:
        assert picture.caption.startswith("Cross-validation picks")


def test_an_outcome_that_is_known_stays_out_of_the_components():
    known, guessed = (page(made_up().rename(columns={"y": n}), "components") for n in ("y", "last"))
    assert ("y" in loadings(known), "last" in loadings(guessed)) == (False, True)
    assert "counts as one of the columns" in notes(guessed)
