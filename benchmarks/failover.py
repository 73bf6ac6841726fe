"""The nginx of deploy/ over two production servers, one of which is killed under load."""

import shutil
import subprocess
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.load import Visitor, together
from benchmarks.production import free_port, gunicorn, wait_until_healthy
from benchmarks.report import Result
from benchmarks.tables import table_file, upload
from components.framework.files import ROOT, release

USERS, SECONDS = 8, 12


@contextmanager
def nginx(*replicas: int) -> Iterator[int]:
    """Its port. Only the addresses and the temporary folder differ from deploy/nginx.conf."""
    port, configuration = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
    named = next(line for line in configuration.splitlines() if "server ucurve:8050" in line)
    servers = [named.replace("ucurve:8050", f"127.0.0.1:{replica}") for replica in replicas]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # started by root, its workers run as another user
        file = Path(folder, "nginx.conf")
        file.write_text(
            configuration.replace(named, "\n".join(servers))
            .replace("listen 8080", f"listen 127.0.0.1:{port}")
            .replace("error_log stderr", "error_log stderr crit")
            .replace("/tmp/", f"{folder}/")
        )
        with subprocess.Popen(
            ["nginx", "-e", "stderr", "-c", file, "-g", "daemon off;"]
        ) as process:
            try:
                wait_until_healthy(port)
                yield port
            finally:
                process.terminate()


def crash(server: subprocess.Popen[bytes]) -> None:
    master = psutil.Process(server.pid)
    for process in [master, *master.children()]:
        process.kill()


def busy_user(port: int, number: int, until: float) -> Visitor:
    """Never pauses, so that the crash cuts off requests in flight. Every fourth user uploads."""
    visitor, table = Visitor(port), upload(table_file(200))
    while time.monotonic() < until:
        if number % 4:
            visitor.scene({"seed": 10**5 * number + len(visitor.statuses)})
        else:
            visitor.post("your-data", table)
    return visitor


def cache_hits(port: int, requests: int) -> int:
    address = f"http://127.0.0.1:{port}/r/{release()}/scene/regression"
    hits = 0
    for _ in range(requests):
        with urllib.request.urlopen(address, timeout=60) as response:
            response.read()
            hits += response.headers["X-Cache"] == "HIT"
    return hits


def slowest_of_a_crowd(port: int) -> float:
    def arrive(_: int) -> Visitor:
        (visitor := Visitor(port)).fetch("/_dash-layout")
        return visitor

    return max(visitor.seconds[0] for visitor in together(50, arrive))


def measure() -> Iterator[Result]:
    if not shutil.which("nginx"):
        return print("Skipped: nginx is not on PATH.")
    two = {"WEB_CONCURRENCY": "2"}
    with gunicorn(**two) as (one, victim), gunicorn(**two) as (other, _), nginx(one, other) as port:
        yield Result("Of 10 requests for one scene, from nginx", cache_hits(port, 10), "", None, 9)
        yield Result("50 at once, for what cannot be cached", slowest_of_a_crowd(port), "s", 0.5)
        until = time.monotonic() + SECONDS
        threading.Timer(SECONDS / 2, crash, [victim]).start()
        visitors = together(USERS, lambda number: busy_user(port, number, until))
        statuses = [status for visitor in visitors for status in visitor.statuses]
        failed = len(statuses) - statuses.count(200)
        detail = f"of {len(statuses)}; the victim’s exit status was {victim.poll()}"
        yield Result("Requests that failed", failed, "", 0, detail=detail)
