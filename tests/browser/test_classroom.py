"""Tours, the gallery, present mode, and predicting before revealing."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from scenes import formulas_in, readouts_at
from selenium.webdriver import Keys
from serving import serving

from components.lessons.gallery import gallery_cards
from components.lessons.tours import tours

LEAST_FIGURE = 180


def is_drawn(student):
    return student.js("return !!stage.querySelector('.main-svg .trace, table, canvas.gl-canvas')")


def filled(student, step):
    def shown(name):
        return student.readouts.get(name) or student.find(f"#{name}-typed").get_property("value")

    return re.sub(r"{{(.+?)}}", lambda found: shown(found[1]), step.answer)


def says_the_answer(student, step):
    words = ".+".join(map(re.escape, re.split(r"\$.+?\$", filled(student, step))))
    in_words = re.fullmatch(words, student.text("#step-said"), re.DOTALL)
    return in_words and student.formulas("#step-said") == formulas_in(step.answer)


def smallest_figure(student):
    """The shortest side of any, in pixels."""
    return student.js(
        """const figures = [...stage.querySelectorAll(".graph")];
        return Math.min(999, ...figures.flatMap((f) => [f.clientWidth, f.clientHeight]))"""
    )


def present(student, steps, number):
    """Check the step that is on the projector, and reveal its answer."""
    step = steps[number - 1]
    student.until(lambda: f"{number} / {len(steps)}" in student.text("#tour"))
    assert student.rest().text("#step-head h2") == step.title
    assert student.link.items() <= {*parse_qsl(urlsplit(step.link).query), ("present", "1")}
    assert (is_drawn(student), student.text("#notices")) == (True, "")
    assert student.overflow() == [0, 0], step.title
    assert smallest_figure(student) >= LEAST_FIGURE, step.title
    for key in step.controls:
        assert student.can_see(f'[data-control="{key}"]'), step.title
    student.until(lambda: student.formulas("#step-text") == formulas_in(step.text))
    assert not student.find("#step-said").is_displayed()
    assert len(student.all(".concealed")) == len(step.conceal)
    student.press("a").until(lambda: says_the_answer(student, step))
    assert ("?" in student.readouts.values()) == ("without=hide" in step.link)
    assert not student.all(".concealed, #step-strayed:not([hidden])")


@pytest.mark.parametrize(
    "name",
    [
        name if name == "start-here" else pytest.param(name, marks=pytest.mark.exhaustive)
        for name in tours()
    ],
)
def test_a_tour_is_presented_by_keyboard_on_a_small_projector(student, name):
    steps = tours()[name].steps
    student.screen(1024, 768)
    student.open("/gallery").find(f'.tour .start[href*="tour={name}"]').send_keys(Keys.ENTER)
    student.rest().press("p")
    for number in range(1, len(steps) + 1):
        present(student, steps, number)
        student.press(Keys.PAGE_DOWN)
    assert student.press(Keys.PAGE_UP).text("#step-head h2") == steps[-2].title


@pytest.mark.exhaustive
def test_every_tours_first_step_is_presented_on_a_small_projector(student):
    student.screen(1024, 768)
    student.open("/?present=1")
    for tour in tours().values():
        present(student.follow(tour.steps[0].link), tour.steps, 1)


@pytest.mark.exhaustive
def test_an_answer_follows_what_the_step_asks_for_and_notes_any_other_change(student):
    step = tours()["model-accuracy"].steps[18]
    student.open(f"{step.link[1:]}&present=1").click("#seed").click("#seed").click("#seed")
    student.press("a").until(lambda: says_the_answer(student, step))
    assert readouts_at("/?view=compare&k=1&seed=4")["test-error-2"] in student.text("#step-said")
    assert not student.find("#step-strayed").is_displayed()
    assert student.press(Keys.ARROW_LEFT).find("#step-strayed").is_displayed()


def test_a_newcomer_is_offered_a_start_that_is_never_forced(student):
    assert "statistical learning" in student.open().text("#welcome")
    student.screen(390, 844, touch=True)
    assert student.rest().can_see("#welcome")
    assert student.click("#way-learn").text("#step-count") == "1 / 5"
    assert student.press("a").text("#test-error") == "?"
    assert student.click("#leave-tour").link == {}
    student.screen(1280, 720)
    for link in ("/?tour=start-here", "/regression", "/?question=Why", "/?embed=1"):
        assert not student.follow(link).find("#welcome").is_displayed()
    assert not student.open("/?present=1").find("#welcome").is_displayed()


@pytest.mark.exhaustive
def test_the_arrows_move_the_slider_that_a_step_asks_for(student):
    student.open(tours()["chapter-5"].steps[7].link[1:])
    assert student.press(Keys.ARROW_RIGHT).link["n"] == "55"


@pytest.mark.exhaustive
def test_controls_stay_live_in_a_step_and_r_restores_it(student):
    student.open(tours()["model-accuracy"].steps[3].link[1:])
    before = student.readouts, student.link
    assert student.press(Keys.ARROW_LEFT, "n").readouts != before[0]
    assert (student.press("r").readouts, student.link) == before
    assert "tour" not in student.click("#leave-tour").link


OWN_TOUR = rf"""
title = "Week three"
[[step]]
title = "{"A long title " * 20}"
link = "/?data=moons"
text = "Look."
question = 'What is $\boldsymbol\beta$?'
[[step]]
title = "An answer alone"
link = "/regression?pins=2,6&noise=1.50"
text = "Look."
answer = "It is $\theta$."
[[step]]
title = "Something hidden, and no answer"
link = "/?hide=test"
text = "Guess."
"""


@pytest.mark.exhaustive
def test_an_instructors_folder_adds_a_tour(student, tmp_path):
    (tmp_path / "week 3.toml").write_text(OWN_TOUR)
    with serving(UCURVE_TOURS=str(tmp_path), UCURVE_PREFIX="/stats/ucurve") as address:
        assert address.endswith("/stats/ucurve/")
        student.open(f"{address}gallery").click('.start[href*="moons"]')
        student.until(lambda: "Look." in student.text("#tour"))
        assert student.rest().readouts == readouts_at("/?data=moons")
        assert student.driver.current_url.startswith(address)
        assert student.box("#leave-tour")["right"] < 1280
        student.until(lambda: student.formulas("#step-asked") == [r"\boldsymbol\beta"])
        assert "\\" not in student.text("#step-asked")  # as an unknown command would show
        student.press("p", Keys.PAGE_DOWN).click("#step-answer button")
        student.until(lambda: student.formulas("#step-said") == [r"\theta"])
        assert not student.find("#step-strayed").is_displayed()
        student.press(Keys.PAGE_DOWN).click("#step-answer button")
        assert student.text("#test-error") == "0.223"
        student.driver.get("about:blank")


def test_the_gallerys_cards_show_their_thumbnails_and_open_their_views(student):
    """tests/components/test_thumbnails.py has every card's picture."""
    cards = student.open("/gallery").all("a.plate")
    assert len(cards) == len(gallery_cards())
    student.js("arguments[0].scrollIntoView({block: 'end'})", cards[0])
    student.until(lambda: student.js("return arguments[0].firstChild.naturalWidth", cards[0]))
    for link in [card.get_attribute("href") for card in (cards[0], cards[-1])]:
        assert student.follow(link).readouts == readouts_at(link)
        assert (is_drawn(student), student.text("#notices")) == (True, "")


@pytest.mark.exhaustive
def test_leaving_the_gallery_gives_up_its_thumbnails_and_going_back_loads_them(student):
    student.open("/gallery")
    kept = student.js(
        """const images = [...document.querySelectorAll("a.plate img")];
        document.querySelector("a.plate").click();
        return images.filter((image) => image.src && !image.naturalWidth).length"""
    )
    assert kept == 0
    assert is_drawn(student.rest())
    student.driver.back()
    student.until(lambda: student.js("return document.querySelector('a.plate img')?.naturalWidth"))


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_present_mode_fills_the_screen_with_large_text(student, size):
    student.screen(*size)
    student.open("/?present=1")
    assert student.box("#stage")["width"] > 0.95 * size[0]
    assert student.overflow() == [0, 0]
    tick = student.find("#boundary .xtick text").value_of_css_property("font-size")
    assert float(tick.removesuffix("px")) >= size[1] / 55


@pytest.mark.exhaustive
def test_open_controls_leave_the_figures_their_room_and_numbers_keep_their_meaning(student):
    student.screen(1024, 768)
    student.open(f"{tours()['beyond'].steps[11].link[1:]}&present=1").press("c")
    student.until(lambda: smallest_figure(student) >= LEAST_FIGURE)
    student.follow("/clusters?view=cases")
    assert all(hint.is_displayed() for hint in student.all(".readout .hint"))


def test_the_presenters_keys(student):
    student.open().press("p")
    assert student.link == {"present": "1"}
    assert not student.find("#top nav").is_displayed()
    assert student.press(Keys.ARROW_RIGHT).link["k"] == "13"
    student.js(
        """seen.ks = [];
        const box = document.getElementById("k-typed");
        document.addEventListener("ucurve:shown", () => seen.ks.push(Number(box.value)))"""
    )
    student.press(" ").until(lambda: student.js("return seen.ks.at(-1) === 1"))
    swept = student.rest().js("return seen.ks")
    assert swept == sorted(swept, reverse=True)
    assert (swept[0] > 100, len(swept) > 10) == (True, True)
    assert "Page Down" in student.press("?").text("dialog")
    assert "present" not in student.press(Keys.ESCAPE).press("p").link


def test_one_letter_keys_can_be_switched_off_and_a_clicker_still_presents(student):
    student.open("/?hide=test").press("?").click("[name=character-keys]")
    student.open("/?hide=test").press("n", "p", "a", "b", ".", "?")
    assert (student.link, student.all("dialog")) == ({"hide": "test"}, [])
    assert student.press(Keys.ARROW_RIGHT).link["k"] == "13"
    assert student.click("#tools [data-tool=present]").press("a").text("#test-error") == "?"
    assert student.press("b").text("#test-error") != "?"
    student.press(Keys.ESCAPE).click("[data-tool=keys]")
    assert not student.find("[name=character-keys]").is_selected()
    assert "seed" in student.click("[name=character-keys]").press(Keys.ESCAPE).press("n").link


def test_predict_then_reveal(student):
    student.open().click("#predict summary").click('[data-hide="test"]')
    assert student.text("#test-error") == "?"
    assert "Test" not in student.traces("error-curve")
    student.type("k", 9).click("#reveal-answers")
    assert student.readouts == readouts_at("/?k=9")
    assert "Test" in student.traces("error-curve")


@pytest.mark.exhaustive
def test_the_theme_follows_the_system_until_it_is_switched(student):
    def colours():
        line = "document.querySelector('#error-curve .js-line').style.stroke"
        return student.js(f"return [getComputedStyle(document.body).backgroundColor, {line}]")

    student.open()
    light = colours()
    wish = {"name": "prefers-color-scheme", "value": "dark"}
    student.cdp("Emulation.setEmulatedMedia", features=[wish])
    student.until(lambda: not set(colours()) & set(light))
    student.click('[data-tool="theme"]')
    assert colours() == light
    student.open("/")
    assert colours() == light


@pytest.mark.exhaustive
def test_jargon_is_explained_on_hover_and_in_a_list(student):
    x, y = student.open().js(
        """const term = [...CSS.highlights.get("jargon")].find((r) => /Bayes/.test(r.toString()));
        const {x, y} = term.getBoundingClientRect();
        return [x + 4, y + 4]"""
    )
    student.cdp("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
    meaning = student.until(lambda: student.text("#tip"))
    assert meaning in student.click('[data-tool="words"]').text("dialog")


@pytest.mark.exhaustive
def test_the_clicker_works_after_typing_and_after_following_a_cell(student):
    steps = tours()["model-accuracy"].steps
    student.open(steps[6].link[1:]).type("k", 5).press(Keys.PAGE_DOWN)
    assert student.text("#step-head h2") == steps[7].title
    assert student.click("#league a").text("#test-error") == "?"
    assert student.press(Keys.PAGE_DOWN).text("#step-head h2") == steps[8].title


@pytest.mark.exhaustive
def test_the_reveal_key_shows_least_squares(student):
    assert student.open("/regression?view=beat").press("a").text("#least-rss") == "171.5"
