"""The `ucurve` command against the last release, each under the same clicks in Chromium."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from benchmarks.browser import Student
from benchmarks.production import command
from benchmarks.report import Result
from components.framework.files import ROOT

RELEASE = "cda20e2"
CLICKS, STARTS = 15, 5


def idle(checkout: Path) -> tuple[float, float]:
    """The seconds until it answers, and its megabytes then."""
    began = time.perf_counter()
    with command(checkout=checkout) as (_, process):
        return time.perf_counter() - began, psutil.Process(process.pid).memory_info().rss / 2**20


def milliseconds(server: psutil.Process, action: Callable[[], object]) -> float:
    before = sum(server.cpu_times()[:2])
    for _ in range(CLICKS):
        action()
    return 1000 * (sum(server.cpu_times()[:2]) - before) / CLICKS


def costs(checkout: Path, downloads: str) -> list[float]:
    with command(checkout=checkout) as (port, process):
        student, server = (
            Student(f"http://127.0.0.1:{port}", downloads),
            psutil.Process(process.pid),
        )
        try:
            student.open().click("#seed")
            return [
                milliseconds(server, lambda: student.click("#seed")),
                milliseconds(server, lambda: student.click("#seed").drag("k", [0.2, 0.7])),
            ]
        finally:
            student.driver.quit()


def measure() -> Iterator[Result]:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        return print(f"Skipped: it needs commit {RELEASE}.")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as downloads:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        checkouts = ROOT, Path(folder)
        starts = [[idle(checkout) for checkout in checkouts] for _ in range(STARTS)]
        now, then = (
            [*costs(checkout, downloads), *map(statistics.median, zip(*runs, strict=True))]
            for checkout, runs in zip(checkouts, zip(*starts, strict=True), strict=True)
        )
    lines = (
        ("Processor time for a new sample, with all its requests", "ms", 1),
        ("The same, and then a drag of K", "ms", 0.5),
        ("Start-up time", "s", 1.1),
        ("An idle process’s memory", "MB", 1.1),
    )
    for (what, unit, most), ours, theirs in zip(lines, now, then, strict=True):
        yield Result(
            what, ours / theirs, "×", most, detail=f"{ours:.3g} against {theirs:.3g} {unit}"
        )
