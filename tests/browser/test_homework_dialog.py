from selenium.webdriver import Keys

LINK = "/?seed=own&hide=test&without=noise,hide&question=" + "Why%3F%0A" * 12


def ticked(student):
    return {box.get_attribute("name") for box in student.all("dialog input:checked")}


def test_the_dialog_opens_with_the_links_homework_and_keeps_what_is_typed(student):
    student.open(LINK).share("homework")
    assert ticked(student) == {"own", "hide", "without"}
    student.find("[name=question]").send_keys(" How?")
    made = student.find("#homework-link").get_property("value")
    assert all(part in made for part in ("seed=own", "without=noise,hide", "Why", "How"))
    student.click("dialog .buttons button:last-child").find("#qr img")
    assert student.press(Keys.ESCAPE).find("#homework-link").get_property("value") == made
    student.press(Keys.ESCAPE).share("homework")
    assert student.find("#homework-link").get_property("value") == made
    student.press(Keys.ESCAPE).screen(390, 844, touch=True)
    cut = "const p = homework.firstChild; return p.scrollHeight - p.clientHeight"
    assert student.rest().js(cut) == 0


def test_a_view_with_no_sample_or_readouts_offers_none_and_copies_its_table(student):
    student.open("/no-free-lunch?view=theorem").share("homework")
    assert not student.all("dialog [name=own]")
    student.until(lambda: "no choice that cross-validation" in student.text("#sealing-status"))
    assert not student.find("#frame-blocked").is_displayed()
    assert "will block" in student.click("dialog [name=embed]").text("#frame-blocked")
    assert "\t0.500\n" in student.press(Keys.ESCAPE).share("copy-answer").clipboard
