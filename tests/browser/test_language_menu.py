"""The scripts' own words, and the menu, on a server that also has a made-up language."""

import sys

import pseudo
from serving import serving

from components.framework.files import ROOT

WORDS = """const named = [...document.querySelectorAll("[aria-label], [title], [placeholder]")];
const shown = document.body.cloneNode(true);
for (const it of shown.querySelectorAll("script, style, noscript, math, pre, dt, [data-language]"))
  it.remove();
const texts = document.createTreeWalker(shown, NodeFilter.SHOW_TEXT), found = [document.title];
while (texts.nextNode()) found.push(texts.currentNode.data);
const labels = named.flatMap((it) => [it.ariaLabel, it.title, it.placeholder]);
return [...found, ...labels].filter(Boolean)"""


def test_scripts_speak_the_pages_language_and_the_menu_changes_it(shared_student):
    student, left = shared_student, set()

    def language():
        return student.js("return document.documentElement.lang")

    def look():
        left.update(pseudo.english_in(student.js(WORDS)))

    student.reset()
    with serving((sys.executable, pseudo.__file__), PYTHONPATH=str(ROOT)) as address:
        try:
            student.open(f"{address}regression?n=30")
            readouts = student.readouts
            student.click("#language-menu summary")
            student.click("[data-language=qps]")
            student.until(lambda: language() == "qps")
            assert student.rest().readouts == readouts
            for tool in ("homework", "save-figure"):
                student.share(tool)
                look()
                student.click("dialog button[aria-label]")
            for link in ("./practice", "./practice?week=2", "./class", "./?tour=start-here&step=2"):
                student.follow(link)
                look()
            student.open(address)
            assert language() == "qps"
            student.open(f"{address}?lang=en")
            assert language() == "en"
            assert not [it for it in student.requests if "qps" in str(it)]
            assert student.console_errors() == []
        finally:
            student.cdp("Network.clearBrowserCookies")
            student.reset()
    assert left == set()


def test_a_link_inside_the_app_decides_the_language_and_back_undoes_it(student):
    def speaks(code):
        student.until(lambda: student.js("return document.documentElement.lang") == code)
        return student.rest()

    student.open("/?embed=1&lang=zh").follow("./regression?n=30")
    assert speaks("zh").link == {"n": "30", "embed": "1", "lang": "zh"}
    student.js(
        """const anchor = Object.assign(document.createElement("a"), {href: "./?k=9&lang=es"});
        document.body.appendChild(anchor).click()"""
    )
    assert speaks("es").link == {"k": "9", "embed": "1", "lang": "es"}
    student.driver.back()
    assert speaks("zh").link["n"] == "30"
