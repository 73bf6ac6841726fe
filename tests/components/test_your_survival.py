"""Survival analysis of a user's table, through the page's own path."""

import json

import numpy as np
import pandas as pd
import pytest
from made_up_tables import changes_of, notes, picture_of, saved, scene_of
from scenes import card, output_of, readouts, words

from core.tables.lifetimes import guess_events


def made_up(rows=60):
    chance = np.random.default_rng(1)
    columns = {"months": chance.integers(0, 30, rows), "status": chance.binomial(1, 0.7, rows)}
    others = {"arm": chance.choice(["a", "b", "c"], rows), "age": chance.integers(40, 80, rows)}
    return pd.DataFrame(columns | others)


def page(frame, **settings):
    return picture_of(frame, view="survival", **settings)


@pytest.mark.reference
@pytest.mark.parametrize("codes", [(0, 1), (1, 2), ("alive", "dead"), ("Censored", "Tumour")])
def test_brain_cancer_as_r_has_it(reference, codes):
    frame = pd.read_csv(reference / "islr/BrainCancer.csv")
    frame["status"] = np.array(codes)[frame.status]
    for time, survival in (("20", 0.7131905), ("40", 0.5524758)):
        picture = page(frame, at=time, group="1")
        assert picture.quantities["survival"].value == pytest.approx(survival, abs=1e-7)
    assert picture.quantities["log-rank"].value == pytest.approx(1.440495, abs=1e-6)
    ((term, *numbers),) = saved(picture, "cox.csv").to_numpy()
    assert (term, numbers[:2]) == ("sex = Male", pytest.approx([0.4076685, 0.3420042], abs=1e-7))
    assert f"the event is “{codes[1]}”" in notes(picture)


@pytest.mark.parametrize(
    ("name", "levels", "events"),
    [
        ("status", [0, 1], [1]),
        ("status", [1, 2], [2]),
        ("status", [1], [1]),
        ("status", [0], []),
        ("status", [0, 1, 2], None),
        ("censored", [0, 1], [0]),
        ("censored", [1, 2], None),
        ("cens", [0, 1], None),
        ("alive", ["No", "Yes"], ["No"]),
        ("died", ["FALSE", "TRUE"], ["TRUE"]),
        ("status", ["event", "no event"], ["event"]),
        ("status", ["censored", "not censored"], ["not censored"]),
        ("status", ["relapse", "relapse-free"], ["relapse"]),
        ("status", ["0:LIVING", "1:DECEASED"], ["1:DECEASED"]),
        ("status", ["Dead", "alive", "dead", "lost"], ["Dead", "dead"]),
        ("status", ["alive", "dead", "transplant"], None),
        ("status", ["left", "stayed"], None),
    ],
)
def test_the_event_is_guessed_only_where_the_table_settles_it(name, levels, events):
    assert guess_events(name, levels) == events


def test_she_can_swap_the_event():
    frame = made_up()
    swapped = page(frame, **changes_of(page(frame), "Swap them"))
    assert readouts(swapped) == readouts(page(frame.assign(status=1 - frame.status)))
    assert "the event is “0”" in notes(swapped)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"months": [3, -2, *range(58)]}, "“months” is negative (-2) on line 3"),
        ({"months": 0}, "0 in every row"),
        ({"months": "2020-01-01"}, "holds text or dates"),
        ({"status": 0}, "no event in “status”"),
        ({"status": "alive"}, "no event in “status”"),
        ({"status": [0, 1, 2] * 20}, "Which value of “status”"),
    ],
)
def test_a_table_that_cannot_be_used_gets_its_cause(change, said):
    assert said in words(card(page(made_up().assign(**change), time="1"), "problem").body)


def test_the_script_prints_the_page_and_a_gap_in_an_input_spares_the_curves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = made_up()
    frame.loc[:2, "age"] = 999
    frame.to_csv("mine.csv", index=False)
    first = page(frame, group="3", covariates="4")
    assert "999 fills 3 rows" in notes(first)
    picture = page(frame, group="3", covariates="4", **changes_of(first, "Count it as missing"))
    assert readouts(picture) == readouts(page(frame, group="3"))
    printed = output_of(picture.code)
    assert set(readouts(picture).values()) <= set(printed.split())
    ratios = np.array(printed.split("[")[1].split("]")[0].split(), dtype=float)
    assert saved(picture, "cox.csv")["hazard ratio"].to_numpy() == pytest.approx(ratios)


def test_copies_of_a_patient_prove_no_more_than_she_does():
    frame = made_up(100).assign(months=np.random.default_rng(2).exponential(size=100))
    once = page(frame, group="3")
    often = page(pd.concat([frame.assign(patient_id=range(100))] * 4), group="3")
    errors = [saved(it, "cox.csv")["standard error"].to_numpy() for it in (once, often)]
    assert errors[1] == pytest.approx(errors[0], rel=0.2)
    assert "log-rank" not in readouts(often)


def test_a_sorted_or_tiny_table_is_tested_and_a_group_with_no_event_keeps_its_curve():
    frame = made_up()
    assert "log-rank" in readouts(page(frame.sort_values(["arm", "months"]), group="3"))
    assert readouts(page(frame[:6]))["events"] == str(frame.status[:6].sum())
    picture = page(frame.assign(status=frame.status * (frame.arm != "c")), group="3")
    assert "“arm = c” has no finite" in words(card(picture, "cox").body)
    assert len(saved(picture, "groups.csv")) == 3
    assert set(saved(picture, "curves.csv").group) == {"a", "b"}


def test_choices_follow_their_columns_to_another_file():
    frame = made_up()
    chosen = {"view": "survival", "time": "1", "event": "2", "group": "3", "covariates": "4"}
    scene = scene_of(frame[frame.columns[::-1]], columns=json.dumps(["age", *frame]), **chosen)
    assert [scene.ask.text(key) for key in list(chosen)[1:]] == ["4", "3", "2", "1"]
