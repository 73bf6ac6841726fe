"""Homework, from the instructor's link to her marks."""

import csv
import io

from scenes import readouts_at
from selenium.webdriver import Keys

from components.classroom.homework.identity import seed_for


def hand_in(student, id, k, reason):
    box = student.find("#student-id")
    box.send_keys(Keys.CONTROL, "a")
    box.send_keys(id, Keys.TAB)
    seed = str(seed_for(student.link["assignment"], id))
    student.until(lambda: student.link.get("seed") == seed)
    student.rest().type("k", k).find("#own-reason").send_keys(reason)
    return student.click("#homework button").clipboard


def test_homework_is_set_answered_and_marked(student, tmp_path):
    student.open("/?hide=test").share("homework").click("dialog [name=marked]")
    student.open(student.find("#homework-link").get_property("value"))
    assert "Type your student ID first" in student.click("#homework button").text("#notices")
    first = hand_in(student, "S-001", 9, "<b>Smooth</b>")
    student.driver.refresh()
    assert student.rest().find("#own-reason").get_property("value") == "<b>Smooth</b>"
    second = hand_in(student, "<i>2", 45, " enough")
    seed = student.link["seed"]

    rows = [["Name", "ID", "Text"], ["A", "s001", first], ["B", "<i>2", second], ["C", "3", first]]
    with (tmp_path / "export.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    student.follow("/marking").upload(tmp_path / "export.csv")
    assert (student.number("marked"), student.number("flagged")) == (3, 2)
    assert "<i>2" in student.text("#marks")
    assert student.traces("choices")["One student"]["x"] == [45]
    assert student.overflow() == [0, 0]
    student.click("#marks [data-download]")
    a, b, c = csv.DictReader(io.StringIO(student.downloaded("marks.csv").decode("utf-8-sig")))
    assert (a["Name"], a["Choice"], a["Reason"]) == ("A", "K = 9", "<b>Smooth</b>")
    assert f"{float(b['Test error']):.3f}" == readouts_at(f"/?k=45&seed={seed}")["test-error"]
    assert c["Flags"].startswith("Wrong sample: it was made with the ID “S-001”.")
