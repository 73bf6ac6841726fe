"""What the table lab works out beyond a comparison: thresholds, coefficients and a final test."""

import numpy as np
import pandas as pd
import pytest
from made_up_tables import picture_of, saved, scene_of, upload
from scenes import card, output_of, picture_at, readouts, words
from scipy.stats import linregress
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import recall_score, roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict

CHANCE = np.random.default_rng(5)
A, B, NOISE = CHANCE.normal(size=(3, 150)).round(3)
NUMBERS = pd.DataFrame({"a": A, "b": B, "kind": list("uvw") * 50, "y": (A - B + NOISE).round(3)})
CLASSES = pd.DataFrame({"a": A, "b": B, "y": np.where(A + NOISE > 1.2, "yes", "no")})


@pytest.mark.parametrize("threshold", [0.5, 0.2])
def test_a_threshold_is_judged_on_held_out_scores(threshold):
    folds = PredefinedSplit(saved(picture_of(CLASSES, model="logistic"), "predictions.csv").fold)
    theirs, truly = LogisticRegression(C=1e9, tol=1e-10), CLASSES.y == "yes"
    scores = cross_val_predict(theirs, CLASSES[["a", "b"]], truly, cv=folds, method="predict_proba")
    called = scores[:, 1] > threshold
    expected = {
        "recall": recall_score(truly, called),
        "alarms": 1 - recall_score(~truly, ~called),
        "threshold-error": np.mean(called != truly),
        "area": roc_auc_score(truly, scores[:, 1]),
    }
    picture = picture_of(CLASSES, view="threshold", model="logistic", threshold=str(threshold))
    assert readouts(picture) == {id: f"{value:.3f}" for id, value in expected.items()}
    assert f"finds {(called & truly).sum()} of the {truly.sum()}" in picture.caption


def test_a_threshold_on_a_number_says_what_to_change():
    problem = card(picture_of(NUMBERS, view="threshold"), "problem")
    assert "Predict a column of labels" in words(problem.body)


def test_the_coefficients_are_those_of_an_independent_fit():
    picture = picture_of(NUMBERS, view="coefficients")
    found, x = saved(picture, "coefficients.csv"), pd.get_dummies(NUMBERS, drop_first=True)
    theirs = LinearRegression().fit(x.drop(columns="y"), x.y)
    assert list(found.input) == ["Intercept", "a", "b", "kind = v", "kind = w"]
    np.testing.assert_allclose(found.coefficient, [theirs.intercept_, *theirs.coef_], 1e-5)
    assert "ignore the choice of model" in picture.caption
    alone = saved(picture_of(NUMBERS, view="coefficients", inputs="1"), "coefficients.csv")
    assert alone["standard error"][1] == pytest.approx(linregress(A, NUMBERS.y).stderr, 1e-5)


@pytest.mark.reference
def test_advertisings_standard_errors_are_the_books(reference):
    picture = picture_of((reference / "islr" / "Advertising.csv").read_bytes(), view="coefficients")
    errors = saved(picture, "coefficients.csv")["standard error"]
    np.testing.assert_allclose(errors, [0.311908, 0.001395, 0.008611, 0.005871], atol=1e-6)


def test_separated_classes_get_coefficients_but_no_intervals():
    picture = picture_of(CLASSES.assign(y=A > 0), view="coefficients", inputs="1,2")
    assert "95%" not in words(card(picture, "coefficients").body)
    assert saved(picture, "coefficients.csv").coefficient[1] > 10


@pytest.mark.filterwarnings("error::UserWarning")  # neither labels nor the baseline are collinear
def test_a_test_file_is_matched_by_name(tmp_path, monkeypatch):
    train, test = NUMBERS[:100], NUMBERS[100:].query("kind != 'u'")[["y", "kind", "b", "a"]]
    monkeypatch.chdir(tmp_path)
    train.to_csv("mine.csv", index=False)
    test.to_csv("later.csv", index=False, sep=";", decimal=",")
    picture = picture_of(train, test=upload((tmp_path / "later.csv").read_bytes(), "later.csv"))
    x = pd.get_dummies(NUMBERS.drop(columns="y"))
    predicted = LinearRegression().fit(x[:100], train.y).predict(x.loc[test.index])
    error = np.mean((predicted - test.y) ** 2)
    assert readouts(picture)["final-error"] == f"{error:.3f}"
    assert f"Final test: {error:.3f}" in output_of(picture.code)
    np.testing.assert_allclose(saved(picture, "final-test.csv").iloc[:, -1], predicted, 1e-5)
    assert list(saved(picture, "curves.csv")["final test"].dropna()) == [pytest.approx(error, 1e-5)]


def test_a_test_file_that_does_not_match_costs_nothing_else():
    picture = picture_of(NUMBERS, test=upload(NUMBERS.drop(columns="b"), "later.csv"))
    assert "“later.csv” has no column “b”" in words(card(picture, "about").body)
    assert readouts(picture) == readouts(picture_of(NUMBERS))


def test_a_typed_level_is_in_the_download_and_has_no_say_in_the_choice():
    plain, typed = (picture_of(NUMBERS, model="knn", **more) for more in ({}, {"k": "4"}))
    row = saved(typed, "curves.csv").query("model == 'KNN' and level == 4")
    assert f"{row['cross-validated error'].item():.3f}" == readouts(typed)["estimate"]
    assert words(card(typed, "families").body) == words(card(plain, "families").body)


def test_hiding_the_test_error_keeps_it_out_of_the_downloads():
    picture = picture_of(NUMBERS, holdout="1", hide="test")
    assert "final test" not in saved(picture, "curves.csv")
    assert list(saved(picture, "final-test.csv")) == ["line"]


def test_long_names_that_differ_at_the_end_stay_distinct():
    start = "How much do you agree with each of the following statements about your town? - "
    scene = scene_of(NUMBERS.rename(columns={"a": start + "Safe", "b": start + "Clean"}))
    labels = [label for _, label in scene.ask.controls()["inputs"]["options"]]
    assert [label.split()[-1] for label in labels] == ["Safe", "Clean", "kind"]


def test_a_drawings_link_asks_for_no_file():
    assert "estimate" in readouts(picture_at("/your-data?view=draw&data=own"))
