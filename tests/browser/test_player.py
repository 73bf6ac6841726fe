"""In any lab, the player keeps choices, marks a stale picture and sets its own type."""

import pytest
from scenes import readouts_at

HOLD_BACK = """seen.failing = () => new Promise((_, fail) => {
  seen.release = () => { seen.failing = null; fail(new Error()); };
})"""
WATCH_STALE = """
seen.marks = 0;
new MutationObserver(() => seen.marks++).observe(document.body, {attributeFilter: ["data-stale"]});
"""


@pytest.mark.exhaustive
def test_a_choice_comes_back_in_the_view_that_can_use_it(student):
    student.open("/bias-variance?n=10").pick("model", "KNN").choose("view", "rates")
    assert student.link == {"n": "10", "view": "rates"}
    assert student.choose("view", "fits").link == {"n": "10", "model": "knn"}
    assert student.readouts == readouts_at("/bias-variance?n=10&model=knn")
    student.follow("/cross-validation?model=tree&n=30&noise=2").choose("task", "classification")
    assert student.link == {"model": "tree", "n": "30", "task": "classification"}
    assert student.choose("task", "regression").link == {"model": "tree", "n": "30", "noise": "2"}
    assert student.follow("/thresholds?view=cost").choose("view", "roc").link == {"cost": "4"}


def test_a_picture_is_marked_stale_while_a_slow_answer_is_awaited(student):
    student.open("/regression").js(WATCH_STALE)
    student.type("df", 9)  # its frame is already here
    assert (student.js("return seen.marks"), student.text("#stale")) == (0, "")
    student.js(HOLD_BACK)
    student.find("#seed").click()
    assert "earlier settings" in student.until(lambda: student.text("#stale"))
    assert student.find("#stale").aria_role == "status"
    assert float(student.find("#readouts").value_of_css_property("opacity")) < 0.5
    student.js("seen.release()")
    assert student.rest().text("#stale") == ""
    assert student.readouts == readouts_at("/regression?df=9&seed=2")


def test_text_is_set_in_the_font_that_we_serve(student):
    student.open("/")
    student.cdp("DOM.enable")
    student.cdp("CSS.enable")
    root = student.cdp("DOM.getDocument")["root"]["nodeId"]
    for selector in ("#caption", "#test-error", ".xtitle", ".xtick text", "#rail .label"):
        node = student.cdp("DOM.querySelector", nodeId=root, selector=selector)["nodeId"]
        fonts = student.cdp("CSS.getPlatformFontsForNode", nodeId=node)["fonts"]
        assert {font["isCustomFont"] for font in fonts} == {True}, selector
    student.cdp("CSS.disable")
    student.cdp("DOM.disable")
