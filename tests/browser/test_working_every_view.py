"""Every view by mouse, by keyboard and by touch."""

import pytest
from scenes import every_view
from selenium.webdriver import ActionChains, Keys

pytestmark = pytest.mark.exhaustive
LINKS = [link for links in every_view().values() for link in links]
WATCH_FOCUS = """
seen.focused = new Set();
if (!seen.watching) document.addEventListener("focusin", ({target}) => seen.focused.add(target));
seen.watching = true;
"""
NEVER_FOCUSED = """
return [...document.querySelectorAll("[data-control], #stage :is(a, button:enabled, summary)")]
  .filter((part) => part.checkVisibility({visibilityProperty: true}))
  .filter((part) => ![...seen.focused].some((focused) => part.contains(focused)))
  .map((part) => part.outerHTML.slice(0, 100))"""
STOPS = """
return [...document.querySelectorAll("a, button, input, select, summary, [tabindex]")]
  .filter((part) => part.checkVisibility()).length"""
MAIN_SLIDER = "return document.querySelector('.main-control')?.dataset.control"
FIRST_FIGURE = ".column:first-of-type .graph:not(#canvas):has(.xaxislayer-above)"
TIP_SHOWS = "return [...document.querySelectorAll('.with-tips .hovertext')].length"


def middle(student, selector):
    student.js("document.querySelector(arguments[0]).scrollIntoView({block: 'end'})", selector)
    box = student.box(selector)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def main_slider_in_view(student):
    if student.all("#more-controls:not([open]) .main-control"):
        student.click("#more-controls summary")
    return student.js(MAIN_SLIDER)


def by_mouse(student):
    if key := main_slider_in_view(student):
        before, (x, _) = student.link, middle(student, f"#{key} [role=slider]")
        track = student.box(f"#{key} .dash-slider-root")
        share = 0.25 if x > track["x"] + 0.4 * track["width"] else 0.55
        assert student.drag(key, [share]).link != before
    if student.all(".graph.points"):
        before, (x, y) = student.link, middle(student, ".graph.points")
        links, reach = [], student.box(".graph.points")["width"] / 5
        for across in (x + reach, x - reach):  # one of them may be where the slider already is
            student.mouse("Pressed", across, y - 25)
            student.mouse("Released", across, y - 25)
            links.append(student.rest().link)
        assert links != [before, before]
        assert not student.js(TIP_SHOWS)


def by_keyboard(student):
    student.js(WATCH_FOCUS)
    ActionChains(student.driver).send_keys(*[Keys.TAB] * (student.js(STOPS) + 2)).perform()
    assert student.js(NEVER_FOCUSED) == []
    student.js("document.activeElement.blur()")
    if student.js(MAIN_SLIDER):
        before = student.link
        assert any(student.press(key).link != before for key in (Keys.LEFT, Keys.RIGHT))


def by_touch(student, link):
    assert student.follow(link).overflow()[0] == 0
    if key := main_slider_in_view(student):
        before, (x, y) = student.link, middle(student, f"#{key} [role=slider]")
        across = -110 if x > 195 else 110
        assert student.swipe((x, y), (x + across / 2, y), (x + across, y)).link != before
    if student.all(FIRST_FIGURE):
        student.follow(link).js("scrollTo(0, 0)")  # the slider may have put a grip in the way
        before, box = student.link, student.box(FIRST_FIGURE)
        x, y = box["x"] + 0.7 * box["width"], box["y"] + 0.75 * box["height"]
        assert student.swipe((x, y), (x, y - 40), (x, y - 90)).link == before
        assert student.js("return scrollY") > 0 or student.overflow()[1] == 0


@pytest.mark.parametrize("link", LINKS)
def test_a_view_can_be_worked(shared_student, link):
    student = shared_student
    student.screen(1280, 720)
    (student.follow if student.all("#stage") else student.open)(link)
    assert student.overflow() == [0, 0]
    by_keyboard(student)
    by_mouse(student)
    student.screen(390, 844, touch=True)
    by_touch(student, link)
    assert student.console_errors() == []
