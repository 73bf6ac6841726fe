import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from components.teaching.families import families_for
from core.assessment.cross_validation import Estimate, refit_each_fold, within_one_standard_error
from core.assessment.fold_count import estimates_and_truth, quality
from core.assessment.folds import Split, random_folds
from core.assessment.real_data import baseline
from core.assessment.selection import (
    most_related,
    paired_folds,
    pure_noise,
    selected_before,
    selected_inside,
)
from ucurve import (
    KNN,
    Curve,
    InputError,
    LeastSquares,
    Logistic,
    Polynomial,
    RegressionSpline,
    Sample,
    SmoothingSpline,
    cross_validate,
    named_curve,
    named_mixture,
    validation_split,
)

CURVE = named_curve().sample(47, 3)


def uneven_scales(classes, n=61):
    sample = named_mixture("three" if classes == 3 else "mixture").sample(n, 5)
    x = sample.x * [1, 40]
    return Sample(x, sample.y, sample.classes) if classes else Sample(x, sample.x.prod(axis=1))


def oracle(estimator, sample, result):
    scoring = "accuracy" if sample.classes else "neg_mean_squared_error"
    split = PredefinedSplit(result.fold_ids)
    scores = cross_val_score(estimator, sample.x, sample.y, cv=split, scoring=scoring)
    return bool(sample.classes) - scores


@pytest.mark.parametrize("folds", [2, 7, 61])
@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("classes", [0, 2, 3])
def test_knn_equals_scikit_learn_on_the_same_folds(classes, standardise, folds):
    sample = uneven_scales(classes)
    result = cross_validate(KNN([9, 1, 4], standardise=standardise), sample, folds, seed=2)
    for level, k in enumerate(result.levels):
        knn = (KNeighborsClassifier if classes else KNeighborsRegressor)(k)
        expected = oracle(make_pipeline(*[StandardScaler()] * standardise, knn), sample, result)
        np.testing.assert_allclose(result.per_fold[:, level], expected, atol=1e-12)
        assert result.mean[level] == pytest.approx(expected.mean())
        assert result.standard_error[level] == pytest.approx(expected.std(ddof=1) / folds**0.5)


@pytest.mark.parametrize("folds", [5, 47])
@pytest.mark.parametrize(
    ("model", "estimator", "sample"),
    [
        (LeastSquares(), LinearRegression(), uneven_scales(0, 47)),
        (Polynomial(4), make_pipeline(PolynomialFeatures(4), Ridge(0, solver="svd")), CURVE),
        (Logistic(), LogisticRegression(C=np.inf, solver="newton-cg"), uneven_scales(2, 47)),
    ],
)
def test_parametric_models_equal_scikit_learn(model, estimator, sample, folds):
    result = cross_validate(model, sample, folds)
    np.testing.assert_allclose(result.per_fold[:, 0], oracle(estimator, sample, result), atol=1e-8)


def with_duplicates(classes, seed):
    chance = np.random.default_rng(seed)
    x = np.append(chance.integers(0, 9, 39), 30).astype(float)  # and one row that pins the fit
    return Sample(x, chance.integers(0, 3, 40), "abc" if classes else ())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("model", "classes", "folds"),
    [
        *((KNN([1, 2, 7]), classes, folds) for classes in (False, True) for folds in (3, 40)),
        (LeastSquares(), False, 40),
        (LeastSquares(), True, 40),
        (Polynomial([1, 3, 6]), False, 40),
    ],
)
def test_every_shortcut_equals_refitting_on_duplicate_rows(model, classes, folds, seed):
    sample = with_duplicates(classes, seed)
    result = cross_validate(model, sample, folds, seed=seed)
    assert model.has_shortcut(result.fold_ids)
    refitted = refit_each_fold(model, sample, Split(result.fold_ids))
    np.testing.assert_allclose(result.predictions, refitted, rtol=1e-6, atol=1e-8)


def test_leave_one_out_drops_the_row_itself_and_not_its_duplicate():
    assert cross_validate(KNN(1), Sample([0, 0, 5, 5], [0, 1, 0, 1], "ab"), 4).mean == [1]


@pytest.mark.parametrize("model", [SmoothingSpline([3, 8]), RegressionSpline([4, 7])])
def test_knots_are_learned_inside_each_fold(model):
    result = cross_validate(model, CURVE, len(CURVE))
    for row in (0, CURVE.x.argmax()):
        rest = Sample(np.delete(CURVE.x, row), np.delete(CURVE.y, row))
        miss = model.predict(rest, CURVE.x[[row]])[:, 0] - CURVE.y[row]
        np.testing.assert_allclose(result.per_fold[row], miss**2)


def test_one_validation_set_has_no_standard_error():
    fold_ids = validation_split(CURVE, 0.3, seed=4)
    result = cross_validate(LeastSquares(), CURVE, fold_ids)
    assert np.bincount(fold_ids + 1).tolist() == [33, 14]
    assert result.standard_error is None
    np.testing.assert_allclose(result.mean, oracle(LinearRegression(), CURVE, result))


@pytest.mark.parametrize("count", [2, 5, 10, 60])
def test_folds_are_even_and_stratified_ones_are_even_in_each_class(count):
    sample = uneven_scales(3)
    assert np.ptp(np.bincount(random_folds(sample, count))) <= 1
    fold_ids = random_folds(sample, count, stratify=True)
    for rows in (slice(None), *(sample.y == label for label in range(3))):
        assert np.ptp(np.bincount(fold_ids[rows], minlength=count)) <= 1


@pytest.mark.parametrize("family", families_for(classes=True, inputs=1).values())
def test_a_class_missing_from_a_training_fold_gets_probability_zero(family):
    sample = Sample(np.arange(9), [0, 1, 0, 1, 1, 0, 0, 1, 2], "abc")
    result = cross_validate(family.model([3]), sample, 9)
    assert result.predictions[0, 8, 2] == pytest.approx(0, abs=1e-9)
    assert np.isfinite(result.predictions).all()


@pytest.mark.parametrize(
    ("model", "folds", "message"),
    [
        (KNN(1), 1, "at least 2, not 1"),
        (KNN(1), 48, "48 folds need 48 rows, but the sample has 47"),
        (KNN(1), 2.5, "not 2.5"),
        (KNN(1), [0, 1], r"47 rows, but its shape is \(2,\)"),
        (KNN(1), [3] * 47, "none to train on"),
        (KNN(1), [-1] * 47, "none to test on"),
        (KNN(24), 2, "K = 24 is too large: the smallest training fold has 23 rows"),
        (Polynomial(23), 2, "degree = 23 is too large"),
    ],
)
def test_impossible_folds_quote_the_numbers(model, folds, message):
    with pytest.raises(InputError, match=message):
        cross_validate(model, CURVE, folds)


def test_the_one_standard_error_rule_takes_the_most_rigid_level_in_reach():
    # The lowest mean is 2, with a standard error of 1.
    estimate = Estimate((1, 2, 3, 4), np.array([[3.1, 2.9, 1, 2.5], [3.1, 2.9, 3, 2.5]]))
    assert within_one_standard_error(estimate) == 1


def test_the_baseline_guesses_the_mean_of_the_other_rows():
    n = len(CURVE)
    expected = CURVE.y.var() * (n / (n - 1)) ** 2
    assert baseline(CURVE, Split(np.arange(n))) == pytest.approx(expected)


def test_few_folds_overstate_the_error_by_the_closed_form():
    # Guessing the mean of m points, where f is flat, has an expected error of 1 + 1/m.
    flat, runs = Curve(lambda x: 0 * x, 1), 3000
    results = [
        [cross_validate(KNN(m), flat.sample(8, seed), folds).mean for m, folds in ((4, 2), (7, 8))]
        for seed in range(runs)
    ]
    np.testing.assert_allclose(np.mean(results, axis=0)[:, 0], [1 + 1 / 4, 1 + 1 / 7], atol=0.04)
    found = quality(np.array([estimates_and_truth(KNN(4), flat, 8, s, [2]) for s in range(300)]))
    assert found.expected == pytest.approx(1 + 1 / 4, abs=0.04)
    assert abs(found.bias) < 3 * found.bias_error


def test_choosing_inputs_before_splitting_promises_too_much():
    samples, fold_ids = [pure_noise(50, 5000, seed) for seed in range(30)], paired_folds(50, 5)
    wrong, right = (
        np.mean([way(KNN(1), sample, fold_ids, 100) for sample in samples])
        for way in (selected_before, selected_inside)
    )
    assert wrong == pytest.approx(0.03, abs=0.02)  # ESL 7.10.2 reports 3% in this setting
    assert right == pytest.approx(0.5, abs=0.05)
    strength = np.abs(np.corrcoef(samples[0].y, samples[0].x.T)[0, 1:])
    assert most_related(samples[0], 5).tolist() == np.argsort(-strength)[:5].tolist()
