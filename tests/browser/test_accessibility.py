"""axe-core on every view and dialog, in both themes, and every view on a phone."""

import pytest
from scenes import every_view
from selenium.webdriver import Keys

from components.framework.files import ROOT

AXE = ROOT / "tests" / "node_modules" / "axe-core" / "axe.min.js"
AUDIT = """
axe.run({resultTypes: ["violations"]}).then(({violations}) => arguments[0](violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .flatMap(({id, nodes}) => nodes.map(({html, any}) => `${id}: ${html} ${any[0]?.message}`))));
"""
SPILLING = """
return [...document.querySelectorAll(".readout, .typed input, .card h2, #rail .head")]
  .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id || box.textContent);
"""
needs_axe = pytest.mark.skipif(not AXE.exists(), reason="run: npm ci --prefix tests")
PAGES = every_view() | {"gallery": ["/gallery"]}


def faults(student):
    """In the light theme and in the dark."""
    if not student.js("return 'axe' in window"):
        student.cdp("Runtime.evaluate", expression=AXE.read_text(encoding="utf-8"))
    found = []
    for theme in ("light", "dark"):
        wishes = {"prefers-color-scheme": theme, "prefers-reduced-motion": "reduce"}
        features = [{"name": name, "value": value} for name, value in wishes.items()]
        student.cdp("Emulation.setEmulatedMedia", features=features)
        audit = student.rest().driver.execute_async_script(AUDIT)
        found += [f"{student.driver.current_url} {theme} {fault}" for fault in audit]
    return found


@needs_axe
@pytest.mark.parametrize("page", PAGES)
def test_every_view_passes_axe_fits_a_laptop_and_does_not_scroll_sideways_on_a_phone(student, page):
    student.open(PAGES[page][0])
    for link in PAGES[page]:
        student.screen(1280, 720)
        assert faults(student.follow(link)) == []
        assert student.overflow() == [0, 0] or page == "gallery", link
        student.screen(390, 844, touch=True)
        assert student.rest().overflow()[0] == 0, link


@pytest.mark.parametrize(
    "link",
    [
        "/?n=2000",
        "/bias-variance?redraw=1&model=polynomial&degree=12&n=20",
        "/cross-validation?degree=14",
    ],
)
def test_long_numbers_and_titles_stay_inside_their_boxes(student, link):
    student.open(link)
    for width, height in ((1280, 720), (390, 844)):
        student.screen(width, height, touch=width < 500)
        assert student.rest().js(SPILLING) == []


@needs_axe
def test_axe_finds_nothing_serious_in_the_classroom_tools(student):
    student.open("/regression?tour=model-accuracy&step=2&question=Why%3F&hide=test&df=x")
    found = faults(student.click("#note summary").click("#more-controls summary"))
    for tool in ("qr", "homework", "code"):
        found += faults(student.press(Keys.ESCAPE).share(tool))
    found += faults(student.press(Keys.ESCAPE).press("?"))
    found += faults(student.press(Keys.ESCAPE).open("/?present=1&tour=beyond"))
    assert found == []
