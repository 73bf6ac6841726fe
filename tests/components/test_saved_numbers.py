"""Every view's CSV files hold the numbers that it shows, under names."""

import re

import numpy as np
import pytest
from scenes import VIEWS, default_scene, figures, picture_at, readouts, saved_rows, written_on

from components.figures.placing import scales
from components.framework.wording import number

ERRORS = {"train-error": "Training", "test-error": "Test"}
PARTS = {"bias2": "Bias²", "variance": "Variance", "total": "Sum"}
# (lab, view, figure, first cell of the row): each readout, and how its column's name ends.
READOUTS = {
    ("classification", "boundary", "error-curve", "15"): ERRORS | {"bayes-error": "Bayes"},
    ("regression", "fit", "error-curve", "6"): ERRORS | {"noise-floor": "Noise"},
    ("regression", "guess", "loss", "The line’s guess"): {"line-loss": "loss"},
    ("regression", "guess", "loss", "KNN’s guess"): {"knn-loss": "loss"},
    ("regression", "surface", "errors", "Plane"): {"noise-floor": "Noise"},
    ("bias-variance", "fits", "decomposition", "6"): PARTS | {"noise-floor": "Noise"},
    ("bias-variance", "truths", "parts-wiggly", "6"): {"total-wiggly": "Sum"},
    ("bias-variance", "classes", "decomposition", "3"): PARTS,
    ("bias-variance", "rates", "error-curve", "15"): {"test-error": "fit", "expected": "Average"},
    ("cross-validation", "folds", "fold-diagram", "1"): {"fold-error": "error"},
    ("cross-validation", "choose", "estimate-curve", "3"): {
        "train-error": "Training",
        "estimate": "Estimate",
        "test-error": "True test",
    },
    ("cross-validation", "again", "fold-curves", "3"): {"test-error": "True test"},
    ("cross-validation", "count", "estimates", "1"): {"expected": "Expected test error"},
    ("dimensions", "cube", "cubes", "10"): {"edge": "Edge of the cube"},
    ("dimensions", "distances", "nearest-curve", "10"): {
        "by-formula": "Formula",
        "by-simulation": "Simulated",
    },
    ("dimensions", "useless", "against-p", "2"): {"knn-error": "K = 15", "line-error": "Line"},
    ("dimensions", "nearest", "parts-cubic", "10"): {"mse-cubic": "MSE"},
    ("dimensions", "more", "against-n", "10000"): {"knn-error": "KNN", "line-error": "Line"},
}
# Lines that are drawn over a tidy table's numbers, and are not rows of it.
NOT_ROWS = {
    "Cook’s distance of 1",
    "Normal noise",
    "The cheapest possible",
    "Truly so",
    "Boundary",
    "Bayes boundary",
}
NOT_ROWS |= {"Least squares boundary"}
NOT_ROWS |= {"Loadings, enlarged"}  # saved at their own size
NOT_ROWS |= {"Slack"}  # saved as each point's own
NOT_ROWS |= {"probe"}  # a setting
NOT_ROWS |= {"One fit"}  # rounded to what a screen can show
NOT_ROWS |= {"Slopes of fresh samples"}  # a density over a table of slopes


def numbers_in(rows):
    cells = [cell for row in rows for cell in row if re.fullmatch(r"-?[\d.]+(e[-+]\d+)?", cell)]
    return np.sort(np.array(cells, dtype=float))


def missing(values, saved):
    above = np.clip(np.searchsorted(saved, values), 1, len(saved) - 1)
    nearest = np.minimum(np.abs(saved[above] - values), np.abs(saved[above - 1] - values))
    return values[nearest > 1e-9 * (1 + np.abs(values))]


def plotted_values(figure):
    """Of each named curve or set of dots, where an axis gives them a meaning."""
    if "yaxis" not in figure.layout or not figure.layout["yaxis"]["title"]["text"]:
        return {}
    across, up = scales(figure.layout)
    values = {}
    # An area or a ± is saved as the numbers that it is built from.
    for t in (t for t in figure.traces if t["name"] and "fill" not in t and "±" not in t["name"]):
        if t["name"] in NOT_ROWS:
            continue
        inside = (abs(across.share(t["x"]) - 0.5) < 0.5) & (abs(up.share(t["y"]) - 0.5) < 0.5)
        is_rug = t["mode"] == "markers" and len(t["y"]) > 1 and not np.ptp(t["y"])
        values[t["name"]] = t["x" if is_rug else "y"][inside]
    return values


@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_what_is_plotted_or_written_on_a_figure_is_in_its_file(name, view):
    picture = default_scene(name, view).picture
    for figure in figures(picture):
        header, *rows = saved_rows(picture, figure.id)
        assert all(header), header
        assert len(set(header)) == len(header), header
        saved = numbers_in(rows)
        if header[0] == "data set":  # each strip is labelled with its average
            saved = np.sort([*saved, *np.array(rows, dtype=float).mean(axis=0)])
        for text in re.findall(r"\d+\.\d+", " ".join(written_on(figure))):
            assert text in {number(abs(at), len(text.partition(".")[2])) for at in saved}, figure.id
        for series, values in plotted_values(figure).items():
            assert not len(missing(values, saved)), (figure.id, series)


@pytest.mark.parametrize(("name", "view", "figure", "first"), READOUTS)
def test_a_readout_stands_in_the_column_that_names_it(name, view, figure, first):
    picture = default_scene(name, view).picture
    header, *rows = saved_rows(picture, figure)
    (row,) = (row for row in rows if row[0] == first)
    for id, ending in READOUTS[name, view, figure, first].items():
        (cell,) = (cell for title, cell in zip(header, row, strict=True) if title.endswith(ending))
        assert number(float(cell)) == readouts(picture)[id]


def test_the_fold_diagram_saves_the_errors_that_make_the_estimate():
    picture = picture_at("/cross-validation?fold=10")
    header, *rows = saved_rows(picture, "fold-diagram")
    assert header == ["fold", "points held out", "error"]
    assert number(np.mean([float(error) for *_, error in rows])) == readouts(picture)["estimate"]


def test_the_league_saves_every_cell():
    picture = default_scene("no-free-lunch", "league").picture
    header, *rows = saved_rows(picture, "league")
    assert (header[3], len(rows)) == ("test error", 20)
    least = [number(min(float(row[3]) for row in rows[at : at + 4])) for at in range(0, 20, 4)]
    assert least == list(readouts(picture).values())
