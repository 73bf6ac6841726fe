"""A live class of 300 over loopback, on the production server and on `ucurve`; and marking."""

import csv
import gzip
import http.client
import io
import json
import secrets
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import numpy as np
import psutil

from benchmarks.load import Visitor, first_visit
from benchmarks.production import command, gunicorn
from benchmarks.report import Result, medians
from components.classroom.homework.identity import seed_for
from components.classroom.store.records import MOST_MEMBERS
from components.framework.files import ROOT, release
from components.server.capacity import usable_cpus
from components.server.serving import allow_open_files

sys.path.append(str(ROOT / "tests" / "support"))
from postgres import postgres, programs
from serving import FROM_CHECKOUT

STUDENTS, SENDING_SECONDS, WAITING_SECONDS, PATIENCE_SECONDS = 300, 10, 10, 120
ANSWERS = 120
API = f"/r/{release()}"
# As in assets/classroom/live/.
PHONE_PACE, PROJECTOR_PAUSE, QUIET_SECONDS = 1.0, 0.4, 0.15
# What is asked, and the seconds within which every phone should have its result.
ROUNDS = {
    "vote": ("/?hide=test", "vote", {"key": "k"}, 2),
    "fit": ("/", "fits", {}, 3),
}


def call(visitor: Visitor, path: str, **fields: object) -> Any:
    return json.loads(gzip.decompress(visitor.fetch(f"{API}/class/{path}", fields)))


class Phone:
    def __init__(self, port: int) -> None:
        self.port, self.token = port, secrets.token_hex(16)
        self.shown: dict[int, float] = {}  # when each revision's picture arrived

    def join(self, files: list[str], code: str) -> None:
        visitor = Visitor(self.port)
        for path in files:
            visitor.fetch(f"/{path}")
        joined = call(visitor, "join", token=self.token, code=code)
        self.id, self.nickname, self.seed = joined["id"], joined["nickname"], joined["seed"]
        self.refusals = sum(status != 200 for status in visitor.statuses)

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
                if news["revision"] > revision:
                    self.take(news, visitor)
                    self.shown[revision := news["revision"]] = time.monotonic()
                time.sleep(max(0, asked + PHONE_PACE - time.monotonic()))

    def take(self, news: dict[str, Any], visitor: Visitor) -> None:
        if news["phase"] == "revealed":
            assert call(visitor, f"{self.id}/mine", token=self.token)["scene"]
        elif view := news["task"] or news["view"]:
            values: dict[str, object] = dict(parse_qsl(view["link"].partition("?")[2]))
            del values["without"]
            own = {"seed": self.seed} if view.get("own_sample") else {}
            visitor.scene(values | own | {"draft": 1})

    def send(self, round: int, due: float, k: int) -> float:
        """When she pressed Send."""
        time.sleep(max(0, due - time.monotonic()))
        fields = {"token": self.token, "round": round, "values": {"k": str(k)}}
        call(Visitor(self.port), f"{self.id}/answer", **fields)
        return due


class Hall:
    def __init__(self, port: int, pid: int, pool: ThreadPoolExecutor, students: int) -> None:
        self.port, self.pool, self.secret = port, pool, secrets.token_hex(16)
        self.server, self.students = psutil.Process(pid), students
        self.started = call(Visitor(port), "start", secret=self.secret)
        self.phones, self.round = [Phone(port) for _ in range(students)], 0

    def instruct(self, action: str, visitor: Visitor | None = None, **fields: object) -> Any:
        fields |= {"secret": self.secret, "round": self.round}
        return call(visitor or Visitor(self.port), f"{self.started['id']}/{action}", **fields)

    def each(self, work: Callable[[Phone], object]) -> float:
        """The seconds until the last phone has done it."""
        began = time.monotonic()
        list(self.pool.map(work, self.phones))
        return time.monotonic() - began

    def until_shown(self, action: str, **fields: object) -> float:
        """The seconds from the instructor's click until the last phone has its picture."""
        began = time.monotonic()
        revision = self.instruct(action, **fields)["revision"]
        while not all(revision in phone.shown for phone in self.phones):
            assert time.monotonic() < began + PATIENCE_SECONDS
            time.sleep(0.1)
        return max(phone.shown[revision] for phone in self.phones) - began

    def joining(self, target: float) -> Iterator[Result]:
        own = ["page/class", *(f"static/classroom/live/{it}.js" for it in ("entrance", "attend"))]
        files = [*first_visit(self.port), *(f"{API[1:]}/{path}" for path in own)]
        seconds = self.each(lambda phone: phone.join(files, self.started["code"]))
        assert self.instruct("board")["members"] == self.students
        what, detail = f"{self.students} join at once", f"each first loads {len(files)} files"
        yield Result(what, seconds, "s", target, detail=detail)
        yield Result(f"{what}: refused", sum(phone.refusals for phone in self.phones), "", 0)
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
        yield Result(f"{self.students} waiting phones, and the projector", share, "cores", 0.2)

    def following(self) -> Iterator[Result]:
        slowest = []
        for seed in (11, 12, 13):
            slowest.append(QUIET_SECONDS + self.until_shown("lead", link=f"/?seed={seed}"))
            time.sleep(2)
        self.instruct("lead", link="")
        yield Result("A step reaches the last phone, with its picture", max(slowest), "s", 2)

    def sending(self, name: str) -> Iterator[Result]:
        link, kind, options, target = ROUNDS[name]
        self.round += 1
        seconds = self.until_shown("ask", link=link, kind=kind, options=options)
        yield Result(f"Asked for a {name}, the last phone has its picture", seconds, "s")
        start, projector, stamp, shown = time.monotonic() + 2, Visitor(self.port), "", []
        gap = SENDING_SECONDS / self.students
        sends = [
            self.pool.submit(phone.send, self.round, start + at * gap, k)
            for at, (phone, k) in enumerate(zip(self.phones, cycle([1, 5, 21])))
        ]
        while len(shown) < self.students and time.monotonic() < start + PATIENCE_SECONDS:
            board = self.instruct("board", projector, seen=stamp)
            shown += [time.monotonic()] * (board.get("answers", 0) - len(shown))
            stamp = board["stamp"]
            time.sleep(PROJECTOR_PAUSE)
        pressed = [send.result() for send in sends]
        seconds = self.until_shown("reveal")
        rows = projector.fetch(
            f"{API}/class/{self.started['id']}/download", {"secret": self.secret}
        )
        stored = csv.DictReader(io.StringIO(gzip.decompress(rows).decode("utf-8-sig")))
        order = [row["Student"] for row in stored if row["Round"] == str(self.round)]
        what = f"{self.students} send a {name} in {SENDING_SECONDS} s"
        yield Result(f"{what}: lost", self.students - len(order), "", 0)
        # The download lists answers as they arrived, which is how the projector counted them.
        by_name = {phone.nickname: at for phone, at in zip(self.phones, pressed, strict=True)}
        delays = [at - by_name[student] for student, at in zip(order, shown, strict=False)]
        yield Result(f"{what}: to the projector, p95", np.percentile(delays, 95), "s", 2)
        yield Result(
            f"From Reveal to the last of {self.students} results: a {name}", seconds, "s", target
        )


def whole_lecture(hall: Hall) -> Iterator[Result]:
    yield from hall.joining(6)
    yield from hall.waiting()
    yield from hall.following()
    for name in ROUNDS:
        yield from hall.sending(name)


def largest_class(hall: Hall) -> Iterator[Result]:
    yield from hall.joining(15)
    yield from (row for row in hall.sending("vote") if row.what.endswith("lost"))


def held(
    events: Callable[[Hall], Iterator[Result]], students: int, port: int, pid: int
) -> Iterator[Result]:
    with ThreadPoolExecutor(students) as pool:
        hall = Hall(port, pid, pool, students)
        try:
            yield from events(hall)
        finally:
            hall.instruct("end")


def lecture(title: str, port: int, server: subprocess.Popen[bytes]) -> Iterator[Result]:
    print(f"  {title}", flush=True)
    for events, students in ((whole_lecture, STUDENTS), (largest_class, MOST_MEMBERS)):
        yield from medians(partial(held, events, students, port, server.pid))


def marking(folder: str) -> Result:
    export, ids = Path(folder, "export.csv"), [f"s{number}" for number in range(ANSWERS)]
    links = [f"https://host/?k={1 + at % 40}&seed={seed_for('w', id)}" for at, id in enumerate(ids)]
    blocks = [
        f"U-Curve answer 1, assignment w\nID: {id}\nLink: {link}\nAnswer: -\nReason: -"
        for id, link in zip(ids, links, strict=True)
    ]
    with export.open("w", newline="") as file:
        csv.writer(file).writerows([["ID", "Response"], *zip(ids, blocks, strict=True)])
    began, grade = time.monotonic(), ["grade", str(export), "-o", f"{folder}/marks.xlsx"]
    subprocess.run([*FROM_CHECKOUT, *grade], check=True, capture_output=True)
    return Result(f"`ucurve grade` on {ANSWERS} answers", time.monotonic() - began, "s", 20)


def measure() -> Iterator[Result]:
    allow_open_files()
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
