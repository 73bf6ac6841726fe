"""The main journeys, in a second browser."""

import firefox
import pytest
from scenes import formulas_in, readouts_at
from selenium.webdriver import Keys

from components.lessons.tours import tours
from ucurve import example_file

pytestmark = pytest.mark.skipif(
    not (firefox.BROWSER and firefox.DRIVER), reason="needs Firefox and geckodriver on PATH"
)


@pytest.fixture(scope="module")
def in_firefox(server_url, tmp_path_factory):
    student = firefox.FirefoxStudent(server_url, tmp_path_factory.mktemp("downloads"))
    yield student
    student.driver.quit()


@pytest.fixture
def student(in_firefox):
    yield in_firefox
    assert in_firefox.console_errors() == []


def test_dragging_probing_and_going_back(student):
    assert student.open().overflow() == [0, 0]
    requests = student.requests
    assert student.drag("k", [0.5, 0.99]).link == {"k": "1"}
    assert student.requests == requests
    student.drag("noise", [0.5, 0.7]).choose("data", "moons").type("k", 14)
    assert student.readouts == readouts_at(student.driver.current_url)
    before = student.link
    student.stroke("boundary", (1, 0))
    assert float(student.link["x1"]) == pytest.approx(1, abs=0.05)
    student.driver.back()
    student.find("#error-curve")
    assert student.rest().link == before
    assert student.choose("model", "lda").readouts == readouts_at(student.driver.current_url)


def test_a_tour_is_presented_with_its_formulas(student):
    steps = tours()["model-accuracy"].steps
    student.open(f"{steps[7].link[1:]}&present=1").press(Keys.PAGE_DOWN)
    student.until(lambda: student.formulas("#step-text") == formulas_in(steps[8].text))
    student.press(Keys.ARROW_LEFT, "a")
    student.until(lambda: student.text("#test-error") in student.text("#step-said"))
    assert student.rest().overflow() == [0, 0]


@pytest.mark.exhaustive
def test_a_study_finishes_and_its_numbers_are_saved(student):
    link = "/cross-validation?view=again"
    assert student.open(link).readouts == readouts_at(link)
    student.click(".save summary").click('.save [data-format="csv"]')
    assert student.downloaded("validation-curves.csv").count(b"\n") > 10


def test_a_table_is_uploaded_and_set_as_homework(student, tmp_path):
    (tmp_path / "cars.csv").write_bytes(example_file("auto"))
    assert "cars.csv" in student.open("/your-data").upload(tmp_path / "cars.csv").text("#stage")
    student.share("homework").find("[name=question]").send_keys("Why?")
    assert student.find("#homework-link").get_property("value").endswith("question=Why%3F")
