"""Splines, additive models and local regression, against R, statsmodels and theory."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.nonparametric.smoothers_lowess import lowess

from core.models.additive import AdditiveFit, Pieces, Undetermined, category_term, spline_term
from core.populations.additive import additive_population, group, true_effects
from ucurve import InputError, LocalRegression, Sample, named_curve

TRAIN = named_curve("wiggly").sample(90, 3)
GRID = np.linspace(0, 1, 41)[:, None]


@pytest.mark.reference
def test_wage_on_natural_splines_and_education_has_rs_residual_sum_of_squares(reference):
    wage = pd.read_csv(reference / "islr/Wage.csv")
    train = Sample(np.c_[wage.year, wage.age, pd.factorize(wage.education)[0]], wage.wage)
    terms = spline_term(train, 0, 4), spline_term(train, 1, 5), category_term(lambda x: x[:, 2], 5)
    fit = AdditiveFit(train, *terms)
    assert (round(fit.rss), len(train) - fit.parameters) == (3_691_919, 2986)


@pytest.mark.parametrize(("degree", "joins"), [(0, 0), (1, 0), (1, 1), *((3, j) for j in range(4))])
def test_pieces_are_least_squares_on_the_truncated_powers(degree, joins):
    pieces = Pieces([0.2, 0.45, 0.8], degree, joins)
    design, new = (np.transpose([*pieces.truncated_powers(x).values()]) for x in (TRAIN.x, GRID))
    ours, theirs = AdditiveFit(TRAIN, pieces), sm.OLS(TRAIN.y, design).fit()
    assert ours.parameters == pieces.parameters == np.linalg.matrix_rank(design)
    predicted = theirs.get_prediction(new)
    np.testing.assert_allclose(ours.predict(GRID), predicted.predicted_mean, atol=1e-7)
    np.testing.assert_allclose(ours.noise * ours.noise_gain(GRID) ** 0.5, predicted.se_mean, 1e-6)


def test_a_piece_with_too_few_points_is_refused():
    with pytest.raises(Undetermined):
        AdditiveFit(TRAIN, Pieces([0.5, 0.505], 3, 0))


def test_two_standard_errors_cover_a_true_effect_as_often_as_theory_says():
    population, covered = additive_population(1.0), []
    x, at = population.sample(150, 1).x, np.array([[0.3, 0.6, 0.1]])
    terms = [*(spline_term(Sample(x, x[:, 0]), j, 8) for j in (0, 1)), category_term(group, 4)]
    truth = true_effects(at)[:, 0] - true_effects(x).mean(axis=1)
    for seed in range(400):
        fit = AdditiveFit(population.outcomes(x, seed), *terms)
        effect, error = np.hstack([fit.effect(term, at) for term in range(3)])
        covered.append(abs(effect - truth) < 2 * error)
    np.testing.assert_allclose(np.mean(covered, axis=0), 0.952, atol=0.03)


def test_an_interaction_costs_a_gam_a_ninth_of_its_square_at_any_sample_size():
    population = additive_population(0.1, interaction=6)
    train, x = population.sample(5000, 1), population.nodes().x
    terms = [*(spline_term(train, j, 8) for j in (0, 1)), category_term(group, 4)]
    misses = AdditiveFit(train, *terms).predict(x) - population.truth(x)
    assert np.mean(misses**2) == pytest.approx(36 / 9, rel=0.02)


@pytest.mark.parametrize("span", [0.06, 0.3, 1])
def test_local_regression_is_lowess(span):
    theirs = lowess(TRAIN.y, TRAIN.x[:, 0], frac=span, it=0, xvals=GRID[:, 0])
    fit = LocalRegression(span).fit(TRAIN)
    np.testing.assert_allclose(fit.predict(GRID)[0], theirs, atol=1e-7)
    line = fit.line_at(0.4, 0)
    slope, value = np.polyfit(TRAIN.x[:, 0] - 0.4, TRAIN.y, 1, w=line.weights**0.5)
    assert (line.slope, line.value, value) == pytest.approx((slope, theirs[16], theirs[16]))


def test_its_noise_gain_is_the_sum_of_its_squared_weights():
    x, model = TRAIN.x[:20], LocalRegression([0.3, 0.8])
    weights = np.array([model.predict(Sample(x, unit), GRID) for unit in np.eye(20)])
    gain = model.fit(Sample(x, TRAIN.y[:20])).noise_gain(GRID)
    np.testing.assert_allclose(gain, (weights**2).sum(axis=0))


def test_a_window_full_of_ties_averages_all_of_them():
    x, y = np.repeat([1.0, 2.0, 5.0], 10), np.arange(30.0)
    found = LocalRegression(0.2).predict(Sample(x, y), [[1], [1.2], [1.5], [5], [9]])
    np.testing.assert_allclose(found[0], [4.5, 4.5, 9.5, 24.5, 24.5])


@pytest.mark.parametrize("span", [0, -1, 1.5, "wide"])
def test_a_span_is_a_share(span):
    with pytest.raises(InputError, match="span"):
        LocalRegression(span)
