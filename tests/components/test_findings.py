"""Findings say what a view means, and the sentences about them follow their direction."""

import math

import numpy as np
import pytest
from scenes import card, output_of, picture_at, saved_rows, scene_at, words

import ucurve
from components.framework.findings import Path, Quantity, Sweep
from components.framework.picture import Picture
from components.labs.catalogue import LABS
from components.teaching.scripts import PUBLIC, script


def path(values, contenders=None, **meaning):
    sweep = Sweep("", "", "k", range(len(values)), str, (0, 1), contenders=contenders)
    return Path("score", sweep, np.array(values), "Score", **meaning)


def test_the_best_follows_the_direction_and_skips_gaps_and_typed_levels():
    values = [0.5, math.nan, 0.1, 0.9, 0.9, 0.1]
    assert path(values, better="low").best == 2
    assert path(values, better="high").best == 3
    assert path(values, [0, 1, 4], better="low").best == 0
    assert path([-1.0, -2.0], better="low").best == 1
    assert (path(values).best, path(values, [], better="low").best) == (None, None)


def test_a_choice_is_judged_by_the_truth_before_an_estimate():
    estimate, truth = Quantity("cv", 1, "", better="low"), path([2], better="low", answer="test")
    assert Picture([], "", [Quantity("n", 5, ""), estimate, truth.at(0)]).goal.key == "score"
    assert Picture([], "", [Quantity("n", 5, "")]).goal is None


def test_findings_are_had_without_drawing(monkeypatch):
    monkeypatch.delattr("components.figures.classes.Regions")
    picture = LABS["classification"].scene({"seed": "8675"}).picture
    assert len(picture.paths["test-error"].values) > 20
    with pytest.raises(NameError):
        assert picture.cards


def test_a_hidden_finding_has_no_value_and_no_path():
    picture = picture_at("/?hide=test")
    assert (picture.quantities["test-error"].text, list(picture.paths)) == ("?", ["train-error"])
    assert math.isnan(picture.quantities["test-error"].value)


@pytest.mark.parametrize("link", ["/?seed=2", "/?data=xor&noise=0.1", "/regression?model=knn"])
def test_a_verdict_points_the_way_that_the_errors_do(link):
    scene = scene_at(link)
    frames = LABS["regression" if "regr" in link else "classification"].scene(
        {key: scene.ask.text(key) for key in ("seed", "data", "noise", "model")}
    )
    for index, picture in enumerate(frames.frames.pictures.values()):
        errors = picture.paths["test-error"].values.round(3)
        best, says = errors.argmin(), picture.caption.partition(":")[0]
        assert ("best of" in says) == (errors[index] <= 1.04 * errors[best] + 5e-4), says
        assert "rigid" not in says or index < best
        assert "chases" not in says or index > best


def test_a_fit_with_no_slider_wins_only_with_the_lower_error():
    seen = set()
    for seed in range(8):
        picture = picture_at(f"/?model=lda&data=gaussians&n=20&seed={seed}")
        behind = picture.goal.value - picture.paths["test-error"].values.min()
        if abs(behind) > 0.004:
            seen.add(verb := "loses here" if behind > 0 else "wins here")
            assert verb in picture.caption
    assert len(seen) == 2


def test_the_confusion_matrix_downloads_as_one_table_without_its_hidden_rows():
    header, *rows = saved_rows(picture_at("/?view=mistakes"), "confusion")
    assert header == ["points", "true class", "predicted class", "count"]
    assert [sum(int(r[3]) for r in rows if r[0] == it) for it in ("training", "new")] == [200, 5000]
    assert saved_rows(picture_at("/?view=mistakes&hide=test"), "confusion")[1:] == rows[:4]


def test_a_large_trees_probe_lists_every_question():
    picture = picture_at("/?view=probe&model=tree&leaves=48")
    (asked,) = card(picture, "tree").body
    assert len(asked.children) > 3
    for question in map(words, asked.children):
        limit, answer = question.partition("≤ ")[2].split("? ")
        assert (float(limit.replace("−", "-")) >= 0.5) == (answer == "Yes")


def test_a_script_prints_each_quantity_as_its_readout_has_it():
    found = [Quantity("a", v, f'"{v}"', code=f'float("{v}")') for v in (-1e-9, 0.25, 12345.6)]
    code = script("import math\nmath.pi", [*found, Quantity("b", math.nan, "None", code="1 / 0")])
    assert (
        output_of(code).split()[1::2] == [it.text for it in found] == ["0.000", "0.250", "12,346"]
    )
    assert sorted(PUBLIC) == sorted(ucurve.__all__)
