"""DataFrames in: names are kept and matched, and a Pipeline gets the columns that it asks for."""

import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

import ucurve as u

RAW = u.read_table(u.example_file("penguins"), "penguins.csv")
PENGUINS = RAW.dropna()
INPUTS = ["bill_length_mm", "island", "body_mass_g", "sex"]
SAMPLE = u.Sample.from_frame(PENGUINS, "species", INPUTS)


def test_a_frame_gives_the_sample_that_its_file_gives():
    whole = u.Sample.from_frame(RAW, "species", INPUTS)
    pd.testing.assert_frame_equal(whole.to_frame(), RAW[[*INPUTS, "species"]])
    ours = whole.complete()
    with pytest.warns(UserWarning, match="Dropped 11 rows"):
        theirs = u.read_sample(u.example_file("penguins"), "penguins.csv", "species", INPUTS)
    np.testing.assert_array_equal(ours.x, theirs.x)
    np.testing.assert_array_equal(ours.y, theirs.y)
    assert (ours.classes, ours.names) == (theirs.classes, theirs.names)
    pd.testing.assert_frame_equal(ours.to_frame(), RAW.iloc[ours.rows][[*INPUTS, "species"]])


def test_the_frames_own_types_are_understood():
    frame = pd.DataFrame(
        {
            "id": range(1, 31),
            "dose": pd.array([None, *range(2, 60, 2)], "Int64"),
            "smokes": [True, False, False] * 10,
            "site": pd.Categorical([3, 1] * 15),
            7: np.linspace(0, 1, 30),
            "risk": pd.Categorical(["low", "high"] * 15, ["low", "medium", "high"], ordered=True),
        }
    ).set_axis(["same"] * 30)
    with pytest.warns(UserWarning, match="Left out “id”") as heard:
        sample = u.Sample.from_frame(frame, "risk").complete()
    assert [warning.filename for warning in heard] == [__file__]
    assert sample.names == ("dose", "smokes = True", "site = 3", "7")
    assert sample.classes == ("low", "high")
    assert (sample.x[0].tolist(), sample.y[0]) == ([2, 0, 0, 1 / 29], 1)
    assert u.Sample.from_frame(frame, "smokes", [7]).classes == (False, True)
    assert u.Sample.from_frame(frame, "smokes", 7, "regression").y[:2].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("y", "given", "classes", "indices"),
    [
        (["b", "a", "b"], (), ("a", "b"), [1, 0, 1]),
        (pd.Series(["b", "a", "b"]), ("b", "c", "a"), ("b", "c", "a"), [0, 2, 0]),
        (np.array([True, False, True]), (), (False, True), [1, 0, 1]),
        ([True, False, True], ("no", "yes"), ("no", "yes"), [1, 0, 1]),
        (pd.Categorical([5, 2, 5], [5, 9, 2]), (), (5, 2), [0, 1, 0]),
        (["1.5", "2", "3"], (), (), [1.5, 2, 3]),
    ],
)
def test_an_outcome_names_its_own_classes(y, given, classes, indices):
    sample = u.Sample([1, 2, 3], y, given)
    assert (sample.classes, sample.y.tolist()) == (classes, indices)


def test_columns_are_matched_by_name():
    right = u.KNN(5).predict(SAMPLE, SAMPLE.x)
    np.testing.assert_array_equal(u.KNN(5).predict(SAMPLE, PENGUINS.iloc[:, ::-1]), right)
    direct = u.Sample(PENGUINS[INPUTS], PENGUINS["species"])
    np.testing.assert_array_equal(u.KNN(5).predict(direct, PENGUINS[INPUTS[::-1]]), right)
    strangers = pd.DataFrame(SAMPLE.x, columns=list("abcdef"))
    with pytest.warns(UserWarning, match="taken by position"):
        np.testing.assert_array_equal(u.KNN(5).predict(SAMPLE, strangers), right)


def test_a_test_set_may_have_another_order_and_fewer_labels():
    rows = ((PENGUINS.species != "Chinstrap") & (PENGUINS.island != "Dream")).to_numpy()
    test = u.Sample.from_frame(PENGUINS[rows], "species", INPUTS[::-1])
    assert test.inputs < SAMPLE.inputs
    errors = [u.error_curve(u.KNN(9), SAMPLE, t).test[0] for t in (test, SAMPLE.subset(rows))]
    assert errors[0] == errors[1] > 0


class BillAndIsland(TransformerMixin, BaseEstimator):
    def fit(self, x, y):
        return self

    def transform(self, x):
        return np.column_stack([x["bill_length_mm"], x["island"] == "Dream"])


def by_columns(numbers, labels):
    columns = make_column_transformer((StandardScaler(), numbers), (OneHotEncoder(), labels))
    return make_pipeline(columns, LogisticRegression(C=0.01))


@pytest.mark.parametrize(
    "estimator",
    [
        by_columns(["bill_length_mm"], ["island", "sex"]),
        by_columns(*(make_column_selector(dtype_include=t) for t in ("number", "category"))),
        make_pipeline(BillAndIsland(), DecisionTreeClassifier(max_depth=1, random_state=0)),
        HistGradientBoostingClassifier(max_iter=2, categorical_features=["island", "sex"]),
        by_columns(["body_mass_g"], ["sex"]).set_params(
            logisticregression__class_weight={"Adelie": 1, "Chinstrap": 9, "Gentoo": 1}
        ),
    ],
)
@threadpool_limits.wrap(1)  # on a busy machine, OpenMP's threads mostly wait for each other
def test_a_pipeline_scores_as_it_does_in_scikit_learn(estimator):
    frame = PENGUINS.astype({"island": "category", "sex": "category"})
    ours = u.cross_validate(estimator, u.Sample.from_frame(frame, "species", INPUTS), 3)
    split = PredefinedSplit(ours.fold_ids)
    theirs = cross_val_score(estimator, frame[INPUTS], frame["species"], cv=split)
    np.testing.assert_allclose(ours.per_fold[:, 0], 1 - theirs, atol=1e-12)


def test_a_bare_estimator_gets_labels_as_indicators():
    tree = DecisionTreeClassifier(max_depth=2, random_state=0)
    with warnings.catch_warnings(action="error"):
        ours = u.error_curve(tree, SAMPLE, SAMPLE).train[0]
    assert ours == pytest.approx(1 - tree.fit(SAMPLE.x, SAMPLE.y).score(SAMPLE.x, SAMPLE.y))


def test_a_path_reads_as_its_bytes_do(tmp_path):
    path = tmp_path / "auto.csv"
    path.write_bytes(data := u.example_file("auto"))
    right = u.read_sample(data, "auto.csv", "mpg", ["weight"]).x
    for sample in (
        u.read_sample(path, "mpg", ["weight"]),
        u.read_sample(str(path), "mpg", "weight"),
        u.read_sample(path, "mpg", ["weight"], "regression"),
        u.read_sample(path, "mpg", inputs=["weight"]),
        u.read_sample(path, outcome="mpg", inputs=["weight"]),
        u.read_sample(path, "cars", "mpg", ["weight"]),
    ):
        np.testing.assert_array_equal(sample.x, right)


def test_a_frame_can_be_corrected_and_put_in_time_order_as_a_file_can():
    days = pd.date_range("2024-01-01", periods=13)[::-1]
    frame = pd.DataFrame({"day": days, "code": [1, 2, 3] * 4 + [1], "y": [*"123456789012", "?"]})
    kinds = {"code": "text", "y": "numeric"}
    with pytest.warns(UserWarning, match="Dropped 1 row|counts as missing: 1 value"):
        table = u.read_prepared(frame, "table", "y", ["code"], "regression", kinds=kinds)
    assert table.features == ("code = 1", "code = 2", "code = 3")
    assert table.sample.y.tolist() == [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2]
    assert table.times("day").tolist() == list(range(12, 0, -1))


MISTAKES = {
    "no column “sex”": lambda: u.KNN(1).predict(SAMPLE, PENGUINS[INPUTS[:3]]),
    "island holds “Atlantis”": lambda: u.KNN(1).predict(SAMPLE, PENGUINS.assign(island="Atlantis")),
    "Every row has a missing value": lambda: u.KNN(1).predict(SAMPLE, PENGUINS.assign(sex=None)),
    r"y\[1\] is missing": lambda: u.Sample([1, 2, 3], ["a", None, "b"]),
    "only one class, 'a'": lambda: u.Sample([1, 2], ["a", "a"]),
    "Two columns are named “sex”": lambda: u.Sample.from_frame(RAW[["sex", "sex"]], "sex"),
    "no column “Species”": lambda: u.Sample.from_frame(RAW, "Species", INPUTS),
    "name of a column, not a Series": lambda: u.Sample.from_frame(RAW, RAW["species"]),
    "DataFrame, not dict": lambda: u.Sample.from_frame({}, "y"),
    "Write Sample.from_frame": lambda: u.cross_validate(u.KNN(1), RAW, 5),
    "nowhere.csv” cannot be opened": lambda: u.read_sample("nowhere.csv", "y", ["x"]),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named(message):
    with pytest.raises(u.InputError, match=message):
        MISTAKES[message]()
