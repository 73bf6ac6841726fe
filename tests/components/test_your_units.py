"""A table gets the same answer in any units, from every family that in theory ignores them."""

import json

import numpy as np
import pandas as pd
import pytest
from made_up_tables import picture_of
from scenes import card, output_of, words
from sklearn.tree import DecisionTreeRegressor

from components.framework.takeaway import FILE
from components.server.downloads import download
from components.teaching.families import FAMILIES
from components.teaching.units import for_table
from ucurve import Sample, cross_validate

A, B, NOISE = np.random.default_rng(1).normal(size=(3, 60))
Y = A + B / 2 + 0.4 * NOISE
UNITS = [(1e-9, 0), (1e40, 0), (1e3, 1.7e12)]
# The lasso's λ is in the outcome's units, so it is left out.
SUITED = [
    (name, classes)
    for name, family in FAMILIES.items()
    for classes in (False, True)
    if family.suits(classes=classes, inputs=1) and name != "lasso"
]


def estimate(name, a, y, classes):
    x = a[:, None] if FAMILIES[name].one_input else np.column_stack([a, B])
    sample = Sample(x, (y > 0).astype(int), ("no", "yes")) if classes else Sample(x, y)
    family = for_table(FAMILIES[name], sample)
    level = [min(family.knob.default, 5)] if family.knob else None
    model = family.model(level, classes=classes, standardise=True, trees=3)
    return cross_validate(model, sample, 3).mean[0]


@pytest.mark.parametrize(("name", "classes"), SUITED)
def test_a_family_ignores_units(name, classes):
    plain = pytest.approx(estimate(name, A, Y, classes), rel=0.01)
    for times, plus in UNITS:
        assert estimate(name, times * A + plus, Y, classes) == plain
        assert classes or estimate(name, A, times * Y + plus, classes) / times**2 == plain


def test_a_wild_value_does_not_make_a_tree_merge_the_others():
    sample = Sample(np.r_[A[:-1], 1e12], Y)
    tree = for_table(FAMILIES["tree"], sample).model([4]).predict(sample, sample.x)[0]
    peer = DecisionTreeRegressor(max_leaf_nodes=4).fit(sample.x, Y)
    assert tree == pytest.approx(peer.predict(sample.x))


def picture(a=A, y=Y, **settings):
    table = pd.DataFrame({"a": a, "b": B, "outcome": y})
    return picture_of(table, outcome="3", inputs="1,2", **settings), table


@pytest.mark.parametrize(("name", "classes"), [("tree", False), ("qda", True)])
def test_the_page_and_its_scripts_ignore_units(name, classes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    y, unit = (np.where(Y > 0, "yes", "no"), 1) if classes else (Y, 1e-9)
    settings = {"model": name, "leaves": "4", "folds": "5"}
    plain = picture(y=y, **settings)[0].quantities["estimate"].value
    small, table = picture(1e-9 * A, y if classes else unit * y, **settings)
    found = small.quantities["estimate"]
    assert found.value / unit**2 == pytest.approx(plain)
    table.to_csv("mine.csv", index=False)
    files = json.loads(download(small, FILE))
    (tmp_path / "data.csv").write_text(files["data"])
    assert found.text in output_of(small.code)
    assert found.text in output_of(files["python"])


def test_importance_ignores_an_outcomes_origin_and_a_wild_input():
    def share(**columns):
        baseline, error, _ = picture(**columns, view="importance")[0].readouts
        return error.value / baseline.value

    assert share(y=1e3 * Y + 1.7e12) == pytest.approx(share(), rel=0.05)
    assert share(a=np.r_[A[:-1], 1e12]) < 0.6


def test_a_tiny_coefficient_or_error_is_not_written_as_zero():
    slope = np.linalg.lstsq(np.column_stack([A, B, np.ones(60)]), Y)[0][0]
    shown = words(picture(a=1e40 * A, view="coefficients")[0].cards[0].body).split()
    assert float(shown[shown.index("a") + 1].replace("−", "-")) * 1e40 == pytest.approx(slope, 0.01)
    rss = picture(y=1e-6 * Y, view="subsets")[0].quantities["rss"]
    assert float(rss.text) / rss.value == pytest.approx(1, rel=0.05)


def test_a_hazard_ratio_too_large_to_hold_is_not_given_a_value():
    table = pd.DataFrame({"time": np.exp(-Y), "event": NOISE > -0.5, "a": 1e-9 * A}) * 1
    assert ">1e+300" in words(card(picture_of(table, view="survival", covariates="3"), "cox").body)
