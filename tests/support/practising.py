"""Answer the question that the practice page shows. The server tells which answer is right."""

import requests


def question_of(student):
    return student.find("#exercise").get_attribute("data-question")


def exercise_of(student):
    return question_of(student).rpartition("/")[0]


def key_of(student):
    address = f"{student.server_url}/r/any/question/{question_of(student)}"
    return requests.get(address, timeout=60).json()["key"]


def fill_in(student, right=True):
    key = key_of(student)
    outcome = next(it for it in key["outcomes"] if it["right"] == right)
    value = (outcome["low"] + outcome["high"]) / 2
    if key["kind"] == "choice":
        student.find(f'#options [value="{value:g}"]').click()
    elif key["kind"] == "number":
        box = student.find("#typed-answer")
        box.clear()
        box.send_keys(f"{value:.6f}".replace(".", ",").replace("-", "−"))
    else:
        student.js(
            """const slider = document.querySelector("#place");
            slider.value = arguments[0];
            slider.dispatchEvent(new Event("input"))""",
            value,
        )


def answer(student, right=True):
    """Gives what she is told."""
    fill_in(student, right)
    return student.click("#check").text("#feedback")
