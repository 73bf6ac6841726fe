"""The `ucurve` command against the last release, each under the same clicks in Chromium."""

import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from benchmarks.browser import Student
from benchmarks.production import command
from benchmarks.report import Result
from components.framework.files import ROOT

RELEASE = "cda20e2"
CLICKS, STARTS = 20, 5


def idle(checkout: Path) -> tuple[float, float]:
    """The seconds until it answers, and its megabytes then."""
    began = time.perf_counter()
    with command(checkout=checkout) as (_, process):
        return time.perf_counter() - began, psutil.Process(process.pid).memory_info().rss / 2**20


def milliseconds(server: subprocess.Popen[bytes], action: Callable[[], object]) -> float:
    def used() -> float:
        return sum(psutil.Process(server.pid).cpu_times()[:2])

    before = used()
    action()
    return 1000 * (used() - before)


def costs(checkouts: Sequence[Path], downloads: str) -> list[list[float]]:
    """Each one's mean for a new sample, and for that with a drag. They take turns."""
    with ExitStack() as stack:
        actions = []
        for checkout in checkouts:
            port, server = stack.enter_context(command(checkout=checkout))
            student = Student(f"http://127.0.0.1:{port}", downloads)
            stack.callback(student.driver.quit)
            new = partial(student.open().click, "#seed")
            for action in (new, lambda new=new: new().drag("k", [0.2, 0.7])):
                actions.append(partial(milliseconds, server, action))
        # The first turn warms each server up.
        _, *turns = ([action() for action in actions] for _ in range(CLICKS + 1))
    return list(np.mean(turns, axis=0).reshape(len(checkouts), -1).tolist())


def measure() -> Iterator[Result]:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        return print(f"Skipped: it needs commit {RELEASE}.")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as downloads:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        checkouts = ROOT, Path(folder)
        starts = [[idle(checkout) for checkout in checkouts] for _ in range(STARTS)]
        now, then = (
            [*cost, *start]
            for cost, start in zip(costs(checkouts, downloads), np.median(starts, 0), strict=True)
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
