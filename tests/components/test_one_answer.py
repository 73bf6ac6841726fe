"""One link gives one answer, and its caption agrees with the digits beside it."""

import re

import numpy as np
import pytest
from scenes import card, picture_at, readouts, scene_at, trace, words

from components.framework.lab import UNFINISHED
from components.labs.catalogue import LABS
from ucurve import KNN, error_curve, named_mixture

CHOOSING = {"view": "choose", "task": "classification", "seed": "3"}


def test_a_typed_level_changes_no_pick():
    plain, typed = (LABS["cross-validation"].scene(CHOOSING | more) for more in ({}, {"k": "50"}))
    after_typing = typed.frames.pictures["15"]
    assert after_typing.caption == plain.picture.caption
    assert "Of the slider’s values, the estimate is lowest at K = 65" in after_typing.caption
    assert words(card(after_typing, "picks").body) == words(card(plain.picture, "picks").body)
    assert "The typed K = 50 has a lower estimate still" in typed.picture.caption


def test_a_typed_level_that_beats_the_slider_is_said_to():
    ladder = scene_at("/").ask.controls()["k"]["ladder"]
    for seed in range(1, 30):
        train = named_mixture().sample(200, seed, balanced=True)
        errors = error_curve(KNN(range(1, 60)), train, named_mixture()).test
        k, on_slider = (
            errors.argmin() + 1,
            min((k for k in ladder if k < 60), key=lambda k: errors[k - 1]),
        )
        if errors[on_slider - 1] - errors[k - 1] > 0.0011:
            break
    picture = picture_at(f"/?seed={seed}&k={k}")
    assert f"K = {k} beats all of the slider’s values" in picture.caption
    assert f"best: K = {on_slider}" in str(card(picture, "error-curve").traces)


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("/regression?view=beat&left=2.5&right=9.6&reveal=1", "Your RSS is 0.1 above the least"),
        ("/regression?noise=0&data=line", "is level with the best"),
        ("/cross-validation?view=choose&noise=0&data=line", "degree = 1. That is truly the best"),
        ("/cross-validation?view=choose&noise=0&data=line", "would pick degree = 1, at no cost"),
        ("/cross-validation?view=again&noise=0&data=line", "sets all make the same pick"),
        ("/cross-validation?view=again&model=linear", "Least squares: "),
        ("/bias-variance?model=linear", "Least squares: "),
        ("/bias-variance?view=truths&model=knn&noise=0", "is the best for all three truths"),
        ("/bias-variance?sets=1&df=20", "Add training sets to see the fits vary"),
        ("/?k=1", "Training error can be below the least possible"),
        ("/?view=compare&model=bayes&sampled=1&seed=1", "Only the luck of the sampled test points"),
        ("/?data=xor&k=175", "worse than guessing"),
    ],
)
def test_the_caption_at_an_edge(link, said):
    assert said in picture_at(link).caption


def test_exact_fits_are_level_and_the_most_rigid_is_the_best():
    chart = card(picture_at("/regression?noise=0&data=line"), "error-curve")
    assert "best: df = 2" in str(chart.traces)
    estimates = card(
        picture_at("/cross-validation?view=choose&noise=0&data=line"), "estimate-curve"
    )
    assert estimates.layout["yaxis"]["range"][1] >= 0.1


def test_parts_that_cannot_be_told_apart_are_not_added_up():
    picture = picture_at("/bias-variance?view=point&model=polynomial&degree=12&redraw=1&n=20&x0=0")
    assert (readouts(picture)["bias2"], "+" in words(card(picture, "sum").body)) == ("–", False)


def test_a_study_under_way_gives_no_estimate_and_no_conclusion():
    texts = {"method": "loo", "task": "classification", "model": "logistic", "fold": "151"}
    first = LABS["cross-validation"].scene(texts).picture
    assert (first.caption, readouts(first)["estimate"]) == (UNFINISHED, "…")
    last = LABS["cross-validation"].finished_scene(texts).picture
    assert "The 200 folds average 0.330" in last.caption


def test_compare_has_no_idle_slider():
    controls = scene_at("/?view=compare&model=linear").ask.controls()
    assert (controls["k"]["hidden"], controls["k2"]["hidden"]) == (True, False)


def test_pins_outlast_the_model_and_a_small_sample():
    pins = scene_at("/regression?pins=2,25").ask.text("pins")
    assert pins == "smoothing-spline:2,smoothing-spline:25"
    before = trace(picture_at(f"/regression?pins={pins}"), "fit", "df = 25")
    after = trace(
        picture_at(f"/regression?pins={pins}&model=knn"), "fit", "Smoothing spline, df = 25"
    )
    np.testing.assert_array_equal(before["y"], after["y"])
    small = scene_at(f"/regression?pins={pins}&n=10")
    assert small.ask.text("pins") == pins
    assert "df = 25, not at this n" in words(card(small.picture, "about").body)


@pytest.mark.parametrize("text", ["knn", "knn:0", "logistic", "forest:8", "nothing:3", "1,2,3,4"])
def test_a_bad_pin_gets_a_notice(text):
    assert "cannot be used" in scene_at(f"/regression?pins={text}").ask.notices[0]


def test_ten_new_splits_are_all_new_and_leave_one_out_offers_none():
    codes = [picture_at(f"/cross-validation?view=again&n=20&splits={at}").code for at in (1, 2)]
    assert [re.search(r"range\(.*?\)", code)[0] for code in codes] == [
        "range(1, 11)",
        "range(11, 21)",
    ]
    assert scene_at("/cross-validation?method=loo&n=20").ask.controls()["split"]["hidden"]
