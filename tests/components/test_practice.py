"""Practice's routes and files. Its pages are worked in tests/browser/test_practising.py."""

import json
import re
import sys
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from exercises import numbers_in
from saved import page_in, parcels_in

from components.framework.files import ROOT
from components.lessons.tours import tours
from components.practice import saved
from components.practice.catalogue import WEEKS, exercises, exercises_of
from components.practice.command import EXPORT
from components.practice.encoding import question_json
from components.questions.question import Key, Outcome, judge, key_json
from components.server.command import run

JUDGED = json.loads((ROOT / "tests" / "support" / "judged.json").read_text())
NAMES = {"": "http://www.imsproject.org/xsd/imscp_rootv1p1p2"}


@pytest.fixture
def export(monkeypatch, tmp_path):
    def exported(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["ucurve", "export", *arguments])
        run(None, "/", [EXPORT])

    return exported


@pytest.mark.parametrize(("answer", "right", "feedback"), JUDGED["answers"])
def test_an_answer_is_judged_as_the_browser_judges_it(answer, right, feedback):
    found = judge(Key("number", [Outcome(*it) for it in JUDGED["outcomes"]], "0.33"), answer)
    assert (found.right, found.feedback) == (right, feedback)


def test_a_keys_words_stay_text():
    sent = key_json(Key("choice", [Outcome(0, 0, True, "<b> *so*")], "> 0", ["> 0", "1."]))
    assert sent["options"] == ["&gt; 0", "1."]
    assert sent["outcomes"][0]["feedback"] == "<p>&lt;b&gt; <em>so</em></p>\n"


def test_every_choice_of_our_tours_has_its_reason_and_an_older_step_still_has_a_key():
    steps = [step for tour in tours().values() for step in tour.steps if step.correct]
    assert [step.title for step in steps if not step.why] == []
    older = replace(steps[0], why=())
    assert judge(older.key, older.choices.index(older.correct)).right


def test_every_weeks_progress_is_within_what_the_scripts_test_fits_a_platform():
    assert max(map(len, exercises())) <= 63
    assert max(sum(it.week == week for it in exercises().values()) for week in WEEKS) <= 30


def test_a_question_is_served_with_its_picture_and_an_unknown_one_refused(client):
    sent = client.get("/r/any/question/cross-validation/choose-k/3").json
    key = exercises()["cross-validation/choose-k"].variant(3).key
    assert sent["sliders"]["picture"]["names"] == key.options
    assert len(sent["frames"]) == 2 * len(key.options)
    for path in ("no/such/1", "classification/knn-vote/-1", "classification/knn-vote/10000000"):
        assert client.get(f"/r/any/question/{path}").status_code == 404
    for week in (1, 14):
        posted = client.post(f"/r/any/practice-file/{week}", json={"parcels": {}, "scorm": False})
        assert posted.status_code == 422


def test_a_package_holds_its_manifest_and_every_exercise_of_the_week(export, monkeypatch, tmp_path):
    assert saved.VARIANTS >= 10
    monkeypatch.setattr(saved, "VARIANTS", 1)
    export("--practice", "1", "-o", "week.ZIP")
    with zipfile.ZipFile(tmp_path / "week.ZIP") as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        resource = manifest.find("resources/resource", NAMES)
        html = package.read(resource.get("href")).decode()
    assert manifest.findtext("metadata/schemaversion", None, NAMES) == "1.2"
    assert manifest.find(".//item", NAMES).get("identifierref") == resource.get("identifier")
    held = page_in(html, "practice")["saved"]
    assert (held["scorm"], list(held["parcels"])) == (True, list(exercises_of(1)))
    assert {name for names in held["parcels"].values() for name in names} < set(parcels_in(html))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--practice 0 -o a.html", "from 1 to 13"),
        ("--practice 1", "Say where"),
        ("--practice 1 -o a.pdf", "week.zip"),
        ("--practice 1 -o a.html --live k", "not for --practice"),
        ("--practice 1 -o missing/a.html", "Cannot write"),
    ],
)
def test_a_bad_command_is_refused_before_any_work(export, tmp_path, arguments, said):
    with pytest.raises(SystemExit, match=said):
        export(*arguments.split())
    assert list(tmp_path.iterdir()) == []


def test_the_docs_exercise_can_be_set_and_their_progress_is_of_todays_format():
    page = (ROOT / "docs" / "practice.md").read_text(encoding="utf-8")
    blocks, names = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.S)), {}
    exec(blocks["python"], names)
    question = names["mse_of_residuals"].variant(0)
    assert judge(question.key, np.mean(np.square(numbers_in(question.prompt)))).right
    assert json.loads(question_json(question))["sliders"] == {}
    stored = json.loads((ROOT / "tests" / "support" / "progress-1.json").read_text())
    assert json.loads(blocks["json"]).keys() == stored.keys()
