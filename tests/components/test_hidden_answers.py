"""A hidden answer is nowhere on the page or in its files, and hiding breaks no view."""

import re

import pytest
from scenes import (
    VIEWS,
    all_text,
    card,
    default_scene,
    figures,
    picture_at,
    readouts,
    saved_rows,
    scene_at,
    words,
)

from components.framework.answers import ANSWERS, without_answers
from components.framework.wording import number


def numbers_at_the_level(picture, key, level):
    """From each figure along the main slider, the row that its readouts come from."""
    along = [f for f in figures(picture) if any(key == pointer.x for pointer in f.pointers)]
    rows = [row for f in along for row in saved_rows(picture, f.id) if row[0] == level]
    return {number(float(cell)) for row in rows for cell in row[1:] if cell}


@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_a_hidden_readout_is_neither_written_nor_saved(name, view):
    scene = default_scene(name, view)
    for kind in scene.answers:
        ((level, picture),) = without_answers(scene.frames, [kind]).pictures.items()
        before, after = readouts(scene.picture), readouts(picture)
        secrets = {before[id] for id in after if after[id] == "?"} - set(after.values())
        left = set(re.findall(r"\d+\.\d{3}", f"{all_text(picture)} {picture.code}"))
        assert secrets & (left | numbers_at_the_level(picture, scene.frames.key, level)) == set()
        assert kind != "test" or "best:" not in all_text(picture)


@pytest.mark.parametrize("text", ["test,bayes.", "Test,%20Bayes)", "te", "test,ba", ".", "tests"])
def test_a_damaged_list_hides_at_least_what_it_meant_to(text):
    shown = readouts(picture_at(f"/?n=20&hide={text}"))
    assert (shown["test-error"], shown["bayes-error"]) == ("?", "?")


@pytest.mark.parametrize(
    ("kind", "left"), [("truth", "? + 0.087 + 1.000 = ?"), ("bayes", "0.012 + 0.087 + ? = ?")]
)
def test_a_hidden_part_cannot_be_had_from_the_sum(kind, left):
    picture = picture_at(f"/bias-variance?view=point&hide={kind}")
    assert " ".join(words(card(picture, "sum").body).split()) == f"{left} ?"


def test_the_probe_does_not_give_the_bayes_classifier_away():
    picture = picture_at("/?view=probe&hide=bayes")
    assert readouts(picture)["true-probability"] == "?"
    assert not re.search(r"0\.69|0\.31|Bayes boundary|Truth", all_text(picture))


def test_a_hidden_floor_cannot_be_had_from_the_truths_own_error():
    scene = scene_at("/?hide=bayes&model=bayes&knn=0&rings=1")
    assert (scene.ask.notices, list(readouts(scene.picture).values())[1:]) == ([], ["?", "?"])
    assert [t["name"] for t in card(scene.picture, "boundary").traces] == ["blue", "orange"]
    assert readouts(picture_at("/regression?view=surface&hide=bayes"))["test-error"] == "?"


def test_the_league_keeps_its_errors_out_of_its_file_and_its_links():
    picture = picture_at("/no-free-lunch?hide=test&methods=linear,knn")
    assert saved_rows(picture, "league")[0] == ["problem", "method", "Bayes error"]
    assert str(card(picture, "league").body).count("&hide=test") == 10
    assert "★" not in all_text(picture)


def test_more_data_does_not_name_the_best_level():
    frames = without_answers(default_scene("dimensions", "more").frames, ["test"])
    assert "K =" not in all_text(frames.pictures[""]) + frames.pictures[""].code


def test_the_two_cases_keep_their_points_without_their_groups():
    picture = picture_at(f"/clusters?view=cases&hide={','.join(ANSWERS)}")
    named = [{t["name"]: len(t["x"]) for t in f.traces if t["name"]} for f in figures(picture)]
    assert named == [{"Points": 150}] * 2
