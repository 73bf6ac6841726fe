import csv
import io
from urllib.parse import urlencode

import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from components.framework.files import ROOT
from ucurve import LeastSquares, cross_validate, example_file, read_sample

LAB = "/your-data"
FILES = ROOT / "tests" / "core" / "tables" / "files"
TABLES = ROOT / "tests" / "components" / "files"
CELLS = "dose\tgrowth\n" + "".join(f"{i},5\t{i * i % 17},25\n" for i in range(30))
LETTER = b"""Dear Dr Lind,

Thank you for the data, which arrived on Monday. I have read it twice, and I still
do not know what the third column means. Could you, if you have time, explain it?

Yours,
Ana
"""
SEND = """
const [kind, text] = arguments, data = new DataTransfer();
data.items.add(new File([text], "dropped.csv"));
document.body.dispatchEvent(new DragEvent(kind, {dataTransfer: data, bubbles: true}));
"""
WATCH_UPLOADS = """
window.said = [];
document.addEventListener("ucurve:sending", () => said.push(sending.textContent));
"""


def title(student):
    return student.js("return document.querySelector('#about').previousSibling.innerText")


def mpg_on_horsepower(student):
    student.pick("outcome", "mpg").click('[data-control="inputs"] button')
    assert "at least one input" in student.text("#problem")
    return student.choose("inputs", "4").pick("model", "Polynomial").type("degree", 2)


@pytest.mark.reference
def test_islrs_auto_gives_the_books_leave_one_out_error(student, reference):
    mpg_on_horsepower(student.open(LAB).upload(reference / "islr" / "Auto.csv"))
    assert title(student) == "392 rows of Auto.csv"
    student.choose("folds", "loo")
    assert round(student.number("estimate"), 2) == 19.25


def test_an_upload_gives_predictions_to_download(student, tmp_path):
    (tmp_path / "cars.csv").write_bytes(example_file("auto"))
    mpg_on_horsepower(student.open(LAB).upload(tmp_path / "cars.csv"))
    student.click('[data-download="predictions.csv"]')
    text = student.downloaded("predictions.csv").decode("utf-8-sig")
    _, *rows = csv.reader(io.StringIO(text))
    _, fold, observed, predicted = np.array(rows, dtype=float).T
    by_fold = [np.mean((observed - predicted)[fold == number] ** 2) for number in range(1, 11)]
    assert np.mean(by_fold) == pytest.approx(student.number("estimate"), abs=1e-3)
    assert all(request.startswith("POST") for request in student.requests[1:])
    assert "file" not in student.link


@pytest.mark.exhaustive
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


@pytest.mark.exhaustive
def test_a_dropped_file_can_have_its_reading_corrected(student):
    student.open(LAB).js(SEND, "drop", CELLS)
    student.until(lambda: title(student) == "30 rows of dropped.csv")
    student.rest().choose("view", "table")
    assert "a decimal comma and names on line 1" in student.text("#reading")
    assert student.click("#kind-2").text("#kind-2").startswith("text")
    assert "no header row" in student.pick("header", "There is none").text("#reading")


@pytest.mark.exhaustive
def test_choices_follow_their_names_into_a_new_file_and_outlast_a_scrap(student):
    student.open(f"{LAB}?data=own&outcome=6&inputs=2,4&model=knn&k=4")
    before = student.upload(TABLES / "students.csv").readouts
    student.upload(TABLES / "students_without_id.csv")
    link = {"data": "own", "outcome": "5", "inputs": "1,3", "model": "knn", "k": "4"}
    assert (student.link, student.readouts) == (link, before)
    student.js(SEND, "drop", "a,b\n1,2\n3,4\n")
    student.until(lambda: "your last table stays" in student.text("#notices"))
    assert (student.rest().link, student.readouts) == (link, before)
    assert student.upload(TABLES / "students.csv").link == link | {"outcome": "6", "inputs": "2,4"}
    assert student.upload(TABLES / "six_mice.csv").link == {"data": "own"}
    assert all("422" in error for error in student.console_errors())


@pytest.mark.exhaustive
def test_looking_at_one_model_drops_no_other(student):
    league = student.open(LAB).pick("model", "LDA").text("#families")
    assert student.click("#families tbody button").text("#families") == league
    assert student.link == {"model": "knn", "also": "lda"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"%PDF-1.7\n\x00\x01", "not text, a workbook"),
        (LETTER, "table"),
        (b"a,b\n" * 6_000_000, "20 MB"),
    ],
    ids=["not text", "a letter", "too large"],
)
def test_a_refused_file_leaves_the_table_and_the_choices(student, tmp_path, content, message):
    student.open(LAB).js(SEND, "drop", CELLS)
    student.until(lambda: "dropped.csv" in title(student))
    before = student.rest().pick("model", "KNN").type("k", 4).readouts, student.link
    (tmp_path / "bad.csv").write_bytes(content)
    assert message in student.upload(tmp_path / "bad.csv").text("#notices")
    assert (student.readouts, student.link) == before
    assert student.click("#split").readouts != before[0]
    assert title(student) == "30 rows of dropped.csv"
    assert all("422" in error for error in student.console_errors())


@pytest.mark.exhaustive
def test_an_ambiguous_file_is_read_once_the_user_says_how(student, tmp_path):
    (tmp_path / "a.csv").write_text(
        "x;y\n" + "".join(f"{i};1,{i}00\n" for i in range(10)) + "3;2.500\n"
    )
    assert "ambiguous" in student.open(LAB).upload(tmp_path / "a.csv").text("#notices")
    student.pick("retry-decimal", "Comma: 1,5")
    assert title(student.click("#retry")) == "11 rows of a.csv"
    assert all("422" in error for error in student.console_errors())


@pytest.mark.exhaustive
def test_a_refusal_offers_the_other_sheet_and_a_notice_the_encoding(student):
    student.open(LAB).upload(FILES / "summary_first.xlsx").pick("retry-sheet", "Data")
    assert title(student.click("#retry")) == "60 rows of summary_first.xlsx"
    assert all("422" in error for error in student.console_errors())
    assert "þehir" in student.upload(FILES / "turkish_cp1254.csv").text("#problem")
    Select(student.find('[data-sets="encoding"]')).select_by_visible_text("Turkish")
    assert "şehir" in student.rest().text("#preview")


@pytest.mark.exhaustive
def test_a_links_choices_wait_for_its_file_and_outlast_a_look_elsewhere(student, tmp_path):
    rows = "".join(f"{i * 7 % 13},{i * 5 % 11},{i * i % 17},{i % 4}\n" for i in range(40))
    for name in ("mine.csv", "later.csv"):
        (tmp_path / name).write_text(f"a,b,c,d\n{rows}")
    link = {"data": "own", "outcome": "2", "inputs": "1,3", "model": "knn", "k": "4"}
    before = student.open(f"{LAB}?{urlencode(link)}").upload(tmp_path / "mine.csv").readouts
    assert student.link == link
    student.choose("view", "table").choose("view", "models")
    student.pick("data", "Palmer penguins").pick("data", "Your own")
    assert (student.link, student.readouts) == (link, before)
    student.find("#test input[type=file]").send_keys(str(tmp_path / "later.csv"))
    student.find("#final-error")
    assert "40 rows of “later.csv”" in student.rest().text("#about")
    assert student.click("#remove-test").readouts == before


def test_a_large_upload_shows_its_progress_and_travels_once(student, tmp_path):
    rows = "".join(f"{i},{i * i % 97},{'a long remark ' * 500}{i}\n" for i in range(150))
    (tmp_path / "long.csv").write_text(f"x,y,remark\n{rows}")
    student.open(LAB).js(WATCH_UPLOADS)
    student.network(bytes_per_second=2**20)
    assert title(student.upload(tmp_path / "long.csv")) == "150 rows of long.csv"
    said = student.js("return said")
    assert any(text.startswith("Sending 0.") and text.endswith("of 1.0 MB") for text in said)
    assert student.pick("model", "KNN").js("return said") == said
    assert not student.find("#sending").is_displayed()


@pytest.mark.exhaustive
def test_on_a_phone_the_columns_come_right_after_the_upload(student):
    student.screen(390, 844, touch=True)
    student.open(f"{LAB}?model=knn")
    parts = ["#file", "#outcome", "#inputs", "#fit", "#families"]
    assert parts == sorted(parts, key=lambda part: student.box(part)["top"])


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


@pytest.mark.exhaustive
def test_the_canvas_holds_still_while_a_stroke_brings_the_first_model(student):
    student.open(f"{LAB}?view=draw&brush=b#points=v1a100100a200200a100300")
    corners, places = [], [student.pixel("canvas", 800, y) for y in range(100, 700, 100)]
    for action, place in zip(["Pressed", *["Moved"] * 5], places, strict=True):
        student.mouse(action, *place)
        corners.append(student.box("#canvas"))
        if len(corners) == 3:
            student.until(lambda: student.text("#estimate") != "–")
    student.mouse("Released", *places[-1])
    assert all(corner == corners[0] for corner in corners)
    assert student.rest().traces("canvas")["orange"]["x"] == pytest.approx([800] * 6, abs=5)


@pytest.mark.exhaustive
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


@pytest.mark.exhaustive
def test_a_table_outlasts_a_visit_to_another_lab(student):
    student.open(LAB).js(SEND, "drop", CELLS)
    student.until(lambda: "dropped.csv" in title(student))
    before = student.rest().pick("model", "KNN").readouts
    student.click('[data-page="regression"]').driver.back()
    student.find("#about")
    assert (title(student.rest()), student.readouts) == ("30 rows of dropped.csv", before)
