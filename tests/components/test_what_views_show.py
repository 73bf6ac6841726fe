"""What particular views show. The browser tests hold only that it reaches the screen."""

import numpy as np
import pytest
from scenes import card, figures, picture_at, readouts_at, trace, words


def numbers_at(link):
    return {key: it.value for key, it in picture_at(link).quantities.items() if it.shown}


def test_a_line_has_its_own_test_error_and_a_rival_and_its_mistakes_are_ringed():
    picture = picture_at("/?model=linear")
    errors = numbers_at("/?model=linear")
    line = trace(picture, "error-curve", "Line test")["y"][0]
    assert line == pytest.approx(errors["test-error"])
    titles = [figure.title for figure in figures(picture_at("/?model=linear&view=compare"))]
    assert titles == ["Least squares", "KNN, K = 100"]
    ringed = trace(picture_at("/?model=linear&view=mistakes"), "boundary", "mistake")
    assert len(ringed["x"]) == round(200 * errors["train-error"])


def test_the_loss_is_lowest_at_the_mean():
    picture = picture_at("/regression?view=guess&x0=0.2")
    loss, truth = trace(picture, "loss", "Expected squared error"), trace(picture, "fit", "True f")
    expected = picture.quantities["noise-floor"].value, np.interp(0.2, truth["x"], truth["y"])
    assert min(zip(loss["y"], loss["x"], strict=True)) == pytest.approx(expected, abs=0.15)


@pytest.mark.parametrize("view", ["point", "classes", "fits"])
def test_the_parts_add_up(view):
    parts = numbers_at(f"/bias-variance?redraw=1&view={view}")
    assert parts.pop("total") == pytest.approx(sum(parts.values()), abs=0.0016)


def test_three_truths_have_a_figure_each():
    assert len(figures(picture_at("/bias-variance?view=truths&redraw=1"))) == 3


def test_neighbours_grow_distant_and_lose_to_a_line_among_useless_inputs():
    assert readouts_at("/dimensions?r=0.01")["edge"] == "0.631"
    assert readouts_at("/dimensions?view=distances")["by-formula"] == "0.518"
    few, many = (numbers_at(f"/dimensions?view=useless&{q}") for q in ("p=1", "p=100&data=line"))
    assert few["knn-error"] < few["line-error"]
    assert many["knn-error"] > many["line-error"]


def test_every_method_averages_one_half():
    def scores(more):
        return words(card(picture_at(f"/no-free-lunch?view=theorem&{more}"), "scores").body)

    assert scores("world=16") != scores("")
    assert scores("unseen=1").count("0.500") >= 4


def test_labels_show_and_overlap_spoils_the_agreement():
    assert "groups" not in [each.id for each in picture_at("/clusters").cards]
    assert len(trace(picture_at("/clusters?labels=1"), "groups", "blue")["x"]) > 30
    assert numbers_at("/clusters?labels=1&noise=1.2")["agreement"] < 0.9
    assert readouts_at("/clusters?view=cases")["agreement-apart"] == "1.000"
