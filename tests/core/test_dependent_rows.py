"""Folds that keep groups together or run forward in time."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneGroupOut, TimeSeriesSplit, cross_val_score
from sklearn.neighbors import KNeighborsRegressor

from core.assessment.dependence import Dependence
from core.models.least_squares import entangled_inputs
from ucurve import (
    KNN,
    InputError,
    LeastSquares,
    Logistic,
    Sample,
    cross_validate,
    validation_split,
)

CHANCE = np.random.default_rng(3)
SAMPLE = Sample(CHANCE.normal(size=(60, 2)), CHANCE.normal(size=60))
GROUPS = CHANCE.choice(list("abcdefghijkl"), 60)
PAIRS = [(KNN(3), KNeighborsRegressor(3)), (LeastSquares(), LinearRegression())]


def their_errors(estimator, sample, **split):
    scoring = "neg_mean_squared_error"
    return -cross_val_score(estimator, sample.x, sample.y, scoring=scoring, **split)


@pytest.mark.parametrize(("ours", "theirs"), PAIRS)
def test_a_fold_for_each_group_is_leave_one_group_out(ours, theirs):
    found = cross_validate(ours, SAMPLE, 12, groups=GROUPS).per_fold[:, 0]
    expected = their_errors(theirs, SAMPLE, cv=LeaveOneGroupOut(), groups=GROUPS)
    np.testing.assert_allclose(np.sort(found), np.sort(expected))


def test_no_group_is_split_and_the_folds_are_about_equal():
    ids = cross_validate(KNN(1), SAMPLE, 4, groups=pd.Series(GROUPS), seed=5).fold_ids
    assert (pd.Series(ids).groupby(GROUPS).nunique() == 1).all()
    assert np.ptp(np.bincount(ids)) <= 3
    held = validation_split(SAMPLE, 0.25, groups=GROUPS) == 0
    assert len(set(GROUPS[held])) == 3
    assert not set(GROUPS[held]) & set(GROUPS[~held])


@pytest.mark.parametrize(("ours", "theirs"), PAIRS)
def test_folds_in_time_are_predicted_from_their_past_alone(ours, theirs):
    days = np.random.default_rng(1).permutation(60)
    found = cross_validate(ours, SAMPLE, 5, times=np.datetime64("2031-01-01") + days)
    in_order = SAMPLE.subset(np.argsort(days))
    expected = their_errors(theirs, in_order, cv=TimeSeriesSplit(5, test_size=6))
    np.testing.assert_allclose(found.per_fold[:, 0], expected)
    assert (days[validation_split(SAMPLE, 0.2, times=days) == 0] >= 48).sum() == 12


def test_rows_of_one_time_stay_together():
    years = np.arange(60) // 14
    ids = cross_validate(KNN(1), SAMPLE, 10, times=years).fold_ids
    assert [set(ids[years == year]) for year in range(5)] == [{-1}, {-1}, {-1}, {0}, {1}]


@pytest.mark.parametrize(
    ("folds", "options", "cause"),
    [
        (13, {"groups": GROUPS}, "13 folds need 13 groups, but there are 12"),
        (5, {"groups": GROUPS[:9]}, "one value for each of 60 rows"),
        (5, {"groups": [np.nan, *range(59)]}, "none may be missing"),
        (5, {"groups": pd.array([None, *range(59)], "string")}, "none may be missing"),
        (5, {"times": np.ones(60)}, "the same time"),
        (5, {"times": GROUPS}, "times must be"),
        (5, {"times": range(60), "groups": GROUPS}, "not both"),
        (np.arange(60) % 2, {"groups": GROUPS}, "must be a count"),
    ],
)
def test_groups_or_times_that_cannot_work_say_why(folds, options, cause):
    with pytest.raises(InputError, match=cause):
        cross_validate(KNN(1), SAMPLE, folds, **options)


def test_rows_are_worth_what_the_closed_forms_say():
    chance = np.random.default_rng(0)
    groups = np.repeat(np.arange(4000), 5)
    predicted, missed = chance.normal(size=(2, 4000))[:, groups] + chance.normal(size=(2, 20000))
    worth = Dependence("groups", groups).worth(predicted, predicted + missed)
    assert worth == pytest.approx(20000 / (1 + 4 * 0.5 * 0.5), rel=0.05)


@pytest.mark.parametrize(
    ("outcomes", "claim"), [("aaabbb", "separates these classes perfectly"), ("ababbb", "mix")]
)
def test_separation_is_called_perfect_only_when_it_is(outcomes, claim):
    sample = Sample([0, 0, 0, 1, 1, 1], ["ab".index(label) for label in outcomes], "ab")
    (notice,) = Logistic().fit(sample).notices
    assert claim in notice


def test_only_the_inputs_in_a_collinearity_are_named():
    a, b, c = np.random.default_rng(0).normal(size=(3, 30))
    assert entangled_inputs(np.column_stack([a, c, b, 1000 * a - b + 7])).tolist() == [0, 2, 3]
    assert not len(entangled_inputs(np.column_stack([a, b, c])))
