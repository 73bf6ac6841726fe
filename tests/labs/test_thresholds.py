import numpy as np
import pytest
from scenes import picture_at, saved_rows

from core.assessment.calibration import calibration
from ucurve import KNN, named_mixture


@pytest.mark.parametrize(("link", "cost"), [("", 1), ("cost=9", 9), ("view=cost", 4)])
def test_the_best_threshold_is_the_cheapest_on_fresh_points(link, cost):
    path = picture_at(f"/thresholds?{link}").goal.path
    population = named_mixture()
    train, x = population.sample(400, 1, stratified=True), population.sample(20_000, 2).x
    score, chance = KNN(21).predict(train, x)[0, :, 1], population.truth(x)[:, 1]
    costs = [np.where(score > at, 1 - chance, cost * chance).mean() for at in path.along.levels]
    assert costs[path.best] == pytest.approx(min(costs), abs=0.003)


def test_the_area_is_better_high():
    assert picture_at("/thresholds").quantities["area"].better == "high"


@pytest.mark.parametrize("orange", [50, 10])
def test_precision_is_not_won_by_calling_almost_nothing_orange(orange):
    picture = picture_at(f"/thresholds?view=precision&orange={orange}")
    recall, precision = (picture.paths[key].values for key in ("recall", "precision"))
    best = picture.goal.path.best
    assert best == np.nanargmax(recall * precision / (recall + precision))
    assert recall[best] > max(0.4, recall[np.nanargmax(precision)])


def test_the_confusion_matrix_is_saved_unrounded():
    picture = picture_at("/thresholds")
    counts = np.array([float(row[-1]) for row in saved_rows(picture, "calls")[1:]])
    assert counts.sum() == pytest.approx(1000)
    assert counts[3] / 500 == pytest.approx(picture.quantities["recall"].value)


def test_calibration_blames_a_dot_that_is_off_the_diagonal():
    picture = picture_at("/thresholds?view=calibration&orange=5")
    score, share = (picture.quantities[f"worst-{key}"] for key in ("score", "share"))
    assert abs(score.value - share.value) > 0.1
    assert f"near {score}, {share} are orange" in picture.caption


@pytest.mark.parametrize(
    ("score", "chance", "fault"),
    [
        (0.7, 0.7, ""),
        (0.9, 0.7, "too sure"),
        (0.3, 0.1, "too timid"),
        (0.7, 0.3, "wrong class"),
        (0.0, 0.02, "slight"),
    ],
)
def test_a_fault_of_calibration_is_named_for_its_direction(score, chance, fault):
    assert calibration(np.full(50, score), np.full(50, chance)).fault == fault
