import numpy as np
import pytest
from scipy.stats import multivariate_normal

from components.teaching.families import FAMILIES
from core.assessment.densities import Bell, class_bells, level_holding, true_density
from ucurve import named_mixture

POPULATION = named_mixture("three")


def shares(joint):
    return np.transpose(joint / np.sum(joint, axis=0))


@pytest.mark.parametrize("name", [n for n in FAMILIES if FAMILIES[n].shows == "densities"])
@pytest.mark.parametrize("n", [10, 200])
def test_bayes_theorem_on_the_drawn_densities_gives_the_fit_s_probabilities(name, n):
    train, x = POPULATION.sample(n, 1, balanced=True), POPULATION.sample(50, 2).x
    fit = FAMILIES[name].model().fit(train)
    heights = np.array([multivariate_normal(*bell).pdf(x) for bell in class_bells(fit)])
    joint = heights * np.bincount(train.y)[:, None]
    assert shares(joint) == pytest.approx(fit.predict(x)[0], abs=1e-7)


def test_an_ellipse_holds_its_share():
    bell = Bell(np.array([1.0, -2]), np.array([[2, 0.9], [0.9, 1]]))
    normal = multivariate_normal(*bell)
    rim = normal.pdf(bell.outline(0.8))
    assert rim == pytest.approx(rim[0])
    inside = normal.pdf(normal.rvs(20_000, random_state=0)) > rim[0]
    assert inside.mean() == pytest.approx(0.8, abs=0.01)


def test_the_true_densities_give_the_truth_and_their_outlines_hold_their_share():
    sample = POPULATION.sample(30_000, 1)
    heights = np.array([true_density(POPULATION, k, sample.x) for k in range(3)])
    assert shares(heights) == pytest.approx(POPULATION.truth(sample.x))
    for k in range(3):
        inside = heights[k, sample.y == k] > level_holding(POPULATION, k, 0.8)
        assert inside.mean() == pytest.approx(0.8, abs=0.015)
