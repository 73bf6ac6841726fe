"""A live class of 300 over loopback, on the production server and on `ucurve`; and marking."""

import csv
import gzip
import http.client
import io
import json
import re
import secrets
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from benchmarks.load import Visitor
from benchmarks.production import command, gunicorn
from benchmarks.report import Result
from components.classroom.homework.identity import seed_for
from components.framework.files import ROOT, release
from components.server.capacity import usable_cpus

sys.path.append(str(ROOT / "tests" / "support"))
from postgres import postgres, programs
from serving import FROM_CHECKOUT

STUDENTS, SENDING_SECONDS, WAITING_SECONDS, PATIENCE_SECONDS = 300, 10, 25, 120
ANSWERS = 120
API = f"/r/{release()}"
# As in assets/classroom/live/.
PHONE_PACE, PROJECTOR_PAUSE, QUIET_SECONDS = 1.0, 0.4, 0.15
ROUNDS = {
    "vote": ("/?hide=test", "vote", {"key": "k"}),
    "boundary": ("/", "fits", {"free": "1"}),
}


def call(visitor: Visitor, path: str, **fields: object) -> Any:
    return json.loads(gzip.decompress(visitor.fetch(f"{API}/class/{path}", fields)))


class Phone:
    def __init__(self, port: int) -> None:
        self.port, self.token = port, secrets.token_hex(16)
        self.followed: dict[str, float] = {}  # when each view's picture arrived

    def join(self, files: list[str], code: str) -> None:
        visitor = Visitor(self.port)
        for path in files:
            visitor.fetch(f"/{path}")
        joined = call(visitor, "join", token=self.token, code=code)
        self.id, self.nickname = joined["id"], joined["nickname"]

    def attend(self) -> None:
        """Until the class ends."""
        visitor, revision = Visitor(self.port), -1
        with suppress(OSError, http.client.HTTPException):
            while True:
                asked = time.monotonic()
                answer = visitor.fetch(f"{API}/class/{self.id}?after={revision}")
                if visitor.statuses[-1] != 200:
                    return
                news = json.loads(answer)
                if news["revision"] > revision and news["view"]:
                    query = news["view"]["link"].partition("?")[2].partition("&without")[0]
                    visitor.fetch(f"{API}/scene/classification?{query}")
                    self.followed[query] = time.monotonic()
                revision = max(revision, news["revision"])
                time.sleep(max(0, asked + PHONE_PACE - time.monotonic()))

    def send(self, round: int, due: float, k: int) -> float:
        """When she pressed Send."""
        time.sleep(max(0, due - time.monotonic()))
        fields = {"token": self.token, "round": round, "values": {"k": str(k)}}
        call(Visitor(self.port), f"{self.id}/answer", **fields)
        return due


class Hall:
    def __init__(self, port: int, server: psutil.Process, pool: ThreadPoolExecutor) -> None:
        self.port, self.server, self.pool, self.secret = port, server, pool, secrets.token_hex(16)
        self.started = call(Visitor(port), "start", secret=self.secret)
        self.phones, self.round = [Phone(port) for _ in range(STUDENTS)], 0

    def instruct(self, action: str, visitor: Visitor | None = None, **fields: object) -> Any:
        fields |= {"secret": self.secret, "round": self.round}
        return call(visitor or Visitor(self.port), f"{self.started['id']}/{action}", **fields)

    def each(self, work: Callable[[Phone], object]) -> float:
        """The seconds until the last phone has done it."""
        began = time.monotonic()
        list(self.pool.map(work, self.phones))
        return time.monotonic() - began

    def joining(self) -> Iterator[Result]:
        page = Visitor(self.port).fetch("/class").decode()
        files = ["class", *re.findall(r'(?:src|href)="/?([^"]+)"', page), "_dash-layout"]
        seconds = self.each(lambda phone: phone.join(files, self.started["code"]))
        assert self.instruct("board")["members"] == STUDENTS
        detail = f"each first loads {len(files)} files"
        yield Result(f"{STUDENTS} join at once", seconds, "s", 20, detail=detail)
        for phone in self.phones:
            threading.Thread(target=phone.attend, daemon=True).start()

    def waiting(self) -> Iterator[Result]:
        def used() -> float:
            processes = [self.server, *self.server.children(recursive=True)]
            return sum(sum(process.cpu_times()[:2]) for process in processes)

        time.sleep(3)
        before, began, projector = used(), time.monotonic(), Visitor(self.port)
        while time.monotonic() < began + WAITING_SECONDS:
            self.instruct("board", projector)
            time.sleep(1)
        share = (used() - before) / (time.monotonic() - began)
        yield Result(f"{STUDENTS} waiting phones, and the projector", share, "cores", 0.2)

    def following(self) -> Iterator[Result]:
        slowest = []
        for seed in (11, 12, 13):
            query, began = f"seed={seed}", time.monotonic()
            time.sleep(QUIET_SECONDS)
            self.instruct("lead", link=f"/?{query}")
            while not all(query in phone.followed for phone in self.phones):
                assert time.monotonic() < began + PATIENCE_SECONDS
                time.sleep(0.1)
            slowest.append(max(phone.followed[query] for phone in self.phones) - began)
            time.sleep(2)
        self.instruct("lead", link="")
        yield Result("A step reaches the last phone, with its picture", max(slowest), "s", 2)

    def sending(self, name: str) -> Iterator[Result]:
        link, kind, options = ROUNDS[name]
        self.round += 1
        self.instruct("ask", link=link, kind=kind, options=options)
        start, projector, stamp, shown = time.monotonic() + 2, Visitor(self.port), "", []
        sends = [
            self.pool.submit(phone.send, self.round, start + at * SENDING_SECONDS / STUDENTS, k)
            for at, (phone, k) in enumerate(zip(self.phones, [1, 5, 21] * STUDENTS, strict=False))
        ]
        while len(shown) < STUDENTS and time.monotonic() < start + PATIENCE_SECONDS:
            board = self.instruct("board", projector, seen=stamp)
            shown += [time.monotonic()] * (board.get("answers", 0) - len(shown))
            stamp = board["stamp"]
            time.sleep(PROJECTOR_PAUSE)
        pressed = [send.result() for send in sends]
        self.instruct("reveal")
        rows = projector.fetch(
            f"{API}/class/{self.started['id']}/download", {"secret": self.secret}
        )
        stored = csv.DictReader(io.StringIO(gzip.decompress(rows).decode("utf-8-sig")))
        order = [row["Student"] for row in stored if row["Round"] == str(self.round)]
        what = f"{STUDENTS} send a {name} in {SENDING_SECONDS} s"
        yield Result(f"{what}: lost", STUDENTS - len(order), "", 0)
        # The download lists answers as they arrived, which is how the projector counted them.
        by_name = {phone.nickname: at for phone, at in zip(self.phones, pressed, strict=True)}
        delays = [at - by_name[student] for student, at in zip(order, shown, strict=False)]
        yield Result(f"{what}: to the projector, p95", np.percentile(delays, 95), "s", 2)
        seconds = self.each(lambda it: call(Visitor(it.port), f"{it.id}/mine", token=it.token))
        yield Result(f"Reveal: the last phone has the result of its {name}", seconds, "s")


def lecture(title: str, port: int, server: subprocess.Popen[bytes]) -> Iterator[Result]:
    print(f"  {title}", flush=True)
    with ThreadPoolExecutor(STUDENTS) as pool:
        hall = Hall(port, psutil.Process(server.pid), pool)
        try:
            yield from hall.joining()
            yield from hall.waiting()
            yield from hall.following()
            for name in ROUNDS:
                yield from hall.sending(name)
        finally:
            hall.instruct("end")


def marking(folder: str) -> Result:
    export, ids = Path(folder, "export.csv"), [f"s{number}" for number in range(ANSWERS)]
    links = [f"https://host/?k={1 + at % 40}&seed={seed_for('w', id)}" for at, id in enumerate(ids)]
    blocks = [
        f"U-Curve answer 1, assignment w\nID: {id}\nLink: {link}"
        for id, link in zip(ids, links, strict=True)
    ]
    with export.open("w", newline="") as file:
        csv.writer(file).writerows([["ID", "Response"], *zip(ids, blocks, strict=True)])
    began, grade = time.monotonic(), ["grade", str(export), "-o", f"{folder}/marks.xlsx"]
    subprocess.run([*FROM_CHECKOUT, *grade], check=True, capture_output=True)
    return Result(f"`ucurve grade` on {ANSWERS} answers", time.monotonic() - began, "s", 20)


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        yield marking(folder)
        store = {"UCURVE_DATABASE": f"sqlite:///{folder}/classes"}
        with command("--workers", str(usable_cpus()), **store) as server:
            yield from lecture("`ucurve`, on SQLite", *server)
    if not programs():
        return print("Skipped the production server: PostgreSQL was not found.")
    with (
        postgres(durable=True) as shared,
        gunicorn(UCURVE_DATABASE=shared.new_database()) as server,
    ):
        yield from lecture("The production server, on PostgreSQL", *server)
