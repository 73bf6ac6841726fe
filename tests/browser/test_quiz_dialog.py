"""An instructor previews and downloads a quiz bank."""

import io
import re
import zipfile

from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from components.practice.quiz.bank import Bank

VOTE = "classification/knn-vote"


def unzipped(file):
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_page_previews_and_saves_the_banks_that_the_command_would(student):
    student.open("/practice").click("#make-quiz")
    Select(student.find("#quiz-week")).select_by_value("2")
    student.find("#quiz-variants").send_keys(Keys.END, Keys.BACKSPACE * 2, "2")
    student.click(f"[data-exercise='{VOTE}']")
    student.until(
        lambda: student.js("return document.querySelector('#quiz-preview img')?.naturalWidth")
    )
    assert len(student.all("#quiz-preview li.right")) == 1
    student.press(Keys.ESCAPE)
    student.js("for (const box of document.querySelectorAll('#quiz-exercises input')) box.click()")
    student.click("#download-quiz")
    student.until(lambda: "at least one" in student.text("#saving-status"))
    student.click(f"#quiz-exercises [value='{VOTE}']")
    seeds = set()
    for platform, suffix, read in (("moodle", "xml", bytes), ("canvas", "zip", unzipped)):
        Select(student.find("#quiz-platform")).select_by_value(platform)
        file = student.click("#download-quiz").downloaded(f"ucurve-week-2-{platform}.{suffix}")
        seeds.add(seed := re.search(r"seed is (\w+)", student.text("#saving-status"))[1])
        bank = Bank(2, [VOTE], 2, platform, seed)
        assert read(file) == read(bank.file(map(bank.piece, range(2))))
    assert len(seeds) == 2
    assert [it for it in student.console_errors() if "422" not in str(it)] == []
