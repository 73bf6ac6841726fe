import numpy as np
from scenes import picture_at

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
