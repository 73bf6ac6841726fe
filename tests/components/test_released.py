"""Every released gallery card, tour step, exercise and opening view keeps its numbers.

`released.json` holds a link's readouts or, where it has none, the numbers in each of its panels.
Add to it with each release, and never change what it holds.
"""

import json
import re
from pathlib import Path

import pytest
from scenes import picture_at, readouts, words

from components.lessons.tours import tours

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("link", RELEASED["links"])
def test_a_released_link_shows_its_numbers(link):
    picture, recorded = picture_at(link), RELEASED["links"][link]
    panels = {card.id: words(card.body) for card in picture.cards if hasattr(card, "body")}
    shown = {id: " ".join(re.findall(r"\d+\.\d{3}", text)) for id, text in panels.items()}
    shown |= readouts(picture)
    assert {id: shown.get(id) for id in recorded} == recorded


@pytest.mark.parametrize("name", RELEASED["tours"])
def test_a_released_step_keeps_its_number(name):
    titles = RELEASED["tours"][name]
    assert [step.title for step in tours()[name].steps[: len(titles)]] == titles
