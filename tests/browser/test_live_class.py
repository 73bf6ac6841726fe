"""An instructor and a student, each in a window with storage of its own, and two more students."""

import base64
import csv
import io

import pytest
import requests
import zxingcpp
from live import API, Instructor, Phone
from PIL import Image
from scenes import readouts_at
from seats import seats
from selenium.webdriver import Keys

from components.lessons.tours import tours

BLANK_SCREEN = "b"  # what a clicker's third button sends
ATTENDING = "JSON.parse(localStorage['ucurve-class-1-attending'] ?? null)"
# The store is busy until `busy` is cleared, and the pauses between tries are short.
A_BUSY_STORE = """
const [send, wait] = [fetch, setTimeout];
Object.assign(window, {busy: true, refused: 0});
setTimeout = (act, pause, ...rest) => wait(act, busy ? pause / 100 : pause, ...rest);
fetch = async (url, init) => {
  if (!(busy && String(url).endsWith(arguments[0]))) return send(url, init);
  refused++;
  return new Response("The store is busy.", {status: 503, headers: {"Retry-After": "1"}});
};
"""
# The answer to "end" waits until the board, which keeps looking, has found the class gone.
THE_BOARD_HEARS_FIRST = """
const send = fetch, left = new Promise((go) => document.addEventListener("ucurve:class-left", go));
fetch = async (url, init) => {
  const response = await send(url, init);
  if (String(url).endsWith("/end")) await left;
  return response;
};
"""


def scanned(laptop):
    laptop.sees("#class-qr img")
    picture = Image.open(io.BytesIO(base64.b64decode(laptop.driver.get_screenshot_as_base64())))
    return zxingcpp.read_barcode(picture).text


class Room:
    """What a `Phone` needs to know of a class that is taught from a browser."""

    def __init__(self, server_url, id, code):
        self.server_url, self.id, self.code = server_url, id, code

    def post(self, path, json):
        return requests.post(self.server_url + path, json=json, timeout=60)

    @property
    def round(self):
        return requests.get(f"{self.server_url}{API}/{self.id}", timeout=60).json()["round"]


@pytest.fixture(scope="module")
def room(shared_student):
    """One student scans the code. Another types it, and then goes on without a browser."""
    shared_student.reset()
    with seats(shared_student, phones=2) as (laptop, phone, typist):
        laptop.visit("/?k=100&hide=test,bayes").share("class")
        code, invitation = laptop.sees("#class-code"), scanned(laptop)
        assert laptop.js("return localStorage['ucurve-secret-teaching']") not in (
            invitation + laptop.driver.current_url
        )
        phone.visit(invitation.removeprefix(laptop.origin))
        typist.visit("/class").find("#join-code").send_keys(code.lower(), Keys.ENTER)
        laptop.sees("#joined", "2")
        id = typist.until(lambda: typist.js(f"return {ATTENDING}?.id"))
        token = typist.js("return localStorage['ucurve-secret-attending']")
        typist.driver.get("about:blank")
        taught = Room(shared_student.server_url, id, code)
        others = [Phone(taught.post, taught, token), Phone(taught.post, taught)]
        laptop.sees("#joined", "3")
        laptop.press(Keys.PAGE_DOWN)
        yield laptop, phone, others


@pytest.fixture
def lab(room):
    """Takes the room to a view, with no round open."""
    laptop, *_ = room

    def show(link):
        if laptop.all("#close-round"):
            laptop.tap("#close-round")
        laptop.until(lambda: not laptop.all("#board"))
        laptop.follow(link)
        return room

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
    laptop, phone, _ = lab("/regression?df=7")
    phone.until(lambda: phone.link.get("df") == "7")
    assert phone.rest().readouts == laptop.readouts
    assert phone.overflow()[0] == 0
    laptop.press("v").tap("#follow")
    phone.sees("#class-status", "Free to explore")
    assert phone.type("df", 12).link["df"] == "12"
    laptop.tap("#follow")
    phone.until(lambda: phone.link["df"] == "7")
    laptop.tap("#follow")  # the other tests are quicker without
    laptop.press(Keys.ESCAPE)


def test_a_vote_is_run_with_a_clicker_and_survives_a_reload(lab):
    laptop, phone, others = lab("/?k=100&hide=test,bayes")
    laptop.press(BLANK_SCREEN).sees("#board-title", "Which K")
    assert send(phone, k=9) == "K = 9"
    assert phone.readouts["test-error"] == "?"
    assert [other.send(k=k) for other, k in zip(others, (1, 21), strict=True)] == [
        "K = 1",
        "K = 21",
    ]
    phone.driver.refresh()
    phone.sees("#class-status", "Sent: K = 9")
    phone.rest().type("k", 45)
    phone.tap("#send")
    phone.sees("#class-status", "Sent: K = 45")
    laptop.sees("#answered", "3 of 3")
    assert "Test" not in laptop.traces("room-votes")
    laptop.press(Keys.PAGE_DOWN).sees("#room-best", "21")
    laptop.until(lambda: "Test" in laptop.traces("room-votes"))
    errors = [float(readouts_at(f"/?k={k}")["test-error"]) for k in (1, 21, 45)]
    costs = [*(other.result().readouts["own-cost"] for other in others), phone.sees("#own-cost")]
    assert [*map(float, costs)] == pytest.approx([it - errors[1] for it in errors], abs=0.0011)
    laptop.press(Keys.PAGE_DOWN).sees("#test-error", "0.")


def test_a_phone_outwaits_a_busy_store_and_is_never_told_that_it_is_gone(lab):
    laptop, phone, _ = lab("/?k=100&hide=test")

    def outwait(action, button, message):
        phone.js(A_BUSY_STORE, action)
        phone.tap(button)
        phone.until(lambda: phone.js("return refused") > 20)
        assert "The store is busy. Trying again…" in phone.sees(message)
        assert not {"reach.", "Sent:"} & set(phone.sees("body").split())
        phone.js("busy = false")

    code = phone.js(f"return {ATTENDING}.code")
    phone.tap("#leave-class")
    phone.visit("/class").find("#join-code").send_keys(code)
    outwait("/join", "#join", "#join-trouble")
    phone.sees("#own-nickname")
    laptop.press(BLANK_SCREEN)
    phone.until(lambda: phone.sees("#send") == "Send")
    outwait("/answer", "#send", "#notices")
    phone.sees("#class-status", "Sent: K = 100")
    laptop.sees("#answered", "1 of 3")


def test_each_phone_fits_its_own_sample_and_finds_it_among_the_rooms(lab):
    laptop, phone, others = lab("/regression?n=30")
    offer(laptop, "fits-free-1")
    assert send(phone, df=2) == "df = 2"
    for other, df in zip(others, (6, 20), strict=True):
        other.send(df=df)
    seeds = [int(phone.link["seed"]), *(other.seed for other in others)]
    assert len(set(seeds)) == 3
    laptop.sees("#answered", "3 of 3")
    laptop.tap("#reveal-round")
    errors = [phone.sees("#own-error"), *(it.result().readouts["own-error"] for it in others)]
    for error, seed, df in zip(errors, seeds, (2, 6, 20), strict=True):
        assert error == readouts_at(f"/regression?n=30&df={df}&seed={seed}")["test-error"]
    phone.sees("#room-fits .js-plotly-plot")
    assert {"Yours", "The room’s average"} <= set(phone.traces("room-fits"))
    laptop.sees("#room-error", ".")
    parts = [float(laptop.sees(f"#room-{part}")) for part in ("bias2", "variance", "error")]
    assert parts[0] + parts[1] + 1 == pytest.approx(parts[2], abs=0.002)


@pytest.mark.exhaustive
def test_the_room_tries_to_beat_least_squares(lab):
    laptop, phone, others = lab("/regression?view=beat")
    laptop.press(BLANK_SCREEN)
    send(phone, left=5, right=7)
    for other, left in zip(others, (12, 0), strict=True):
        other.send(left=left, right=7)
    laptop.sees("#answered", "3 of 3")
    laptop.sees("#room-leaders", f"1. {phone.sees('#nickname')}")
    assert laptop.sees("#room-rss") in phone.readouts.values()
    laptop.press(Keys.PAGE_DOWN).sees("#room-least")
    phone.sees("#board-caption", "You are number 1 of 3")


@pytest.mark.exhaustive
def test_a_tours_question_is_voted_on(lab):
    step = next(step for tour in tours().values() for step in tour.steps if step.correct)
    laptop, phone, others = lab(step.link)
    laptop.sees("#step-asked")
    laptop.press(BLANK_SCREEN)
    wrong = next(choice for choice in step.choices if choice != step.correct)
    phone.sees("#class-choices", step.correct)
    phone.tap(f"#class-choices > :nth-child({step.choices.index(wrong) + 1})")
    phone.sees("#class-status", "Sent")
    for other in others:
        other.send(choice=step.correct)
    phone.sees("#step-asked")
    laptop.sees("#room-view .js-plotly-plot")
    laptop.press(Keys.PAGE_DOWN).sees("#board-caption", "2 of 3 chose the right answer")
    phone.sees("#board-caption", "which is not right")


def test_a_student_cannot_act_as_the_instructor_and_another_class_stays_apart(lab, server_url):
    laptop, phone, _ = lab("/regression")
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
    laptop, phone, _ = lab("/regression?hide=test")
    laptop.press(BLANK_SCREEN)
    send(phone, df=3)
    nickname, code = phone.sees("#nickname"), "".join(laptop.sees("#board-aside").split()[-2:])
    laptop.press("v").tap("#download-answers")
    *_, last = csv.DictReader(io.StringIO(laptop.downloaded(f"class-{code}.csv").decode()))
    assert (last["Student"], last["Choice"]) == (nickname, "df = 3")
    laptop.js(THE_BOARD_HEARS_FIRST)
    laptop.tap("#end-class")
    laptop.tap("#confirm-end")
    laptop.sees("#notices", "erased")
    phone.sees("#notices", "This class has ended")
    assert all("410" in error for error in phone.console_errors())
    assert all("410" in error for error in laptop.console_errors())
