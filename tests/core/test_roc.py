import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn import metrics
from sklearn.calibration import calibration_curve

from core.assessment.calibration import calibration
from core.assessment.errors import confusion
from core.assessment.roc import Scores, best_threshold, roc_curve, scores_on
from ucurve import KNN, Bayes, InputError, Logistic, Mixture, Sample, named_curve, named_mixture

POPULATION = named_mixture()
TRAIN, TEST = POPULATION.sample(150, 1), POPULATION.sample(400, 2)


@pytest.mark.parametrize("model", [KNN(10), Logistic()], ids=repr)
def test_the_curve_is_scikit_learns_with_and_without_tied_scores(model):
    scores = model.predict(TRAIN, TEST.x)[0, :, 1]
    ours = roc_curve(model, TRAIN, TEST)
    theirs = metrics.roc_curve(TEST.y, scores, drop_intermediate=False)
    np.testing.assert_allclose((ours.false_positive, ours.true_positive, ours.thresholds), theirs)
    assert ours.area == pytest.approx(metrics.roc_auc_score(TEST.y, scores))


def test_a_threshold_of_one_half_is_the_classifiers_own_decision_even_on_a_tied_vote():
    guesses = KNN(10).fit(TRAIN).guess(TEST.x)[0]
    scores = scores_on(KNN(10).fit(TRAIN), TEST)
    calls = scores.calls(0.5)
    assert 0.5 in scores.values
    assert calls.matrix[0].tolist() == confusion(TEST, guesses).tolist()
    assert calls.precision[0] == pytest.approx(metrics.precision_score(TEST.y, guesses))
    assert calls.recall[0] == pytest.approx(metrics.recall_score(TEST.y, guesses))
    assert calls.accuracy[0] == pytest.approx(metrics.accuracy_score(TEST.y, guesses))
    assert calls.cost(4)[0] == pytest.approx(np.mean((guesses != TEST.y) * (1 + 3 * TEST.y)))


def test_two_gaussians_have_the_closed_form_curve():
    apart = 1.5
    population = Mixture([[0, 0], [apart, 0]], [0, 1], 1)
    curve = roc_curve(Bayes(population), population.sample(10, 1), population)
    exact = norm.cdf(apart + norm.ppf(curve.false_positive))
    np.testing.assert_allclose(curve.true_positive, exact, atol=0.002)
    assert curve.area == pytest.approx(norm.cdf(apart / 2**0.5), abs=3e-4)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((KNN([1, 3]), TRAIN, TEST), r"one level.*\[1, 3\]"),
        ((KNN(3), named_mixture("three").sample(30, 1), TEST), "two classes"),
        ((KNN(3), named_curve().sample(30, 1), TEST), "two classes"),
        ((KNN(3), TRAIN, TEST.subset(TEST.y == 0)), "all of one class"),
        ((KNN(3), TRAIN, TEST.x), "population or a Sample"),
    ],
)
def test_misuse_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        roc_curve(*arguments)


@pytest.mark.reference
def test_default_has_the_books_confusion_matrices_and_area(reference):
    table = pd.read_csv(reference / "islr/Default.csv")
    x = np.column_stack([table["balance"], table["student"] == "Yes"])
    sample = Sample(x, table["default"] == "Yes", ("No", "Yes"))
    # The book's LDA divides by n − 2. Some versions of scikit-learn divide by n, and find 236.
    means = np.array([x[sample.y == label].mean(axis=0) for label in (0, 1)])
    spread = np.cov((x - means[sample.y]).T, ddof=2)
    log_odds = (x - means.mean(axis=0)) @ np.linalg.solve(spread, means[1] - means[0])
    scores = Scores(expit(log_odds + logit(sample.y.mean())), sample.y)
    calls = scores.calls([0.5, 0.2])
    assert (calls.found.tolist(), calls.false_alarms.tolist()) == ([81, 195], [23, 235])
    assert scores.curve().area == pytest.approx(0.9496, abs=5e-5)


def test_a_histogram_puts_a_score_on_an_edge_where_a_threshold_would():
    scores = Scores([-1, 0.5, 0.5, 0.6, 2], [0, 0, 1, 1, 1])
    np.testing.assert_allclose(scores.histogram(np.array([0, 0.5, 1])), [[1, 0], [1 / 3, 2 / 3]])


@pytest.mark.parametrize("cost", [0.25, 1, 9])
def test_for_true_chances_no_threshold_is_cheaper_than_the_formulas(cost):
    population = named_mixture(priors=[0.8, 0.2])
    scores = scores_on(Bayes(population).fit(TRAIN), population)
    best = scores.calls(best_threshold(cost))
    assert best.cost(cost)[0] == pytest.approx(scores.every_call().cost(cost).min(), abs=1e-5)
    assert best.blind_cost(cost)[0] == pytest.approx(min(0.8, 0.2 * cost))


def test_calibration_is_scikit_learns_given_the_outcomes():
    scores = Logistic().predict(TRAIN, TEST.x)[0, :, 1]
    ours = calibration(scores, TEST.y.astype(float))
    full = np.histogram(scores, np.linspace(0, 1, 11))[0] >= 10
    share, score = calibration_curve(TEST.y, scores, n_bins=10)
    np.testing.assert_allclose([ours.share, ours.score], [share[full], score[full]])
