"""A lecture hall against the production server, over loopback."""

import gzip
import http.client
import json
import random
import re
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import numpy as np
import psutil

from benchmarks.production import command, gunicorn
from benchmarks.report import Result, medians, peak_megabytes
from benchmarks.tables import table_file, upload
from components.framework.files import release
from components.labs.classification.controls import SPREAD, N
from components.server.capacity import usable_cpus
from core.populations.catalogue import MIXTURES

STUDENTS, PAUSE_SECONDS, LESSON_SECONDS, CROWD = 300, 5, 30, 300
API = f"/r/{release()}"
# What a student changes, each as often as the others. The page asks for a draft, and for the
# frames of the other K only if the student then reaches for that slider.
THEN_DRAG_K = 1 / 3
CHANGES = {
    "noise": SPREAD.ladder,
    "n": N.ladder,
    "seed": range(10**6),
    "data": list(MIXTURES),
    "model": ["knn", "linear", "logistic"],
}


class Visitor:
    """One browser's connection. It remembers the status and the time of every request."""

    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.statuses: list[int] = []
        self.seconds: list[float] = []

    def fetch(self, path: str, body: object = None) -> bytes:
        """The compressed answer. Told that the server is busy, it asks again, as the page does."""
        began, data = time.perf_counter(), None if body is None else json.dumps(body)
        for failures in range(30):
            method = "POST" if data else "GET"
            self._connection.request(method, path, data, {"Accept-Encoding": "gzip"})
            response = self._connection.getresponse()
            answer = response.read()
            self.statuses.append(response.status)
            if response.status != 503:
                break
            pause = max(int(response.headers["Retry-After"]), min(0.25 * 2**failures, 4))
            time.sleep(pause * random.uniform(1, 1.5))
        self.seconds.append(time.perf_counter() - began)
        return answer

    def scene(self, values: dict[str, object]) -> bytes:
        return self.fetch(f"{API}/scene/classification?{urlencode(values)}")

    def post(self, lab: str, values: dict[str, str]) -> None:
        """Ask for a view, and for each batch if it is a study."""
        path, study = f"{API}/scene/{lab}", None
        while True:
            answer = self.fetch(path, {"values": values, "study": study})
            if not (study := json.loads(gzip.decompress(answer))["study"]):
                return


def student(port: int, number: int, until: float) -> Visitor:
    """Each has a sample of their own, so that the cache answers next to nothing."""
    visitor, chance = Visitor(port), random.Random(f"{number} {until}")
    values: dict[str, object] = {"seed": chance.randrange(10**6)}
    due = time.monotonic() + chance.uniform(0, PAUSE_SECONDS)
    while due < until:
        time.sleep(max(0, due - time.monotonic()))
        key = chance.choice(list(CHANGES))
        values[key] = chance.choice(CHANGES[key])
        visitor.scene(values | {"draft": 1})
        if chance.random() < THEN_DRAG_K:
            time.sleep(1)
            visitor.scene(values)
        due += PAUSE_SECONDS * chance.uniform(0.5, 1.5)
    return visitor


def together(count: int, work: Callable[[int], Visitor]) -> list[Visitor]:
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))


def lesson(port: int, students: int, what: str, target: float | None = None) -> Iterator[Result]:
    until = time.monotonic() + LESSON_SECONDS
    psutil.cpu_percent()
    visitors = together(students, lambda number: student(port, number, until))
    busy = psutil.cpu_percent()
    what = f"{students} students{what}"
    times = 1000 * np.concatenate([visitor.seconds for visitor in visitors])
    errors = sum(status != 200 for visitor in visitors for status in visitor.statuses)
    detail = f"median {np.median(times):.0f} ms, {len(times)} requests, cores {busy:.0f}% busy"
    yield Result(f"{what}, p95", np.percentile(times, 95), "ms", target, detail=detail)
    yield Result(f"{what}, answers other than 200", errors, "", 0 if target else None)


def first_visit(port: int) -> list[str]:
    """The paths that a browser with an empty cache asks for, before the first lab's scene."""
    named = re.findall(r'(?:src|href)="/?([^"]+)"', Visitor(port).fetch("/").decode())
    later = [f"static/dash/async-{name}.js" for name in ("slider", "dropdown")]
    own = [f"r/{release()}/{path}" for path in ("page/classification", *later)]
    return ["", *dict.fromkeys(named), "_dash-layout", "_dash-dependencies", *own]


def crowd(port: int) -> Iterator[Result]:
    paths = first_visit(port)
    gate = threading.Barrier(CROWD)

    def arrive(_: int) -> Visitor:
        visitor = Visitor(port)
        gate.wait()
        for path in paths:
            visitor.fetch(f"/{path}")
        visitor.scene({"seed": 31415, "data": "spirals"})
        return visitor

    visitors = together(CROWD, arrive)
    served = sum(set(visitor.statuses) == {200} for visitor in visitors)
    longest = max(sum(visitor.seconds) for visitor in visitors)
    detail = f"{len(paths) + 1} requests each, all within {longest:.1f} s"
    yield Result(f"{CROWD} open one link at once, served", served, "", None, CROWD, detail)


def heavy_user(port: int, until: float) -> None:
    visitor, table = Visitor(port), upload(table_file(5000))
    for seed in range(1000):
        if time.monotonic() > until:
            return
        visitor.post("cross-validation", {"view": "count", "seed": str(seed)})
        visitor.post("your-data", table)


def laptop() -> Iterator[Result]:
    """The `ucurve` command, with a process for each core, as when it lets other computers in."""
    with command("--workers", str(usable_cpus())) as (port, process):
        yield from lesson(port, 100, ", on the ucurve command", 300)
        began = time.perf_counter()
        process.send_signal(signal.SIGINT)
        process.wait()
        yield Result("Ctrl+C stops the command in", time.perf_counter() - began, "s", 1)


def measure() -> Iterator[Result]:
    yield from laptop()
    with gunicorn() as (port, process), ThreadPoolExecutor() as pool:
        yield from crowd(port)
        pace = f", a change every {PAUSE_SECONDS} s"
        yield from lesson(port, STUDENTS // 2, pace, 300)
        yield from medians(lambda: lesson(port, STUDENTS, pace, 300))
        heavy = pool.submit(heavy_user, port, time.monotonic() + LESSON_SECONDS)
        yield from lesson(port, 100, ", beside studies and uploads", 1000)
        heavy.result()
        workers = psutil.Process(process.pid).children()
        peak = max(peak_megabytes(worker.pid) for worker in workers)
        yield Result("A worker's peak memory", peak, "MB", 400, detail=f"{len(workers)} workers")
