"""The checks for leaks, and intervals for rows that are tied."""

import numpy as np
import pandas as pd
import pytest
from leaky_tables import LEAKY, NAMES, SOUND, found_in, share_wrong
from sklearn.datasets import load_iris, load_wine

from core.assessment.dependence import Dependence
from core.assessment.effects import effects
from ucurve import LeastSquares, Sample

CHANCE = np.random.default_rng(0)
A, B, NOISE = CHANCE.normal(size=(3, 120))


@pytest.mark.parametrize("kind", [*LEAKY, *SOUND])
def test_leaks_are_seldom_missed_or_imagined(kind):
    assert share_wrong(kind, 10) <= 0.1


@pytest.mark.parametrize("load", [load_wine, load_iris])
def test_a_table_listed_class_by_class_is_no_series(load):
    assert found_in(load(as_frame=True).frame.rename(columns={"target": "y"})) == "none"


@pytest.mark.parametrize("name", ["family", "patient_age", "school_type"])
def test_a_quality_is_no_subject_whatever_word_is_in_its_name(name):
    count = CHANCE.integers(6, size=120)
    assert found_in(pd.DataFrame({name: count, "a": A, "y": count + NOISE})) == "none"


@pytest.mark.parametrize(("name", "count"), [("name", 5), ("volunteer", 4), ("Teilnehmer", 12)])
def test_people_are_noticed_though_no_measurement_tells_them_apart(name, count):
    who = np.arange(120) % count
    assert found_in(pd.DataFrame({name: np.array(NAMES)[who], "a": A, "y": who % 2})) == "groups"


@pytest.mark.parametrize(
    ("x", "y", "found"),
    [
        (pd.cut(B, [-9, -0.5, 0.5, 9], labels=["low", "mid", "high"]), B, "giveaway"),
        (np.array(list("zxy"))[np.arange(120) % 3], list("abc") * 40, "giveaway"),
        (B + 9 * (NOISE > 0), NOISE > 0, "none"),
    ],
    ids=["bands of the outcome", "the classes renamed", "classes that lie far apart"],
)
def test_a_recoding_gives_the_outcome_away_and_a_good_input_does_not(x, y, found):
    assert found_in(pd.DataFrame({"a": A, "x": x, "y": y})) == found


def test_grouped_standard_errors_are_the_cluster_jackknifes_closed_form():
    groups, design = np.arange(120) // 10, np.c_[np.ones(120), A]
    y = A + B[groups] + NOISE
    inverse = np.linalg.inv(design.T @ design)
    residuals, shifts = y - design @ inverse @ design.T @ y, []
    for x, e in zip(np.split(design, 12), np.split(residuals, 12), strict=True):
        shifts.append(inverse @ x.T @ np.linalg.solve(np.eye(10) - x @ inverse @ x.T, e))
    found = effects(LeastSquares(), Sample(A, y), Dependence("groups", groups))
    np.testing.assert_allclose(found.standard_error[:, 0], np.sqrt(11 * np.var(shifts, axis=0)))


@pytest.mark.parametrize("kind", ["groups", "copies", "time"])
def test_intervals_on_tied_noise_seldom_leave_out_zero(kind):
    def is_fooled(seed):
        x, y = np.random.default_rng(seed).normal(size=(2, 120))
        ties = np.arange(120) // {"groups": 20, "copies": 4, "time": 1}[kind]
        sample = Sample(x.cumsum(), y.cumsum()) if kind == "time" else Sample(x[ties], y[ties])
        return effects(LeastSquares(), sample, Dependence(kind, ties)).is_clear.any()

    assert np.mean([is_fooled(seed) for seed in range(60)]) <= 0.1
