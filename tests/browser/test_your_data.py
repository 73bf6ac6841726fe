import csv
import io

import pytest
from selenium.webdriver import ActionChains, Keys

from ucurve import LeastSquares, cross_validate, example_file, read_sample

LAB = "/your-data"
CELLS = "dose\tgrowth\n" + "".join(f"{i},5\t{i * i % 17},25\n" for i in range(30))
SEND = """
const [kind, text] = arguments, data = new DataTransfer();
data.items.add(new File([text], "dropped.csv"));
document.body.dispatchEvent(new DragEvent(kind, {dataTransfer: data, bubbles: true}));
"""


def title(student):
    return student.js("return document.querySelector('#about').previousSibling.innerText")


def mpg_on_horsepower(student):
    student.pick("outcome", "mpg").click('[data-control="inputs"] button')
    assert "at least one input" in student.text("#problem")
    student.choose("inputs", "4").pick("model", "Polynomial").type("degree", 2)
    return student.click("#more-controls summary").choose("folds", "loo")


@pytest.mark.reference
def test_islrs_auto_gives_the_books_leave_one_out_error(student, reference):
    mpg_on_horsepower(student.open(LAB).upload(reference / "islr" / "Auto.csv"))
    assert title(student) == "392 rows of Auto.csv"
    assert round(student.number("estimate"), 2) == 19.25


def test_an_upload_gives_predictions_to_download(student, tmp_path):
    (tmp_path / "cars.csv").write_bytes(example_file("auto"))
    mpg_on_horsepower(student.open(LAB).upload(tmp_path / "cars.csv"))
    student.click('[data-download="predictions.csv"]')
    text = student.downloaded("predictions.csv").decode("utf-8-sig")
    _, *rows = csv.reader(io.StringIO(text))
    squares = [(float(row[2]) - float(row[3])) ** 2 for row in rows]
    assert sum(squares) / 392 == pytest.approx(student.number("estimate"), abs=1e-3)
    assert all(request.startswith("POST") for request in student.requests[1:])
    assert "file" not in student.link


def test_cells_pasted_from_a_spreadsheet(student):
    student.open(LAB).find("#paste").click()
    student.driver.execute_async_script(
        "navigator.clipboard.writeText(arguments[0]).then(arguments[1])", CELLS
    )
    ActionChains(student.driver).key_down(Keys.CONTROL).send_keys("v").key_up(
        Keys.CONTROL
    ).perform()
    student.until(lambda: title(student) == "30 rows of pasted table")
    sample = read_sample(CELLS.encode(), "cells", "growth", ["dose"])
    expected = cross_validate(LeastSquares(), sample, 10, seed=1).mean[0]
    student.rest().pick("model", "Least squares")
    assert student.number("estimate") == pytest.approx(expected, abs=1e-3)


def test_a_dropped_file_can_have_its_reading_corrected(student):
    student.open(LAB).js(SEND, "drop", CELLS)
    student.until(lambda: title(student) == "30 rows of dropped.csv")
    student.rest().choose("view", "table")
    assert "a decimal comma and names on line 1" in student.text("#reading")
    assert student.click("#kind-2").text("#kind-2").startswith("text")
    assert "no header row" in student.pick("header", "There is none").text("#reading")


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"%PDF-1.7\n\x00\x01", "not text, a workbook"), (b"a,b\n" * 6_000_000, "20 MB")],
    ids=["not a table", "too large"],
)
def test_a_refused_file_leaves_the_table_and_the_choices(student, tmp_path, content, message):
    student.open(LAB).js(SEND, "drop", CELLS)
    student.until(lambda: "dropped.csv" in title(student))
    before = student.rest().pick("model", "KNN").type("k", 4).readouts, student.link
    (tmp_path / "bad.csv").write_bytes(content)
    assert message in student.upload(tmp_path / "bad.csv").text("#notices")
    assert (student.readouts, student.link) == before
    assert student.click("#more-controls summary").click("#split").readouts != before[0]
    assert title(student) == "30 rows of dropped.csv"
    assert all("422" in error for error in student.console_errors())


def test_an_ambiguous_file_is_read_once_the_user_says_how(student, tmp_path):
    (tmp_path / "a.csv").write_text(
        "x;y\n" + "".join(f"{i};1,{i}00\n" for i in range(10)) + "3;2.500\n"
    )
    assert "ambiguous" in student.open(LAB).upload(tmp_path / "a.csv").text("#notices")
    student.pick("retry-decimal", "Comma: 1,5")
    assert title(student.click("#retry")) == "11 rows of a.csv"
    assert all("422" in error for error in student.console_errors())


def test_markup_in_names_and_labels_stays_text(student, tmp_path):
    names = ["<img src=x onerror=alert(1)>", "<b>$x$</b> %{y}", "<a href='/'>y</a>"]
    rows = "".join(f"{i % 13},{i * 7 % 11},{['<i>no</i>', '=1+1'][i % 2]}\n" for i in range(40))
    (tmp_path / "markup.csv").write_text(",".join(names) + "\n" + rows)
    student.open(LAB).upload(tmp_path / "markup.csv")
    titles = [student.find(f"#fit .{axis}title").get_property("textContent") for axis in "xy"]
    assert titles == names[:2]
    assert names[2] in student.text("#outcome :checked")
    assert names[0] in student.text("#inputs")
    assert "<i>no</i>" in student.text(".key")
    assert all(name in student.choose("view", "table").text("#preview") for name in names)
    assert not student.all("main :is(b, i, img, a[href='/'])")


def painted(student):
    traces = student.traces("canvas")
    return [len(traces.get(name, {"x": []})["x"]) for name in ("blue", "orange")]


def test_a_drawing_is_fitted_undone_and_kept_in_the_link(student):
    assert painted(student.open(f"{LAB}?view=draw").click("#clear")) == [0, 0]
    student.stroke("canvas", *((200, y) for y in range(100, 900, 100)))
    assert "at least 3" in student.text("#waiting")
    student.choose("brush", "b").stroke("canvas", *((800, y) for y in range(100, 900, 100)))
    assert (painted(student), student.text("#estimate")) == ([8, 8], "0.000")
    assert student.type("k", 1).traces("canvas")["Boundary"]["x"][0] == pytest.approx(500, abs=20)
    assert painted(student.stroke("canvas", (150, 450), (150, 550))) == [8, 10]
    assert painted(student.click("#undo")) == [8, 8]
    assert painted(student.open(student.driver.current_url)) == [8, 8]


def test_a_finger_and_a_keyboard_paint_too(student):
    student.screen(390, 844, touch=True)
    student.open(f"{LAB}?view=draw#points=v1")
    for kind, x in [("touchStart", 200), ("touchMove", 400), ("touchMove", 600)]:
        point = dict(zip("xy", student.pixel("canvas", x, 500), strict=True))
        student.cdp("Input.dispatchTouchEvent", type=kind, touchPoints=[point])
    student.cdp("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
    assert painted(student.rest()) == [3, 0]
    student.js("document.getElementById('canvas').focus()")
    student.press(Keys.ARROW_UP, Keys.ENTER)
    assert student.driver.current_url.endswith("a500545")


def test_a_table_outlasts_a_visit_to_another_lab(student):
    student.open(LAB).js(SEND, "drop", CELLS)
    student.until(lambda: "dropped.csv" in title(student))
    before = student.rest().pick("model", "KNN").readouts
    student.click('[data-page="regression"]').driver.back()
    student.find("#about")
    assert (title(student.rest()), student.readouts) == ("30 rows of dropped.csv", before)
