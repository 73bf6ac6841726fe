"""A gesture does what was meant, and loses nothing."""

import pytest
from scenes import readouts_at
from selenium.webdriver import Keys

TIP_SHOWS = """
return [...document.querySelectorAll(".hovertext")]
  .some((tip) => tip.checkVisibility({opacityProperty: true}))"""
CAMERA = "return document.querySelector('#surface > div')._fullLayout.scene._scene.getCamera().eye"


def test_a_double_click_undoes_a_zoom_and_nothing_else(student):
    student.open()
    for figure, corner, other in [
        ("error-curve", (60, 0.4), (3, 0.1)),
        ("boundary", (-2, 2), (1, -1)),
    ]:
        whole = student.pixel(figure, *corner)
        middle = [(a + b) / 2 for a, b in zip(corner, other, strict=True)]
        assert student.stroke(figure, corner, middle, other).pixel(figure, *corner) != whole
        student.double_click(*student.pixel(figure, *middle))
        student.until(lambda f=figure, c=corner, w=whole: student.pixel(f, *c) == w)
    assert student.rest().link == {}
    student.stroke("boundary", (-2, 2), (0, 0), (1, -1)).click(".card:has(#boundary) .zoom-out")
    assert student.pixel("boundary", -2, 2) == whole


@pytest.mark.exhaustive
def test_back_returns_to_the_last_tab_and_arrows_skip_no_stop(student):
    student.open().type("k", 14).nudge("k", Keys.ARROW_LEFT)
    assert student.link == {}
    student.type("k", 14).js("document.activeElement.blur()")
    assert student.press(Keys.ARROW_RIGHT).link == {"k": "13"}
    student.choose("view", "mistakes").driver.back()
    student.find("#error-curve")
    assert student.rest().link == {"k": "13"}
    student.driver.forward()
    student.find("#confusion")


@pytest.mark.exhaustive
def test_n_returns_after_a_tab_that_allows_less(student):
    student.open("/cross-validation?n=150").find('#view [value="count"]').click()
    student.until(lambda: student.link.get("n") == "100")
    assert student.choose("view", "folds").link == {"n": "150"}


@pytest.mark.exhaustive
def test_a_step_button_stops_at_its_end_or_says_that_it_starts_again(student):
    student.open("/bias-variance?sets=29").click("#sets-step")
    student.find("#sets-step").send_keys(Keys.ENTER)
    assert student.rest().link == {"sets": "30"}
    assert student.follow("/cross-validation?fold=10").text("#fold-step") == "Start again"
    assert student.click("#fold-step").link == {}
    assert student.text("#fold-step") == "Next fold"


@pytest.mark.exhaustive
def test_a_study_is_not_started_again_for_a_setting_that_it_does_not_read(student):
    link = "/cross-validation?method=loo&task=classification&model=logistic&n=100&fold=50"
    before = student.open(link).requests
    assert len(before) > 1
    estimate = student.text("#estimate")
    assert student.click("#fold-step").text("#estimate") == estimate
    assert len(student.requests) == len(before) + 1
    assert student.readouts == readouts_at(f"{link}&fold=51")


@pytest.mark.exhaustive
def test_a_tooltip_goes_with_the_press_that_moves_the_probe(student):
    dots = student.open("/?view=probe").traces("boundary")["blue"]
    dot = dots["x"][0], dots["y"][0]
    student.hover(*student.pixel("boundary", *dot))
    student.until(lambda: student.js(TIP_SHOWS))
    assert not student.stroke("boundary", dot).js(TIP_SHOWS)
    student.screen(390, 844, touch=True)
    student.rest().swipe(student.pixel("boundary", dots["x"][1], dots["y"][1]))
    assert float(student.link["x1"]) == pytest.approx(dots["x"][1], abs=0.05)
    assert not student.js(TIP_SHOWS)


def test_a_finger_scrolls_past_the_line_unless_it_takes_a_handle(student):
    student.screen(390, 844, touch=True)
    height = float(student.open("/regression?view=beat").find("#left-typed").get_property("value"))
    x, y = student.pixel("fit", 0.02, height)
    assert list(student.swipe((x, y), (x, y - 30), (x, y - 60)).link) == ["view", "left"]
    before, (x, y) = student.link, student.pixel("fit", 0.5, 2)
    assert student.swipe((x, y), (x, y - 40), (x, y - 120)).link == before
    assert student.js("return scrollY") > 50


@pytest.mark.exhaustive
def test_a_surface_turned_by_a_finger_keeps_its_angle(student):
    student.screen(390, 844, touch=True)
    start = student.open("/regression?view=surface").js(CAMERA)
    box = student.box("#surface")
    student.swipe(*((x, box["y"] + box["height"] / 2) for x in (150, 180, 220, 260)))
    student.until(lambda: student.js(CAMERA) != pytest.approx(start, abs=0.2))
    assert student.choose("sheet", "plane").js(CAMERA) != pytest.approx(start, abs=0.2)


@pytest.mark.exhaustive
def test_on_a_phone_a_control_is_seen_together_with_its_picture(student):
    student.screen(390, 844, touch=True)
    student.open().click("#more-controls summary")
    for key in ("seed", "model", "data"):
        control = student.find(f'[data-control="{key}"]')
        student.js("arguments[0].scrollIntoView({block: 'end'})", control)
        assert student.can_see("#boundary"), key
        assert student.can_see(f'[data-control="{key}"]'), key


def test_the_page_is_busy_until_the_next_lab_is_there_whatever_is_redrawn_meanwhile(student):
    student.open("/regression")
    state = student.js(
        """const send = fetch, held = new Promise((go) => (window.goOn = go));
        fetch = (url, init) => held.then(() => send(url, init));
        document.querySelector("nav [data-page=classification]").click();
        document.dispatchEvent(new Event("ucurve:busy"));
        return document.body.dataset.state"""
    )
    assert state == "busy"
    student.js("goOn()")
    assert "bayes-error" in student.rest().readouts


def test_a_link_that_a_course_site_has_escaped_still_hides(student):
    student.open("/regression/?df=3&amp;hide=test&amp;without=hide.")
    assert student.press("a").text("#test-error") == "?"


def test_an_address_that_is_no_page_leads_home(student):
    student.driver.get(f"{student.server_url}/regresion")
    student.find("a").click()
    assert student.find("#boundary")
    assert all("404" in error for error in student.rest().console_errors())
