"""Links, homework, QR codes, scripts and downloads."""

import csv
import io
import re
from urllib.parse import urlencode
from xml.etree import ElementTree

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from scenes import output_of, readouts_at
from selenium.webdriver import Keys

QUESTION = "Which K is best? <b>Why</b> & 100%?"


def test_the_link_is_copied_and_its_qr_code_decodes_to_it(student):
    link = student.open("/?data=moons").type("k", 7).driver.current_url
    assert student.share("copy-link").clipboard == link
    student.share("qr").find("#qr img")
    assert "phones cannot reach it" in student.text("dialog")
    student.until(lambda: student.js("return document.querySelector('#qr img').naturalWidth"))
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(student.driver.get_screenshot_as_png())))
    assert code.text == link


def homework_link(student, *ticks):
    student.open("/?n=100").share("homework").find("[name=question]").send_keys(QUESTION)
    for name, value in ticks:
        student.click(f'dialog [name="{name}"][value="{value}"]')
    return student.find("#homework-link").get_property("value")


@pytest.mark.exhaustive
def test_homework_gives_each_student_a_sample_and_an_answer_that_reproduces(student):
    link = homework_link(student, ("own", "1"), ("hide", "test"), ("without", "noise"))
    first = student.open(link).link["seed"]
    assert student.text("#homework p") == QUESTION
    assert not student.find("#noise").is_displayed()
    assert student.press("a", "h").text("#test-error") == "?"
    assert student.open(link).link["seed"] == first
    numbers = student.type("k", 9).click("#homework button").readouts
    answer = student.clipboard
    assert all(part in answer for part in (QUESTION, ": 9\n", numbers["train-error"]))
    student.js("localStorage.setItem('ucurve-seed', '77')")  # another student's browser
    assert student.open(link).link["seed"] == "77"
    assert student.open(answer.splitlines()[-1]).readouts == numbers


def test_an_embedded_lab_works_inside_another_page(student, tmp_path):
    html = homework_link(student, ("embed", "1"))
    (tmp_path / "course.html").write_text(html, encoding="utf-8")
    student.driver.get((tmp_path / "course.html").as_uri())
    student.driver.switch_to.frame(student.find("iframe"))
    student.find("#k-typed")
    assert student.rest().type("k", 3).readouts == readouts_at("/?n=100&k=3")
    assert not student.find("#top nav").is_displayed()
    student.driver.switch_to.default_content()
    student.driver.get("about:blank")


def test_the_plain_script_and_its_data_download_after_a_drag(student, monkeypatch):
    numbers = student.open("/regression?model=polynomial").drag("degree", [0.1, 0.3]).readouts
    student.share("code").click("[data-code=python]").click("[data-file='data.csv']")
    student.click("[data-file='analysis.py']")
    files = [student.downloads / name for name in ("analysis.py", "data.csv")]
    student.until(lambda: all(file.exists() and file.stat().st_size for file in files))
    monkeypatch.chdir(student.downloads)
    assert f"Training MSE: {numbers['train-error']}" in output_of(files[0].read_text("utf-8"))
    assert "lm(y ~ poly(x, degree)" in student.click("[data-code=r]").text("#code")


@pytest.mark.exhaustive
def test_the_shown_code_gives_the_numbers_after_a_drag(student):
    numbers = student.open("/regression").drag("df", [0.2, 0.8]).readouts
    assert set(numbers.values()) <= set(output_of(student.share("code").text("#code")).split())
    assert student.click("dialog .primary").clipboard.strip() == student.text("#code")


def save(student, figure, format):
    menu = f".card:has(#{figure}) .save"
    (student.downloads / f"{figure}.{format}").unlink(missing_ok=True)
    student.click(f"{menu} summary").click(f'{menu} [data-format="{format}"]')
    return student.downloaded(f"{figure}.{format}")


def outline(path):
    """A curve's heights as shares of its extent, which the export's margins do not change."""
    points = np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", path), dtype=float)
    x, y = ((points - points.min(axis=0)) / np.ptp(points, axis=0)).T
    return np.interp(np.linspace(0, 1, 100), x, y)


def test_a_saved_svg_holds_the_picture_on_screen_after_a_drag(student):
    before = student.open("/regression").all("#fit .js-line")[-1].get_attribute("d")
    student.drag("df", [0.2, 0.9])
    on_screen = [line.get_attribute("d") for line in student.all("#fit .js-line")]
    svg = ElementTree.fromstring(save(student, "fit", "svg"))
    saved = [path.get("d") for path in svg.iter() if path.get("class") == "js-line"]
    assert f"df = {student.link['df']}" in "".join(svg.itertext())
    for mine, theirs in zip(on_screen, saved[: len(on_screen)], strict=True):
        # Plotly drops corners within a pixel or two of a line, and the two sizes differ.
        assert outline(theirs) == pytest.approx(outline(mine), abs=0.01)
    assert np.abs(outline(on_screen[-1]) - outline(before)).max() > 0.1


@pytest.mark.exhaustive
def test_a_figure_is_saved_as_png_and_its_numbers_as_csv(student):
    student.open().nudge("noise", Keys.ARROW_RIGHT)
    picture = Image.open(io.BytesIO(save(student, "boundary", "png")))
    assert picture.width >= 2 * student.box("#boundary")["width"] - 2
    assert len(picture.getcolors(2**24)) > 100
    rows = csv.DictReader(io.StringIO(save(student, "error-curve", "csv").decode("utf-8-sig")))
    saved = [float(row["Error rate: Test"]) for row in rows]
    assert saved == pytest.approx(student.traces("error-curve")["Test"]["y"], abs=1e-6)


@pytest.mark.exhaustive
def test_a_studys_csv_holds_the_level_that_the_slider_has_moved_to(student):
    student.open("/regression?model=forest&trees=20").nudge("leaves", Keys.END)
    moved = save(student, "fit", "csv")
    assert moved == save(student.open(f"/regression?{urlencode(student.link)}"), "fit", "csv")
    assert moved != save(student.open("/regression?model=forest&trees=20"), "fit", "csv")
