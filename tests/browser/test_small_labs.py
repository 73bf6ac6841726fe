import pytest
from scenes import readouts_at
from selenium.webdriver import Keys


@pytest.mark.exhaustive
def test_a_cell_of_the_league_opens_its_lab_and_back_returns(student):
    before = student.open("/no-free-lunch").text("#league")
    after = student.nudge("n", Keys.END).text("#league")
    assert after != before
    error = student.text("#league a")
    assert student.click("#league a").text("#test-error") in error
    student.driver.back()
    student.until(lambda: student.all("#league"))
    assert student.rest().text("#league") == after


def test_k_means_steps_downhill_and_restarts(student):
    centres = student.open("/clusters").traces("clustering")["Centre"]
    student.nudge("move", Keys.HOME)
    within = [student.click("#move-step").number("within") for _ in range(3)]
    assert within[0] > within[1] > within[2]
    assert student.click("#start").link == {"start": "2", "move": "0"}
    student.type("clusters", 5)
    assert len(student.traces("clustering")["Centre"]["x"]) == 5 != len(centres["x"])
    assert student.readouts == readouts_at(student.driver.current_url)
