"""scikit-learn's estimators as models, against scikit-learn used directly."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.cluster import KMeans
from sklearn.linear_model import Lasso as CoordinateLasso
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model import Ridge as PlainRidge
from sklearn.model_selection import FixedThresholdClassifier, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from components.framework.files import ROOT
from core.models import library
from core.models.penalised import Lasso, Ridge
from ucurve import (
    KNN,
    Estimator,
    InputError,
    Sample,
    Surface,
    bias_variance,
    cross_validate,
    error_curve,
    named_curve,
    named_mixture,
)

THREE = named_mixture("three", 0.6).sample(90, 1)
TWO = named_mixture().sample(90, 1)
CURVE = named_curve().sample(40, 1)


class Sign(ClassifierMixin, BaseEstimator):
    """It has neither probabilities nor a decision function."""

    def fit(self, x, y):
        self.classes_ = np.unique(y)
        return self

    def predict(self, x):
        return (x[:, 0] > 0).astype(int)


@pytest.mark.parametrize(
    ("estimator", "sample"),
    [
        (make_pipeline(StandardScaler(), LogisticRegression()), THREE),
        (SVC(gamma=50), THREE),
        (SVC(decision_function_shape="ovo"), THREE),
        (SVC(), TWO),
        (FixedThresholdClassifier(LogisticRegression(), threshold=0.8), TWO),
        (Sign(), TWO),
        (DecisionTreeRegressor(max_depth=3, random_state=0), CURVE),
    ],
)
def test_a_bare_estimator_cross_validates_as_in_scikit_learn_and_stays_untouched(estimator, sample):
    before = pickle.dumps(estimator)
    found = cross_validate(estimator, sample, 5)
    assert pickle.dumps(estimator) == before
    scoring = "accuracy" if sample.classes else "neg_mean_squared_error"
    folds = PredefinedSplit(found.fold_ids)
    scores = cross_val_score(estimator, sample.x, sample.y, cv=folds, scoring=scoring)
    np.testing.assert_allclose(found.per_fold[:, 0], bool(sample.classes) - scores, atol=1e-12)
    if sample.classes:
        np.testing.assert_allclose(found.predictions.sum(axis=-1), 1)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("sample", [THREE, CURVE])
@pytest.mark.parametrize(
    ("make", "dials"),
    [
        (library.boosting, {}),
        (library.growing_forest, {"leaves": 6}),
        (library.network, {"width": 4, "depth": 2}),
    ],
)
def test_one_fit_gives_each_level_as_a_fit_of_its_own_would(make, dials, sample):
    model = make([1, 12, 5], classes=bool(sample.classes), **dials)
    for level, found in zip(model.levels, model.predict(sample, sample.x), strict=True):
        alone = model.configured(level).fit(sample.x, sample.y)
        expected = alone.predict_proba(sample.x) if sample.classes else alone.predict(sample.x)
        np.testing.assert_allclose(found, expected, atol=1e-8)


def test_a_class_that_a_fold_lacks_scores_zero():
    sample = Sample(np.arange(7), [0, 0, 0, 1, 2, 2, 2], "abc")
    found = cross_validate(LogisticRegression(), sample, 7).predictions[0]
    assert (found[3, 1], found[0, 1] > 0, found[6].argmax()) == (0, True, 2)
    lone = Sample(np.arange(4), [1, 1, 1, 0], "ab")
    assert cross_validate(SVC(), lone, 4).predictions[0, 3].tolist() == [0, 1]


def test_levels_need_not_be_numbers():
    model = Estimator(DecisionTreeClassifier(), "max_depth", [np.int64(1), None])
    curve = error_curve(model, TWO, TWO)
    assert (curve.levels, curve.train[1]) == ((1, None), 0)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: Estimator(SVC(), "gama", [1]), "SVC has no parameter 'gama'. It has C, "),
        (lambda: Estimator(make_pipeline(SVC()), "C", [1]), "Write 'svc__C'"),
        (lambda: Estimator(SVC(), levels=[1]), "levels need a parameter"),
        (lambda: Estimator(SVC(), "C", []), "at least one level of C"),
        (lambda: Estimator(SVC), r"write SVC\(…\)"),
        (lambda: Estimator("SVC"), "must be a scikit-learn estimator, not 'SVC'"),
        (lambda: Estimator(KMeans()), "neither a classifier nor a regressor"),
        (lambda: error_curve(SVC(), CURVE, CURVE), "SVC is a classifier, but .* numbers"),
        (lambda: cross_validate(PlainRidge(), TWO, 5), "Ridge is a regressor, but .* classes"),
        (
            lambda: error_curve(Estimator(SVC(), "C", [1, -2]), TWO, TWO),
            "SVC could not be fitted at C = -2: The 'C' parameter",
        ),
        (
            lambda: error_curve(Estimator(KNeighborsClassifier(), "n_neighbors", [99]), TWO, TWO),
            "could not predict at n_neighbors = 99",
        ),
    ],
)
def test_misuse_names_its_cause(call, said):
    with pytest.raises(InputError, match=said):
        call()


@pytest.mark.parametrize("fixed", [True, False])
def test_simulated_bias_and_variance_agree_with_the_exact_route(fixed):
    options = {"fixed_inputs": fixed, "draws": 250, "seed": 2}
    theirs = Estimator(KNeighborsRegressor(), "n_neighbors", [3, 20])
    simulated, exact = (
        bias_variance(m, named_curve(), 40, **options) for m in (theirs, KNN([3, 20]))
    )
    np.testing.assert_allclose(simulated.variance, exact.variance, rtol=0.1)
    np.testing.assert_allclose(simulated.bias2, exact.bias2, rtol=0.05, atol=0.01)


@pytest.mark.parametrize("inputs", [5, 45])
def test_ridge_and_the_lasso_equal_scikit_learns_pipelines(inputs):
    sample = Surface(lambda x: 3 * x[:, 0] - 2 * x[:, 1], 0.5, inputs, high=4).sample(30, 1)
    for ours, theirs in (
        (Ridge, PlainRidge()),
        (Lasso, CoordinateLasso(tol=1e-12, max_iter=10**5)),
    ):
        model = ours([50, 0.7, 0.02])
        for penalty, slopes in zip(model.levels, model.slopes(sample), strict=True):
            pipe = make_pipeline(StandardScaler(), theirs.set_params(alpha=penalty))
            pipe.fit(sample.x, sample.y)
            np.testing.assert_allclose(slopes, pipe[1].coef_ / pipe[0].scale_, atol=1e-6)
            found = ours(penalty).predict(sample, sample.x + 1)[0]
            np.testing.assert_allclose(found, pipe.predict(sample.x + 1), atol=1e-5)


def test_the_first_picture_waits_for_no_large_library():
    code = "import app, sys; app.server.test_client().get('/r/x/scene/classification'); "
    code += "sys.exit(bool({'sklearn', 'scipy.stats', 'pandas', 'joblib'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize("fixed", [True, False])
def test_a_forests_own_randomness_is_variance_and_not_bias(fixed):
    forest = library.growing_forest([1, 5], classes=False, leaves=8)
    parts = bias_variance(forest, named_curve(), 20, fixed_inputs=fixed, draws=60)
    # Every tree has the same expectation, so their average has the bias of one.
    assert parts.bias2[0] == pytest.approx(parts.bias2[1], abs=0.06)
    assert parts.variance[0] > 1.5 * parts.variance[1]


@pytest.mark.parametrize(
    "model",
    [
        library.forest([4], classes=False, trees=1),
        library.network([2], classes=False, width=2, depth=1).remembering("network"),
    ],
)
def test_a_samples_seed_and_nothing_else_changes_a_random_fit(model):
    first, again, other = (model.predict(CURVE.with_seed(at), [0.5]) for at in (1, 1, 2))
    assert first == again != other != model.predict(CURVE, [0.5])


def test_a_class_too_small_for_a_covariance_is_named_and_never_chosen():
    rows = np.append(np.flatnonzero(THREE.y < 2), np.flatnonzero(THREE.y == 2)[:4])
    sample, folds = THREE.subset(rows), np.arange(len(rows)) % 2
    with pytest.warns(UserWarning, match="too few points of “green”"):
        assert not cross_validate(library.qda(), sample, folds).predictions[..., 2].any()
    (notice,) = library.qda().fold_notices(sample, folds)
    assert "any of 2 folds leaves too few points of “green”" in notice
    assert library.lda().fold_notices(sample, folds) == ()
    assert len(library.lda().fold_notices(sample, np.where(sample.y == 2, 0, folds))) == 1


def test_a_sample_and_the_models_load_no_pandas():
    code = "import sys, core.sample, components.teaching.families, core.models.bayes; "
    code += "sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
