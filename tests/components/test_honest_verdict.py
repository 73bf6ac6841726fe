"""Where the table lab notices a leak, all that it says respects it. And no work is lost."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from leaky_tables import coarse_people, sorted_by_class
from made_up_tables import changes_of, notes, picture_of, saved, scene_of, upload
from scenes import card, output_of, readouts, words
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneGroupOut, PredefinedSplit, cross_val_score

from components.framework.files import ROOT
from ucurve import InputError

FILES = Path(__file__).parent / "files"
MICE, STUDENTS = (pd.read_csv(FILES / f"{name}.csv") for name in ("six_mice", "students"))


def linear_error(x, y, **split):
    scoring = "neg_mean_squared_error"
    return f"{-cross_val_score(LinearRegression(), x, y, scoring=scoring, **split).mean():.3f}"


@pytest.mark.parametrize(("name", "column"), [("diary", "name"), ("six_mice", "mouse")])
def test_subjects_are_kept_together_unasked(name, column):
    data = (FILES / f"{name}.csv").read_bytes()
    opened, told = picture_of(data), picture_of(data, rows="g1")
    assert (opened.caption, readouts(opened)) == (told.caption, readouts(told))
    assert f"Each “{column}” is kept in one fold." in opened.caption
    assert not opened.caption.startswith("Choose")
    assert picture_of(data, **changes_of(opened, "They are independent")).caption.startswith(
        "Choose"
    )


def test_the_estimate_and_the_final_test_are_of_new_subjects():
    x = MICE.drop(columns=["mouse", "outcome"])
    honest = linear_error(x, MICE.outcome, cv=LeaveOneGroupOut(), groups=MICE.mouse)
    assert readouts(picture_of(MICE, model="linear"))["estimate"] == honest
    held = saved(picture_of(MICE, holdout="1"), "final-test.csv").line - 2
    assert not set(MICE.mouse[held]) & set(MICE.mouse.drop(held))
    tested = picture_of(MICE[:135], test=upload(MICE[135:], "later.csv"))
    assert set(MICE.mouse[saved(tested, "final-test.csv").line + 133]) == {6}
    assert "Dropped 15 rows whose subjects" in notes(tested)


def test_the_intervals_respect_subjects_and_their_script_prints_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    MICE.to_csv("mine.csv", index=False)
    picture, names = picture_of(MICE, view="coefficients"), {}
    assert "Zero lies outside 0 of 4 intervals" in picture.caption
    exec(picture.code, names)
    highs = saved(picture, "coefficients.csv")["95% to"]
    np.testing.assert_allclose(highs, names["estimate"] + names["reach"], 1e-5)


def test_copies_do_not_choose_one_neighbour():
    chance = np.random.default_rng(1)
    x = chance.normal(size=(400, 5)).round(3)
    bands = np.digitize(x[:, 0] + x[:, 1] + chance.normal(0, 0.9, 400), [-0.7, 0.7])
    table = pd.DataFrame(x).add_prefix("m").assign(y=np.array(list("abc"))[bands])
    table = pd.concat([table, table[:130]]).sample(frac=1, random_state=0)
    assert picture_of(table).caption == picture_of(table, rows="copies").caption
    assert "K = 1:" in picture_of(table, rows="independent").caption
    assert "K = 1:" not in picture_of(table).caption


@pytest.mark.parametrize("kind", [coarse_people, sorted_by_class])
def test_a_sound_table_gets_plain_advice(kind):
    picture = picture_of(kind(np.random.default_rng(1)))
    assert picture.caption.startswith("Choose")
    assert "other-estimate" not in readouts(picture)


def test_a_class_that_is_never_found_is_named():
    caption = picture_of((FILES / "rare_of_three.csv").read_bytes()).caption
    assert "It never finds “cancer”: it misses all 17." in caption


@pytest.mark.parametrize("recoded", [np.sign, np.exp, lambda change: 100 - 3 * change])
def test_an_input_that_gives_the_outcome_away_is_left_out_until_asked_for(recoded):
    a, change = np.random.default_rng(0).normal(size=(2, 80))
    table = pd.DataFrame({"a": a, "change": change, "y": recoded(change)}).round(3)
    opened = picture_of(table)
    assert "read straight off “change”" in notes(opened)
    assert readouts(opened) == readouts(picture_of(table.drop(columns="change")))
    insisted = picture_of(table, **changes_of(opened, "I would know it beforehand"))
    assert insisted.caption.startswith("Careful")
    assert changes_of(insisted, "Untick it") == {"inputs": "1"}


def test_the_suggested_inputs_can_always_be_fitted():
    chance = np.random.default_rng(0)
    numbers = {f"measure_{j}": chance.normal(size=300).round(2) for j in range(37)}
    labels = {f"feature_{j}": chance.choice(list("ABCDEFG")[: 3 + j % 4], 300) for j in range(43)}
    wide = pd.DataFrame(numbers | labels).assign(y=numbers["measure_0"] + chance.normal(size=300))
    gappy = pd.DataFrame(numbers).mask(chance.random((300, 37)) < 0.2).assign(y=wide.y)
    for table in (wide, gappy):
        picture = picture_of(table, view="coefficients")
        assert "Zero lies outside" in picture.caption
        assert "Not ticked, for too many gaps or labels" in notes(picture)


def test_an_input_that_becomes_mostly_missing_is_not_unticked_in_silence():
    boxes = pd.read_excel(FILES / "boxes.xlsx", "Boxes", engine="calamine")
    boxes.loc[:170, "noise"] = -99
    marked = picture_of(boxes, **changes_of(picture_of(boxes), "Count it as missing"))
    assert "Not ticked, for too many gaps or labels: “noise”." in notes(marked)


def test_only_a_slow_family_gets_fewer_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("components.labs.your_data.comparison.ALL_ROWS_SECONDS", 0.1)
    a, b, noise = np.random.default_rng(0).normal(size=(3, 6500)).round(3)
    table = pd.DataFrame({"a": a, "b": b, "y": a + noise})
    table.to_csv("mine.csv", index=False)
    linear = picture_of(table, model="linear")
    folds = PredefinedSplit(saved(linear, "predictions.csv").fold)
    assert readouts(linear)["estimate"] == linear_error(table[["a", "b"]], table.y, cv=folds)
    slopes = saved(picture_of(table, view="coefficients"), "coefficients.csv").coefficient[1:]
    np.testing.assert_allclose(slopes, LinearRegression().fit(np.c_[a, b], table.y).coef_, 1e-5)
    knn = picture_of(table, model="knn", holdout="1", split="3")
    assert "a random 5,000 rows are used for KNN." in notes(knn)
    assert set(readouts(knn).values()) <= set(output_of(knn.code).split())


def replaced(before, after, **choices):
    names = scene_of(before, **choices).ask.controls()["columns"]["default"]
    return scene_of(after, **choices, columns=names)


def test_choices_follow_their_columns_into_another_file():
    choices = {"outcome": "6", "inputs": "2,4", "model": "knn", "kinds": "5t", "missing": "4:54"}
    scene = replaced(STUDENTS, (FILES / "students_without_id.csv").read_bytes(), **choices)
    moved = {"outcome": "5", "inputs": "1,3", "model": "knn", "kinds": "4t", "missing": "3:54"}
    assert {key: scene.ask.text(key) for key in choices} == moved
    assert readouts(scene.picture) == readouts(picture_of(STUDENTS, **choices))
    assert replaced(MICE, MICE[MICE.columns[::-1]], rows="g1").ask.text("rows") == "g6"


def test_a_chosen_column_that_is_gone_is_named_and_another_table_starts_afresh():
    choices = {"outcome": "6", "inputs": "2,4", "model": "knn"}
    ask = replaced(STUDENTS, STUDENTS.drop(columns="hours"), **choices).ask
    assert (ask.text("inputs"), ask.notices) == (
        "3",
        ["This table lacks “hours”, which you had chosen."],
    )
    other = replaced(STUDENTS, MICE, **choices)
    assert (other.picture.caption, other.ask.notices) == (picture_of(MICE).caption, [])


def test_a_scrap_does_not_replace_a_table():
    with pytest.raises(InputError, match="your last table stays"):
        scene_of(STUDENTS[:3], columns=json.dumps(["y", "x", "y"]))


def test_a_model_that_was_picked_stays_in_the_comparison():
    picked = picture_of(STUDENTS, model="lda")
    left = picture_of(STUDENTS, model="knn", also="lda")
    assert words(card(left, "families").body) == words(card(picked, "families").body)
    assert left.caption == picked.caption


def test_importing_the_lab_loads_no_table_reader():
    code = "import sys, components.labs.your_data as lab; lab.LAB.settings; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"pandas", "core.tables.reader"} & set(loaded)
