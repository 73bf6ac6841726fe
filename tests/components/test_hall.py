"""The `ucurve` command under a class: many connections, stalled uploads, and Ctrl+C."""

import asyncio
import http.client
import itertools
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, suppress
from functools import partial
from urllib.parse import parse_qsl, urlsplit

import psutil
import pytest
from flask import Flask, request
from serving import FROM_CHECKOUT

from components.framework import study
from components.labs.catalogue import LABS
from components.lessons.gallery import gallery_cards
from components.server import gateway
from components.server.capacity import Lane, Lanes
from components.server.responses import FOR_GOOD, NEVER
from components.server.thumbnails import thumbnail_svg

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sets POSIX limits and signals")
UPLOAD = b"POST /r/x/scene/your-data HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n"


def status_of(port, path, body=None):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("POST" if body else "GET", path, body)
        return connection.getresponse().status


def test_a_hall_is_admitted_beside_stalled_uploads_and_ctrl_c_stops_every_worker():
    import resource

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4096), hard))
    as_on_macos = ["sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh"]
    command = [*as_on_macos, *FROM_CHECKOUT, "--no-browser", "--port", "0", "--workers", "2"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process,
        ExitStack() as held,
    ):
        held.callback(process.terminate)
        port = urlsplit(process.stdout.readline().split()[3]).port
        assert status_of(port, "/healthz") == 200

        def connect():
            return held.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60))

        browsers = [connect() for _ in range(300 * 6)]
        for size in [1000] * 120 + [8 * 2**20] * 4:
            connect().sendall(UPLOAD % size + b" " * (size // 2))
        for connection in browsers[::100]:
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
            assert connection.recv(12) == b"HTTP/1.1 200"
        large = b'{"values": {"view": "table"}}'.ljust(2 * 2**20)
        assert status_of(port, "/r/x/scene/your-data", large) == 200

        workers = psutil.Process(process.pid).children()
        assert len(workers) >= 2
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
        running = psutil.wait_procs(workers, 2)[1]
        assert [w for w in running if w.is_running() and w.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize("name", ["SIGHUP", "SIGKILL"])
def test_no_worker_outlives_the_command_or_holds_its_port(name):
    command = [*FROM_CHECKOUT, "--no-browser", "--port", "0", "--workers", "2"]
    as_in_a_terminal = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with subprocess.Popen(command, stdout=subprocess.PIPE, preexec_fn=as_in_a_terminal) as process:
        workers = []
        try:
            port = urlsplit(process.stdout.readline().decode().split()[3]).port
            assert status_of(port, "/healthz") == 200
            workers = psutil.Process(process.pid).children()
            process.send_signal(getattr(signal, name))
            process.communicate(timeout=60)  # until every process has let go of its output
            psutil.wait_procs(workers, 2)
            socket.create_server(("127.0.0.1", port)).close()
        finally:
            for it in [process, *workers]:
                with suppress(psutil.NoSuchProcess):
                    it.kill()


def posted(door, pieces, then_silent=False, **asked):
    """The status that the gateway answers with, and how many pieces it left unread."""
    left, sent = list(pieces), []

    async def receive():
        if not left:
            await asyncio.Event().wait()
        return {"type": "http.request", "body": left.pop(0), "more_body": bool(left) or then_silent}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/", "query_string": b"", "headers": []}
    asyncio.run(door(scope | {"http_version": "1.1"} | asked, receive, send))
    return sent[0]["status"], len(left), sent[1]["body"]


def test_the_gateway_reads_all_of_what_it_has_no_room_for_and_frees_the_room(monkeypatch):
    server = Flask(__name__)
    server.post("/")(lambda: str(len(request.get_data())))
    door, piece = gateway.Gateway(server), b"x" * 2**18
    monkeypatch.setattr(gateway, "MOST_HELD", 3 * len(piece))
    monkeypatch.setattr(gateway, "SILENCE_SECONDS", 0.01)
    assert posted(door, [piece] * 9)[:2] == (503, 0)
    assert posted(door, [piece] * 2, then_silent=True)[:2] == (408, 0)
    assert posted(door, [piece] * 200)[:2] == (413, 79)
    assert posted(door, [piece] * 3) == (200, 0, b"786432")


def test_the_gateway_repeats_only_what_may_be_cached_for_good():
    server, calls = Flask(__name__), itertools.count()

    @server.route("/<name>", methods=["GET", "POST"])
    def numbered(name):
        return str(next(calls)), {"Cache-Control": FOR_GOOD if name == "file" else NEVER}

    def answer(path, method="GET", **asked):
        return int(posted(door, [b""], path=path, method=method, **asked)[2])

    door = gateway.Gateway(server)
    assert [answer("/file"), answer("/file"), answer("/news"), answer("/news")] == [0, 0, 1, 2]
    assert [answer("/file", "POST"), answer("/file", query_string=b"k=3")] == [3, 4]
    assert [answer("/file", headers=[(b"accept-encoding", b"gzip")]), answer("/file")] == [5, 0]


def test_a_crowd_waits_for_a_full_lane_on_no_thread_and_those_who_leave_cost_nothing():
    server, lane, opened, served = Flask(__name__), Lane(1, 0), threading.Event(), []
    server.get("/free")(lambda: "")

    @server.get("/<int:number>")
    def in_lane(number):
        return lane.run(lambda: str(opened.wait(60) and served.append(number)))

    door, staying = gateway.Gateway(server), range(3 * gateway.THREADS)

    async def status(path, leaves=False):
        messages, sent = asyncio.Queue(), asyncio.Queue()
        for kind in ["http.request", "http.disconnect"][: 1 + leaves]:
            messages.put_nowait({"type": kind})
        scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
        await door(scope | {"http_version": "1.1"}, messages.get, sent.put)
        return sent.get_nowait()["status"]

    async def hall():
        crowd = asyncio.gather(*(status(f"/{number}") for number in staying))
        while door._in_line < len(staying) - 1:
            assert await status("/free") == 200
        leaver = asyncio.create_task(status("/999", leaves=True))
        while door._in_line < len(staying):
            assert await status("/free") == 200
        opened.set()
        await leaver
        return set(await crowd)

    assert asyncio.run(asyncio.wait_for(hall(), 60)) == {200}
    assert sorted(served) == list(staying)


@pytest.mark.parametrize(
    ("query", "lane"),
    [
        (
            "view=compare&n=2000&noise=1.2&data=three&model=svm&gamma=1000&model2=svm&gamma2=500",
            "slow",
        ),
        ("view=compare&n=2000&model2=network&epochs2=2000", "slow"),
        ("model=svm", "quick"),
        ("n=2000&draft=1", "quick"),
    ],
)
def test_the_planners_cost_chooses_the_lane(monkeypatch, query, lane):
    from app import create_app

    lanes = Lanes()
    lanes.slow = Lane(1, -1)  # which has no room
    monkeypatch.setattr("app.Lanes", lambda: lanes)
    answer = create_app().server.test_client().get(f"/r/x/scene/classification?{query}")
    assert answer.status_code == {"quick": 200, "slow": 503}[lane]


def test_a_prefix_without_its_slash_redirects_without_naming_a_scheme():
    from app import create_app

    answer = create_app("/stats/u").server.test_client().get("/stats/u?k=3")
    assert (answer.status_code, answer.headers["Location"]) == (308, "/stats/u/?k=3")


def test_only_the_gallerys_thumbnails_run_a_whole_study(monkeypatch):
    batches, advanced = [], study.advanced
    monkeypatch.setattr(study, "advanced", lambda *given: batches.append(1) or advanced(*given))
    card = next(card for card in gallery_cards() if card.settings == "view=nearest")
    texts = dict(parse_qsl(card.settings), figures=card.figures)
    thumbnail_svg(LABS[card.lab], texts | {"seed": "77"})
    assert len(batches) == 1
    thumbnail_svg(LABS[card.lab], texts)
    assert len(batches) >= 3
