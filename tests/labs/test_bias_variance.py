"""The bias-variance lab's captions point the way that its findings do."""

import numpy as np
import pytest
from scenes import picture_at, readouts, saved_rows, trace, unfounded

from components.labs.catalogue import LABS


def test_the_part_that_is_said_to_lead_is_over_twice_the_other():
    scene, stories = LABS["bias-variance"].finished_scene({}), set()
    for picture in scene.frames.pictures.values():
        bias2, variance = (picture.quantities[key].value for key in ("bias2", "variance"))
        story = "bias² outweighs" in picture.caption, "variance outweighs" in picture.caption
        assert story == (bias2 > 2 * variance, variance > 2 * bias2)
        assert unfounded(picture, scene) == []
        stories.add(story)
    total = scene.picture.goal.path
    assert f"{total.along.name_at(total.values.argmin())} has the lowest" in scene.picture.caption
    assert {(True, False), (False, True)} <= stories


def test_each_truth_is_given_its_own_best_level():
    picture = picture_at("/bias-variance?view=truths")
    for name in ("nearly-straight", "curved", "wiggly"):
        total = picture.paths[f"total-{name}"]
        best = total.along.name_at(total.values.argmin())
        assert f"{best} for the {name.replace('-', ' ')}" in picture.caption


def test_at_one_point_the_gap_and_the_scatter_are_the_roots_of_the_parts():
    found = {k: it.value for k, it in picture_at("/bias-variance?view=point").quantities.items()}
    assert (found["mean"] - found["truth"]) ** 2 == pytest.approx(found["bias2"])
    assert found["spread"] ** 2 == pytest.approx(found["variance"])


def test_a_set_is_lucky_when_its_rate_is_below_the_average():
    scene = LABS["bias-variance"].finished_scene({"view": "rates", "n": "20"})
    for picture in scene.frames.pictures.values():
        own, average = (float(readouts(picture)[key]) for key in ("test-error", "expected"))
        said = "was luckier" in picture.caption, "less lucky" in picture.caption
        assert said == (own < average, own > average)
    assert scene.picture.goal.key == "expected"


def test_the_faint_fits_are_saved_unrounded():
    picture = picture_at("/bias-variance?sets=1")
    saved = [float(y) for series, _, y in saved_rows(picture, "fits") if series == "Fit 1"]
    np.testing.assert_allclose(
        trace(picture, "fits", "One fit")["y"][:-1], saved[::2], atol=1 / 128
    )
