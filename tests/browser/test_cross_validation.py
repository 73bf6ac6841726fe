import pytest
from scenes import readouts_at
from selenium.webdriver import Keys

LAB = "/cross-validation"


def held_out(student):
    return student.traces("fit")["Held out"]["x"]


def test_stepping_holds_out_each_point_once_and_averages_the_errors(student):
    student.open(f"{LAB}?folds=4")
    held, errors = held_out(student), [student.number("fold-error")]
    for _ in range(3):
        student.click("#fold-step")
        held += held_out(student)
        errors.append(student.number("fold-error"))
    assert len(set(held)) == len(held) == 80
    assert student.number("estimate") == pytest.approx(sum(errors) / 4, abs=1e-3)
    assert all(f"{error:.3f}" in student.text("#average") for error in errors)


@pytest.mark.exhaustive
def test_play_runs_to_the_last_fold_and_stops(student):
    student.open(f"{LAB}?folds=3").click("#fold-play")
    student.until(lambda: student.all("#fold-play[aria-pressed=false]"))
    assert student.rest().link == {"folds": "3", "fold": "3"}


@pytest.mark.exhaustive
def test_method_and_task_switch(student):
    student.open(LAB).choose("method", "validation")
    assert len(held_out(student)) == 40
    assert len(held_out(student.choose("method", "loo"))) == 1
    student.choose("task", "classification").choose("view", "choose")
    assert student.link == {"method": "loo", "task": "classification", "view": "choose"}
    assert student.readouts == readouts_at(student.driver.current_url)
    requests = student.requests
    assert student.nudge("k", Keys.END).text("#train-error") == "0.000"
    assert student.requests == requests


def test_a_study_shows_progress_and_stops_when_the_user_moves_on(student):
    student.open(LAB).js(
        "seen.failing = () => (seen.requests.length === 3 ? new Promise(() => {}) : null)"
    )
    student.find('#view input[value="count"]').click()
    student.until(lambda: len(student.requests) == 3 and student.find("#progress").is_displayed())
    assert student.text("#progress").startswith("Working: 1 of")
    student.choose("view", "choose")
    assert [request.split()[0] for request in student.requests] == ["GET", "GET", "POST", "GET"]
    assert not student.find("#progress").is_displayed()
