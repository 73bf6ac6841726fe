"""Nothing leaves a chart, and a figure's CSV holds the numbers that it shows."""

import csv
import io

import numpy as np
import pytest
from scenes import card, figure_csv, picture_at, readouts

from components.figures import theme
from components.figures.bar_chart import Bar, bar_chart
from components.figures.path_chart import PathChart
from components.figures.traces import points
from components.framework.files import release
from components.framework.findings import Path, Quantity, Sweep
from components.server.downloads import download

SWEEP = Sweep("Size", "size", None, [1, 2, 4], str, (0.9, 4.4))


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def saved(link, name):
    picture = picture_at(link)
    return rows_of(download(picture, f"{name}.csv")), readouts(picture)


def written(figure):
    return {text.strip() for trace in figure.traces for text in trace.get("text", ())}


def arrows(figure):
    return [t for t in figure.traces if t.get("marker", {}).get("symbol", "").startswith("tri")]


@pytest.mark.parametrize(
    ("link", "beyond"),
    [
        ("/?data=xor&k=175", ["train-error", "test-error"]),
        ("/regression?model=polynomial&degree=17", ["test-error"]),
        ("/regression?model=polynomial&degree=3", []),
    ],
)
def test_a_marker_above_the_chart_becomes_an_arrow_with_its_value(link, beyond):
    picture = picture_at(link)
    chart, shown = card(picture, "error-curve"), readouts(picture)
    assert {text for text in written(chart) if text[0].isdigit()} == {shown[id] for id in beyond}
    top = chart.layout["yaxis"]["range"][1]
    assert [0.9 * top < arrow["y"][0] <= top for arrow in arrows(chart)] == [True] * len(beyond)


def test_the_arrow_of_a_hidden_answer_is_hidden_too():
    chart = card(picture_at("/?data=xor&k=175&hide=test"), "error-curve")
    assert [arrow["marker"]["color"] for arrow in arrows(chart)] == [theme.TRAIN]


def test_a_log_axis_has_arrows_both_ways_and_the_value_of_a_level_line_beyond_it():
    series = [Path("", SWEEP, np.array([0.001, 1, 5e4]), "Wild"), Quantity("", 300, "High")]
    chart = PathChart(SWEEP, series, "Error", 100, bottom=0.1, log_y=True)
    symbols = [[a["marker"]["symbol"] for a in arrows(chart.at(index))] for index in range(3)]
    assert symbols == [["triangle-down"], [], ["triangle-up"]]
    assert written(chart.at(2)) == {"Wild", "High", "↑ 300.000", "50,000"}


def test_a_bar_taller_than_its_chart_says_so():
    groups = {
        name: [Bar(name, value, str(value), theme.INK)] for name, value in (("a", 1), ("b", 9))
    }
    assert written(bar_chart("bars", "", "RSS", groups, 2)) == {"1", "↑ 9"}


def test_points_beyond_the_plane_are_counted():
    picture = picture_at("/clusters?noise=1.5&n=1000&move=0")
    rows = rows_of(download(picture, "clustering.csv"))
    places = np.array([[r["x₁"], r["x₂"]] for r in rows if r["series"] == "Points"], dtype=float)
    count = (np.abs(places) > 4.5).any(axis=1).sum()
    assert written(card(picture, "clustering")) == {f"{count} points out of view"}


@pytest.mark.parametrize(
    ("values", "digits"), [([0.1, 0.9], 4), ([1234567, 1234601], 8), ([3000, 650_000], 6)]
)
def test_a_tooltip_has_the_digits_that_tell_its_points_apart(values, digits):
    assert f"%{{x:.{digits}~g}}" in points(values, [0, 1], theme.INK, name="Rows")["hovertemplate"]


def test_a_path_chart_saves_a_row_for_each_level_and_no_drawing_aid():
    series = [Path("", SWEEP, np.array([3.0, 1, 2]), "Test"), Quantity("", 0.5, "Noise")]
    figure = PathChart(SWEEP, series, "MSE", 4).at(0, points([3], [1.5], theme.INK, name="Pin"))
    lines = figure_csv(figure).splitlines()
    assert lines == ["Size,MSE: Test,MSE: Noise", "1,3,0.5", "2,1,0.5", "4,2,0.5"]


def test_each_of_ten_validation_curves_has_a_column():
    rows, shown = saved("/cross-validation?view=again&n=30", "validation-curves")
    (row,) = (row for row in rows if row["degree"] == "3")
    spread = np.ptp([float(row[f"Estimate {number}"]) for number in range(1, 11)])
    assert f"{spread:.3f}" == shown["validation-range"]


def test_the_surface_saves_its_points_and_its_heights():
    rows, shown = saved("/regression?view=surface&sheet=plane", "surface")
    values = np.array([list(row.values())[1:] for row in rows], float)
    x, seen = np.column_stack([np.ones(len(rows)), values[:, :2]]), np.arange(len(rows)) < 50
    y, height = values[seen, 2], values[~seen, 2]
    np.testing.assert_allclose(x[~seen] @ np.linalg.lstsq(x[seen], y)[0], height)
    assert f"{np.mean((y - height[:50]) ** 2):.3f}" == shown["train-error"]


def test_the_bars_are_saved_by_name_less_one_that_is_not_yet_revealed():
    rows, shown = saved("/regression?view=beat", "rss")
    heights = {row["group"]: row["RSS"] for row in rows}
    assert list(heights) == ["Flat line", "Your line"]
    assert f"{float(heights['Your line']):.1f}" == shown["your-rss"]


def test_the_cubes_save_their_edges():
    rows, _ = saved("/dimensions?r=0.008&p=7", "cubes")
    edges = {int(row["Number of inputs, p"]): float(row["Edge of the cube"]) for row in rows}
    assert edges == pytest.approx({p: 0.008 ** (1 / p) for p in (1, 2, 3, 7)})


def test_a_boundary_is_saved_as_its_points_with_the_class_that_the_fit_gives_each():
    rows, _ = saved("/?model=linear&knn=0", "boundary")
    wrong = sum(row["class"] != row["predicted class"] for row in rows) / len(rows)
    assert f"{wrong:.3f}" == picture_at("/?model=linear").quantities["train-error"].text


def test_a_half_run_study_is_marked_on_every_row_and_a_finished_one_is_not(client):
    path, values, study = f"/r/{release()}/scene/dimensions", {"view": "nearest", "p": "2"}, None
    marks = []
    for _ in range(4):
        asked = {"values": values | {"download": "parts-bump.csv"}, "study": study}
        rows = rows_of(client.post(path, json=asked).data.decode("utf-8-sig"))
        marks.append({row.get("UNFINISHED") for row in rows})
        study = client.post(path, json={"values": values | {"draft": "1"}, "study": study}).json[
            "study"
        ]
    assert marks == [*({f"saved after {done} of 4 batches"} for done in (1, 2, 3)), {None}]
