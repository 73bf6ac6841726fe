import pytest
from scenes import readouts_at
from selenium.webdriver import Keys


@pytest.mark.parametrize("path", ["/regression", "/bias-variance"])
def test_flexibility_repaints_and_sends_no_request(student, path):
    requests, shown = student.open(path).requests, [student.readouts]

    def repainted():
        shown.append(student.until(lambda: (now := student.readouts) != shown[-1] and now))

    student.drag("df", [0, 0.2, 0.7, 1], repainted)
    assert student.requests == requests
    assert student.readouts == readouts_at(student.driver.current_url)


@pytest.mark.exhaustive
def test_families_truths_and_sticks(student):
    student.open("/regression").pick("data", "An exact line").pick("model", "Least squares")
    assert student.readouts == readouts_at("/regression?data=line&model=linear")
    assert "parametric" in student.text("#stage").lower()
    sticks = student.choose("sticks", "fit").traces("fit")["Residual"]["y"]
    squares = [(a - b) ** 2 for a, b in zip(sticks[::3], sticks[1::3], strict=True)]
    assert sum(squares) / 50 == pytest.approx(student.number("train-error"), abs=1e-3)


@pytest.mark.exhaustive
def test_pinned_fits_stay_and_return_with_the_link(student):
    student.open("/regression")
    for df in (2, 12, 20):
        student.type("df", df).click("#pin")
    pinned = student.traces("fit")
    assert len([name for name in pinned if "df = " in name]) == 3
    assert student.open(student.driver.current_url).traces("fit") == pinned


def test_a_dragged_line_comes_close_to_least_squares_but_never_beats_it(student):
    student.open("/regression").choose("view", "beat")
    before = student.number("your-rss")
    student.choose("reveal", "1")
    best = student.traces("fit")["Least squares"]["y"]
    student.stroke("fit", (0.05, 8), (0.05, best[0])).stroke("fit", (0.95, 5), (0.95, best[-1]))
    least = student.number("least-rss")
    assert least <= student.number("your-rss") < 1.02 * least < before


@pytest.mark.exhaustive
def test_two_inputs_show_contours_without_webgl(student):
    student.open("/regression").js(
        """const real = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind.includes("webgl") ? null : real.call(this, kind, ...rest);
        }"""
    )
    student.choose("view", "surface").choose("sheet", "rough")
    assert student.readouts == readouts_at("/regression?view=surface&sheet=rough")
    assert len(student.all("#surface .scatterlayer .js-line")) > 5
    assert not student.all("#surface .gl-container canvas")


@pytest.mark.exhaustive
def test_training_sets_are_added_one_at_a_time(student):
    def fits():
        return student.traces("fits")["One fit"]["y"]

    student.open("/bias-variance").nudge("sets", Keys.HOME)
    one = fits()
    student.click("#sets-step")
    assert student.link == {"sets": "2"}
    assert fits()[: len(one)] == one
    assert len(fits()) == 2 * len(one)
