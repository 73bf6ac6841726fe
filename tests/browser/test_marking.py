"""Homework, from Set homework to the gradebook."""

import csv
import io
import json
import re
import threading
from contextlib import contextmanager

from exports import as_csv
from selenium.webdriver import Keys
from werkzeug.serving import make_server

import app
from components.classroom.homework.block import read_block
from components.classroom.homework.identity import sample_for, seed_for
from components.framework.wording import number

REASON = "As n<p and K>10, <b>smooth</b>."


@contextmanager
def short_lived_server():
    server = make_server("127.0.0.1", 0, app.server, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        server.server_close()


def sign_in(student, id):
    box = student.find("#student-id")
    box.send_keys(Keys.CONTROL, "a")
    box.send_keys(id, Keys.ENTER)
    student.until(lambda: "This sample is yours" in student.text("#assignment-hint"))
    return student.rest()


def typed(student, *ids):
    return [student.find(f"#{id}").get_property("value") for id in ids]


def saved_table(student, name):
    student.click(f'#marks [data-download="{name}"]')
    return list(csv.reader(io.StringIO(student.downloaded(name).decode("utf-8-sig"))))


def test_a_sealed_homework_is_set_answered_with_no_server_and_marked(student, tmp_path):
    with short_lived_server() as address:
        student.open(f"{address}/regression?model=polynomial").share("homework")
        student.find("[name=question]").send_keys("Which degree? </p><i>Why?")
        student.find("[name=title]").send_keys("Week 5")
        student.click("#start-sealing")
        student.until(lambda: "Drawing" not in student.text("#sealing-status"))
        file, key_file = re.findall(r"homework-\S+\.\w+", student.text("#sealing-status"))
        key, _ = json.loads(student.downloaded(key_file)), student.downloaded(file)
    assert len(key["samples"]) == 30

    def own(id):
        return key["samples"][sample_for(key["name"], id, 30)]

    def open_file():
        student.driver.get("about:blank")
        student.driver.get((student.downloads / file).as_uri())
        return student.rest()

    def hand_in(id, level):
        sign_in(student, id).type("degree", level)
        estimate = own(id)["estimates"][own(id)["levels"].index(level)]
        assert student.text("#estimate") == number(estimate)  # a wild one has no decimals
        student.find("#own-reason").send_keys(REASON)
        return student.click("#homework button").clipboard

    student.network(offline=True)
    assert open_file().text("#homework p") == "Which degree? </p><i>Why?"
    assert "Type your student ID first" in student.click("#homework button").text("#notices")
    live = [it for it in student.all("[data-control]") if it.is_displayed()]
    assert [it.get_attribute("data-control") for it in live] == ["degree"]
    estimates = own("Ä-001")["estimates"]
    lowest = own("Ä-001")["levels"][estimates.index(min(estimates))]
    honest = hand_in("Ä-001", lowest)
    assert set(student.readouts) == {"train-error", "estimate"}
    assert student.overflow() == [0, 0]

    student.driver.refresh()  # and the next student sits down
    assert typed(student.rest(), "student-id", "own-reason") == ["", ""]
    assert "degree=" not in student.driver.current_url
    damaged = hand_in("003", "12").replace("= 12", "= 1")
    assert typed(sign_in(student, "2"), "own-reason") == [""]
    assert typed(sign_in(student, "ä001"), "own-reason", "degree-typed") == [REASON, lowest]

    answers = [["Ann", "Ä001", honest], ["Bo", "2", honest], ["Cy", "3", damaged]]
    (tmp_path / "export.csv").write_bytes(as_csv([["Name", "ID number", "Response"], *answers]))
    student.network()
    student.open("/marking").upload(tmp_path / "export.csv")
    assert key_file in student.text("#needs-key")
    student.find("#key input").send_keys(str(student.downloads / key_file))
    student.find("#marks")
    assert (student.rest().number("marked"), student.number("flagged")) == (3, 2)
    assert REASON in student.text("#marks")
    assert student.overflow() == [0, 0]
    assert [row[:2] for row in saved_table(student, "moodle.csv")] == [
        ["ID number", "Week 5"],
        ["Ä001", "10"],
        ["2", "0"],
    ]

    box = '[aria-label="Points for 3"]'
    student.find(box).send_keys("7.5", Keys.TAB)
    student.rest().driver.refresh()
    assert student.rest().find(box).get_property("value") == "7.5"
    assert saved_table(student, "canvas.csv")[1:] == [
        ["Points Possible", "", "", "", "", "10"],
        ["Ann", "", "Ä001", "", "", "10"],
        ["Bo", "", "2", "", "", "0"],
        ["Cy", "", "3", "", "", "7.5"],
    ]
    student.js("sessionStorage.clear()")


def test_a_link_with_an_assignment_keeps_each_draft_apart_and_its_answers_hidden(student):
    student.open("/?hide=test&assignment=w3")
    student.js("localStorage['ucurve-student-id'] = 'S1'")  # as release 0.1.0 kept a draft
    student.js("localStorage['ucurve-draft-1-w3'] = JSON.stringify(['9', 'Smooth'])")
    assert typed(student, "student-id", "own-reason") == ["", ""]
    answer = read_block(sign_in(student, "S1").type("k", 9).click("#homework button").clipboard)
    assert (answer.id, answer.answer, answer.reason) == ("S1", "9", "Smooth")
    assert answer.link.bare().texts == {"k": "9", "seed": str(seed_for("w3", "S1"))}
    assert typed(sign_in(student, "S2"), "own-answer", "own-reason") == ["", ""]
    assert student.follow(str(answer.link)).press("a").text("#test-error") == "?"
