"""Thresholds, shrinkage, the bootstrap, double descent and learning curves, at their edges."""

import io

import numpy as np
import pandas as pd
import pytest
from sampling import one_in
from scenes import card, figure_csv, output_of, picture_at, readouts, readouts_at, scene_at, trace
from scipy.stats import norm

from components.labs.catalogue import LABS
from ucurve import named_mixture


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("/thresholds?orange=3", "saying blue to everyone scores 97%"),
        ("/thresholds?k=1&cost=9", "the threshold changes nothing"),
        ("/thresholds?view=cost&cost=0.1&orange=2&threshold=0.3", "about the cheapest"),
        ("/thresholds?view=precision&orange=2&threshold=0.99", "there is no precision"),
        ("/thresholds?view=calibration", "well calibrated"),
        ("/thresholds?view=calibration&k=1&orange=2", "the model"),
        ("/thresholds?view=calibration&k=175", "too timid"),
        ("/shrinkage?penalty=3", "just the mean"),
        ("/shrinkage?p=200&n=20&noise=3", "keeps 0 of the 5"),
        ("/shrinkage?p=5&n=300&noise=0.1", "are level here"),
        ("/shrinkage?view=parts&p=5&n=300&noise=0.1", "little to cure"),
        ("/shrinkage?view=parts&model=ridge&penalty=26", "lower than at any of the slider’s"),
        ("/bootstrap?resamples=1", "joins the pile"),
        ("/bootstrap?view=intervals&n=10&confidence=50", "a run of bad luck"),
        ("/double-descent", "ends no lower than"),
        ("/double-descent?noise=0&data=line", "descent goes lower"),
        ("/double-descent?penalty=0.1", "With this penalty there is no peak"),
        ("/?view=learning&data=gaussians&noise=0.05", "No choice beats"),
    ],
)
def test_the_caption_says_what_it_sees(link, said):
    assert said in picture_at(link).caption


@pytest.mark.parametrize("terms", [21, 33, 499])
def test_a_typed_number_of_terms_moves_no_valley(terms):
    link = "/double-descent?n=30&noise=0&data=wiggly"
    valleys = (
        trace(picture_at(at), "error-curve", "Lowest on each side")
        for at in (link, f"{link}&terms={terms}")
    )
    assert len({tuple(valley["x"]) for valley in valleys}) == 1


@pytest.mark.parametrize(
    ("link", "figure"),
    [
        ("/shrinkage?p=50&penalty=0.003&noise=3", "paths"),
        ("/bootstrap?n=10&resamples=1000", "slopes"),
    ],
)
def test_what_leaves_a_chart_is_counted(link, figure):
    assert "out of view" in str([t.get("text") for t in card(picture_at(link), figure).traces])


def test_the_labs_rates_are_those_of_two_gaussians():
    """With many points LDA is nearly the Bayes rule, whose rates have a closed form."""
    shown = readouts_at("/thresholds?data=gaussians&model=lda&n=800")
    half_apart = -norm.ppf(named_mixture("gaussians").irreducible_error)
    assert float(shown["area"]) == pytest.approx(norm.cdf(half_apart * 2**0.5), abs=0.002)
    assert float(shown["accuracy"]) == pytest.approx(norm.cdf(half_apart), abs=0.002)


@pytest.mark.parametrize(
    ("link", "left"),
    [
        ("/thresholds", []),
        ("/thresholds?view=cost", ["blind-cost"]),
        ("/thresholds?view=calibration", ["mean-score"]),
        ("/shrinkage", ["kept"]),
        ("/shrinkage?view=choose", ["train-error", "estimate"]),
        ("/bootstrap", ["slope", "bootstrap-error", "formula-error"]),
        ("/bootstrap?view=intervals", ["promised"]),
        ("/double-descent", ["train-error", "size"]),
    ],
)
def test_hiding_leaves_only_what_real_data_would_show(link, left):
    picture = picture_at(f"{link}{'&' if '?' in link else '?'}hide=test,bayes,truth")
    assert [id for id, value in readouts(picture).items() if value != "?"] == left


def test_the_roc_curves_table_names_its_thresholds_and_gives_its_area():
    picture = picture_at("/thresholds")
    table = pd.read_csv(io.StringIO(figure_csv(card(picture, "roc")))).query("Model == 'KNN'")
    above_half = table[table["Lowest score called positive"] > 0.5]
    area, recall = (
        np.trapezoid(table["Recall"], table["False alarm rate"]),
        above_half["Recall"].max(),
    )
    assert [f"{area:.3f}", f"{recall:.3f}"] == [readouts(picture)[id] for id in ("area", "recall")]


def test_the_band_of_double_descent_is_in_its_table():
    table = figure_csv(card(picture_at("/double-descent?view=typical&n=8"), "error-curve"))
    assert "Median,Lower quartile,Upper quartile" in table


@pytest.mark.parametrize(
    "link",
    [
        "/thresholds?orange=0",
        "/shrinkage?p=201",
        "/shrinkage?useful=41",
        "/bootstrap?n=1e9",
        "/double-descent?terms=0",
    ],
)
def test_a_value_out_of_range_gets_a_notice(link):
    assert len(scene_at(link).ask.notices) == 1


def test_a_learning_curve_cuts_a_slow_forest_down_and_says_so():
    scene = LABS["classification"].scene({"view": "learning", "model": "forest", "trees": "200"})
    assert scene.ask.controls()["trees"]["value"] == "30"
    assert "Showing 30 instead of 200" in scene.ask.notices[0]


@pytest.mark.parametrize("model", one_in(2, ["qda", "tree"]))
def test_a_learning_curves_script_prints_its_readouts_for_any_family(model):
    picture = picture_at(f"/?view=learning&model={model}&leaves=4")
    assert set(readouts(picture).values()) <= set(output_of(picture.code).split())
