"""An instructor builds a lecture, and uses it in every way."""

import tomllib

from scenes import readouts_at
from seats import seats
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

FIXED = "without=noise,n,seed"  # so that the saved page has few scenes to compute
VIEWS = [f"/regression?df=25&hide=test&{FIXED}", f"/regression?df=2&{FIXED}"]
TEXT = r"It's $\hat f$ <img src=//a.example/x>, and its error is "


def titles(laptop):
    return laptop.js("return [...document.querySelectorAll('#steps li')].map(it => it.innerText)")


def write(laptop, selector, text):
    laptop.sees(selector)
    laptop.js("document.querySelector(arguments[0]).select()", selector)
    laptop.find(selector).send_keys(text)


def build(laptop, folder):
    laptop.visit(VIEWS[0]).share("add-step").tap("#keep-exploring")
    laptop.follow(VIEWS[1]).share("add-step").tap("#write-step")
    write(laptop, "#edit-title", "Rigid")
    laptop.tap("#steps li button")
    write(laptop, "#edit-title", "Wiggly")
    write(laptop, "#edit-text", TEXT)
    Select(laptop.find("#quote")).select_by_value("train-error")
    write(laptop, "#edit-question", "Is it a good fit?")
    laptop.tap("#add-choice")
    write(laptop, "#edit-choices li:first-child .choice", "Yes")
    write(laptop, "#edit-choices li:last-child .choice", "No")
    laptop.tap("#edit-choices li:last-child [name=right]")
    write(laptop, "#edit-answer", "It overfits: {{test-error}}.")
    laptop.tap("[name=conceal][value=error-curve]")
    laptop.sees("#preview", f"error is {readouts_at(VIEWS[0])['train-error']}")
    assert laptop.formulas("#preview") == [r"\hat f"]
    for button in ("#copy-step", "#move-down", "#delete-step", "#undo"):
        laptop.tap(button)
    (folder / "bad.toml").write_text("title = 'Mine'\nsummary = 'It's'\n")
    laptop.find("#lecture-file").send_keys(str(folder / "bad.toml"))
    laptop.sees("#notices", "line 2")
    assert ["422" in error for error in laptop.console_errors()] == [True]


def test_a_lecture_is_built_reloaded_presented_taught_printed_and_saved(student, tmp_path):
    shown = readouts_at("/regression?df=25")
    with seats(student, phones=2) as (laptop, *phones):
        build(laptop, tmp_path)
        laptop.driver.refresh()
        laptop.sees("#steps")
        assert titles(laptop) == ["Wiggly", "Rigid", "Wiggly"]

        second_tab, origin = phones[0], phones[0].origin
        second_tab.origin = laptop.origin
        write(second_tab.visit("/builder"), "#lecture-title", "Week 2")
        second_tab.origin = origin
        laptop.until(
            lambda: laptop.js("return document.querySelector('#lecture-title').value") == "Week 2"
        )
        laptop.tap("#download-lecture")
        file = tomllib.loads(laptop.downloaded("week-2.toml").decode())
        assert [step["link"] for step in file["step"]] == [*VIEWS, VIEWS[0]]

        laptop.tap("#print-lecture")
        laptop.sees("#handout-status", "Ready")
        assert "overfits" not in laptop.text("#handout")
        assert len(laptop.all("#handout #error-curve")) == 1
        laptop.tap("#with-answers")
        laptop.sees("#handout", f"It overfits: {shown['test-error']}.")
        laptop.tap("#close-handout")
        laptop.tap("#save-lecture")
        page = laptop.downloaded("week-2.html")
        laptop.press(Keys.ESCAPE).tap("#present-lecture")
        laptop.sees(".presenting #step-text", f"x>, and its error is {shown['train-error']}")
        assert laptop.all("#error-curve.concealed")

        laptop.press(Keys.ESCAPE).follow("/builder").tap("#teach-lecture")
        code = laptop.sees("#class-code")
        for phone in phones:
            phone.visit("/class").find("#join-code").send_keys(code, Keys.ENTER)
            phone.sees("#step-text", "<img src=//a.example/x>")
        laptop.tap("#begin")
        laptop.press("b").sees("#board-title", "Is it a good fit?")
        for phone, choice in zip(phones, ["Yes", "No"], strict=True):
            phone.tap(f"#class-choices [value={choice}]")
        laptop.sees("#answered", "2 of 2")
        laptop.tap("#reveal-round")
        phones[1].sees("#board-caption", f"which is right. It overfits: {shown['test-error']}.")
        assert not [it for it in phones[1].foreign_requests() if phones[1].origin not in it]

    (tmp_path / "page.html").write_bytes(page)
    student.network(offline=True)
    student.driver.get((tmp_path / "page.html").as_uri())
    student.rest().click("#step-choices button:last-child")
    assert student.text("#step-told").endswith(f"It overfits: {shown['test-error']}.")
    assert student.click("#next-step").readouts == readouts_at(VIEWS[1])
    student.driver.get("about:blank")
