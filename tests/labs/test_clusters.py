import numpy as np
import pytest
from scenes import output_of, picture_at

from components.labs.clusters import LAB
from core.clustering import misplaced


def test_the_sum_of_squares_falls_as_the_caption_says():
    picture = picture_at("/clusters?move=2")
    before, after = (picture.paths["within"].at(step) for step in (1, 2))
    assert before.value > after.value
    assert f"falls from {before} to {after}" in picture.caption
    assert (picture.goal.key, picture.goal.better) == ("agreement", "high")


def test_a_point_is_misplaced_whatever_the_clusters_are_called():
    found, true = np.array([1, 1, 0, 0, 0, 2]), np.array([0, 0, 0, 1, 1, 1])
    assert np.flatnonzero(misplaced(found, true, 3)).tolist() == [2, 5]


@pytest.mark.parametrize("linkage", ["complete", "average", "single"])
def test_each_step_of_the_cut_makes_one_merge(linkage):
    pictures = LAB.scene({"view": "hierarchy", "linkage": linkage}).frames.pictures.values()
    assert [it.quantities["found"].value for it in pictures] == list(range(30, 0, -1))


@pytest.mark.parametrize(
    "settings",
    [
        "hierarchy&linkage=centroid&units=mm&cut=3",
        "hierarchy&linkage=single&standardise=1&cut=0",
        "how-many&method=hierarchy&linkage=centroid&count=6",
        "how-many&groups=three&count=1",
    ],
)
def test_the_script_prints_the_readouts(settings):
    picture = picture_at(f"/clusters?view={settings}")
    printed = [line.split()[-1] for line in output_of(picture.code).splitlines()]
    assert printed == [it.text for it in picture.readouts if not np.isnan(it.value)]
