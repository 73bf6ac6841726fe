"""Saved pages, read without a browser: what they hold, the command and the routes."""

import base64
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from joblib import parallel_config
from saved import page_in, parcels_in, scene_in, spelt_out
from scenes import readouts_at

from components.framework.files import ROOT
from components.framework.link import Link
from components.labs.catalogue import LABS
from components.lessons.gallery import gallery_cards
from components.lessons.tours import read_tour
from components.practice.command import EXPORT
from components.practice.page import PRACTICE
from components.saving import making
from components.saving.plan import Budget, Planner
from components.saving.program import program
from components.saving.scenes import Recipe, saved_scenes
from components.saving.workers import FEWEST_JOBS, computed
from components.saving.writing import require_writable, write_site
from components.server.command import run
from components.server.encoding import scene_json
from core.checks import InputError


@pytest.fixture
def export(monkeypatch, tmp_path):
    def call(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr("sys.argv", ["ucurve", "export", *arguments])
        run(None, "/", [EXPORT])

    return call


def served(link, hiding):
    texts = {**link.texts, "hide": hiding}
    return json.loads(scene_json(link.lab.finished_scene(texts)))


@pytest.mark.parametrize(
    "href",
    [
        "/?n=30",
        "/?n=30&model=bayes",  # hiding the Bayes rule takes this model away
        "/regression?view=surface",
        "/cross-validation?view=again&n=20",  # a study
        "/regression?model=forest&trees=3&n=15",  # a slow family, whose levels fill in
        "/clusters?labels=1",
    ],
)
def test_a_saved_scene_is_the_servers_whatever_is_hidden(href):
    link = Link.read(href, LABS)
    saved = saved_scenes(Recipe(link))
    for hiding in ("", "test", "bayes,truth"):
        [one] = [scene for scene in saved if hiding in scene.entry.hidings]
        scene = scene_in(parcels_in(one.parcel.script)[one.parcel.name], hiding)
        assert scene["study"] is None
        assert spelt_out(scene) == spelt_out(served(link, hiding))


def test_a_locked_answer_is_not_in_the_file(export, tmp_path):
    answer = readouts_at("/regression?noise=0.7")["test-error"].encode()
    for more, expected in (("", True), ("&without=hide", False)):
        export(f"/regression?noise=0.7&hide=test{more}", "--live", "", "-o", "page.html")
        html = (tmp_path / "page.html").read_text(encoding="utf-8")
        [entry] = page_in(html, "regression")["views"][0]["scenes"]
        text = parcels_in(html)[entry["parcel"]].partition(b"\n")[0]
        assert (answer in text, b'"meta":"test"' in text) == (expected, expected)


def planned(href, live=None, scenes=60):
    return Planner(Link.read(href, LABS), 1).plan(Budget(scenes, 999), live)


def test_the_ladders_are_around_the_saved_values_and_fit_the_budget():
    plan = planned("/?noise=0.333&n=10&seed=7")
    assert plan.live_keys == ["k", "noise", "n", "seed"]
    assert 45 < plan.count == len(plan.recipes()) <= 60
    noises = [float(text) for text in plan.live["noise"]]
    assert noises == sorted(noises)
    assert noises[0] < 0.333 < noises[-1]
    assert ("0.333" in plan.live["noise"], plan.live["n"][0]) == (True, "10")
    assert plan.live["seed"][:3] == ["7", "8", "9"]


def test_further_controls_do_not_crowd_out_noise_and_n():
    assert planned("/?n=10", scenes=100).live_keys == ["k", "noise", "n", "seed"]


def test_what_is_dragged_in_the_picture_gets_the_room_first():
    assert {k: len(v) for k, v in planned("/?view=probe&n=10", scenes=49).live.items()} == {
        "x1": 7,
        "x2": 7,
    }


def test_a_step_keeps_the_controls_that_it_asks_for(tmp_path):
    step = 'title = "A"\nlink = "/clusters"\ntext = "B"\ncontrols = ["labels"]'
    (tmp_path / "week.toml").write_text(f'title = "T"\n[[step]]\n{step}')
    [plan] = making.tour_work(read_tour(tmp_path / "week.toml"), None, 2.5).plans
    assert plan.live["labels"] == ["0", "1"]


def test_a_control_that_the_link_withholds_is_never_live():
    assert "noise" not in planned("/?without=noise").live_keys
    with pytest.raises(InputError, match="“noise” cannot be live"):
        planned("/?without=noise", ["noise"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["/nowhere", "-o", "a.html"], "not a lab"),
        (["/gallery", "-o", "a.html"], "not a lab"),
        (["/?assignment=week1", "-o", "a.html"], "needs the server, which draws"),
        (["/your-data?data=own", "-o", "a.html"], "holds no table"),
        (["http://[your-server]/nowhere", "-o", "a.html"], "“nowhere”, which is not a lab"),
        (["/regression?noise=loud", "-o", "a.html"], "noise=loud"),
        (["/regression", "--live", "k", "-o", "a.html"], "“k” cannot be live.*df, noise"),
        (["/?n=30", "--live", "noise,n,model,data,seed,population,rings", "-o", "a"], "25 MB"),
        (["/regression", "--megabytes", "nan", "-o", "a.html"], "must be from"),
        (["/regression"], "Say where"),
        (["--tour", "lost", "-o", "a.html"], "no tour “lost”.*model-accuracy"),
        (["--tour", "lost.toml", "-o", "a.html"], "lost.toml cannot be read"),
        (["/regression", "-o", "absent/a.html"], "Cannot write absent.a.html"),
        (["/regression", "-o", "."], "is a folder"),
        (["--site", "-o", "absent/site"], "Cannot write"),
    ],
)
def test_a_bad_request_gets_a_message_and_leaves_no_file(export, tmp_path, arguments, message):
    with pytest.raises(SystemExit, match=message):
        export(*arguments)
    assert list(tmp_path.iterdir()) == []


def test_a_failed_save_leaves_the_earlier_file(export, tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text(data[:100].decode())
        raise OSError(28, "No space left on device", str(path))

    (tmp_path / "a.html").write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(SystemExit, match="No space left"):
        export("/clusters", "--live", "move", "-o", "a.html")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.html": "earlier"}


def test_the_size_is_told_first_and_the_licences_travel(export, tmp_path, capsys):
    export("/regression", "--live", "df,noise", "--megabytes", "2.6", "-o", "a.html")
    told = float(re.search(r"about ([\d.]+) MB", capsys.readouterr().out)[1])
    assert (tmp_path / "a.html").stat().st_size / 1e6 == pytest.approx(told, abs=0.15)
    html = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert (ROOT / "LICENSE").read_text(encoding="utf-8") in html
    assert "Plotly Technologies" in html
    assert re.search(r"plotly\.js v\d", html)


def test_a_site_replaces_only_its_own_files(tmp_path):
    ours = '<meta name="generator" content="U-Curve saved page, format 1">'
    old, new = (f"parcels/{digit * 16}.js" for digit in "12")
    write_site(tmp_path / "site", {"index.html": ours, "gone.html": ours, old: ""})
    (tmp_path / "site" / "CNAME").touch()
    require_writable(tmp_path / "site", folder=True)
    write_site(tmp_path / "site", {"index.html": ours, new: ""})
    left = {path.relative_to(tmp_path / "site").as_posix() for path in tmp_path.rglob("site/**/*")}
    assert left == {"CNAME", "index.html", "parcels", new}
    (tmp_path / "index.html").write_text("My course")
    with pytest.raises(InputError, match="did not make"):
        require_writable(tmp_path, folder=True)


def test_the_player_is_whole_without_dash_or_a_server():
    packed = program(script for page in (*LABS.values(), PRACTICE) for script in page.scripts)
    script = json.loads(parcels_in(packed.script)[packed.name])["script"]
    code = re.sub(r"/\*.*?\*/", "", script, flags=re.S)
    assert not re.search(r"\bimport\b", code)
    assert not re.search(r"\bfetch\(|dash_clientside|EventSource|WebSocket", code)


def test_a_served_page_loads_nothing_of_a_saved_one(client):
    assert "/saved/" not in client.get("/").text


def save_step(client, step, lab="regression", **posted):
    return client.post(f"/r/any/save/{lab}/{step}", json={"values": {}, **posted})


def test_a_page_that_needs_the_server_is_not_saved(client):
    with pytest.raises(InputError, match="not a lab"):
        Link.read("/marking", LABS)
    assert save_step(client, "scene", "marking").status_code == 404
    assert {"marking", "class"}.isdisjoint(page.path for page in making.site_pages())


def test_the_server_saves_a_study_one_batch_at_a_time(client):
    values = {"view": "again", "n": "20"}
    answers = [save_step(client, "scene", "cross-validation", values=values).json]
    while study := answers[-1].get("study"):
        answers.append(
            save_step(client, "scene", "cross-validation", values=values, study=study).json
        )
    link = replace(Link.read("/cross-validation", LABS), texts=values)
    assert len(answers) == link.lab.scene(values).ask.study.progress.total
    assert answers[-1]["scenes"][0]["element"] == saved_scenes(Recipe(link))[0].parcel.element


@pytest.mark.parametrize(
    "posted",
    [{"values": {"n": 3}}, {"options": []}, {"keep": 3}, {"bytes": "1"}, {"entries": [{}]}],
)
def test_a_malformed_request_is_refused(client, posted):
    assert {save_step(client, step, **posted).status_code for step in ("plan", "frame")} == {422}


def test_a_users_table_is_saved_only_as_far_as_the_view_shows_it():
    rows = "".join(f"{i},{i * i % 17},secret-{i}\n" for i in range(40))
    file = base64.b64encode(f"x,y,who\n{rows}".encode()).decode()
    link = replace(Link.read("/your-data", LABS), texts={"file": f"{file},mine.csv", "data": "own"})
    html = making.one_file(making.page_work(link, [], None))
    held = b"".join([html.encode(), *parcels_in(html).values()])
    assert (file.encode() in held, b"secret-39" in held) == (False, False)


def test_a_link_damaged_by_mail_still_withholds_what_it_was_meant_to():
    link = Link.read("/?k=5&amp;hide=test&amp;without=noise,hide.", LABS)
    assert (link.texts["k"], link.withheld) == ("5", {"noise", "hide"})


def test_workers_save_what_one_process_does_and_pass_on_its_refusal():
    links = [Link.read(f"/regression?n=12&seed={seed}", LABS) for seed in range(FEWEST_JOBS)]
    recipes = [Recipe(link, whole=seed % 2 == 0) for seed, link in enumerate(links)]
    refused = Link(LABS["your-data"], {"data": "own", "file": "AAAA,zeros.xlsx"})
    recipes.append(Recipe(refused, must_work=False))
    with parallel_config(n_jobs=2):
        assert computed(saved_scenes, recipes, "") == [*map(saved_scenes, recipes)]
        with pytest.raises(InputError):
            computed(saved_scenes, [*recipes, Recipe(refused)], "")


def test_the_site_has_every_lab_and_every_card_of_the_gallery():
    views = making.site_views()
    assert {link.lab.name for link in views.values()} == set(LABS)
    assert {card.href for card in gallery_cards()} <= set(views)
