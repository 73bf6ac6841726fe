"""Kaplan-Meier, the log-rank test and Cox's model against statsmodels, R and their theory."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import kstest, norm
from statsmodels.duration.hazard_regression import PHReg
from statsmodels.duration.survfunc import SurvfuncRight, survdiff

from core.assessment.survival import Z_95, Cox, expected_events, kaplan_meier, untied_log_rank
from core.checks import InputError
from core.populations.lifetimes import Lifetimes, luck


def made_up(tied):
    chance = np.random.default_rng(3)
    x = chance.normal(size=(80, 3)) * [1, 1000, 0.01]
    time = chance.exponential(np.exp(-x[:, 0]))
    event = (chance.random(80) < 0.7) | (time == time.min())
    return np.ceil(4 * time) if tied else time, event, x


@pytest.mark.reference
def test_brain_cancer_as_r_has_it(reference):
    frame = pd.read_csv(reference / "islr/BrainCancer.csv")
    time, event = frame.time.to_numpy(), frame.status.to_numpy() == 1
    assert kaplan_meier(time, event).at([20, 40]) == pytest.approx([0.7131905, 0.5524758], abs=1e-7)
    male = (frame.sex == "Male").to_numpy(int)
    fit = Cox(time, event, male[:, None] * 1.0).fit(["sex"])
    assert np.ravel(fit) == pytest.approx([0.4076685, 0.3420042], abs=1e-7)


@pytest.mark.parametrize("tied", [False, True])
def test_the_curve_and_the_model_as_statsmodels_has_them(tied):
    time, event, x = made_up(tied)
    ours, theirs = kaplan_meier(time, event), SurvfuncRight(time, event)
    assert ours.survival == pytest.approx(theirs.surv_prob)
    low = theirs.surv_prob[:-1] * np.exp(-Z_95 * theirs.surv_prob_se[:-1] / theirs.surv_prob[:-1])
    assert ours.band[0][:-1] == pytest.approx(low)
    model, other = Cox(time, event, x), PHReg(time, x, event, ties="efron")
    fit, result = model.fit("abc"), other.fit()
    assert np.ravel(fit) == pytest.approx([*result.params, *result.bse], rel=1e-6)
    assert model.log_likelihood(fit.coefficients) == pytest.approx(result.llf)


def test_clustered_errors_as_statsmodels_has_them():
    (time, event, x), clusters = made_up(False), np.arange(80) // 4
    errors = Cox(time, event, x).fit("abc", clusters).standard_errors
    assert errors == pytest.approx(PHReg(time, x, event).fit(groups=clusters).bse, rel=1e-6)


def test_the_log_rank_test_as_statsmodels_has_it():
    cohort = Lifetimes(0.4, 0.5, 0.5).observed(luck(60, 1))
    assert untied_log_rank(*cohort) == pytest.approx(survdiff(*cohort))
    assert expected_events(*cohort).sum() == pytest.approx(cohort.event.sum())


def test_with_no_censoring_the_median_is_the_usual_one_and_a_curve_ends_with_its_data():
    time = np.array([1.0, 2, 4, 9])
    assert kaplan_meier(time, time > 0).median == 3
    curve = kaplan_meier(time, time < 2)
    assert np.isnan([curve.median, curve.at(10)]).all()


def test_a_group_with_no_event_is_named():
    time, event, x = made_up(False)
    x[:, 1] = ~event & (x[:, 2] > 0)
    with pytest.raises(InputError, match="“b” has no finite hazard ratio"):
        Cox(time, event, x).fit("abc")


@pytest.mark.parametrize("group", [0, 1])
def test_a_large_study_finds_the_true_curve(group):
    population, months = Lifetimes(0.4, 2.0, 0.5), [6, 12, 24, 48]
    time, event, groups = population.observed(luck(40_000, 1))
    curve = kaplan_meier(time[groups == group], event[groups == group])
    assert curve.at(months) == pytest.approx(population.survival(months, group), abs=0.015)


def test_the_log_rank_test_keeps_its_level_and_has_schoenfelds_power():
    studies = luck(200, 1, 2000)
    assert kstest(untied_log_rank(*Lifetimes(0.4).observed(studies)).p, "uniform").pvalue > 0.01
    cohorts = Lifetimes(0.4, 0.65, 0.65).observed(studies)
    z = np.sqrt(cohorts.event.sum(axis=1).mean() / 4) * -np.log(0.65) - Z_95
    assert np.mean(untied_log_rank(*cohorts).p < 0.05) == pytest.approx(norm.cdf(z), abs=0.04)


def test_coxs_interval_holds_the_true_ratio_19_times_in_20():
    times, events, group = Lifetimes(0.4, 0.5, 0.5).observed(luck(100, 1, 400))
    fits = [Cox(*it, group[:, None] * 1.0).fit("a") for it in zip(times, events, strict=True)]
    held = [low < 0.5 < high for _, low, high in (fit.ratios[:, 0] for fit in fits)]
    assert np.mean(held) == pytest.approx(0.95, abs=0.03)
