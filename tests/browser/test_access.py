"""What a screen reader is given, and what can be heard."""

from scenes import picture_at, saved_rows
from selenium.webdriver import Keys

CARD = ".card:has(#error-curve)"
SAID = "return document.getElementById('said').textContent"
HEAR = """
window.pitches = [];
const ramp = AudioParam.prototype.exponentialRampToValueAtTime;
AudioParam.prototype.exponentialRampToValueAtTime = function (hertz, time) {
  pitches.push(hertz);
  return ramp.call(this, hertz, time);
};"""


def spoken(student):
    """The text in the browser's accessibility tree."""
    nodes = student.driver.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
    return " ".join(it["name"]["value"] for it in nodes if "name" in it and not it["ignored"])


def test_a_curve_is_described_announced_tabulated_and_played(student):
    student.open("/?k=9")
    assert "in a U" in spoken(student)
    assert student.js(SAID) == ""
    student.nudge("k", Keys.ARROW_RIGHT)
    student.until(lambda: f"Test error: {student.text('#test-error')}." in student.js(SAID))

    picture = picture_at("/?k=9")
    student.js(HEAR)
    student.click(f"{CARD} .tone")
    pitches, test = student.js("return pitches"), picture.paths["test-error"]
    assert (len(pitches), pitches.index(min(pitches))) == (len(test.values), test.best)

    student.click(f"{CARD} .save summary").click(f"{CARD} [data-format=table]")
    names, *rows = saved_rows(picture, "error-curve")
    student.until(lambda: len(student.all("#numbers tbody tr")) == len(rows))
    assert [it.text for it in student.all("#numbers thead th")] == names


def test_what_is_hidden_is_not_spoken(student):
    assert "in a U" not in spoken(student.open("/?hide=test"))
    assert "“Training” falls" in spoken(student)
    student.follow("/")
    student.js("document.getElementById('test-error').classList.add('concealed')")
    assert "in a U" not in spoken(student)
