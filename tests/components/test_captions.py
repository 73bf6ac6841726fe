"""Captions at the settings where the usual story would be false."""

import math

import pytest
from scenes import card, picture_at, readouts


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("/regression?data=step&noise=0&model=polynomial&degree=20", "leans too hard"),
        ("/regression?view=surface&noise=0", "every point lies on the true f"),
        ("/regression?noise=0&sticks=truth&showfit=0", "there is no error"),
        ("/regression?view=surface&sheet=rough", "Training error can be below the least possible"),
        (
            "/bias-variance?view=point&model=linear&data=line&noise=0",
            "no bias. The predictions hardly scatter",
        ),
        ("/?model=bayes&seed=1", "by the luck of the sample"),
        ("/?view=compare&data=xor&k2=175", "is worse than guessing"),
        ("/?view=mistakes&data=xor&k=175", "is worse than guessing"),
        ("/?view=probe&data=xor&x1=0&x2=1&k=3", "each has a true probability of 0.500"),
        ("/?view=probe&model=logistic", "Logistic says"),
        ("/?view=probe&model=bayes", "the errors are KNN’s"),
        ("/?model=qda&data=three&noise=0.05&n=10&population=40", "QDA’s boundary"),
        ("/dimensions?view=useless", "The line leads only from p = 9 to 70."),
        ("/dimensions?r=0.001&p=1", "spans 0.1% of its range"),
        ("/regression?model=linear&data=line", "the best of the polynomials"),
        ("/?n=2000", "The rigid side of the U is missing"),
        ("/?model=bayes&noise=0.05&data=gaussians", "barely overlap"),
        ("/cross-validation?view=again&folds=80", "only one way to split"),
        ("/bias-variance?view=truths&model=polynomial&degree=20&redraw=1", "unreliable"),
    ],
)
def test_the_caption_says_what_it_sees(link, said):
    assert said in picture_at(link).caption


@pytest.mark.parametrize("data", ["mixture", "spirals"])
def test_a_curve_that_climbs_and_falls_again_is_not_said_to_stay_flat(data):
    assert "missing" not in picture_at(f"/?noise=1.2&data={data}").caption


@pytest.mark.parametrize(("n", "on_top"), [(200, "markers"), (2000, "lines")])
def test_a_crowd_of_points_does_not_bury_the_boundary(n, on_top):
    traces = card(picture_at(f"/?n={n}"), "boundary").traces
    assert [trace["mode"] for trace in traces if trace["name"]][-1] == on_top


def test_a_bias_that_the_simulation_cannot_resolve_is_not_shown_as_zero():
    picture = picture_at("/bias-variance?model=polynomial&degree=12&redraw=1&n=20")
    assert readouts(picture)["bias2"] == "–"
    (curve,) = (t for t in card(picture, "decomposition").traces if t["name"] == "Bias²")
    bias2 = dict(zip(curve["x"], curve["y"], strict=True))
    assert (bias2[1] > 1, math.isnan(bias2[12])) == (True, True)
