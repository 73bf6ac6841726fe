"""What holds for every view of every lab. A new lab gets these checks by joining the catalogue."""

import random
import re

import plotly.graph_objects as go
import pytest
from chance import random_texts
from sampling import one_in
from scenes import VIEWS, all_text, default_scene, figure_csv, output_of, unfounded

from components.framework.picture import Figure
from components.labs.catalogue import LABS
from components.labs.your_data.controls import READING
from components.lessons.notes import notes_for
from components.page.shell import shell
from components.page.site import PAGE_KEYS
from components.server.encoding import scene_json

every_view = pytest.mark.parametrize(("name", "view"), VIEWS)
SHELL_IDS = [*shell(), "progress", "qr", "code", "tip"]  # a Dash layout iterates over its ids
RESERVED_KEYS = {*PAGE_KEYS, "draft", "download"}


def default_picture(name, view):
    return default_scene(name, view).picture


@every_view
def test_figures_are_valid_plotly_with_a_text_alternative(name, view):
    picture = default_picture(name, view)
    assert picture.caption.endswith((".", "?"))
    assert unfounded(picture, default_scene(name, view)) == []
    for figure in (card for card in picture.cards if isinstance(card, Figure)):
        for drawn in filter(None, [figure, figure.without_webgl]):
            assert len(go.Figure(list(drawn.traces), drawn.layout).data) == len(drawn.traces)
        assert len(figure.alt) > 20
        assert len(figure_csv(figure).splitlines()) > 1


@every_view
def test_ids_are_unique_on_the_page(name, view):
    picture, keys = default_picture(name, view), [s.key for s in LABS[name].settings]
    ids = [*keys, *(c.id for c in picture.cards), *(r.key for r in picture.readouts), *SHELL_IDS]
    assert len(set(ids)) == len(ids), [id for id in ids if ids.count(id) > 1]
    assert all(key == key.lower() and key not in RESERVED_KEYS for key in keys)


@every_view
def test_the_shown_code_prints_the_readouts(name, view):
    picture = default_picture(name, view)
    assert not re.search(r"(from|import) components", picture.code)
    assert "from core" not in picture.code
    if picture.readouts:
        printed = output_of(picture.code).split()
        assert [r.key for r in picture.readouts if r.text not in printed] == []


@every_view
def test_each_view_has_a_note_with_a_formula_and_two_things_to_try(name, view):
    notes = notes_for(name)
    note = notes[view] if view else next(iter(notes.values()))
    assert "$" in note
    assert re.findall(r"^(\d)\. ", note, re.MULTILINE)[-2:] == ["1", "2"]


@pytest.mark.parametrize(
    ("name", "view", "seed"), one_in(3, [(*view, seed) for view in VIEWS for seed in range(4)])
)
def test_no_allowed_setting_gives_nan_a_warning_or_an_error(name, view, seed):
    fixed = {"view": view} | dict.fromkeys(READING, "auto") | {"kinds": ""}  # or a file is refused
    texts = random_texts(LABS[name], fixed, random.Random(f"{name} {view} {seed}"))
    scene = LABS[name].scene(texts, draft=seed > 0)
    assert scene_json(scene)
    for picture in scene.frames.pictures.values():
        assert not re.search(r"\b(nan|inf)\b", all_text(picture)), texts
