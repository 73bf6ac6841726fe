"""Saved pages, opened from disk with the network cut."""

from urllib.parse import urlsplit

import pytest
from scenes import picture_at, readouts
from selenium.webdriver import Keys

from components.classroom.homework.block import read_block
from components.framework.link import Link
from components.framework.study import SCENE_SECONDS
from components.labs.catalogue import LABS
from components.lessons.tours import read_tour
from components.page.pages import PAGES
from components.saving import making
from components.saving.plan import Budget
from components.saving.writing import write_site

# Three scenes keep a second control live. These have a study, or are to have noise and n both.
NEED_MORE_SCENES = ("classification", "bias-variance", "cross-validation")
NASTY = "</script><img src=x> & “so” on"
TOUR = rf"""
title = "{NASTY}"

[[step]]
title = "One"
link = "/regression?df=25&hide=test&noise=0.70&pins=2,6"
text = 'The mean, $\frac{{1}}{{n}} \sum y_i$. {NASTY}'
question = "{NASTY}"
answer = "*Yes*: {{{{test-error}}}}, at $d = 1$ and df = {{{{df}}}}."

[[step]]
title = "Two"
link = "/clusters"
text = "Another lab."
"""


def work_for(*hrefs, scenes=12, live=None):
    work, budget = making.Work(), Budget(1e9, scenes * SCENE_SECONDS)
    work.plans += [work.planner(Link.read(href, LABS)).plan(budget, live) for href in hrefs]
    return work


@pytest.fixture
def open_saved(student, tmp_path):
    def opened(html, more=""):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        student.network(offline=True)
        student.driver.get((tmp_path / "page.html").as_uri() + more)
        return student.rest()

    return opened


def link_of(student):
    return urlsplit(student.driver.current_url).fragment


def assert_shows_what_the_server_would(student):
    picture = picture_at(link_of(student))
    assert (student.readouts, student.text("#caption")) == (readouts(picture), picture.caption)
    assert student.text("#notices") == "" or picture.notices


def live_controls(student):
    shown = 'return [...document.querySelectorAll("[data-control]:not([hidden])")]'
    return student.js(f"{shown}.map(({{dataset}}) => dataset.control)")


def move(student, key):
    """Whatever kind of control it is."""
    student.js('document.querySelector("#more-controls")?.setAttribute("open", "")')
    within = f'[data-control="{key}"]'
    if sliders := student.all(f"{within} [role=slider]"):
        student.nudge(key, Keys.END if sliders[0].get_attribute("value") == "0" else Keys.HOME)
    else:
        student.click(
            f"{within} :is(input:not([type=radio]:checked), option:not(:checked), button)"
        )


@pytest.mark.parametrize(
    "names",
    [
        pytest.param(["classification", "cross-validation", "clusters", "survival"], id="some"),
        pytest.param(list(LABS), id="all", marks=pytest.mark.exhaustive),
    ],
)
def test_labs_show_the_servers_numbers_and_ask_for_nothing(open_saved, names):
    """They share one file, as a tour's labs do, because opening a file is the slow part."""
    work = making.Work()
    for name in names:
        budget = Budget(1e9, (9 if name in NEED_MORE_SCENES else 3) * SCENE_SECONDS)
        work.plans.append(work.planner(Link(LABS[name], {})).plan(budget))
    student = open_saved(making.one_file(work))
    for plan in work.plans:
        assert_shows_what_the_server_would(student.follow(str(plan.link)))
        assert set(live_controls(student)) == set(plan.live_keys), plan.link
        for key in plan.live_keys:
            before = link_of(student)
            move(student, key)
            assert link_of(student) != before, (before, key)
            assert_shows_what_the_server_would(student)
        assert student.all("#stage :is(.js-plotly-plot, table)"), plan.link
    assert student.js("return performance.getEntriesByType('resource')") == []


@pytest.mark.exhaustive
def test_choices_predict_notes_keys_and_figures_work(open_saved):
    work = work_for("/regression?n=30", live=["df", "sticks", "seed"], scenes=1)
    student = open_saved(making.one_file(work))
    assert student.all("nav, [data-tool=qr], [data-tool=save-page], #pin, #noise") == []
    first = student.readouts
    seen = [student.press("n").readouts for _ in range(3)]
    assert (seen[0] != first, seen[1] != seen[0], seen[2] == first) == (True, True, True)
    assert student.press("h").readouts["test-error"] == "?"
    assert_shows_what_the_server_would(student)
    assert student.press("a").readouts == first
    move(student, "sticks")
    student.press(Keys.ARROW_RIGHT)
    assert "sticks=" in link_of(student)
    assert_shows_what_the_server_would(student)
    student.driver.refresh()
    assert_shows_what_the_server_would(student.rest())

    curve = student.all("#stage .figure")[-1]
    name = curve.find_element("css selector", ".graph").get_attribute("id")
    for kind, expected in (("svg", b"<svg"), ("csv", b"Test")):
        student.click(f".figure:has(#{name}) .save summary")
        student.click(f".figure:has(#{name}) [data-format={kind}]")
        assert expected in student.downloaded(f"{name}.{kind}")
    student.click("#note summary")
    assert student.box("#note-text math")["width"] > 0
    student.press(Keys.ESCAPE, "t", "p")
    page = student.js(
        "return [document.documentElement.dataset.theme, document.documentElement.className]"
    )
    assert page == ["dark", "presenting"]
    student.press("t", "p")


@pytest.mark.exhaustive
def test_the_probe_is_dragged_to_the_nearest_saved_place(open_saved):
    work = work_for("/?view=probe&n=10", live=["x1", "x2"], scenes=1)
    student = open_saved(making.one_file(work)).stroke("boundary", (0.5, 0.5), (2.5, -2))
    live = work.plans[0].live
    assert f"x1={live['x1'][-1]}&x2={live['x2'][0]}" in link_of(student)
    assert_shows_what_the_server_would(student)


def test_a_locked_answer_cannot_be_asked_for(open_saved):
    html = making.one_file(work_for("/regression?hide=test&without=hide", scenes=1))
    student = open_saved(html, "#/regression/")
    assert student.press("a", "h").readouts["test-error"] == "?"
    assert "does not hold those settings" in student.text("#notices")


def test_an_instructors_tour_runs_from_a_clicker(open_saved, tmp_path):
    (tmp_path / "week.toml").write_text(TOUR, encoding="utf-8")
    tour = read_tour(tmp_path / "week.toml")
    student = open_saved(making.one_file(making.tour_work(tour, ["seed"], 2.5), tour))
    assert all(NASTY in student.text(part) for part in ("#step-text", "#step-question"))
    assert (len(student.all("#step-text math")), student.all("img[src=x]")) == (1, [])
    assert (student.readouts["test-error"], student.text("#notices")) == ("?", "")
    said = student.press(".").text("#step-said")
    assert said.startswith(f"Yes: {student.readouts['test-error']}, at")
    assert (said[-8:], len(student.all("#step-said :is(em, math)"))) == ("df = 25.", 2)
    assert_shows_what_the_server_would(student)
    student.press(Keys.PAGE_DOWN)
    assert (student.text("#step-count"), link_of(student)[:9]) == ("2 / 2", "/clusters")
    assert_shows_what_the_server_would(student)
    student.driver.back()
    student.until(lambda: student.text("#step-count") == "1 / 2")


@pytest.mark.exhaustive
def test_a_site_works_in_any_folder(student, tmp_path):
    pages = [PAGES["regression"], PAGES["clusters"]]
    files = making.site_files(work_for("/regression", "/clusters", scenes=1), pages, [])
    write_site(tmp_path / "week one", files)
    student.network(offline=True)
    student.driver.get((tmp_path / "week one" / "clusters.html").as_uri())
    assert_shows_what_the_server_would(student.rest())
    student.click("nav [data-page=regression]")
    assert link_of(student) == "/regression"
    assert_shows_what_the_server_would(student)
    assert {a.get_attribute("data-page") for a in student.all("nav a")} == {"regression"}


def test_the_dialog_tells_the_size_and_saves_the_chosen_controls(student, open_saved):
    student.open("/regression?n=20&noise=0.7&hide=test&question=%3C/script%3E").share("save-page")

    def size():
        student.until(lambda: student.find("#start-saving").is_enabled())
        return float(student.text("#saving-status").split()[-2])

    whole = size()
    for box in student.all("#saving [name=keep]:checked:not([value=df], [value=seed])"):
        box.click()
    student.click("#saving [name=lock]")
    told = size()
    html = student.click("#start-saving").downloaded("regression.html")
    assert told == pytest.approx(len(html) / 1e6, abs=0.15)
    assert told < whole <= 4
    open_saved(html.decode())
    assert (live_controls(student), student.text("#homework p")) == (["df", "seed"], "</script>")
    assert student.press("n", "a").readouts["test-error"] == "?"
    assert_shows_what_the_server_would(student)


def test_saving_ones_own_data_warns_first(student):
    student.open("/your-data?view=draw").share("save-page")
    assert "will hold the points" in student.text("dialog .notice")


@pytest.mark.exhaustive
def test_a_page_in_a_platform_deals_a_sample_and_spares_the_address(student, open_saved):
    html = making.one_file(work_for("/regression?model=polynomial&seed=own&without=seed", scenes=1))
    open_saved(html).js("localStorage['ucurve-seed'] = 123457")
    student.driver.get("about:blank")
    answer = open_saved(html, "?verifier=a1b2").share("copy-answer").clipboard
    assert "page.html?verifier=a1b2#/regression?" in answer
    assert read_block(answer).link.texts["seed"] == "7"
    assert "does not hold" not in student.text("#notices")
    assert student.readouts == readouts(picture_at("/regression?model=polynomial&seed=7"))
    changes = student.js(
        """let count = 0;
        const replace = history.replaceState.bind(history);
        history.replaceState = (...given) => replace(...given, count++);
        const slider = document.querySelector("#degree input");
        for (let i = 0; i <= 300; i++) {
          slider.value = i % 2 + (i == 300 ? 7 : 0);
          slider.dispatchEvent(new Event("input", {bubbles: true}));
        }
        return count"""
    )
    assert 0 < changes <= 50
    student.until(lambda: "degree=8" in student.driver.current_url)
