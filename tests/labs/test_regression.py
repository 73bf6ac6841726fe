"""The regression lab's captions point the way that its findings do."""

import numpy as np
import pytest
from scenes import picture_at, saved_rows


@pytest.mark.parametrize(("ends", "better"), [("left=3&right=9", True), ("left=9&right=3", False)])
def test_your_line_is_held_against_a_flat_one(ends, better):
    picture = picture_at(f"/regression?view=beat&{ends}")
    y = [float(row[2]) for row in saved_rows(picture, "fit") if row[0] == "Training points"]
    assert (picture.goal.value < len(y) * np.var(y)) == better
    assert ("does better" in picture.caption) == better
    assert "least-rss" not in picture.quantities


def test_a_guess_costs_the_noise_and_its_squared_distance_from_the_best():
    picture = picture_at("/regression?view=guess&x0=0.2")
    found = {key: it.value for key, it in picture.quantities.items()}
    for who in ("line", "knn"):
        distance = found[f"{who}-guess"] - found["best-guess"]
        assert found[f"{who}-loss"] == pytest.approx(found["noise-floor"] + distance**2)
    assert (picture.goal.key, picture.goal.path.along.key) == ("knn-loss", "k")


@pytest.mark.parametrize("noise", [0, 1, 2.5])
def test_the_surface_that_is_said_to_win_has_the_lowest_test_error(noise):
    link = f"/regression?view=surface&noise={noise}&sheet="
    pictures = {name: picture_at(link + name) for name in ("plane", "smooth", "rough")}
    best = min(pictures, key=lambda name: pictures[name].goal.value)
    assert f"fits, the {best}" in pictures["plane"].caption
    assert f"test MSE, {pictures[best].goal}." in pictures["plane"].caption


def test_a_fit_is_saved_with_no_blank_cell_and_without_a_hidden_truth():
    _, *rows = saved_rows(picture_at("/regression?hide=truth&pins=2"), "fit")
    assert all(map(all, rows))
    assert {row[0] for row in rows} == {"Training points", "df = 2", "Smoothing spline, df = 6"}
