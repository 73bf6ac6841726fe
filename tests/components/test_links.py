"""A link that someone has stored must open the same view for good. Never change these values."""

import re
from urllib.parse import urljoin

import pytest
from scenes import card, picture_at, readouts, scene_at, trace, words

from components.framework.picture import Element

STORED = {
    "/": "0.175 0.223 0.202",
    "/?view=compare&k=1": "0.000 0.297 0.202 0.275 0.351",
    "/?data=gaussians&model=linear": "0.140 0.134 0.133",
    "/regression": "0.858 1.049 1.000",
    "/regression?view=surface&sheet=smooth": "0.472 1.439 1.000",
    "/bias-variance": "0.009 0.094 1.000 1.103",
    "/cross-validation?folds=5": "1.305 1.315 1.180",
    "/cross-validation?view=choose&task=classification": "0.165 0.190 0.222",
    "/dimensions?view=useless&p=20": "5.284 3.975 1.000",
    "/clusters": "0.993 74.390",
    "/your-data": "0.053 0.050 0.558",
}


@pytest.mark.parametrize("link", STORED)
def test_a_stored_link_keeps_its_numbers(link):
    assert " ".join(readouts(picture_at(link)).values()) == STORED[link]


def test_a_drawing_in_format_1_opens_whole():
    picture = picture_at("/your-data?view=draw#points=v1a000999b500007a123456")
    points = {name: trace(picture, "canvas", name) for name in ("blue", "orange")}
    found = {name: list(zip(dots["x"], dots["y"], strict=True)) for name, dots in points.items()}
    assert found == {"blue": [(0, 999), (123, 456)], "orange": [(500, 7)]}


def test_a_level_that_the_sample_cannot_support_is_not_offered():
    ask = scene_at("/regression?model=polynomial&n=10&degree=15").ask
    assert max(ask.controls()["degree"]["ladder"]) == 9
    assert ask.notices == [
        "With these settings, degree must be a whole number from 1 to 9. Showing 9 instead of 15."
    ]


def test_hidden_answers_leave_no_trace():
    picture = picture_at("/?hide=test,bayes")
    assert readouts(picture) == {"train-error": "0.175", "test-error": "?", "bayes-error": "?"}
    names = {t["name"] for figure in picture.cards for t in figure.traces}
    assert names == {"", "Boundary", "Training", "blue", "orange"}
    assert not re.search(r"\d", picture.caption)


@pytest.mark.parametrize("text", ["test,bayes.", "Test, Bayes)", "te", "test,ba", "."])
def test_a_damaged_link_reveals_nothing(text):
    shown = readouts(picture_at(f"/?hide={text}"))
    assert (shown["test-error"], shown["bayes-error"]) == ("?", "?")


def anchors(content):
    for child in content:
        if isinstance(child, Element):
            yield from [child] if child.tag == "a" else anchors(child.children)


def test_each_cell_of_the_league_opens_its_own_fit():
    cells = list(anchors(card(picture_at("/no-free-lunch?noise=0.6&n=80&seed=3"), "league").body))
    assert len(cells) == 20
    for cell in cells:
        opened = picture_at(urljoin("/", cell.attributes["href"]))
        assert readouts(opened)["test-error"] in words(cell)


def test_noise_and_n_change_the_winners():
    links = ("", "?noise=1.2", "?n=1000")
    assert len({picture_at(f"/no-free-lunch{link}").caption for link in links}) == 3
