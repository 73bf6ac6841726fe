"""The bootstrap lab's captions point the way that its findings do."""

import numpy as np
import pytest
from scenes import output_of, picture_at, readouts, saved_rows


@pytest.mark.parametrize("seed", range(1, 7))
def test_the_pile_is_wider_or_narrower_as_its_standard_error_is(seed):
    picture = picture_at(f"/bootstrap?n=10&seed={seed}")
    ratio = picture.quantities["bootstrap-error"].value / picture.quantities["true-error"].value
    said = "is wider" in picture.caption, "is narrower" in picture.caption
    assert said == (ratio > 1.2, ratio < 1 / 1.2)


def test_the_slopes_are_saved_alone_and_give_the_standard_error():
    picture = picture_at("/bootstrap?resamples=30")
    header, *rows = saved_rows(picture, "slopes")
    assert (header, len(rows)) == (["Resample", "Slope"], 30)
    spread = np.std([float(slope) for _, slope in rows], ddof=1)
    assert spread == pytest.approx(picture.quantities["bootstrap-error"].value)


def test_one_resample_has_no_standard_error_and_its_script_runs():
    picture = picture_at("/bootstrap?resamples=1")
    assert readouts(picture)["bootstrap-error"] == "–"
    assert readouts(picture)["formula-error"] in output_of(picture.code)
