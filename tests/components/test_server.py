import base64
import gzip
import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from sampling import one_in
from scenes import VIEWS

from app import create_app
from components.framework.files import release
from components.framework.settings import Seed, Slider
from components.labs.catalogue import LABS
from components.page.pages import PAGES
from components.server.capacity import Lane, Lanes, usable_cpus
from components.server.guards import LARGEST_REQUEST
from components.server.responses import Body, body_cache

API = f"/r/{release()}"
TABLE = {"data": "own", "file": base64.b64encode(b"x,y\n" + b"1,2\n3,5\n4,4\n" * 9).decode()}
ODD_TEXTS = [
    *("", " ", "0", "1", "2", "-1", "-0", "1e400", "nan", "inf", "0.5", "1,2", "1,1,", "999999999"),
    *("9" * 5000, "1e-320", "٣", "1_0", "\x00", "<b>", "%", "../..", "own", "auto", "v1", "2t,1n"),
]


def assert_fine_or_explained(response, context=None):
    assert response.status_code == 200 or 400 <= response.status_code < 500, context
    if response.status_code != 200:
        assert response.mimetype == "text/plain"
        assert len(response.text) > 15
        assert "Traceback" not in response.text


def odd_values(lab, chance):
    values = {}
    for setting in chance.sample(lab.settings, chance.randint(1, len(lab.settings))):
        usual = list(getattr(setting, "options", ()))
        if isinstance(setting, Slider):
            usual = [setting.low, setting.high, round(chance.uniform(setting.low, setting.high))]
        elif isinstance(setting, Seed):
            usual = [0, 999_999_999]
        values[setting.key] = str(
            chance.choice(usual if usual and chance.random() < 0.7 else ODD_TEXTS)
        )
    extras = [{}, {"hide": "test,truth,bayes"}, {"download": chance.choice(["fit.csv", "", "x"])}]
    return values | chance.choice(extras) | {"draft": "1"}


def assert_answered(client, name, values, turn):
    path = f"{API}/scene/{name}"
    if turn % 2:
        assert_fine_or_explained(client.post(path, json={"values": values}), values)
    else:
        assert_fine_or_explained(client.get(path, query_string=values), values)


@pytest.mark.parametrize("name", one_in(5, LABS))
def test_no_odd_text_in_any_setting_gives_a_server_error(client, name):
    """A link's settings take each text all at once. A refused file would hide them: it is alone."""
    lab = LABS[name]
    linked = [setting.key for setting in lab.settings if setting.kept_in == "query"]
    for turn, text in enumerate(ODD_TEXTS):
        view = {"view": lab.views[turn % len(lab.views)].key, "draft": "1"}
        assert_answered(client, name, dict.fromkeys(linked, text) | view, turn)
        for key in {setting.key for setting in lab.settings} - set(linked):
            assert_answered(client, name, view | {key: text}, 1)


@pytest.mark.parametrize(("name", "view"), one_in(3, VIEWS))
def test_no_mixture_of_odd_and_extreme_values_gives_a_server_error(client, name, view):
    for seed in range(4):
        values = odd_values(LABS[name], random.Random(f"{name} {view} {seed}"))
        assert_answered(client, name, {"view": view} | values, seed)


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"\xff\xfe", b"[]", b"null", b"[" * 100_000, b'{"values": 3}'),
        *(b'{"values": {"k": 3}}', b'{"values": {"k": "\\ud800"}}', b'{"values": {}, "study": 3}'),
    ],
    ids=lambda body: repr(body[:30]),
)
def test_a_malformed_body_is_refused_with_a_reason(client, body):
    response = client.post(f"{API}/scene/classification", data=body)
    assert response.status_code == 422
    assert_fine_or_explained(response)


@pytest.mark.parametrize(
    ("name", "view"),
    [
        *(("cross-validation", view) for view in ("again", "wrong")),
        *(("dimensions", view) for view in ("distances", "nearest", "more")),
    ],
)
def test_a_tampered_study_never_gives_a_server_error(client, name, view):
    path, values = f"{API}/scene/{name}", {"view": view}
    study = client.get(path, query_string=values).json["study"]
    zeros = {
        k: base64.b64encode(bytes(len(base64.b64decode(v)))).decode()
        for k, v in study["tally"].items()
    }
    changes = [{"done": -1}, {"done": True}, {"total": 10**9}, {"tally": {}}, {"tally": {"a": "A"}}]
    for change in changes:
        assert (
            client.post(path, json={"values": values, "study": study | change}).status_code == 422
        )
    hollow = study | {"tally": zeros, "done": study["total"] - 1}
    assert_fine_or_explained(client.post(path, json={"values": values, "study": hollow}))


def test_oversized_requests_are_refused(client):
    too_much = bytes(LARGEST_REQUEST + 1)
    assert client.post(f"{API}/scene/your-data", data=too_much).status_code == 413
    assert client.post(f"{API}/qr", data=too_much[: 2**21]).status_code == 413
    assert "Copy the link instead" in client.post(f"{API}/qr", data="x" * 2000).text


@pytest.mark.parametrize(
    "path",
    [
        *("/nowhere", "/regression/more", "/assets/main.js", "/_reload-hash", "/static/x"),
        *(f"{API}/{route}/nothing" for route in ("scene", "page", "tour", "thumbnail", "static")),
        f"{API}/static/..%2Fapp.py",
        "/_dash-component-suites/os/path.js",
        "/_dash-component-suites/dash/dash.py",
    ],
)
def test_unknown_addresses_are_404(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("prefix", ["/", "/courses/stats/"])
def test_a_near_miss_opens_its_page_and_any_other_leads_home(prefix):
    client = create_app(prefix).server.test_client()
    meant = {"regression/?df=3": "regression?df=3", "Gallery.": "gallery", "clusters/": "clusters"}
    assert {typed: client.get(prefix + typed).location for typed in meant} == {
        typed: prefix + link for typed, link in meant.items()
    }
    for path in ("/nowhere", f"{prefix}regression/more"):
        response = client.get(path, headers={"Accept": "text/html,application/xhtml+xml,*/*"})
        assert (response.status_code, response.mimetype) == (404, "text/html")
        links = re.findall(r'href="([^"]+)"', response.text)
        assert prefix in links
        assert {client.get(link).status_code for link in links} == {200}


def test_dash_takes_no_server_callbacks(client):
    assert client.post("/_dash-update-component", json={}).status_code == 404


@pytest.mark.parametrize("page", PAGES.values(), ids=lambda page: page.name)
def test_each_page_has_its_title_and_may_be_embedded(client, page):
    response = client.get(f"/{page.path}")
    assert f"<title>{page.title} · U-Curve</title>" in response.text
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe-eval" not in policy
    assert "frame-ancestors" not in policy
    assert "X-Frame-Options" not in response.headers
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert response.headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("prefix", ["/", "/courses/stats/"])
def test_every_static_file_is_compressed_once_and_cached_for_good(prefix, monkeypatch):
    client = create_app(prefix).server.test_client()
    names = re.findall(r'(?:src|href)="([^"]+)"', client.get(prefix).text)
    paths = [name if name.startswith("/") else prefix + name for name in names]
    first = [client.get(path, headers={"Accept-Encoding": "gzip"}) for path in paths]
    monkeypatch.delattr(gzip, "compress")
    for path, response in zip(paths, first, strict=True):
        assert "immutable" in response.headers["Cache-Control"], path
        assert gzip.decompress(response.data) == client.get(path).data
    assert len(set(paths)) == 6
    assert client.get("/healthz").json == client.get(f"{prefix}healthz").json == {"status": "ok"}


def test_only_this_releases_public_scenes_may_be_cached(client):
    assert "immutable" in client.get(f"{API}/scene/clusters").headers["Cache-Control"]
    assert client.get("/r/older/scene/clusters").headers["Cache-Control"] == "no-store"
    posted = client.post(f"{API}/scene/your-data", json={"values": TABLE})
    assert (posted.status_code, posted.headers["Cache-Control"]) == (200, "no-store")
    assert client.get(f"{API}/scene/your-data", query_string=TABLE).status_code == 422


def test_a_table_is_neither_kept_nor_logged(client, monkeypatch, caplog, capfd):
    lab, calls = LABS["your-data"], []
    scene = type(lab).scene
    monkeypatch.setattr(type(lab), "scene", lambda *a, **k: calls.append(1) or scene(*a, **k))
    for values in (TABLE, TABLE, TABLE | {"file": base64.b64encode(b'secret,"').decode()}):
        client.post(f"{API}/scene/your-data", json={"values": values})
    assert len(calls) == 3
    assert caplog.text + "".join(capfd.readouterr()) == ""


def test_the_cache_is_bounded_in_bytes():
    remember, made = body_cache(100_000), []
    for key in [*range(10), 9, 0]:
        remember(key, lambda key=key: made.append(key) or Body(bytes(30_000), ""))
    assert made == [*range(10), 0]


class Blocked:
    """Keeps one job running in a lane."""

    def __init__(self, lane):
        self.started, self.release = threading.Event(), threading.Event()
        self.thread = threading.Thread(target=lane.run, args=[self._job])

    def _job(self):
        self.started.set()
        self.release.wait()

    def __enter__(self):
        self.thread.start()
        self.started.wait()

    def __exit__(self, *_):
        self.release.set()
        self.thread.join()


def test_a_full_lane_answers_503_and_leaves_the_others_open(monkeypatch):
    lanes = Lanes()
    lanes.quick, lanes.slow = Lane(1, 0), Lane(1, 0)
    monkeypatch.setattr("app.Lanes", lambda: lanes)
    client = create_app().server.test_client()
    scene = partial(client.get, f"{API}/scene/clusters")
    upload = partial(client.post, f"{API}/scene/your-data", json={"values": TABLE})
    with Blocked(lanes.slow):
        assert (upload().status_code, scene().status_code) == (503, 200)
    with Blocked(lanes.quick):
        refused = scene(query_string={"seed": 2})
        assert (refused.status_code, refused.mimetype) == (503, "text/plain")
        assert refused.headers["Retry-After"] in ("1", "2")
        assert scene().status_code == client.get("/healthz").status_code == 200
    assert upload().status_code == scene(query_string={"seed": 2}).status_code == 200


def test_a_crowd_on_one_link_takes_one_turn(monkeypatch):
    lanes = Lanes()
    lanes.quick = Lane(1, 0)
    monkeypatch.setattr("app.Lanes", lambda: lanes)
    server = create_app().server
    with ThreadPoolExecutor(30) as pool:
        answers = pool.map(
            lambda _: server.test_client().get(f"{API}/scene/classification"), range(30)
        )
    assert {answer.status_code for answer in answers} == {200}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 16),
        ({"cpu.max": "max 100000\n"}, 16),
        ({"cpu.max": "50000 100000\n"}, 1),
        ({"cpu.max": "250000 100000\n"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 16),
        ({"cpu/cpu.cfs_quota_us": "200000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 2),
    ],
)
def test_the_cpu_quota_is_read(tmp_path, monkeypatch, files, expected):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(16), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert usable_cpus(tmp_path) == expected
