from scenes import readouts_at
from selenium.webdriver import Keys


def test_dimensions_in_every_view(student):
    assert student.open("/dimensions").type("r", 0.01).text("#edge") == "0.631"
    assert student.choose("view", "distances").text("#by-formula") == "0.518"
    for view in ("useless", "nearest", "more"):
        assert student.choose("view", view).readouts == readouts_at(student.driver.current_url)
    student.choose("view", "useless").nudge("p", Keys.HOME)
    assert student.number("knn-error") < student.number("line-error")
    student.nudge("p", Keys.END)
    assert student.link["p"] == "100"
    assert student.choose("data", "line").number("knn-error") > student.number("line-error")


def test_a_cell_of_the_league_opens_its_lab_and_back_returns(student):
    before = student.open("/no-free-lunch").text("#league")
    after = student.nudge("n", Keys.END).text("#league")
    assert after != before
    error = student.text("#league a")
    assert student.click("#league a").text("#test-error") in error
    student.driver.back()
    student.until(lambda: student.all("#league"))
    assert student.rest().text("#league") == after


def test_every_method_averages_one_half(student):
    student.open("/no-free-lunch").choose("view", "theorem")
    first = student.text("#scores")
    assert student.nudge("world", Keys.END).text("#scores") != first
    assert student.nudge("unseen", Keys.HOME).text("#scores").count("0.500") >= 4


def test_k_means_steps_downhill_and_restarts(student):
    centres = student.open("/clusters").traces("clustering")["Centre"]
    student.nudge("move", Keys.HOME)
    within = [student.click("#move-step").number("within") for _ in range(3)]
    assert within[0] > within[1] > within[2]
    assert student.click("#start").link == {"start": "2", "move": "0"}
    student.type("clusters", 5)
    assert len(student.traces("clustering")["Centre"]["x"]) == 5 != len(centres["x"])
    assert student.readouts == readouts_at(student.driver.current_url)


def test_labels_show_and_overlap_spoils_the_agreement(student):
    assert not student.open("/clusters").all("#groups")
    assert len(student.choose("labels", "1").traces("groups")["blue"]["x"]) > 30
    assert student.nudge("noise", Keys.END).number("agreement") < 0.9
    assert student.choose("view", "cases").text("#agreement-apart") == "1.000"
