"""An estimator sees what scikit-learn would show it, and so scores as it does there."""

import pickle
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import ensemble, linear_model, model_selection, neighbors, svm, tree
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.metrics import f1_score, make_scorer, roc_auc_score
from sklearn.model_selection import FixedThresholdClassifier, KFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

import ucurve as u

N = 72
MSE = "neg_mean_squared_error"


@pytest.fixture(autouse=True)
def _one_thread():
    with threadpool_limits(1):  # on a busy machine, OpenMP's threads mostly wait for each other
        yield


def table(seed=0, n=N):
    random = np.random.default_rng(seed)
    x = pd.DataFrame(
        {
            "size": random.normal(size=n),
            "small": random.normal(size=n).astype("float32"),
            "zone": random.integers(1, 5, n),
            "owner": random.random(n) < 0.5,
            "grade": pd.Categorical(random.choice([30, 10, 20], n), [30, 10, 20]),
            "town": random.choice(["Ely", "Ayr", "Rye"], n),
            "code": random.choice(["1", "2", "10"], n),
            "age": np.where(random.random(n) < 0.2, np.nan, random.normal(40, 9, n)),
            "kids": pd.array(random.choice([0, 1, 2, None], n), "Int64"),
            "job": random.choice(["clerk", "nurse", None], n),
        },
        index=random.permutation(n) + 100,
    )
    return x, x["size"] + 2 * (x.zone == 2) + (x.grade == 10) + random.normal(size=n)


LABELS = [
    [1, 2],
    [2, 1],
    [1, -1],
    [0.0, 1.0],
    [True, False],
    ["well", "ill"],
    ["1", "0"],
    [10, 2, 1],
    ["low", "medium", "high"],
]
NUMBERS = ["size", "small", "zone", "owner", "grade"]


def by_types(last):
    floats = make_pipeline(SimpleImputer(), StandardScaler())
    parts = (
        (floats, make_column_selector(dtype_include="floating")),
        (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_exclude="floating")),
    )
    return make_pipeline(make_column_transformer(*parts, sparse_threshold=0), last)


def by_index(frame):
    return np.column_stack([frame["size"], frame.index % 3])


def classifiers(labels):
    """Each with the columns that it can take."""
    named, logistic = labels[0], linear_model.LogisticRegression
    forest = ensemble.RandomForestClassifier(3, random_state=0, class_weight="balanced")
    if named != "1":  # scikit-learn itself looks for the weight of the number 1
        yield logistic(class_weight={named: 6}), NUMBERS
    yield DummyClassifier(strategy="constant", constant=np.array([named])), NUMBERS
    yield neighbors.KNeighborsClassifier(4), NUMBERS
    yield svm.SVC(gamma=2), NUMBERS
    yield GaussianNB(), NUMBERS
    yield forest, [*NUMBERS, "age"]
    yield ensemble.HistGradientBoostingClassifier(max_iter=2, min_samples_leaf=3), NUMBERS
    yield by_types(logistic()), [*NUMBERS, "town", "code", "age", "job"]
    if len(labels) == 2:
        yield FixedThresholdClassifier(logistic(), threshold=0.2, pos_label=named), NUMBERS


def regressors():
    ridge = linear_model.Ridge
    yield ridge(), [*NUMBERS, "code"]
    yield linear_model.SGDRegressor(random_state=0, max_iter=9, tol=None), NUMBERS
    yield tree.DecisionTreeRegressor(max_depth=3, random_state=0), [*NUMBERS, "age", "kids"]
    yield make_pipeline(SimpleImputer(strategy="constant"), ridge()), ["size", "age", "kids"]
    yield make_pipeline(FunctionTransformer(by_index), ridge()), ["size", "town"]
    yield by_types(ridge()), [*NUMBERS, "town", "code", "age", "job"]


def splitters(classes):
    yield KFold(3)
    yield KFold(3, shuffle=True, random_state=1)
    yield model_selection.ShuffleSplit(3, test_size=0.3, random_state=1)
    yield model_selection.RepeatedKFold(n_splits=2, n_repeats=2, random_state=1)
    yield model_selection.TimeSeriesSplit(2, test_size=12, gap=2)
    yield model_selection.GroupKFold(3)
    yield model_selection.PredefinedSplit(np.arange(N) % 4 - 1)
    yield [(np.arange(50), np.arange(40, N)), (np.arange(20, N)[::-1], np.arange(9))]
    if classes:
        yield model_selection.StratifiedKFold(3, shuffle=True, random_state=1)


@pytest.mark.parametrize("seed", range(60))
def test_cross_validate_is_cross_val_score(seed):
    random = np.random.default_rng(seed)

    def any_of(options):
        return (options := list(options))[random.integers(len(options))]

    (x, y), labels = table(seed), any_of(LABELS) if seed % 3 else None
    if labels:
        y = pd.Series(np.array(labels)[pd.qcut(y, len(labels), labels=False)], x.index)
        y = y.astype(pd.CategoricalDtype(labels)) if seed % 2 else y
        scorings = [None, None, "f1_macro", "balanced_accuracy"]
        scorings += [make_scorer(f1_score, pos_label=labels[0]), "roc_auc"] * (len(labels) == 2)
    else:
        scorings = [None, None, "r2", "neg_mean_absolute_error"]
    estimator, columns = any_of(classifiers(labels) if labels else regressors())
    x, splitter, scoring = x[columns], any_of(splitters(labels)), any_of(scorings)
    groups = np.arange(N) // 5 if isinstance(splitter, model_selection.GroupKFold) else None
    if seed % 2 and random.random() < 0.5:
        sample = u.Sample(x, y)
    else:
        sample = u.Sample.from_frame(x.assign(y=y), "y", columns)

    with warnings.catch_warnings(action="error", category=UserWarning):
        warnings.filterwarnings("ignore", module="sklearn")
        ours = u.cross_validate(estimator, sample, splitter, groups=groups, scoring=scoring)
        theirs = cross_val_score(
            estimator,
            x,
            y,
            cv=splitter,
            groups=groups,
            scoring=scoring or ("accuracy" if labels else MSE),
            error_score="raise",
        )
    expected = theirs if scoring else bool(labels) - theirs
    np.testing.assert_allclose(ours.per_fold[:, 0], expected, rtol=1e-6, atol=1e-12)


SEEN = []


class Spy(ClassifierMixin, BaseEstimator):
    def fit(self, x, y):
        SEEN.extend([x, y])
        self.classes_ = np.unique(y)
        return self

    def predict(self, x):
        SEEN.append(x)
        return np.repeat(self.classes_[0], len(x))


def test_it_is_handed_the_very_rows_with_their_types_gaps_names_and_index():
    x, y = table()
    x = x.assign(day=pd.date_range("2024-01-01", periods=N), words=[f"w {i}" for i in range(N)])
    y = pd.cut(y, 2, labels=["z", "a"]).rename("y")
    for sample in (u.Sample(x, y), u.Sample.from_frame(x.assign(y=y), "y", list(x))):
        SEEN.clear()
        u.cross_validate(Spy(), sample, [(np.arange(50), np.arange(50, N))])
        pd.testing.assert_frame_equal(SEEN[0], x[:50])
        pd.testing.assert_series_equal(SEEN[1], y[:50])
        pd.testing.assert_frame_equal(SEEN[2], x[50:])
        u.Estimator(Spy()).predict(sample, x.iloc[:5, ::-1].assign(town="Atlantis", other=1))
        pd.testing.assert_frame_equal(SEEN[-1], x[:5].assign(town="Atlantis"))


def test_a_transformer_that_works_in_place_alters_neither_the_frame_nor_the_sample():
    x, y = table()
    frame = x[["size"]].assign(y=y)
    sample = u.Sample.from_frame(frame, "y")
    u.error_curve(make_pipeline(StandardScaler(copy=False), svm.SVR()), sample, sample)
    assert frame["size"].equals(table()[0]["size"])
    pd.testing.assert_frame_equal(sample.to_frame(), frame)


def test_an_array_keeps_its_type():
    SEEN.clear()
    sample = u.Sample(np.arange(8, dtype="int16"), list("abababab"))
    u.cross_validate(Spy(), sample, 2)
    assert (SEEN[0].dtype, SEEN[2].dtype, set(SEEN[1])) == ("int16", "int16", {"a", "b"})


def test_a_polars_frame_is_taken_by_name_and_handed_on():
    x, y = table()
    frame = pl.DataFrame({name: x[name].tolist() for name in ("size", "zone", "town")})
    frame = frame.with_columns(y=pl.Series(y.to_numpy()))
    parts = (OneHotEncoder(), ["town", "zone"]), ("passthrough", ["size"])
    model = make_pipeline(make_column_transformer(*parts), linear_model.Ridge())
    theirs = cross_val_score(model, frame.drop("y"), frame["y"], cv=KFold(3), scoring=MSE)
    for sample in (u.Sample.from_frame(frame, "y"), u.Sample(frame.drop("y"), frame["y"])):
        np.testing.assert_allclose(u.cross_validate(model, sample, KFold(3)).mean, -theirs.mean())
        backwards = frame.select(frame.columns[::-1])
        np.testing.assert_allclose(u.KNN(1).predict(sample, backwards)[0], y)
    SEEN.clear()
    u.cross_validate(Spy(), u.Sample.from_frame(frame, "town"), 2)
    assert [type(seen) for seen in SEEN[:3]] == [pl.DataFrame, pl.Series, pl.DataFrame]


def test_free_text_and_new_labels_reach_the_pipeline():
    x, y = table()
    x["words"] = [f"{town} number {row}" for row, town in enumerate(x.town)]
    model = make_pipeline(make_column_transformer((CountVectorizer(), "words")), svm.SVR())
    train, test = (u.Sample(x[["words"]][rows], y[rows]) for rows in (x.owner, ~x.owner))
    misses = model.fit(x[x.owner], y[x.owner]).predict(x[~x.owner]) - y[~x.owner]
    assert u.error_curve(model, train, test).test[0] == pytest.approx(np.mean(misses**2))


def test_a_files_classes_are_the_numbers_that_they_spell():
    x, y = table()
    frame = x[["size"]].assign(y=np.where(y > 1, 1, 2))
    sample = u.read_sample(frame.to_csv(index=False).encode(), "a.csv", "y", ["size"])
    always = DummyClassifier(strategy="constant", constant=1)
    assert u.error_curve(always, sample, sample).test[0] == np.mean(frame.y != 1)


def test_levels_of_an_imputer_are_told_apart():
    x, y = table()
    pipeline = make_pipeline(SimpleImputer(), linear_model.Ridge())
    model = u.Estimator(pipeline, "simpleimputer__strategy", ["constant", "mean"])
    x, y = x[["size", "age"]], y + x.age.fillna(40)
    knob = {"param_name": model.parameter, "param_range": model.levels}
    _, theirs = model_selection.validation_curve(pipeline, x, y, cv=KFold(3), scoring=MSE, **knob)
    ours = u.cross_validate(model, u.Sample.from_frame(x.assign(y=y), "y"), KFold(3))
    np.testing.assert_allclose(ours.per_fold, -theirs.T)
    assert ours.best_level == "mean"


def test_a_long_frame_keeps_every_row():
    x, y = table(n=6000)
    assert len(u.Sample.from_frame(x.assign(y=y), "y")) == 6000


GAPPED = table()[0][["size", "age", "job"]].assign(y=table()[1], wins=table()[1] > 1)
FULL = GAPPED.notna().all(axis=1).to_numpy()
IDS = np.arange(N) % 3
CALLS = {
    "count": lambda m, s, rows: u.cross_validate(m, s, 4, seed=3).per_fold,
    "leave one out": lambda m, s, rows: u.cross_validate(m, s, len(s)).per_fold,
    "ids": lambda m, s, rows: u.cross_validate(m, s, IDS[rows]).predictions,
    "splitter": lambda m, s, rows: u.cross_validate(m, s, KFold(3)).per_fold,
    "groups": lambda m, s, rows: u.cross_validate(m, s, 2, groups=IDS[rows]).per_fold,
    "groups of the complete": lambda m, s, rows: u.cross_validate(m, s, 2, groups=IDS[FULL]).mean,
    "errors": lambda m, s, rows: u.error_curve(m, s, s).test,
    "learning": lambda m, s, rows: u.learning_curve(m, s, [9, 18], folds=2).test,
    "predictions": lambda m, s, rows: m.predict(s, GAPPED[rows])[:, FULL[rows]],
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("model", [u.KNN(3), u.Estimator(linear_model.Ridge())], ids=repr)
def test_a_model_that_takes_no_gaps_gets_the_complete_rows_and_says_so(model, call):
    def on(rows):
        sample = u.Sample.from_frame(GAPPED[rows], "y", ["size", "age", "job"])
        return CALLS[call](model, sample, rows)

    said = f"Dropped {(~FULL).sum()} rows with a missing value. “job” has the most gaps"
    with pytest.warns(UserWarning, match=said) as heard:
        ours = on(np.ones(N, bool))
    assert [warning.filename for warning in heard] == [__file__]
    np.testing.assert_allclose(ours, on(FULL))


@pytest.mark.filterwarnings("ignore:Dropped")
def test_rows_that_are_left_out_have_no_fold_and_no_prediction():
    sample = u.Sample.from_frame(GAPPED, "wins", ["size", "age", "job"])
    assert ((u.cross_validate(u.Logistic(), sample, 3).fold_ids >= 0) == FULL).all()
    assert (np.isnan(u.Logistic().predict(sample, sample.x)[0, :, 0]) != FULL).all()
    complete = sample.subset(FULL)
    areas = [u.roc_curve(u.Logistic(), s, s).area for s in (sample, complete)]
    slopes = [
        u.coefficient_intervals(u.Logistic(), s).estimate.tolist() for s in (sample, complete)
    ]
    assert (areas[0], slopes[0]) == (areas[1], slopes[1])


@pytest.mark.parametrize(
    ("estimator", "method"),
    [
        (linear_model.SGDClassifier(random_state=0), "decision_function"),
        (linear_model.SGDClassifier("log_loss", random_state=0), "decision_function"),
        (FixedThresholdClassifier(GaussianNB(), threshold=0.001), "predict_proba"),
    ],
)
def test_an_roc_curve_keeps_the_estimators_own_ranking(estimator, method):
    random = np.random.default_rng(0)
    y = random.random(300) < 0.3
    x = random.normal(110, 50, (300, 20)) + 20 * np.outer(y, [1, -1] * 10)
    train, test = u.Sample(x[:200], y[:200]), u.Sample(x[200:], y[200:])
    scores = getattr(estimator.fit(x[:200], y[:200]), method)(x[200:]).reshape(100, -1)[:, -1]
    area = roc_auc_score(y[200:], scores)
    assert u.roc_curve(estimator, train, test).area == pytest.approx(area)
    if not hasattr(estimator, "predict_proba"):
        ours = u.Estimator(estimator).predict(train, x[200:])[0, :, 1]
        assert roc_auc_score(y[200:], ours) == pytest.approx(area)


@pytest.mark.parametrize("scoring", ["roc_auc", "neg_brier_score", "accuracy", None])
@pytest.mark.parametrize("splitter", list(splitters(True))[1:5], ids=lambda s: type(s).__name__)
def test_our_own_models_take_splitters_and_scorers(splitter, scoring):
    x, y = table()
    x, y = x[["size", "small"]], pd.cut(y, [-9, 1, 9], labels=[1, 0])
    ours = u.cross_validate(u.KNN([9, 3]), u.Sample(x, y), splitter, scoring=scoring).per_fold
    theirs = cross_val_score(neighbors.KNeighborsClassifier(3), x, y, cv=splitter, scoring=scoring)
    np.testing.assert_allclose(ours[:, 1], theirs if scoring else 1 - theirs)


@pytest.mark.parametrize("scoring", [None, MSE])
@pytest.mark.parametrize("ks", [[1, 3, 6, 9, 14, 30], [30, 14, 9, 6, 3, 1]])
def test_the_best_level_and_the_one_standard_error_level(ks, scoring):
    sample, model = u.named_curve().sample(80, 1), neighbors.KNeighborsRegressor()
    search = model_selection.GridSearchCV(model, {"n_neighbors": ks}, cv=KFold(5), scoring=MSE)
    found = search.fit(sample.x, sample.y).cv_results_
    enough = search.best_score_ - found["std_test_score"][search.best_index_] / np.sqrt(5 - 1)
    model = u.Estimator(model, "n_neighbors", ks)
    ours = pickle.loads(pickle.dumps(u.cross_validate(model, sample, KFold(5), scoring=scoring)))
    assert ours.best_level == search.best_params_["n_neighbors"]
    assert ours.one_standard_error_level == max(np.array(ks)[found["mean_test_score"] >= enough])
    assert ours.one_standard_error_level > ours.best_level
    fitted = model.fitted(sample, ours.best_level)
    np.testing.assert_array_equal(fitted.predict(sample.x), search.predict(sample.x))
    assert ours.plot().data


def test_levels_print_as_they_were_given():
    found = u.cross_validate(u.RidgeRegression([10, 1, 0.1]), u.named_curve().sample(20, 1), 2)
    assert list(map(str, found.levels)) == list(map(str, found.to_frame().index))
    assert str(found.levels) == "(10, 1, 0.1)"


def test_a_tables_learning_curve_grows_to_its_cross_validation():
    sample = u.named_mixture().sample(90, 1)
    by_class, splitter = sample.subset(np.argsort(sample.y)), KFold(3, shuffle=True, random_state=0)
    curve = u.learning_curve(u.KNN([1, 5]), by_class, [25, 60], folds=splitter)
    theirs = cross_val_score(neighbors.KNeighborsClassifier(5), by_class.x, by_class.y, cv=splitter)
    assert curve.test[1, 1] == pytest.approx(1 - theirs.mean())
    assert curve.train[0, 0] == 0 < curve.train[0, 1]  # a few rows are not all of one class


LINE = u.named_curve().sample(20, 1)
MISTAKES = {
    r"write KFold\(…\)": lambda: u.cross_validate(u.KNN(1), LINE, KFold),
    "KFold could not split": lambda: u.cross_validate(u.KNN(1), LINE, KFold(21)),
    "must pair": lambda: u.cross_validate(u.KNN(1), LINE, [([0, 1], [20])]),
    "not 'auc'": lambda: u.cross_validate(u.KNN(1), LINE, 2, scoring="auc"),
    "could not be scored": lambda: u.cross_validate(u.KNN(1), LINE, 2, scoring="accuracy"),
    "not kept with scoring": lambda: u.cross_validate(u.KNN(1), LINE, 2, scoring="r2").predictions,
    "twice": lambda: u.cross_validate(u.KNN(1), LINE, [([0], [1]), ([2], [1])]).fold_ids,
    "fold has 10 rows": lambda: u.learning_curve(u.KNN(1), LINE, [11], folds=2),
    "which level": lambda: u.Estimator(svm.SVR(), "C", [1, 2]).fitted(LINE),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named(message):
    with pytest.raises(u.InputError, match=message):
        MISTAKES[message]()


@pytest.mark.parametrize("algorithm", ["brute", "kd_tree"])
def test_a_tied_vote_goes_as_it_does_there_whatever_the_order_of_the_classes(algorithm):
    x, y = table()
    x, y = x[["size", "small"]], pd.qcut(y, 3, ["low", "medium", "high"])
    model = neighbors.KNeighborsClassifier(2, algorithm=algorithm)
    sample = u.Sample(x, y)
    ours = np.take(sample.classes, u.Estimator(model).predict(sample, x)[0].argmax(axis=1))
    np.testing.assert_array_equal(ours, model.fit(x, y).predict(x))
