"""Practice on the server, from a saved file, and in a SCORM host that we did not write."""

import io
import json
import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from practising import ANSWER_AND_GO_ON, an_answer, answer, exercise_of, key_of, question_of
from selenium.webdriver import Keys

from components.framework.files import ROOT
from components.lessons.tours import tours
from components.practice import saved
from components.practice.catalogue import exercises, exercises_of
from components.practice.command import EXPORT
from components.practice.page import PRACTICE
from components.saving import making
from components.server.command import run

WEEK = list(exercises_of(1))
VOTE = "/practice?topic=classification/knn-vote"
STORED = ROOT / "tests" / "support" / "progress-1.json"
SCORM_AGAIN = ROOT / "tests" / "node_modules" / "scorm-again" / "dist" / "scorm12.min.js"
PLATFORM = """<!DOCTYPE html><link rel="icon" href="data:,"><script src="scorm12.min.js"></script>
<script>
window.API = new Scorm12API({logLevel: 4});
API.loadFromJSON(JSON.parse(sessionStorage.learner ?? "{}"));
</script><iframe src="index.html?verifier=abc" width="1260" height="700"></iframe>"""
# Ten variants of a whole week would take most of a minute.
ONE_VARIANT = """const real = fetch;
window.fetch = async (address, init) => {
  const reply = await real(address, init);
  const isParcel = String(address).includes("question-parcel");
  return isParcel ? Response.json({...await reply.json(), variants: 1}) : reply;
}"""


class LikeCanvas(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", "script-src 'self' 'unsafe-inline'")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def downloads(shared_student):
    shared_student.reset()
    student = shared_student.open("/practice").click('[data-week="1"]')
    student.js(ONE_VARIANT)
    files = {}
    for kind in ("html", "zip"):
        files[kind] = student.click(f"#download-{kind}").downloaded(f"ucurve-week-1.{kind}")
    return files


@pytest.fixture
def platform(student, downloads, tmp_path):
    with zipfile.ZipFile(io.BytesIO(downloads["zip"])) as package:
        assert package.namelist() == ["imsmanifest.xml", "index.html"]
        package.extractall(tmp_path)
    (tmp_path / "platform.html").write_text(PLATFORM)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(LikeCanvas, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        student.driver.get("about:blank")
        server.shutdown()


def reloaded(student):
    student.driver.refresh()
    return student.rest()


def stored(student):
    return json.loads(student.js("return localStorage['ucurve-practice']"))


def work_the_week(student, reload=reloaded):
    first = question_of(student)
    assert not student.find("#solution").get_attribute("textContent")
    said = answer(student, right=False)
    hint = student.click("#hint").text("#hints")
    assert (said.startswith("Not quite."), len(student.all("#hints li"))) == (True, 1)
    reload(student)
    shown = question_of(student), student.text("#feedback"), student.text("#hints")
    assert shown == (first, said, hint)
    asked, question = [], first
    while question:
        asked.append(question.rpartition("/")[0])
        value = an_answer(key_of(student, question))
        told = student.driver.execute_async_script(ANSWER_AND_GO_ON, value)
        assert (told["feedback"][:6], bool(told["solution"])) == ("Right.", True)
        question = told["next"]
    student.rest()
    assert sorted(asked) == sorted([WEEK[0], *WEEK])
    assert asked[0] == WEEK[0] != asked[1]


def test_a_week_is_worked_on_the_server(student):
    student.open("/practice")
    assert len(student.all("#weeks > li:not(.mixed)")) == 13
    work_the_week(student.click('#weeks a[href$="week=1"]'))
    last = question_of(student)
    assert (student.link, student.overflow()) == ({"week": "1"}, [0, 0])
    student.click("#to-lab").driver.back()
    assert question_of(student.rest()) == last
    student.click("#another")
    assert (exercise_of(student), question_of(student) != last) == (last.rpartition("/")[0], True)


@pytest.mark.exhaustive
def test_a_week_is_worked_from_the_saved_file(student, downloads, tmp_path):
    (tmp_path / "week.html").write_bytes(downloads["html"])
    student.network(offline=True)
    student.driver.get((tmp_path / "week.html").as_uri())
    work_the_week(student.rest())
    assert student.js("return performance.getEntriesByType('resource')") == []
    student.click(".round > header a")
    assert len(student.all("#exercises .right")) == len(WEEK)
    student.js("localStorage.clear()")


@pytest.mark.skipif(not SCORM_AGAIN.exists(), reason="run: npm ci --prefix tests")
def test_the_package_reports_to_a_host_and_resumes(student, platform, tmp_path):
    def enter():
        student.driver.switch_to.frame(student.find("iframe"))
        student.find("#exercise")
        return student.rest()

    def reported():
        return student.js("return top.API.renderCMIToJSONObject().cmi")

    def come_back_another_day(_):
        student.driver.switch_to.default_content()
        student.js("document.querySelector('iframe').src = 'about:blank'")
        student.until(lambda: student.js("return API.isTerminated()"))
        left = reported()
        core = {key: left["core"][key] for key in ("exit", "lesson_status")}
        assert core == {"exit": "suspend", "lesson_status": "incomplete"}
        assert left["core"]["score"] == {"raw": "0", "min": "0", "max": "100"}
        learner = {"suspend_data": left["suspend_data"], "core": {"lesson_status": "incomplete"}}
        student.js("sessionStorage.learner = arguments[0]", json.dumps(learner))
        student.driver.refresh()
        enter()

    shutil.copy(SCORM_AGAIN, tmp_path)
    student.driver.get(f"{platform}/platform.html")
    work_the_week(enter(), come_back_another_day)
    core = reported()["core"]
    assert (core["lesson_status"], core["score"]["raw"]) == ("completed", "100")
    assert student.js("return [localStorage.length, location.search]") == [0, "?verifier=abc"]
    assert student.text("#notices") == ""
    student.open(f"{platform}/index.html")  # with no host
    assert (answer(student)[:6], stored(student)["turn"]) == ("Right.", 1)


@pytest.mark.exhaustive
def test_the_saved_site_has_practice(student, tmp_path, monkeypatch):
    one = {"classification/knn-vote": exercises()["classification/knn-vote"]}
    monkeypatch.setattr(saved, "exercises", lambda: one)
    monkeypatch.setattr(making, "site_work", making.Work)
    monkeypatch.setattr(making, "site_pages", lambda: [PRACTICE])
    monkeypatch.setattr("sys.argv", ["ucurve", "export", "--site", "-o", str(tmp_path / "site")])
    run(None, "/", [EXPORT])
    student.driver.get((tmp_path / "site" / f"{PRACTICE.path}.html").as_uri())
    assert answer(student.rest().click("#topics a")).startswith("Right.")
    student.js("localStorage.clear()")


def test_a_typed_answer_by_keyboard_and_what_cannot_be_read_costs_nothing(student):
    first = question_of(student.open(VOTE))
    student.press(Keys.TAB, "a third", Keys.ENTER)
    assert "cannot be read" in student.text("#feedback")
    right = key_of(student)["outcomes"][0]
    student.press(Keys.BACKSPACE * 7, f"{round(3 * right['high'])} / 3", Keys.ENTER)
    assert student.text("#feedback") == "Right."
    assert stored(student)["exercises"]["classification/knn-vote"]["right"] == 1
    asked = "return performance.getEntriesByType('resource').map(({name}) => name).join(' ') + ' '"
    student.until(lambda: student.js(asked).count("/question/") > 1)
    ahead, second = student.js(asked), question_of(student.press(Keys.TAB, Keys.ENTER))
    assert (second != first, f"/{second} " in ahead) == (True, True)


def test_a_place_is_chosen_on_the_chart_and_then_the_truth_appears(student):
    student.open("/cross-validation").click("#test-yourself")
    assert student.link == {"topic": "cross-validation"}
    student.follow("/practice?topic=cross-validation/choose-k")
    key = key_of(student)
    assert ("test-error" in student.readouts, student.can_see("#check")) == (False, True)
    student.stroke("error-curve", (10, 0.1), (int(key["answer"].split()[-1]), 0.1))
    assert student.text(".placing strong") == key["answer"]
    assert student.click("#check").text("#feedback").startswith("Right.")
    assert f"it is {student.readouts['test-error']} there" in student.text("#solution")
    student.screen(390, 844, touch=True)
    assert student.rest().overflow()[0] == 0


def test_progress_is_loaded_saved_and_erased(student, tmp_path):
    def load(path, said):
        student.find("#contents [type=file]").send_keys(str(path))
        student.until(lambda: said in student.text("#progress-status"))

    student.open("/practice?week=99")
    assert "names no exercises" in student.text("#notices")
    student.click("#notices button")
    load(STORED, "has been added")
    (tmp_path / "other.json").write_text("[1, 2]")
    load(tmp_path / "other.json", "Nothing was changed")
    file = student.click("#save-progress").downloaded("ucurve-progress.json")
    assert json.loads(file) == json.loads(STORED.read_text())
    assert question_of(student.click("#start-mixed")) == "cross-validation/choose-k/3"
    student.follow("/practice").click("#erase-progress").click("#really-erase")
    assert (stored(student)["exercises"], student.all(".dot:not(.new)")) == ({}, [])


@pytest.mark.parametrize(
    "trouble",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw Error('blocked') }})",
        "Storage.prototype.setItem = () => { throw Error('full') }",
        """localStorage['ucurve-practice'] = '{"format": "ucurve-practice", "version": 2}'""",
    ],
    ids=["blocked", "full", "later"],
)
@pytest.mark.exhaustive
def test_practice_goes_on_where_progress_cannot_be_kept(student, trouble):
    student.open("/practice").js(f"window.storage = localStorage; {trouble}")
    before = student.js("return storage['ucurve-practice']")
    answer(student.follow(VOTE))
    assert "will not be kept" in student.text("#notices")
    assert student.text("#standing").startswith("All done")
    assert student.js("return storage['ucurve-practice']") == before


def test_a_reader_of_a_tour_picks_a_choice_and_is_told_why(student):
    step = tours()["model-accuracy"].steps[3]
    student.open(step.link[1:])
    assert not student.find("#step-said").is_displayed()
    for at, verdict in ((1, "“K = 1” is not right."), (0, "“K = 15” is right.")):
        student.click(f"#step-choices :nth-child({at + 1})")
        assert student.text("#step-why").split() == f"{verdict} {step.why[at]}".split()
        assert student.readouts["test-error"] in student.text("#step-said")
        assert student.press("r").text("#step-why") == ""
