"""An instructor and three students, each in a window with storage of its own."""

import base64
import csv
import io

import pytest
import requests
import zxingcpp
from live import Instructor
from PIL import Image
from scenes import readouts_at
from seats import seats
from selenium.webdriver import Keys

from components.lessons.tours import tours

BLANK_SCREEN = "b"  # what a clicker's third button sends


def scanned(laptop):
    laptop.sees("#class-qr img")
    picture = Image.open(io.BytesIO(base64.b64decode(laptop.driver.get_screenshot_as_base64())))
    return zxingcpp.read_barcode(picture).text


@pytest.fixture(scope="module")
def room(shared_student):
    """Two students type the code, and one scans it."""
    shared_student.reset()
    with seats(shared_student, phones=3) as (laptop, *phones):
        laptop.visit("/?k=100&hide=test,bayes").share("class")
        code, invitation = laptop.sees("#class-code"), scanned(laptop)
        assert laptop.js("return localStorage['ucurve-secret-teaching']") not in (
            invitation + laptop.driver.current_url
        )
        phones[0].visit(invitation.removeprefix(laptop.origin))
        for phone in phones[1:]:
            phone.visit("/class").find("#join-code").send_keys(code.lower(), Keys.ENTER)
        laptop.sees("#joined", "3")
        laptop.press(Keys.PAGE_DOWN)
        yield laptop, phones


@pytest.fixture
def lab(room):
    """Takes the room to a view, with no round open."""
    laptop, phones = room

    def show(link):
        if laptop.all("#close-round"):
            laptop.tap("#close-round")
        laptop.until(lambda: not laptop.all("#board"))
        laptop.follow(link)
        return laptop, phones

    yield show
    assert laptop.console_errors() == []


def offer(laptop, name):
    laptop.press("v").sees(f"[data-offer={name}]")
    laptop.tap(f"[data-offer={name}]")


def send(phone, **values):
    phone.until(lambda: phone.sees("#send") == "Send")
    phone.rest()
    for key, value in values.items():
        phone.type(key, value)
    phone.tap("#send")
    return phone.sees("#class-status", "Sent").removeprefix("✓ Sent: ")


def test_phones_follow_the_projector_until_they_are_freed(lab):
    laptop, phones = lab("/regression?df=7")
    for phone in phones:
        phone.until(lambda phone=phone: phone.link.get("df") == "7")
        assert phone.rest().readouts == laptop.readouts
        assert phone.overflow()[0] == 0
    laptop.press("v").tap("#follow")
    phones[0].sees("#class-status", "Free to explore")
    assert phones[0].type("df", 12).link["df"] == "12"
    laptop.tap("#follow")
    phones[0].until(lambda: phones[0].link["df"] == "7")
    laptop.tap("#follow")  # the other tests are quicker without
    laptop.press(Keys.ESCAPE)


def test_a_vote_is_run_with_a_clicker_and_survives_a_reload(lab):
    laptop, phones = lab("/?k=100&hide=test,bayes")
    laptop.press(BLANK_SCREEN).sees("#board-title", "Which K")
    for phone, k in zip(phones, (1, 21, 9), strict=True):
        assert send(phone, k=k) == f"K = {k}"
        assert phone.readouts["test-error"] == "?"
    phones[2].driver.refresh()
    phones[2].sees("#class-status", "Sent: K = 9")
    phones[2].rest().type("k", 45)
    phones[2].tap("#send")
    phones[2].sees("#class-status", "Sent: K = 45")
    laptop.sees("#answered", "3 of 3")
    assert "Test" not in laptop.traces("room-votes")
    laptop.press(Keys.PAGE_DOWN).sees("#room-best", "21")
    laptop.until(lambda: "Test" in laptop.traces("room-votes"))
    errors = [float(readouts_at(f"/?k={k}")["test-error"]) for k in (1, 21, 45)]
    for phone, error in zip(phones, errors, strict=True):
        assert float(phone.sees("#own-cost")) == pytest.approx(error - errors[1], abs=0.0011)
    laptop.press(Keys.PAGE_DOWN).sees("#test-error", "0.")


def test_each_phone_fits_its_own_sample_and_finds_it_among_the_rooms(lab):
    laptop, phones = lab("/regression?n=30")
    offer(laptop, "fits-free-1")
    errors = []
    for phone, df in zip(phones, (2, 6, 20), strict=True):
        assert send(phone, df=df) == f"df = {df}"
        errors.append(readouts_at(f"/regression?n=30&df={df}&seed={phone.link['seed']}"))
    assert len({phone.link["seed"] for phone in phones}) == 3
    laptop.sees("#answered", "3 of 3")
    laptop.tap("#reveal-round")
    for phone, error in zip(phones, errors, strict=True):
        assert phone.sees("#own-error") == error["test-error"]
    phones[0].sees("#room-fits .js-plotly-plot")
    assert {"Yours", "The room’s average"} <= set(phones[0].traces("room-fits"))
    parts = [float(laptop.sees(f"#room-{part}")) for part in ("bias2", "variance", "error")]
    assert parts[0] + parts[1] + 1 == pytest.approx(parts[2], abs=0.002)


def test_the_room_tries_to_beat_least_squares(lab):
    laptop, phones = lab("/regression?view=beat")
    laptop.press(BLANK_SCREEN)
    for phone, left in zip(phones, (12, 5, 0), strict=True):
        send(phone, left=left, right=7)
    laptop.sees("#answered", "3 of 3")
    laptop.sees("#room-leaders", f"1. {phones[1].sees('#nickname')}")
    assert laptop.sees("#room-rss") in phones[1].readouts.values()
    laptop.press(Keys.PAGE_DOWN).sees("#room-least")
    phones[1].sees("#board-caption", "You are number 1 of 3")


def test_a_tours_question_is_voted_on(lab):
    steps = [step for tour in tours().values() for step in tour.steps if step.correct]
    step = min(steps, key=lambda step: "$" in repr(step))  # formulas are slow to load
    laptop, phones = lab(step.link)
    laptop.sees("#step-asked")
    laptop.press(BLANK_SCREEN)
    wrong = next(choice for choice in step.choices if choice != step.correct)
    for phone, choice in zip(phones, (step.correct, wrong, step.correct), strict=True):
        phone.sees("#class-choices", step.correct)
        phone.tap(f"#class-choices > :nth-child({step.choices.index(choice) + 1})")
        phone.sees("#class-status", "Sent")
    phones[0].sees("#step-asked")
    laptop.sees("#room-view .js-plotly-plot")
    laptop.press(Keys.PAGE_DOWN).sees("#board-caption", "2 of 3 chose the right answer")
    phones[1].sees("#board-caption", "which is not right")


def test_a_student_cannot_act_as_the_instructor_and_another_class_stays_apart(lab, server_url):
    laptop, (phone, *_) = lab("/regression")
    other = Instructor(lambda path, json: requests.post(server_url + path, json=json, timeout=60))
    other.ask("/", "question", question="Theirs?", choices="Yes\nNo")
    other.student().send(choice="Yes")
    laptop.press("v").tap("#ask-own summary")
    laptop.find("#own-question").send_keys("<b>Ours?</b>")
    laptop.tap("#ask-own-question")
    assert phone.sees("#class-question", "Ours") == "<b>Ours?</b>"
    assert laptop.sees("#answered") == "0 of 3 have answered"
    phone.press(Keys.PAGE_DOWN, BLANK_SCREEN)
    statuses = phone.driver.execute_async_script(
        """const {id} = JSON.parse(localStorage["ucurve-class-1-attending"]);
        const body = JSON.stringify({secret: localStorage["ucurve-secret-attending"]});
        const tried = ["reveal", "board", "download", "end"].map(async (action) =>
          (await fetch(`r/any/class/${id}/${action}`, {method: "POST", body})).status);
        Promise.all(tried).then(arguments[0])"""
    )
    assert statuses == [403] * 4
    assert all("403" in error for error in phone.console_errors())
    phone.tap("#class-choices button")
    laptop.sees("#answered", "1 of 3")
    assert (other.board()["members"], other.board()["answers"]) == (1, 1)


def test_the_answers_are_downloaded_and_the_class_is_erased(lab):
    laptop, phones = lab("/regression?hide=test")
    laptop.press(BLANK_SCREEN)
    send(phones[0], df=3)
    nickname, code = phones[0].sees("#nickname"), "".join(laptop.sees("#board-aside").split()[-2:])
    laptop.press("v").tap("#download-answers")
    *_, last = csv.DictReader(io.StringIO(laptop.downloaded(f"class-{code}.csv").decode()))
    assert (last["Student"], last["Choice"]) == (nickname, "df = 3")
    laptop.tap("#end-class")
    laptop.tap("#confirm-end")
    laptop.sees("#notices", "erased")
    for phone in phones:
        phone.sees("#notices", "This class has ended")
        assert all("410" in error for error in phone.console_errors())
    assert all("410" in error for error in laptop.console_errors())
