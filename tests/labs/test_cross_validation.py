"""The cross-validation lab's captions point the way that its findings do."""

import numpy as np
import pytest
from scenes import card, output_of, picture_at, readouts, saved_rows, scene_at

from components.labs.catalogue import LABS


def values_at(query):
    picture = picture_at(f"/cross-validation?{query}")
    return picture, {key: it.value for key, it in picture.quantities.items()}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_each_pick_costs_its_true_error_less_the_best(seed):
    picture, found = values_at(f"view=choose&n=30&seed={seed}")
    test = picture.paths["test-error"]
    for key, cost in (("estimate", "estimate-cost"), ("train-error", "training-cost")):
        pick = picture.paths[key].values.argmin()
        assert found[cost] == pytest.approx(
            test.values[pick] - test.values.min(), rel=0.01, abs=1e-3
        )
    chosen = test.along.name_at(picture.paths["estimate"].values.argmin())
    assert f"lowest at {chosen}." in picture.caption
    assert ("That costs" in picture.caption) == (found["estimate-cost"] > 0)


def test_splits_agree_more_closely_only_where_their_range_is_smaller():
    scene = LABS["cross-validation"].finished_scene({"view": "again", "n": "30", "folds": "2"})
    said = set()
    for picture in scene.frames.pictures.values():
        ranges = [picture.quantities[f"{it}-range"].value for it in ("folds", "validation")]
        said.add(closer := "agree more closely" in picture.caption)
        assert closer == (round(ranges[0], 3) < round(ranges[1], 3))
    assert True in said


def test_the_count_of_folds_compares_the_variances_in_its_table():
    picture, found = values_at("view=count&n=30&model=knn&k=5")
    ten, each = (float(row[-1]) for row in saved_rows(picture, "quality")[-2:])
    assert ("varies more than" in picture.caption) == (each > 1.1 * ten)
    assert ("varies less than" in picture.caption) == (ten > 1.1 * each)
    assert found["excess"] == pytest.approx(found["bias-two"] - found["bias-n"], abs=1e-3)
    assert f"{found['excess']:.3f} higher" in picture.caption


@pytest.mark.parametrize("query", ["model=lda&split=9", "model=qda"])
def test_a_class_that_a_fold_cannot_fit_is_named_and_the_script_runs(query):
    scene = scene_at(f"/cross-validation?task=classification&{query}&data=three&n=20&folds=2")
    assert any(name in " ".join(scene.ask.notices) for name in ("blue", "orange", "green"))
    assert set(readouts(scene.picture).values()) <= set(output_of(scene.picture.code).split())


def test_one_data_set_is_singular():
    first = LABS["cross-validation"].scene({"view": "wrong", "n": "200", "inputs": "5000"}).picture
    assert card(first, "both-ways").title == "KNN, K = 1: estimates from 1 data set"


def test_the_wrong_way_saves_a_row_for_each_data_set_and_has_nothing_to_vote_on():
    picture, found = values_at("view=wrong&inputs=200")
    rows = np.array(saved_rows(picture, "both-ways")[1:], dtype=float)
    assert rows[:, 0].tolist() == list(range(1, 31))
    assert rows[:, 1:].mean(axis=0) == pytest.approx([found["wrong-way"], found["right-way"], 0.5])
    assert picture.goal is None
