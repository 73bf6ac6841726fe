"""Sealed homework: what the students' file holds, and how its key marks."""

import base64
import html
import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from exports import as_csv, sealed_block
from saved import parcels_in, scene_in
from scipy.stats import chisquare

from app import main
from components.classroom.homework import sealing
from components.classroom.homework.identity import check_for, sample_for
from components.classroom.homework.key import Terms
from components.classroom.homework.lab import LAB
from components.classroom.homework.task import Drawn, drawn, task_at
from components.framework.languages import language_for
from components.framework.link import Link
from components.labs.catalogue import LABS
from components.labs.cross_validation import trial
from components.labs.simulations import SEED
from core.checks import InputError
from core.language import speaking
from ucurve import named_curve

POLYNOMIAL = "/regression?model=polynomial&seed=5&degree=3"
# As format 1 of the key was first written.
KEY = {
    "kind": "U-Curve homework key",
    "format": 1,
    "name": "w",
    "link": "./cross-validation?view=choose",
    "terms": {"prompt": "", "title": "Week 5", "points": 4, "tolerance": 1},
    "samples": [
        {
            **{"symbol": "degree", "log": False, "levels": ["1", "2", "3", "4"]},
            "names": [f"degree = {level}" for level in "1234"],
            "estimates": [2.0, 1.3, 1.1, 1.301],
            "standard_error": 0.2,
            "truths": [2.1, 1.25, 1.2, 1.05],
        }
    ],
}


def task(address):
    return task_at(Link.read(address, LABS))


def first_fair(link):
    """Its secret, and what is made of it."""
    for secret in map(str, range(50)):
        made = sealing.advance(link, Terms(), 0, sealing.Draft(secret=secret))
        if isinstance(made, sealing.Sealed):
            return secret, made


@pytest.fixture(scope="module")
def homework():
    return sealing.sealed_homework(Link.read(POLYNOMIAL, LABS), Terms(prompt="Which?"), samples=2)


@pytest.fixture
def grade_sealed(grade, tmp_path):
    def run(rows, *options, key=KEY):
        (tmp_path / "key").write_text(key if isinstance(key, str) else json.dumps(key))
        return grade([["ID number", "Text"], *rows], "--key", "key", *options)

    return run


@pytest.mark.parametrize("address", ["/?n=60", POLYNOMIAL])
def test_the_file_is_the_same_whatever_the_hidden_results_are(address, monkeypatch):
    secret, real = first_fair(task(address))
    true_errors = trial.error_curve

    def other_errors(*arguments):
        curve = true_errors(*arguments)
        return replace(curve, test=7 * curve.test[::-1])

    monkeypatch.setattr(trial, "error_curve", other_errors)
    other = sealing.advance(task(address), Terms(), 0, sealing.Draft(secret=secret))
    assert other.results.truths != real.results.truths
    assert (other.element, other.entry) == (real.element, real.entry)


def test_the_file_holds_no_truth_no_seed_and_nothing_of_the_link(homework):
    parcels = parcels_in(homework.file).values()
    scenes = [scene_in(it) for it in parcels if it.startswith(b'{"controls"')]
    pages = [it.decode() for it in parcels if it.startswith(b'{"name"')]
    assert (len(scenes), len(pages)) == (2, 1)
    for scene, results in zip(scenes, homework.key.samples, strict=True):
        arrays = [
            np.frombuffer(base64.b64decode(it.pop("data")), f"<f{it['bytes']}")
            for it in scene["arrays"]
        ]
        whole = [it for it in arrays if len(it) == len(results.levels)]
        assert any(np.allclose(it, results.estimates, atol=6e-4, rtol=1e-5) for it in whole)
        assert not any(np.allclose(it, results.truths, atol=6e-4, rtol=1e-5) for it in whole)
        parts = [it for it in scene["parts"] if isinstance(it, dict)]
        assert not any(it.get("meta") for it in parts)
        assert {it["name"] for it in parts if it.get("name")} <= {
            *("Training", "Estimate", "± 1 standard error", "Fit", "Training points")
        }
        assert set(scene["controls"]) == {"view", "degree", "sample", "hide"}
        assert {it["code"] for it in scene["frames"].values()} == {""}
    views = json.loads(pages[0])["views"]
    outside = html.unescape(homework.file.partition("<script>\n")[0])
    assert not re.search(r"seed\b|curved|noise|\d{17}", json.dumps(views) + outside)


def test_seeds_are_too_many_to_search_and_the_keys_truth_is_that_of_her_points():
    link = task(POLYNOMIAL)
    made = drawn(link, first_fair(link)[0], 1, None)
    assert isinstance(made, Drawn)
    assert min(int(made.scene.ask.text(key)) for key in ("seed", "split", "population")) > 2**100
    population, x = named_curve("curved"), (np.arange(4000) + 0.5) / 4000
    train = population.sample(50, made.scene.ask[SEED])
    fit = np.polynomial.Chebyshev.fit(train.x[:, 0], train.y, 3)(x)
    error = 1 + np.mean((fit - population.truth(x[:, None])) ** 2)
    assert made.results.truths[made.results.levels.index("3")] == pytest.approx(error, abs=1e-3)


def test_the_command_never_makes_the_same_homework_twice(homework, tmp_path, monkeypatch):
    monkeypatch.setattr(sealing.sealed_homework, "__defaults__", (2, lambda: None))
    monkeypatch.setattr("sys.argv", ["ucurve", "homework", POLYNOMIAL, "-o", f"{tmp_path}/a.html"])
    main()
    (key,) = (json.loads(it.read_text()) for it in tmp_path.glob("homework-*-key.json"))
    assert f'data-name="{key["name"]}"' in Path(tmp_path, "a.html").read_text(encoding="utf-8")
    assert key["name"] != homework.key.name
    pools = [it["truths"] for it in key["samples"]] + [it.truths for it in homework.key.samples]
    assert len(set(map(tuple, pools))) == 4


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("/?model=linear", "no choice that cross-validation could guide"),
        ("/regression?view=beat", "no choice that cross-validation could guide"),
        ("/your-data", "no choice that cross-validation could guide"),
        ("/?n=500", "n = 500: it must be a whole number from 20 to 200"),
        ("/?n=many", "cannot have n = many"),
        ("/cross-validation?method=validation", "no standard error"),
    ],
)
def test_a_link_that_gives_no_fair_task_is_refused(address, reason):
    with pytest.raises(InputError, match=reason):
        sealing.sealed_homework(Link.read(address, LABS), Terms())


def test_a_task_that_a_guess_would_pass_is_refused(monkeypatch):
    monkeypatch.setattr(sealing, "MOST_DRAWS", 2)
    with pytest.raises(InputError, match="a guess would earn the points"):
        sealing.sealed_homework(Link.read("/?model=knn&noise=1.2&n=20", LABS), Terms(tolerance=5))


def test_an_id_picks_one_sample_for_good_and_ids_spread_over_the_pool():
    assert {sample_for("w", id, 30) for id in ("S012345", " s 012-345 ", "Ｓ012345")} == {10}
    assert check_for("w", "007", "degree", "3") in sealed_block("w", "7", 3)
    counts = np.bincount([sample_for("w", str(20400 + n), 30) for n in range(600)], minlength=30)
    assert chisquare(counts).pvalue > 0.01


def test_points_go_by_the_estimate_and_the_truth_is_feedback(grade_sealed):
    rows = [[level, sealed_block("w", level, level)] for level in "1234"]
    marks = grade_sealed(rows)
    assert [it["Points"] for it in marks] == ["0", "4", "4", "0"]
    assert [float(it["Cost"]) for it in marks] == pytest.approx([1.05, 0.2, 0.15, 0])
    assert marks[1]["Feedback"] == (
        "You chose degree = 2. Its estimate, 1.300, is within 0.200 of your lowest, 1.100 at "
        "degree = 3. Its true test error is 1.250, and the best on your sample is 1.050 at "
        "degree = 4."
    )
    strict = grade_sealed(rows, "--tolerance", "0", "--points", "2.5", "--for", "moodle")
    assert [it["Week 5"] for it in strict] == ["0", "0", "2.5", "0"]
    assert list(strict[0]) == ["ID number", "Week 5", "Feedback"]


def test_a_homework_that_is_sealed_in_one_language_is_marked_in_another(grade_sealed):
    secret, english = first_fair(task(POLYNOMIAL))
    with speaking(language_for(["zh"])):
        chinese = sealing.advance(task(POLYNOMIAL), Terms(), 0, sealing.Draft(secret=secret))
    assert chinese.element != english.element
    assert chinese.results == english.results
    key = KEY | {"samples": [chinese.results.model_dump()]}
    rows = [["1", sealed_block("w", "1", 3, "误差最低")]]
    (usual,), (spanish,) = (grade_sealed(rows, "--lang", it, key=key) for it in ("en", "es"))
    assert (usual["Choice"], spanish["Choice"]) == ("degree = 3", "grado = 3")
    assert (spanish["Points"], spanish["Reason"]) == (usual["Points"], "误差最低")
    assert "degree" not in spanish["Feedback"]


def test_a_copy_earns_nothing_and_damage_is_left_to_the_instructor(grade_sealed):
    honest = sealed_block("w", "1", 3)
    answers = [honest, honest, honest.replace("ID: 1", "ID: 3"), sealed_block("v", "4", 3)]
    marks = grade_sealed(enumerate([*answers, sealed_block("w", "5", 9)], 1))
    assert [(it["Points"], it["Flags"].partition(".")[0]) for it in marks] == [
        ("4", ""),
        ("0", "Wrong sample: it was made with the ID “1”"),
        ("", "Unreadable"),
        ("0", "Wrong sample: it is from another assignment"),
        ("", "Unreadable"),
    ]


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        (
            KEY | {"name": "v"},
            "the answers are to another homework. They need “homework-w-key.json",
        ),
        (KEY | {"format": 2}, "newer release"),
        (KEY | {"samples": []}, "The key is damaged"),
        (json.dumps(KEY)[:-9], "The key is damaged"),
        ("<!DOCTYPE html>", "not a homework’s key"),
    ],
)
def test_a_wrong_key_is_named(grade_sealed, key, reason):
    with pytest.raises(SystemExit, match=reason):
        grade_sealed(enumerate(sealed_block(name, "1", 3) for name in "wwv"), key=key)


def test_a_missing_key_is_asked_for(grade):
    with pytest.raises(SystemExit, match=r"needs its key, “homework-w-key\.json”.*--key"):
        grade(as_csv([["Id", "Text"], [1, sealed_block("w", "1", 3)]]))


def test_the_made_up_class_has_each_kind_of_mark():
    found = LAB.finished_scene({"example": "1"}).picture.quantities
    assert (found["marked"].value, found["flagged"].value) == (9, 3)
    assert 0 < found["mean-points"].value < 10
