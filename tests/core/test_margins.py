"""Margins, against geometry, brute force, simulation and scikit-learn."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.svm import SVC

from core.models.margins import Hyperplane, Machine, logistic_plane, widest
from ucurve import Mixture, Sample, named_mixture

APART = Mixture([[-1, -1.5], [1, 1.5]], [0, 1], 0.5)


@pytest.mark.parametrize("seed", range(5))
def test_no_direction_has_a_wider_gap_than_the_widest(seed):
    train = APART.sample(20, seed, balanced=True)
    angles = np.linspace(0, 2 * np.pi, 20_000)
    along = train.x @ [np.cos(angles), np.sin(angles)]
    gaps = along[train.y == 1].min(axis=0) - along[train.y == 0].max(axis=0)
    line, theirs = widest(train), SVC(kernel="linear", C=1e8, tol=1e-8).fit(train.x, train.y)
    assert line.margin(train) == pytest.approx(line.reach)
    assert 0 <= line.reach - gaps.max() / 2 < 1e-3
    assert list(np.flatnonzero(line.nearest(train))) == sorted(theirs.support_)


@pytest.mark.parametrize(("height", "margin"), [(2, 1), (0.001, 0.0005), (0, None), (-0.5, None)])
def test_the_margin_is_half_the_gap_until_the_classes_touch(height, margin):
    line = widest(Sample([[-1, 0], [1, 0], [0, -3], [0, height]], [0, 0, 0, 1], APART.classes))
    assert (line and line.reach) == (margin and pytest.approx(margin, rel=1e-5))


def test_a_lines_exact_error_is_the_share_that_it_gets_wrong():
    population, line = named_mixture("moons"), Hyperplane(np.array([0.5, -2.0]), 0.3)
    wrong = line.agreement(population.sample(100_000, 1)) < 0
    assert line.error(population) == pytest.approx(wrong.mean(), abs=0.004)


def test_the_books_budget_gives_the_same_line_as_the_cost_that_spends_it():
    train = named_mixture("gaussians").sample(20, 1, balanced=True)
    line, sign = Machine(train, kernel="linear", C=0.7, tol=1e-9).plane, 2 * train.y - 1
    limits = [
        lambda v: sign * (train.x @ v[:2] + v[2]) - 1 + v[3:],
        lambda v: v[3:],
        lambda v: line.slack(train).sum() - v[3:].sum(),
    ]
    constraints = [{"type": "ineq", "fun": it} for it in limits]
    found = minimize(lambda v: v[:2] @ v[:2], np.ones(23), constraints=constraints, tol=1e-10)
    np.testing.assert_allclose(found.x[:2], line.slopes, atol=1e-3)


def test_the_logistic_line_has_the_same_penalty():
    train = named_mixture("gaussians").sample(40, 1, balanced=True)

    def cost(v):
        losses = np.logaddexp(0, -Hyperplane(v[:2], v[2]).agreement(train))
        return losses.sum() + v[:2] @ v[:2] / (2 * 0.3)

    found = minimize(cost, np.ones(3)).x
    np.testing.assert_allclose(logistic_plane(train, 0.3).slopes, found[:2], atol=1e-4)


@pytest.mark.parametrize(
    "options",
    [{"kernel": "rbf", "gamma": 2}, {"kernel": "poly", "degree": 3, "gamma": 0.25, "coef0": 1}],
)
def test_a_machine_scores_as_scikit_learn_does(options):
    train, new = (named_mixture("rings").sample(60, seed) for seed in (1, 2))
    theirs = SVC(**options).fit(train.x, train.y).decision_function(new.x)
    np.testing.assert_allclose(Machine(train, **options).score(new.x), theirs, atol=1e-9)
