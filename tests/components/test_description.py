"""Figures in words: true to the curve, silent on what is hidden, and within reach of keys."""

import numpy as np
import orjson
import pytest
from scenes import VIEWS, card, default_scene, figures, picture_at

from components.figures.path_chart import PathChart
from components.framework.answers import without_answers
from components.framework.description import Reader, outline, turns
from components.framework.findings import Path, Sweep, kinds_of
from components.framework.picture import Picture
from components.labs.catalogue import LABS
from components.server.encoding import pooled

LEVELS = np.arange(1.0, 12)


def chart(values, at=0, ends=(1, 11)):
    along = Sweep("d", "d", "d", LEVELS, lambda at: f"d = {at + 1}", ends, log=False, ticks=None)
    path = Path("test", along, np.array(values, dtype=float), "Test", better="low")
    return PathChart(along, [path], "MSE", 50).at(at)


def described(figure):
    return f"{figure.alt} {outline(figure)} {Reader(True).findings(figure)}"


def test_a_parabola_is_a_u_with_its_vertex():
    assert described(chart((LEVELS - 5) ** 2 + 1, at=1)) == (
        "A chart of curves against d. d = 2 is marked. Across: d, from 1 to 11. "
        "Up: MSE, from 0 to 50. Lines: Test. The curve “Test” falls and then rises, in a U. "
        "It starts at 17.000 (d = 1) and ends at 37.000 (d = 11). It is lowest at d = 5: 1.000. "
        "At the marker, “Test” is 10.000. Its best lies to the right."
    )


def test_left_and_right_follow_an_axis_that_runs_backwards():
    said = described(chart(4 * LEVELS, at=3, ends=(11, 1)))
    assert "falls from left to right" in said
    assert "best lies to the right" in said
    assert "starts at 44.000 (d = 11)" in said


@pytest.mark.parametrize(
    ("heights", "moves"),
    [
        ([5, 5.4, 5, 5.4], ()),
        ([9, 5, 5.5, 2], (-1,)),
        ([0, 0.6, 1.2, 1.8], (1,)),
        ([9, 2, 8, 7.5, 9, 1], (-1, 1, -1)),
    ],
)
def test_a_wiggle_is_no_turn(heights, moves):
    assert turns(np.array(heights, dtype=float), 1) == moves


def test_the_first_lab_is_heard_as_a_u():
    picture = picture_at("/")
    said, test = described(card(picture, "error-curve")), picture.paths["test-error"]
    assert "“Test” falls and then rises, in a U" in said
    assert f"lowest at K = {test.along.levels[np.argmin(test.values)]:g}:" in said


def test_an_exercise_gets_no_shape_and_no_best_point():
    frames, *_ = pooled({"": Picture([chart((LEVELS - 5) ** 2)], "")})
    sent = orjson.dumps(frames).decode()
    assert "Up: MSE" in sent
    assert "in a U" not in sent
    assert "d = 5" not in sent


@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_no_description_speaks_of_a_hidden_curve(name, view):
    scene = default_scene(name, view)
    assert not any("nan" in described(it).split() for it in figures(scene.picture))
    for kind in scene.answers:
        (picture,) = without_answers(scene.frames, [kind]).pictures.values()
        for whole, left in zip(figures(scene.picture), figures(picture), strict=True):
            drawn = {trace["name"] for trace in left.traces if "name" in trace}
            hidden = {it.label for it in whole.curves if kind in kinds_of(it.answer)} - drawn
            assert not [label for label in hidden if f"“{label}”" in described(left)]
            assert not hidden & {it.label for it in left.curves}
            assert not [label for label in hidden if label in left.alt]


@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_whatever_a_pointer_moves_has_a_control(name, view):
    scene, kinds = default_scene(name, view), {it.key: it.kind for it in LABS[name].settings}
    for pointer in (it for figure in figures(scene.picture) for it in figure.pointers):
        after = (
            LABS[name].finished_scene({"view": view, **pointer.also}, draft=True)
            if pointer.also
            else scene
        )
        for key in filter(None, [pointer.x, pointer.y, *pointer.also]):
            assert kinds[key] != "none", key
            assert not after.ask.controls()[key]["hidden"], key
