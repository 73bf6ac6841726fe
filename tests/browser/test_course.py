"""The course, and the gestures of the labs for ISL's later chapters."""

import io
import zipfile

import pytest
from scenes import readouts_at
from selenium.webdriver import Keys

from components.lessons.course import weeks
from components.page.pages import PAGES

CUT_OFF = "const {scrollWidth, clientWidth} = arguments[0]; return scrollWidth > clientWidth"


@pytest.mark.parametrize(
    ("width", "height"),
    [pytest.param(1280, 720, marks=pytest.mark.exhaustive), (1100, 720), (390, 844)],
)
def test_the_course_leads_to_every_page_and_the_top_row_names_it(student, width, height):
    student.screen(width, height, touch=width < 500)
    student.open("/regression").click("nav [data-page=course]")
    listed = [link.get_attribute("data-page") for link in student.all("#outline a")]
    assert len(listed) == len(set(listed))
    assert set(PAGES) - {"course"} <= set(listed)
    assert student.overflow()[0] == 0
    assert student.click("[data-jump=week-13]").can_see("#week-13")
    student.click('#outline [data-page="double-descent"]')
    assert student.readouts == readouts_at("/double-descent")
    assert student.text("#page-title") == "Double descent"
    assert not student.js(CUT_OFF, student.find("#page-title"))


def test_the_search_finds_on_the_course_and_in_the_gallery(student):
    student.open("/course").click("#search input").press("<b>zzz")
    assert student.text("#search p").startswith("Nothing has")
    student.follow("/gallery").click("#search input").press("DOUBLE-descent")
    assert not student.find(".tours").is_displayed()
    assert student.click("#results a").text("#page-title") == "Double descent"


@pytest.mark.exhaustive
def test_a_weeks_homework_and_quiz_are_ready_to_set(student):
    student.open("/course").click('[data-week-tool=quiz][data-number="6"]')
    assert student.find("#quiz-week").get_property("value") == "6"
    student.press(Keys.ESCAPE).click('[data-week-tool=homework][data-number="5"]')
    assert student.find("dialog textarea").get_property("value") == weeks()[5].homework.question
    link = student.find("#homework-link").get_property("value")
    assert all(part in link for part in ("seed=own", "without=view,hide", "hide=test"))


def test_a_kit_opens_with_no_server(student, tmp_path):
    student.open("/course").click('[data-week-tool=kit][data-number="12"]')
    for part in ("tours", "labs", "practice", "moodle", "canvas"):
        student.click(f"#kit [value={part}]")
    student.click("#download-kit")
    zipfile.ZipFile(io.BytesIO(student.downloaded("ucurve-week-12-kit.zip"))).extractall(tmp_path)
    student.network(offline=True)
    student.driver.get((tmp_path / "students" / "index.html").as_uri())
    assert weeks()[12].aims[0] in student.text("body")
    student.driver.get(student.find("a").get_property("href"))
    assert weeks()[12].homework.question in student.rest().text("#homework")
    assert student.readouts["to-truth"] == "?"


def test_dragging_the_threshold_moves_all_four_pictures_with_no_request(student):
    def shown():
        boundary, dot = student.traces("boundary")["Boundary"], student.traces("roc")
        return boundary, dot["This threshold"], student.text("#calls"), student.readouts

    student.open("/thresholds")
    before, asked = shown(), len(student.requests)
    student.stroke("scores", (0.5, 0), (0.35, 0), (0.2, 0))
    assert student.link == {"threshold": "0.2"}
    assert all(now != then for now, then in zip(shown(), before, strict=True))
    assert student.readouts == readouts_at("/thresholds?threshold=0.2")
    assert len(student.requests) == asked


@pytest.mark.parametrize(
    ("link", "key"),
    [
        ("/shrinkage", "penalty"),
        ("/bootstrap", "resamples"),
        ("/double-descent", "terms"),
        ("/regression?view=learning", "df"),
    ],
)
@pytest.mark.exhaustive
def test_the_main_slider_never_waits(student, link, key):
    before, asked = student.open(link).readouts, len(student.requests)
    assert student.nudge(key, Keys.HOME).readouts == readouts_at(student.driver.current_url)
    assert student.readouts != before
    assert len(student.requests) == asked
