"""Which language a reader gets, and that nothing but the words depends on it."""

import ast
import base64
import gzip
import json
import re
import warnings
from dataclasses import replace

import numpy as np
import orjson
import pytest
from live import Instructor, Phone, answered
from pseudo import disguised, english_in, offered, pseudo
from scenes import VIEWS, picture_at

from components.framework.files import release
from components.framework.link import Link
from components.labs.catalogue import LABS
from components.lessons.tours import tour_json, tours
from components.page.pages import PAGES, page_json
from components.practice.catalogue import exercises
from components.practice.encoding import question_json
from components.saving.making import one_file, page_work
from components.saving.scenes import Recipe, saved_scenes
from components.server.encoding import scene_json
from core.language import Language, speaking
from core.tables.examples import example_file

ENGLISH_API, API = f"/r/{release()}", f"/r/{release()}.qps"
IN_THE_TABLE = {"penguins", "csv", *re.findall("[A-Za-z]+", example_file("penguins").decode())}


@pytest.fixture
def site(client):
    with offered():
        yield client
    client.delete_cookie("ucurve-lang")


def page_language(site, address="/", **headers):
    page = site.get(address, headers=headers)
    code = re.search('<html lang="(.+?)"', page.text)[1]
    assert ('id="words"' in page.text) == (f"{release()}.qps" in page.text) == (code == "qps")
    assert {"Accept-Language", "Cookie"} <= set(page.vary)
    return code


def test_the_link_decides_then_her_choice_and_then_her_browser(site):
    browser = {"Accept-Language": "tlh, qps-PLOC;q=0.8, en;q=0.5"}
    assert [page_language(site), page_language(site, **browser)] == ["en", "qps"]
    site.set_cookie("ucurve-lang", "en")
    assert page_language(site, **browser) == "en"
    for link in ("/?lang=qps", "/regression?n=30&amp;LANG=QPS."):
        assert page_language(site, link) == "qps"
    site.set_cookie("ucurve-lang", "qps")
    assert [page_language(site), page_language(site, "/?lang=tlh")] == ["qps", "en"]


def test_caches_keep_languages_apart(site):
    exercise = next(iter(exercises()))
    paths = ["scene/regression?draft=", "page/regression", "tour/start-here"]
    for path in [*paths, f"question/{exercise}/0"]:
        first, other, again = (site.get(f"{api}/{path}") for api in (ENGLISH_API, API, ENGLISH_API))
        assert first.text == again.text != other.text
        assert other.cache_control.immutable
    assert site.get("/_dash-layout", headers={"Accept-Language": "qps"}).text.count("Share")
    assert english_in(site.get(f"{API}/_dash-layout").json) == set()
    assert site.get(f"{ENGLISH_API}.tlh/page/regression").cache_control.no_store


@pytest.mark.parametrize("name", ["error-curve.csv", "view.py"])
def test_a_download_is_the_same_in_every_language(site, name):
    ours, hers = (
        site.get(f"{it}/scene/classification?download={name}") for it in (ENGLISH_API, API)
    )
    assert (ours.status_code, ours.data) == (200, hers.data)


def test_no_page_or_tour_has_words_outside_the_catalogue(site):
    with speaking(pseudo()):
        left = {
            name: english_in(json.loads(page_json(page)) | {"name": ""})
            for name, page in PAGES.items()
        }
        left |= {name: english_in(tour_json(tour) | {"name": ""}) for name, tour in tours().items()}
    assert not any(left.values()), str({name: words for name, words in left.items() if words})


def without_labels(code):
    return [type(it) for it in ast.walk(ast.parse(code))], re.findall(r"\d+\.\d+", code)


@pytest.mark.parametrize(("lab", "view"), VIEWS)
def test_a_view_has_the_same_numbers_and_no_words_outside_the_catalogue(lab, view):
    before = None  # a study's last batch
    while (
        english := LABS[lab].scene({"view": view}, draft=True, progress=before)
    ).ask.study.pending:
        before = english.ask.study.pending
    with speaking(pseudo()):
        scene = LABS[lab].scene({"view": view}, draft=True, progress=before)
        sent = orjson.loads(scene_json(scene))
    values = [{k: it.value for k, it in s.picture.quantities.items()} for s in (english, scene)]
    np.testing.assert_equal(*values)
    assert without_labels(scene.picture.code) == without_labels(english.picture.code)
    assert english_in(sent) - IN_THE_TABLE == set()


@pytest.mark.parametrize("name", exercises())
def test_an_exercise_has_the_same_answers_and_no_words_outside_the_catalogue(name):
    def marking(question):
        return question.link, [(it.low, it.high, it.right) for it in question.key.outcomes]

    english = exercises()[name].variant(0)
    with speaking(pseudo()):
        question = exercises()[name].variant(0)
        sent = orjson.loads(question_json(question))
    assert marking(question) == marking(english)
    assert english_in(sent) == set()


def saved_files(link):
    (saved,) = saved_scenes(Recipe(link))
    text = max(re.findall(r"[\w+/=]+", saved.parcel.element), key=len)
    return json.loads(gzip.decompress(base64.b64decode(text)).partition(b"\n")[0])["files"]


def test_a_saved_page_has_only_its_own_language():
    link = Link.read("/bias-variance?sets=20", LABS)
    with speaking(pseudo()):
        page, files = one_file(page_work(link, [], None)), saved_files(link)
    assert '<html lang="qps">' in page
    assert disguised("Save the figure") in page
    assert files == saved_files(link)
    assert any(files)


def test_each_phone_has_its_own_language_and_its_answer_counts_in_any(site):
    def through(api):
        return lambda path, **fields: site.post(re.sub("^/r/[^/]+", api, path), **fields)

    step = next(it for it in tours()["start-here"].steps if it.correct)
    instructor = Instructor(through(API))
    task = instructor.ask(step.link, "question")
    hers, his = Phone(through(API), instructor), Phone(through(ENGLISH_API), instructor)
    words = answered(hers.call("words"))
    assert task["choices"] == list(step.choices)
    assert english_in([words[it] for it in (task["title"], task["how"], *step.choices)]) == set()
    for phone in (hers, his):
        phone.send(choice=step.correct)
    assert instructor.reveal().caption.startswith("2 оф 2")
    assert his.result().caption.startswith(f"You chose “{step.correct}”, which is right.")
    assert english_in(hers.result().caption) == set()
    assert instructor.call("download").text.count(f"{step.correct},1") == 2

    for kind, options, values in (("vote", {"key": "degree"}, {"degree": "3"}), ("fits", {}, {})):
        instructor.call("close")
        instructor.ask("/regression?model=polynomial", kind, **options)
        hers.send(**values)
        instructor.reveal()
        assert english_in(answered(hers.call("mine"))["scene"]) == set()
        assert "degree = 3" in instructor.call("download").text.splitlines()[-1]


def test_a_quiz_picture_has_a_font_for_chinese():
    from components.practice.quiz.png import png

    figure = replace(picture_at("/regression").cards[0], title="测试误差：阈值与岭回归")
    with speaking(Language("zh")), warnings.catch_warnings():
        warnings.simplefilter("error")  # matplotlib warns of each glyph that it lacks
        assert png(figure)[0].startswith(b"\x89PNG")
