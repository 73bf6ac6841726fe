"""The table lab's advice, on tables whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from made_up_tables import (
    changes_of,
    chosen_unwarned,
    copied_noise,
    grouped_noise,
    grouped_signal,
    notes,
    picture_of,
    pure_noise,
    random_walks,
    rare_noise,
    signal,
    signal_in_time,
)
from sampling import one_in
from scenes import output_of, picture_at, readouts
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneGroupOut, TimeSeriesSplit, cross_val_score
from sklearn.neighbors import KNeighborsRegressor


@pytest.mark.parametrize(
    ("kind", "trials"),
    one_in(3, [(pure_noise, 100), (grouped_noise, 100), (random_walks, 100), (rare_noise, 20)]),
)
def test_at_most_one_noise_in_twenty_is_recommended_without_a_warning(kind, trials):
    assert chosen_unwarned(kind, range(trials)) <= trials / 20


@pytest.mark.parametrize(("kind", "least"), [(signal, 9), (grouped_signal, 9), (signal_in_time, 6)])
def test_a_moderate_signal_is_still_recommended(kind, least):
    assert chosen_unwarned(kind, range(10)) >= least


def mean_error(estimator, table, **split):
    x, scoring = table[["a", "b"]], "neg_mean_squared_error"
    return f"{-cross_val_score(estimator, x, table.y, scoring=scoring, **split).mean():.3f}"


def test_groups_are_noticed_and_then_kept_together():
    chance, who = np.random.default_rng(0), np.repeat(np.arange(10), 6)
    a, b, y = chance.normal(size=(3, 10))[:, who] + 0.05 * chance.normal(size=(3, 60))
    table = pd.DataFrame({"pot": [f"p{i}" for i in who], "a": a, "b": b, "y": y})
    settings = {"inputs": "2,3", "model": "knn", "k": "1", "standardise": "0"}
    honest = mean_error(KNeighborsRegressor(1), table, cv=LeaveOneGroupOut(), groups=who)
    kept = picture_of(table, **settings)
    assert "The rows seem to come in groups, by “pot”" in notes(kept)
    assert readouts(kept)["estimate"] == honest
    assert not kept.caption.startswith("Choose")
    trusted = picture_of(table, **settings, **changes_of(kept, "They are independent"))
    assert readouts(kept)["other-estimate"] == readouts(trusted)["estimate"]
    assert trusted.caption.startswith("Choose KNN")


def test_dates_put_shuffled_rows_in_order():
    a, b, y = np.random.default_rng(1).normal(size=(3, 100)).cumsum(axis=1)
    days = pd.date_range("2031-01-01", periods=100).strftime("%d.%m.%Y")
    table = pd.DataFrame({"when": days, "a": a, "b": b, "y": y})
    shuffled = table.sample(frac=1, random_state=0)
    shown = readouts(picture_of(shuffled, model="linear"))["estimate"]
    assert shown == mean_error(LinearRegression(), table, cv=TimeSeriesSplit(10, test_size=5))


@pytest.mark.parametrize("kind", [grouped_noise, copied_noise, random_walks])
@pytest.mark.parametrize("seed", [0, 1])
def test_the_script_prints_both_estimates(kind, seed, tmp_path, monkeypatch):
    table = kind(np.random.default_rng(seed))
    monkeypatch.chdir(tmp_path)
    table.to_csv("mine.csv", index=False)
    picture = picture_of(table, holdout=str(seed))
    assert "other-estimate" in readouts(picture)
    assert set(readouts(picture).values()) <= set(output_of(picture.code).split())


def test_an_exact_law_is_not_called_luck():
    table = pd.DataFrame({"year": range(2001, 2021), "y": np.arange(20) * 2.5})
    assert picture_of(table).caption.startswith("Choose")


@pytest.mark.parametrize("inputs", ["3,6", "4,6", "2,3", "2,3,4,5,6,7"])
def test_the_penguins_draw_no_false_alarm(inputs):
    picture = picture_at(f"/your-data?inputs={inputs}&model=logistic")
    assert not [
        sign for sign in ("groups", "repeat each", "straight off") if sign in notes(picture)
    ]
    is_perfect = readouts(picture)["train-error"] == "0.000"
    assert any("perfectly" in notice for notice in picture.notices) == is_perfect


def test_a_real_collinearity_names_its_columns():
    a, b, c, y = np.random.default_rng(0).integers(100, size=(4, 40))
    table = pd.DataFrame({"men": a, "age": c, "women": b, "all": a + b, "y": y})
    assert "“men”, “women” and “all” repeat each other" in notes(picture_of(table))


def test_a_rare_class_is_judged_by_how_well_it_is_ranked():
    chance = np.random.default_rng(0)
    ill = chance.random(600) < 0.05
    table = pd.DataFrame({"a": chance.normal(1.6 * ill), "b": chance.normal(size=600), "y": ill})
    caption = picture_of(table).caption
    assert caption.startswith("Choose")
    assert "is rare" in caption
    # Two normal curves 1.6 apart have an area of Φ(1.6 / √2).
    assert float(caption.partition("it has ")[2][:4]) == pytest.approx(0.87, abs=0.05)


@pytest.mark.parametrize("share", [0.25, 0.9])
def test_a_missing_code_is_noticed_however_common_and_can_be_marked(share):
    a, b, y = np.random.default_rng(0).uniform(0, 12, size=(3, 200)).round(1)
    a[: round(200 * share)] = -200
    table = pd.DataFrame({"a": a, "b": b, "y": y})
    noticed = picture_of(table)
    assert f"−200 fills {200 * share:.0f} rows of “a”" in notes(noticed)
    marked = picture_of(table, **changes_of(noticed, "Count it as missing"))
    assert readouts(marked) == readouts(picture_of(table.replace(-200, np.nan)))
    assert changes_of(marked, "Undo") == {"missing": ""}


def test_an_outcome_is_asked_for_unless_its_name_settles_it():
    a, b = np.random.default_rng(0).normal(size=(2, 40))
    others = {"a": a, "b": b, "split": ["train", "test"] * 20, "phone": 5550001001 + np.arange(40)}
    named = picture_of(pd.DataFrame({"diagnosis": list("BBMM") * 10} | others))
    assert "commonest class" in named.caption
    assert "guess." not in notes(named)
    guessed = picture_of(pd.DataFrame(others))
    assert "“b” is only a guess" in notes(guessed)
    assert "guess." not in notes(picture_of(pd.DataFrame(others), **changes_of(guessed, "Keep it")))


@pytest.mark.reference
@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("grouped", "against 0.500. Each “plant” is kept in one fold."),
        ("duplicated", "may be luck. Copies are kept in one fold."),
        ("rare_class", "“ill” is rare (13% of rows)"),
        ("quasi_separated", "elsewhere the classes mix"),
        ("missing_code", "−200 fills 3 rows"),
        ("outcome_first", "'diagnosis', ["),
        ("one_stray_byte", "read as Western (Windows-1252)"),
    ],
)
def test_the_awkward_tables(reference, name, said):
    data = (reference / "awkward" / f"{name}.csv").read_bytes()
    picture = picture_of(data, **({"model": "logistic"} if name == "quasi_separated" else {}))
    assert said in " ".join([picture.caption, notes(picture), *picture.notices, picture.code])
