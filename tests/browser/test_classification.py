import pytest
from scenes import formulas_in, readouts_at
from selenium.webdriver import Keys

from components.lessons.notes import notes_for
from core.populations.catalogue import MIXTURES

# The left, right, top and bottom of what each figure's canvas holds in colour, or in grey too.
PAINTED_BOXES = """
return [...document.querySelectorAll(".graph > canvas")].flatMap((canvas) => {
  const {width, height} = canvas;
  const {data} = canvas.getContext("2d").getImageData(0, 0, width, height);
  const box = [width, 0, height, 0];
  for (let i = 0; i < width * height; i++) {
    const [red, , blue, opacity] = data.subarray(4 * i, 4 * i + 4);
    if (opacity < 128 || (!arguments[0] && Math.abs(red - blue) < 60)) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    box.splice(0, 4, Math.min(box[0], x), Math.max(box[1], x), Math.min(box[2], y), y);
  }
  return box;
});
"""


@pytest.mark.parametrize("key", ["k", "noise", "n"])
def test_each_slider_changes_figures_numbers_and_link(student, key):
    student.open()
    before = student.readouts, student.traces("boundary")["Boundary"]
    student.drag(key, [0.6, 0.9])
    assert list(student.link) == [key]
    assert (
        student.find(f"#{key} [role=slider]").get_attribute("aria-valuetext") == student.link[key]
    )
    assert student.readouts == readouts_at(student.driver.current_url) != before[0]
    assert student.traces("boundary")["Boundary"] != before[1]


def test_dragging_k_repaints_throughout_and_sends_no_request(student):
    student.open()
    requests, painted = student.requests, []

    def repainted():
        student.until(lambda: student.text(".figure h2") not in [title for title, _ in painted])
        canvas = student.js(
            "return document.querySelector('#boundary.previewing canvas').toDataURL()"
        )
        painted.append((student.text(".figure h2"), canvas))

    painted.append((student.text(".figure h2"), ""))
    student.drag("k", [0, 0.15, 0.3, 0.45, 0.6, 0.85, 1], repainted)
    assert len({canvas for _, canvas in painted}) == 8
    assert student.requests == requests
    assert (student.link, student.text("#train-error")) == ({"k": "1"}, "0.000")
    assert not student.all(".previewing")


@pytest.mark.exhaustive
def test_a_new_sample_fetches_its_other_frames_when_the_pointer_reaches_k(student):
    student.open().click("#seed")
    assert ["draft=1" in request for request in student.requests] == [False, True]
    thumb = student.box("#k [role=slider]")
    student.hover(thumb["x"] + 4, thumb["y"] + 4)
    student.until(lambda: len(student.requests) == 3)
    student.rest().drag("k", [0.2, 1])
    assert len(student.requests) == 3
    assert student.readouts == readouts_at("/?seed=2&k=1")


@pytest.mark.parametrize(
    ("key", "last"), [("noise", "1.2"), pytest.param("n", "2000", marks=pytest.mark.exhaustive)]
)
def test_a_slow_network_still_repaints_and_the_last_value_wins(student, key, last):
    student.open().network(delay=50)
    counts = [student.pictures]

    def repainted():
        counts.append(student.until(lambda: (now := student.pictures) > counts[-1] and now))

    student.drag(key, [0.1, 0.25, 0.45, 0.7], repainted)
    student.drag(key, [share / 30 for share in range(31)])
    assert student.link == {key: last}
    assert student.readouts == readouts_at(f"/?{key}={last}")


def test_a_link_restores_its_view(student):
    student.open().choose("data", "moons").click("#seed").click("#population")
    student.type("k", 14).type("noise", "0,3").type("n", "1,234")
    link = {"data": "moons", "seed": "2", "population": "2", "k": "14", "noise": "0.3", "n": "1234"}
    assert student.link == link
    before = student.readouts, student.traces("boundary")
    student.open(student.driver.current_url)
    assert (student.readouts, student.traces("boundary")) == before
    assert student.find("#k-typed").get_property("value") == "14"
    assert student.find("#data input:checked").get_attribute("value") == "moons"


@pytest.mark.exhaustive
def test_changes_add_nothing_to_the_history(student):
    length = student.open().js("return history.length")
    student.nudge("k", Keys.ARROW_RIGHT, Keys.ARROW_RIGHT).click("#seed")
    assert student.link == {"k": "11", "seed": "2"}
    assert student.js("return history.length") == length


@pytest.mark.exhaustive
def test_two_users_stay_apart(student):
    """The second has a window of her own, which is much quicker to start than a browser."""
    driver, first = student.open("/?data=rings").driver, student.driver.current_window_handle
    driver.switch_to.new_window("window")
    second = driver.current_window_handle
    try:
        student.screen(1280, 720)
        student.open().type("n", 50)
        driver.switch_to.window(first)
        student.nudge("noise", Keys.HOME)
        driver.switch_to.window(second)
        assert student.click("#seed").readouts == readouts_at("/?n=50&seed=2")
    finally:
        driver.switch_to.window(second)
        driver.close()
        driver.switch_to.window(first)
    assert student.readouts == readouts_at("/?data=rings&noise=0.05")


def test_bad_values_in_a_link_fall_back_with_a_notice(student):
    student.open("/?k=banana&noise=0.6&data=<b>x</b>")
    assert "k=banana" in student.text("#notices")
    assert "data=<b>x</b>" in student.text("#notices")
    assert student.link == {"noise": "0.6"}
    assert student.readouts == readouts_at("/?noise=0.6")


@pytest.mark.exhaustive
def test_a_bad_typed_value_loses_nothing(student):
    student.open("/?k=7&n=50").type("k", 51)
    assert "from 1 to 50" in student.text("#notices")
    assert student.link == {"k": "7", "n": "50"}


@pytest.mark.exhaustive
def test_the_thumb_follows_a_drag_and_the_keys_go_on_from_where_it_ends(student):
    track, places = student.open().box("#k .dash-slider-root"), []

    def note_the_thumb():
        student.driver.execute_async_script("requestAnimationFrame(arguments[0])")
        thumb = student.box("#k [role=slider]")
        places.append((thumb["x"] - track["x"]) / (track["width"] - thumb["width"]))

    student.drag("k", [0.5, 1.2, 0.25, 0], note_the_thumb)
    assert places == pytest.approx([0.5, 1, 0.25, 0], abs=0.01)
    assert student.find("#k [role=slider]").get_attribute("aria-valuenow") == "0"
    after_drag = student.press(Keys.ARROW_RIGHT).link
    assert after_drag == student.open("/?k=175").nudge("k", Keys.ARROW_RIGHT).link


def test_the_picture_outlasts_the_server_and_recovers(student):
    # The next sample must be one that no other test has left in the browser's cache.
    student.open("/?seed=86420").network(offline=True)
    before = student.readouts
    student.find("#seed").click()
    student.until(lambda: "cannot be reached" in student.text("#notices"))
    assert student.readouts == before
    student.network()
    assert student.rest().readouts == readouts_at("/?seed=86421")
    assert student.text("#notices") == ""
    assert all("ERR_INTERNET_DISCONNECTED" in error for error in student.console_errors())


def test_a_busy_server_is_asked_again(student):
    student.open().js(
        """seen.failing = () => {
          seen.failing = null;
          return Promise.resolve(new Response("", {status: 503, headers: {"Retry-After": "1"}}));
        }"""
    )
    assert student.click("#seed").readouts == readouts_at("/?seed=2")
    assert len(student.requests) == 3


def test_the_lab_works_while_plotly_loads_and_nothing_moves_when_it_arrives(student):
    student.cdp("Network.setBlockedURLs", urls=["*/plotly.min.js"])
    try:
        student.driver.get(f"{student.server_url}/")
        student.until(lambda: student.all(".previewing") and student.all("#k [role=slider]"))
    finally:
        student.cdp("Network.setBlockedURLs", urls=[])
    student.find("#k [role=slider]").send_keys(Keys.ARROW_RIGHT)
    student.until(lambda: student.readouts == readouts_at("/?k=13"))
    early, with_axes = student.js(PAINTED_BOXES), student.js(PAINTED_BOXES, True)
    assert student.js("return document.body.dataset.state") == "busy"
    student.js(
        """const blocked = document.getElementById("plotly-script");
        const onload = () => blocked.dispatchEvent(new Event("load"));
        document.head.append(Object.assign(document.createElement("script"), {
          src: blocked.src, onload }))"""
    )
    student.rest().nudge("k", Keys.ARROW_LEFT).nudge("k", Keys.ARROW_RIGHT)
    assert len(early) == 8
    assert early == pytest.approx(student.js(PAINTED_BOXES), abs=1)
    for figure, (left, *_, foot) in (("boundary", with_axes[:4]), ("error-curve", with_axes[4:])):
        graph, x, y = (student.box(f"#{figure} {part}") for part in ("", ".xtitle", ".ytitle"))
        titles = y["left"] - graph["left"], x["bottom"] - graph["top"]
        assert (left, foot) == pytest.approx(titles, abs=8)
    student.console_errors()


@pytest.mark.exhaustive
def test_clicking_the_curve_sets_k(student):
    assert student.open().stroke("error-curve", (98, 0.1)).link == {"k": "100"}


def test_a_click_probes_and_writes_out_the_vote(student):
    student.open().stroke("boundary", (-1, 0))
    assert student.link["view"] == "probe"
    assert float(student.link["x1"]) == pytest.approx(-1, abs=0.03)
    orange, traces = round(15 * student.number("estimate")), student.traces("boundary")
    voters = [len(traces[f"{colour} voter"]["x"]) for colour in ("blue", "orange")]
    assert voters == [15 - orange, orange]
    assert student.text("#vote").startswith(f"{orange} of 15 are orange: {orange / 15:.2f}")
    assert set(student.traces("slice")) == {"Truth", "KNN", "Least squares", "Logistic"}
    student.stroke("boundary", (-1, 0), (0, 1), (2, 2))
    assert float(student.link["x2"]) == pytest.approx(2, abs=0.03)


@pytest.mark.exhaustive
def test_the_note_typesets_each_views_own_formulas(student):
    student.open().click("#note summary")
    for view in ("probe", "mistakes", "boundary"):
        student.choose("view", view)
        expected = formulas_in(notes_for("classification")[view])
        student.until(lambda tex=expected: student.formulas("#note-text") == tex)
    assert student.find("#note-text math").is_displayed()


def test_thumbnails_load_and_everything_fits_a_projector(student):
    student.open()
    loaded = "return [...document.images].filter((image) => image.naturalWidth).length"
    student.until(lambda: student.js(loaded) == len(MIXTURES))
    assert student.overflow() == [0, 0]
    assert student.js("return rail.scrollHeight - rail.clientHeight") == 0


@pytest.mark.exhaustive
def test_a_phone_shows_picture_k_and_errors_together(student):
    student.screen(390, 844, touch=True)
    student.open()
    assert student.overflow()[0] == 0
    for part in ("#boundary", "#k", "#train-error", "#test-error", "#bayes-error"):
        assert 0 < student.box(part)["top"] < student.box(part)["bottom"] < 844
    x, y = student.pixel("boundary", 1, 1)
    student.cdp("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
    student.cdp("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
    assert student.rest().link["view"] == "probe"
