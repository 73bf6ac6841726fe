"""Quiz banks, read back by parsers that we did not write."""

import base64
import io
import random
import re
import sys
import zipfile
from dataclasses import replace
from html import unescape
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest
import qti2latex
from matplotlib.ft2font import FT2Font
from moodle_xml_parser.parser import parse_bytes
from PIL import Image

from components.figures import theme
from components.figures.axes import axis, layout
from components.figures.traces import label, points
from components.framework.elements import button, coloured, table
from components.framework.languages import LOCALES, language_for
from components.framework.picture import Figure, Panel, Picture
from components.practice.catalogue import exercises
from components.practice.quiz.bank import Bank
from components.practice.quiz.command import QUIZ
from components.practice.quiz.item import item_of
from components.practice.quiz.png import png
from components.questions.exercise import Exercise, Unfair
from components.questions.keys import written_choice
from components.questions.question import Question, judge
from components.server.command import run

PAIR = ["subsets/work-out-cp", "subsets/follow-a-search"]
POSTED = {"week": 6, "exercises": PAIR, "variants": 3, "platform": "moodle", "seed": "s", "at": 0}


@pytest.fixture
def quiz(monkeypatch, tmp_path):
    def made(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["ucurve", "quiz", *arguments])
        run(None, "/", [QUIZ])

    return made


@pytest.fixture
def banks(monkeypatch):
    """One question as Moodle's file and as Canvas's, with its figures drawn only once."""

    def both(question):
        item = item_of(question, random.Random(1))
        monkeypatch.setattr(Bank, "item", lambda *_: item)
        made = (Bank(6, PAIR[:1], 1, platform, "s") for platform in ("moodle", "canvas"))
        return [bank.file([bank.piece(0)]) for bank in made]

    return both


def in_package(file):
    """Its files and its groups, once the manifest is seen to list just what is there."""
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = ElementTree.fromstring(files.pop("imsmanifest.xml"))
    assert sorted(it.get("href") for it in manifest.findall(".//{*}file")) == sorted(files)
    path = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    assessment = qti2latex.child_anyns(ElementTree.fromstring(files[path]), "assessment")
    settings = ElementTree.fromstring(files[f"{assessment.get('ident')}/assessment_meta.xml"])
    groups = [qti2latex.get_group(it) for it in qti2latex.child_anyns(assessment, "section")]
    assert settings.findtext("{*}points_possible") == str(len(groups))
    return files, groups


def scoring_alone(item):
    """qti2latex would take an option with feedback for a right one."""
    rules = item.find("{*}resprocessing")
    rules[:] = [it for it in rules if it.find("{*}setvar") is not None]
    return item


def sources(html):
    return re.findall(r'<img src="([^"]+)" alt="[^"]{20,}"', html)


@pytest.mark.parametrize("name", exercises())
def test_every_exercise_is_graded_by_both_platforms_as_practice_judges_it(name, banks):
    question = exercises()[name].variant(2**63)
    key, (moodle, canvas) = question.key, banks(question)
    files, [(_, _, [item])] = in_package(canvas)
    _, written = ElementTree.fromstring(moodle)
    for text in (written.find("questiontext"), written.find("generalfeedback")):
        held = {f"@@PLUGINFILE@@/{it.get('name')}" for it in text.findall("file")}
        assert set(sources(text.findtext("text"))) == held
    shown = sources(qti2latex.get_item_stem(item))
    assert len(shown) == len(sources(written.findtext("questiontext/text")))
    for source in shown:
        assert Image.open(io.BytesIO(files[unquote(source).split("$/")[1]])).format == "PNG"
    assert not re.search(rb"&lt;math|var\(--", moodle)
    feedback = {it.get("ident") for it in item.findall("{*}itemfeedback")}
    assert {it.get("linkrefid") for it in item.findall(".//{*}displayfeedback")} == feedback

    if key.kind == "number":
        (right,) = (it for it in key.outcomes if it.right)
        (scored,) = written.findall("answer[@fraction='100']")
        middle, reach = (float(scored.findtext(it)) for it in ("text", "tolerance"))
        ends = [float(item.findtext(f".//{{*}}{it}")) for it in ("vargte", "varlte")]
        for read in (ends, [middle - reach, middle + reach]):
            assert read == pytest.approx([right.low, right.high], abs=2e-8, rel=0)
        assert len(written.findall("answer")) == len(key.outcomes)
        (only,) = qti2latex.get_correct_idents(item)  # Canvas would pass any other
        assert judge(key, float(only)).right
        return
    (read,) = parse_bytes(moodle)["multichoice"]
    choices, rights = qti2latex.get_choices(item), qti2latex.get_correct_idents(scoring_alone(item))
    marks = [it.score_fraction == 100 for it in read.options]
    assert [unescape(text) for _, text in choices] == [
        f"<div>{it.answer}</div>" for it in read.options
    ]
    assert [id in rights for id, _ in choices] == marks
    assert all(it.feedback for it in read.options)
    assert sum(marks) == 1
    if key.kind == "choice":
        assert marks == [text == key.answer for text in key.options]
    else:
        found = (
            re.match(r"<p><strong>(.*?)</strong><br>(.*)</p>", it.answer) for it in read.options
        )
        levels, readouts = zip(*(it.groups() for it in found), strict=True)
        assert marks == [judge(key, key.options.index(level)).right for level in levels]
        assert readouts.count(readouts[marks.index(True)]) == 1


def test_the_right_level_of_a_slider_takes_every_place():
    question = exercises()["regression/drag-a-line"].variant(1)
    frames = question.picture
    undrawn = {at: replace(it, drawing=[]) for at, it in frames.pictures.items()}
    question = replace(question, picture=replace(frames, pictures=undrawn))
    items = (item_of(question, random.Random(seed)) for seed in range(30))
    assert {[it.right for it in item.answers].index(True) for item in items} == {0, 1, 2, 3}


def test_text_stays_text_and_formulas_become_tex(banks):
    odd = '<script>"]]>&amp;'
    body = [table([odd], [[coloured(odd, theme.TEST)]]), button("Go", {"k": "1"})]
    key = written_choice([odd, "$n<p$"], odd, ["a", "b"])
    prompt = "<script> is $n<p$?\n\n$$\\frac{a}{b}$$"
    moodle, canvas = banks(Question(prompt, key, [], "", "", Picture([Panel("p", odd, body)], "")))
    _, [(_, _, [item])] = in_package(canvas)
    stem = qti2latex.get_item_stem(item)
    assert stem == f"<div>{ElementTree.fromstring(moodle).findtext('*/questiontext/text')}</div>"
    assert r"&lt;script&gt; is " in stem
    assert r"\(n&lt;p\)" in stem
    assert r"\(\displaystyle \frac{a}{b}\)" in stem
    assert (unescape(stem).count(odd), "color:#c01d57" in stem) == (3, True)
    assert not re.search("<script|<button", stem + str(qti2latex.get_choices(item)))


def test_a_figures_marks_are_where_its_axes_put_them():
    dots = {(100, 0.1): "#1b6fb8", (10, 0.3): "#bd5700", (1, 0.9): "#0d7d5b"}
    traces = [points([x], [y], colour, size=14) for (x, y), colour in dots.items()]
    traces.append(label(10, 0.6, r"$\no{$ <b>", theme.INK))
    axes = layout(axis("K", 200, 0.5, log=True), axis("y", 0, 1))
    pixels = np.asarray(
        Image.open(io.BytesIO(png(Figure("f", "$^$", "", traces, axes))[0])).convert("RGB")
    )
    gaps = (np.abs(pixels - np.array([*bytes.fromhex(it[1:])])).max(axis=2) for it in dots.values())
    first, second, third = (np.argwhere(gap < 9).mean(axis=0) for gap in gaps)
    assert (second - first) / (third - first) == pytest.approx([0.25, 0.5], abs=0.01)
    assert list(np.sign(third - first)) == [-1, 1]


def test_the_command_groups_the_variants_and_only_its_seed_repeats_them(quiz, tmp_path, capsys):
    def made(platform, name, *more):
        quiz("6", "--for", platform, "--variants", "3", "-o", name, "--only", *PAIR, *more)
        return (tmp_path / name).read_bytes(), re.search(r"seed is (\w+)", capsys.readouterr().out)[
            1
        ]

    def prompts(file):
        return [it.text for it in ElementTree.fromstring(file).findall("*/questiontext/text")]

    first, seed = made("moodle", "a.xml")
    kinds = [it.get("type") for it in ElementTree.fromstring(first)]
    assert kinds == ["category", *["numerical"] * 3, "category", *["multichoice"] * 3]
    assert seed.encode() not in first
    assert prompts(made("moodle", "b.xml")[0]) != prompts(first)
    _, groups = in_package(made("canvas", "c.zip", "--seed", seed)[0])
    assert [(dealt, worth, len(items)) for dealt, worth, items in groups] == [(1, 1, 3)] * 2
    items = [item for *_, items in groups for item in items]
    assert [*map(qti2latex.get_item_stem, items)] == [f"<div>{it}</div>" for it in prompts(first)]
    assert len({item.get("ident") for item in items}) == 6


def test_a_chinese_bank_has_the_english_answers_and_a_glyph_for_every_character(
    quiz, tmp_path, caplog, recwarn
):
    def made(code):
        options = f"--for moodle --variants 1 --seed s --lang {code} -o {code}.xml"
        quiz("6", "--only", "shrinkage/ridge-or-lasso", *options.split())
        return ElementTree.parse(tmp_path / f"{code}.xml")

    english, chinese = made("en"), made("zh")
    marks = [[it.get("fraction") for it in bank.iter("answer")] for bank in (english, chinese)]
    assert marks[0] == marks[1] != []
    assert "岭回归" in chinese.findtext(".//questiontext/text")
    assert (caplog.text, [it.message for it in recwarn if "Glyph" in str(it.message)]) == ("", [])
    own = FT2Font(next((LOCALES / "zh").glob("*.otf"))).get_charmap()
    written = "".join(form for forms in language_for(["zh"]).forms.values() for form in forms)
    assert {it for it in written if it >= "\u3000" and ord(it) not in own} == set()


def test_a_seed_with_no_fair_draw_is_passed_over_and_none_is_one_of_practices(monkeypatch):
    real, asked = Exercise.variant, []

    def variant(exercise, seed):
        asked.append(seed)
        if len(asked) == 1:
            raise Unfair
        return real(exercise, seed)

    monkeypatch.setattr(Exercise, "variant", variant)
    assert Bank(6, PAIR, 1, "moodle", "s").item(0).typed
    assert (len(set(asked)), min(asked) > 999_999) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("14 --for moodle -o q.xml", "from 1 to 13"),
        ("6 -o q.xml", "which platform"),
        ("6 --for canvas -o q.xml", "quiz.zip"),
        ("6 --for moodle --variants 0 -o q.xml", "from 1 to 100"),
        ("6 --for moodle --variants 100 -o q.xml", "at most 1,000"),
        ("6 --for moodle --only knn-vote -o q.xml", "no exercise knn-vote. It has: "),
        ("6 --for moodle -o no/q.xml", "Cannot write"),
    ],
)
def test_the_command_refuses_before_any_work(quiz, tmp_path, monkeypatch, arguments, said):
    monkeypatch.delattr(Bank, "item")
    with pytest.raises(SystemExit, match=said):
        quiz(*arguments.split())
    assert list(tmp_path.iterdir()) == []


def test_the_server_sends_the_commands_pieces_to_no_cache_and_refuses_the_rest(client):
    sent = client.post("/r/any/quiz/piece", json=POSTED)
    parts = {path: base64.b64decode(it) for path, it in sent.json["parts"].items()}
    assert parts == Bank(6, PAIR, 3, "moodle", "s").piece(0)
    assert sent.headers["Cache-Control"] == "no-store"
    for wrong in ({"at": 6}, {"at": -1}, {"variants": 10**9}, {"exercises": []}, {"platform": "x"}):
        assert client.post("/r/any/quiz/piece", json=POSTED | wrong).status_code == 422
    assert client.post("/r/any/quiz/preview", json=POSTED | {"seed": "s" * 9000}).status_code == 413
