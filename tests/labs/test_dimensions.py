import numpy as np
import pytest
from scenes import picture_at

from components.labs.dimensions.more_data import crossing
from components.labs.dimensions.useless import lead_story, line_leads
from core.assessment.dimensions import cube_wires, distance_shares, nearest_over_farthest


@pytest.mark.parametrize(("p", "said", "sign"), [(2, "beats", -1), (20, "loses to", 1)])
def test_the_verdict_follows_the_two_errors(p, said, sign):
    picture = picture_at(f"/dimensions?view=useless&p={p}")
    best, line = picture.goal.path.at_best, picture.quantities["line-error"]
    assert (picture.goal.path.along.key, np.sign(best.value - line.value)) == ("k", sign)
    assert f"{said} the line, {best} against {line}." in picture.caption


@pytest.mark.parametrize(
    ("standings", "said"),
    [
        ([-1, 0, -1], "never leads"),
        ([1, 1, 1], "at every p"),
        ([-1, 1, 1], "from p = 2 on"),
        ([1, 1, -1], "only from p = 1 to 2"),
        ([0, 1, 0], "only at p = 2"),
        ([1, -1, 1], "first has it at p = 1"),
    ],
)
def test_the_story_of_the_lead(standings, said):
    assert said in lead_story([1, 2, 5], line_leads([1, 2, 5], standings))


@pytest.mark.parametrize(
    ("local", "said"),
    [([3, 1, 1], "from n = 20 on"), ([4, 3, 2], "catches up"), ([5, 4, 3], "as well with 10 ")],
)
def test_the_story_of_more_data(local, said):
    assert said in crossing([10, 20, 50], np.full(3, 2.0), np.array(local, dtype=float))


def test_distances_by_hand():
    distances = np.array([[0.5, 1, 1.5, 4]])
    assert nearest_over_farthest(distances).tolist() == [0.125]
    assert distance_shares(distances, np.array([0, 1, 2])).tolist() == [[0.25, 0.5, 0.25]]


@pytest.mark.parametrize(("p", "edges"), [(1, 1), (2, 4), (3, 12)])
def test_a_cube_has_its_edges_once_each(p, edges):
    start, end = cube_wires(p)
    assert np.abs(end - start).sum(axis=1).tolist() == [1] * edges
    assert len(np.unique(start + end, axis=0)) == edges
