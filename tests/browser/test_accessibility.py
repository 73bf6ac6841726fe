"""Every view on a laptop and on a phone, and axe-core on each view and dialog in both themes."""

import pytest
from practising import answer
from scenes import default_scene, every_view, readouts
from selenium.webdriver import Keys

from components.framework.files import ROOT

AXE = ROOT / "tests" / "node_modules" / "axe-core" / "axe.min.js"
# Only colours differ between the themes, and the style sheets alone change those of text.
AUDIT = """
const [whole, done] = arguments, page = document.documentElement, found = [];
// A figure is one image to a screen reader, and the frame of the page is the same in every view.
const ownParts = {include: ["#rail", "#work"], exclude: [".js-plotly-plot", "#help"]};
const colours = ["color-contrast", "link-in-text-block"];
(async () => {
  for (const [theme, runOnly] of [["light", undefined], ["dark", colours]]) {
    page.dataset.theme = theme;
    const options = {runOnly, resultTypes: ["violations"], selectors: false, preload: false};
    const {violations} = await axe.run(whole ? document : ownParts, options);
    found.push(...violations
      .filter(({impact}) => ["serious", "critical"].includes(impact))
      .flatMap(({id, nodes}) => nodes.map(({html, any}) => [theme, id, html, any[0]?.message])));
  }
  delete page.dataset.theme;
  done(found);
})();
"""
SPILLING = """
return [...document.querySelectorAll(".readout, .typed input, .card h2, #rail .head")]
  .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id || box.textContent);
"""
SHOWN = """
const drawn = stage.querySelectorAll(".graph:has(.main-svg .trace, .gl-container canvas), .body");
return [drawn.length, document.getElementById("progress").hidden];
"""
needs_axe = pytest.mark.skipif(not AXE.exists(), reason="run: npm ci --prefix tests")
PAGES = every_view()
SAMPLE = [links[0] for links in PAGES.values()][::3]
VIEWS = [
    pytest.param(page, link, id=link, marks=[] if link in SAMPLE else [pytest.mark.exhaustive])
    for page, links in PAGES.items()
    for link in links
]


def faults(student, whole=True):
    """In the light theme and in the dark."""
    if not student.js("return 'axe' in window"):
        student.cdp("Runtime.evaluate", expression=AXE.read_text(encoding="utf-8"))
        no_fading = {"name": "prefers-reduced-motion", "value": "reduce"}
        student.cdp("Emulation.setEmulatedMedia", features=[no_fading])
    return student.driver.execute_async_script(AUDIT, whole)


@needs_axe
@pytest.mark.parametrize(("page", "link"), VIEWS)
def test_a_view_shows_its_numbers_passes_axe_and_fits_a_laptop_and_a_phone(visit, page, link):
    student = visit(link)
    picture = default_scene(page, link.rpartition("=")[2]).picture
    assert student.readouts == readouts(picture)
    assert student.js(SHOWN) == [len(picture.cards), True]
    assert faults(student, whole=link == PAGES[page][0]) == []
    assert student.overflow() == [0, 0]
    student.screen(390, 844, touch=True)
    assert student.rest().overflow()[0] == 0


@pytest.mark.parametrize(
    "link",
    [
        "/?n=2000",
        "/bias-variance?redraw=1&model=polynomial&degree=12&n=20",
        "/cross-validation?degree=14",
    ],
)
@pytest.mark.exhaustive
def test_long_numbers_and_titles_stay_inside_their_boxes(visit, link):
    student = visit(link)
    for width, height in ((1280, 720), (390, 844)):
        student.screen(width, height, touch=width < 500)
        assert student.rest().js(SPILLING) == []


@needs_axe
@pytest.mark.exhaustive
def test_the_gallery_passes_axe_and_does_not_scroll_sideways_on_a_phone(student):
    assert faults(student.open("/gallery")) == []
    student.screen(390, 844, touch=True)
    assert student.rest().overflow()[0] == 0


@needs_axe
@pytest.mark.exhaustive
def test_axe_finds_nothing_serious_in_the_classroom_tools(student):
    student.open("/regression?tour=model-accuracy&step=2&question=Why%3F&hide=test&df=x")
    found = faults(student.click("#note summary").click("#more-controls summary"))
    for tool in ("qr", "homework", "code"):
        found += faults(student.press(Keys.ESCAPE).share(tool))
    found += faults(student.press(Keys.ESCAPE).press("?"))
    found += faults(student.press(Keys.ESCAPE).open("/?present=1&tour=beyond"))
    assert found == []


@needs_axe
def test_axe_finds_nothing_serious_in_practice(student):
    found = faults(student.open("/practice"))
    found += faults(student.click("#make-quiz"))
    student.press(Keys.ESCAPE)
    for exercise in ("classification/wilder-boundary", "cross-validation/choose-k"):
        answer(student.follow(f"/practice?topic={exercise}").click("#hint"), right=False)
        found += faults(student)
    assert found + faults(student.click("#give-up")) == []
