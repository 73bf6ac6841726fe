import pytest
from scenes import picture_at


@pytest.mark.parametrize(
    ("penalty", "said", "stronger"), [(2, "too hard", True), (0.01, "noise", False)]
)
def test_a_fault_is_named_for_its_side_of_the_best_penalty(penalty, said, stronger):
    picture = picture_at(f"/shrinkage?penalty={penalty}")
    test = picture.goal.path
    assert (test.key, said in picture.caption) == ("test-error", True)
    assert (penalty > test.along.levels[test.values.argmin()]) == stronger


@pytest.mark.parametrize(
    ("useful", "winner", "loser"), [(5, "lasso", "ridge"), (40, "ridge", "lasso")]
)
def test_the_method_said_to_win_has_the_lower_error(useful, winner, loser):
    won, lost = (picture_at(f"/shrinkage?useful={useful}&model={m}") for m in (winner, loser))
    assert won.goal.path.values.min() < lost.goal.path.values.min()
    assert all(f"{winner} beats {loser}" in picture.caption for picture in (won, lost))
