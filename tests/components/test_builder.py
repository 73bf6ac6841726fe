"""The lecture builder's routes, and a lecture in a live class."""

import re
import tomllib
from dataclasses import asdict
from html.parser import HTMLParser

import pytest
from live import Instructor, answered

from components.builder.exercises import exercise_step
from components.framework.elements import el, table
from components.framework.files import ASSETS
from components.framework.picture import Panel, Picture
from components.framework.prose import prose_html
from components.lessons import lecture as limits
from components.lessons.tours import read_tour, tours
from components.practice.catalogue import exercises
from components.questions.exercise import Exercise
from components.questions.keys import written_choice
from components.questions.question import Question, judge

API = "/r/any/builder"
STEP = {"title": "One", "link": "./?k=1&hide=test", "text": "Look."}
ASKING = STEP | {"question": "At K = {{k}}?", "choices": ["$0$", "> 0"], "correct": "$0$"}
HOSTILE = (
    '<script>alert(1)</script><img src="//a.example/x" onerror=alert(1)> ![a](//a.example/b.png) '
    r"[b](javascript:alert(1)) $\href{//a.example}{x} \text{<img src=//a.example>}$"
)


def lecture(*steps, **more):
    return {"title": "Mine", "step": list(steps), **more}


def opened(client, content):
    return client.post(f"{API}/open?name=mine.toml", data=content)


def written(client, lecture):
    return answered(client.post(f"{API}/write", json={"lecture": lecture}))


def test_every_tour_can_be_started_from_and_comes_back_whole_from_its_file(client, tmp_path):
    for name, tour in tours().items():
        started = answered(client.post(f"{API}/start", json={"tour": name}))
        text = written(client, started)
        assert answered(opened(client, text)) == started
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
        assert read_tour(tmp_path / f"{name}.toml") == tour


@pytest.mark.parametrize(
    "text",
    ['It\'s "so", \'\'\'and\'\'\' """so"""\\', "$$\\beta =\ne^x\tb$$\n", "\n[[step]]\n# ü 😀\x01"],
)
def test_any_text_survives_its_file(client, text):
    step = STEP | {"title": text, "text": text, "link": "./?k=3", "slide": True}
    back = answered(opened(client, written(client, lecture(step, summary=text, week=3))))
    assert (back["summary"], back["week"]) == (text, 3)
    assert [{key: it[key] for key in step} for it in back["step"]] == [step]


FILE = 'title = "Mine"\n\n[[step]]\ntitle = "A"\nlink = "/"\ntext = "B"\n\n[[step]]\ntitle = "C"\n'


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (f"{FILE}text = 'It's'\nlink = '/'", "not valid TOML.*line 10,"),
        (f"{FILE}text = '''D\nE", "not valid TOML.*line 11"),
        (f"{FILE}text = 'D'", "Step 2 .* needs a link. See line 8"),
        (f"{FILE}text = 'D'\nlink = '/nowhere'", "Step 2 .* not a lab.* line 11"),
        (f"{FILE}text = 'D'\nlink = '/'\nanwser = 'E'", "“anwser”.* line 12"),
        (f"{FILE}text = 'D'\nlink = '/'\nslide = 'some'", "true or false.* line 12"),
        (f"{FILE}text = '{'x' * 6001}'\nlink = '/'", "6,000 characters.* line 8"),
        (f"{FILE}text = 'ü'".encode("latin-1"), "UTF-8. See line 10"),
        (f"week = 99\n{FILE}text = 'D'\nlink = '/'", "from 1 to 13. See line 1"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("", "needs a title"),
    ],
    ids=lambda it: str(it)[-24:],
)
def test_a_bad_file_is_told_with_its_line(client, content, said):
    response = opened(client, content)
    assert response.status_code == 422
    assert re.search(said, response.text), response.text


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ([STEP] * 41, "can have 40 steps"),
        ([STEP, STEP | {"answer": "x" * 6001}], "Step 2: It can have 6,000 characters"),
        ([STEP | {"text": f"$![](data:image/png;base64,{'A' * 6001})$"}], "6,000 characters"),
        ([STEP | {"text": "x" * 5000}] * 17, "80,000 characters"),
        ([STEP | {"text": f"![](data:image/png;base64,{'A' * 2 * 10**6})"}], "2 MB"),
        ([ASKING | {"choices": [*"abcdefghi"]}], "8 choices"),
        ([STEP, ASKING | {"question": ""}], "Step 2: It needs a question"),
    ],
)
def test_a_lecture_past_a_limit_or_half_written_is_refused(client, steps, said):
    for action in ("play", "write"):
        response = client.post(f"{API}/{action}", json={"lecture": lecture(*steps)})
        assert (response.status_code, said in response.text) == (422, True), response.text


def test_the_browser_knows_the_most_steps():
    source = (ASSETS / "classroom" / "draft.js").read_text(encoding="utf-8")
    assert f"MOST_STEPS = {limits.MOST_STEPS};" in source


def test_her_text_is_never_script_or_a_request(client):
    step = STEP | dict.fromkeys(["text", "question", "answer", "correct"], HOSTILE)
    step |= {"choices": [HOSTILE, "b"], "why": [HOSTILE, ""]}
    words = answered(client.post(f"{API}/preview", json={"step": step}))
    played = answered(client.post(f"{API}/play", json={"lecture": lecture(step)}))
    key, parser, found = played["steps"][0]["key"], HTMLParser(), []
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    texts = [words["text"], words["question"], words["answer"], *words["choices"], *words["why"]]
    texts += [*played["prose"].values(), *key["options"], key["outcomes"][0]["feedback"]]
    parser.feed("".join(texts))
    assert {tag for tag, _ in found if not tag.startswith("m")} == {"p", "a", "span"}
    assert {(tag, it["href"]) for tag, it in found if "href" in it} == {("a", "//a.example/b.png")}
    assert not [name for _, it in found for name in it if name.startswith(("on", "src", "style"))]


def test_a_half_written_step_is_previewed_with_what_it_needs(client):
    words = answered(client.post(f"{API}/preview", json={"step": ASKING | {"question": ""}}))
    assert (words["text"], words["choices"][1]) == ("<p>Look.</p>\n", "&gt; 0")
    assert "needs a question" in words["fault"]


@pytest.mark.parametrize("kind", ["choice", "number", "place"])
def test_an_exercise_is_a_step_with_its_own_answer(client, kind):
    name, question = next(
        (name, question)
        for name, exercise in exercises().items()
        if (question := exercise.variant(1)).key.kind == kind and question.picture
    )
    step = answered(client.post(f"{API}/exercise", json={"exercise": name, "variant": 1}))
    key = question.key
    assert step["slide"]
    assert re.search("<img|<table", prose_html(step["text"]))
    assert question.solution in step["answer"]
    if kind == "number":
        assert (step["choices"], key.answer in step["answer"]) == ([], True)
    else:
        named = [it.split(" · ")[0] if kind == "place" else it for it in step["choices"]]
        right = [judge(key, key.options.index(it)).right for it in named]
        assert right == [it == step["correct"] for it in step["choices"]]
        assert sum(right) == 1
    assert tomllib.loads(written(client, lecture(step)))["step"][0]["text"] == step["text"]


def test_a_lecture_lives_with_its_class(client):
    teacher, other = Instructor(client.post), Instructor(client.post)
    phone = teacher.student()
    first = answered(teacher.call("keep_lecture", lecture=lecture(STEP)))
    assert len(answered(phone.call("lecture", id=first))["steps"]) == 1
    name = answered(teacher.call("keep_lecture", lecture=lecture(STEP, ASKING)))
    link = answered(phone.call("lecture", id=name))["steps"][1]["link"]
    task = teacher.ask(link, "question")
    assert (task["title"], task["choices"]) == ("At K = 1?", ["0", "> 0"])
    phone.send(choice="0")
    assert "1 of 1 chose the right answer" in teacher.reveal().caption
    assert len(teacher.call("download").text.splitlines()) == 2
    assert phone.call("keep_lecture", lecture=lecture(STEP)).status_code == 403
    assert other.student().call("lecture", id=name).status_code == 422
    for room in (teacher, other):
        answered(room.call("end"))
    assert phone.call("lecture", id=name).status_code == 410


def test_an_exercises_tables_reach_its_slide_and_the_projector(client):
    panel = Panel("counts", "Counts", [el("p", "2 * 3 * 4"), table(["", "Yes"], [["No", "7"]])])
    prompt, key = "Which?\n\n| $x$ | y |\n|--|--|\n| 1 | 25 |", written_choice("AB", "B")
    question = Question(prompt, key, [], "So.", "./?k=1", Picture([panel], ""))
    step = exercise_step(Exercise("Tables", "read", lambda _: question), 0)
    html = prose_html(step.text)
    assert (step.question, html.count("<table>"), "2 * 3 * 4" in html) == ("Which?", 2, True)
    teacher = Instructor(client.post)
    name = answered(teacher.call("keep_lecture", lecture=lecture(asdict(step))))
    link = f"./?k=1&tour={name}&step=1"
    assert [it["kind"] for it in answered(teacher.call("offers", link=link))] == ["question"]
    teacher.ask(link, "question")
    shown = teacher.reveal()
    assert (shown.traces, "'25'" in shown.panels, "'7'" in shown.panels) == ({}, True, True)
    answered(teacher.call("end"))
