"""The course map, and the gestures of the labs for ISL's later chapters."""

import pytest
from scenes import readouts_at
from selenium.webdriver import Keys

from components.page.pages import PAGES

CUT_OFF = "const {scrollWidth, clientWidth} = arguments[0]; return scrollWidth > clientWidth"


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1100, 720), (390, 844)])
def test_the_map_leads_to_every_page_and_the_top_row_names_it(student, width, height):
    student.screen(width, height, touch=width < 500)
    student.open("/regression").click("#course-map summary")
    listed = [link.get_attribute("data-page") for link in student.all("#course-map a")]
    assert len(listed) == len(set(listed))
    assert set(PAGES) <= set(listed)
    assert "Double descent" in student.text('#course-map [aria-label^="10 "]')
    assert student.overflow()[0] == 0
    student.click('#course-map [data-page="double-descent"]')
    assert student.readouts == readouts_at("/double-descent")
    assert not student.find("#course-map .sheet").is_displayed()
    assert student.text("#page-title") == "Double descent"
    assert not student.js(CUT_OFF, student.find("#page-title"))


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
def test_the_main_slider_never_waits(student, link, key):
    before, asked = student.open(link).readouts, len(student.requests)
    assert student.nudge(key, Keys.HOME).readouts == readouts_at(student.driver.current_url)
    assert student.readouts != before
    assert len(student.requests) == asked
