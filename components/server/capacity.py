"""How much work one process takes on. Past that, a request waits its turn in the gateway."""

import contextvars
import math
import os
import random
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from flask import has_request_context, request
from werkzeug.exceptions import ServiceUnavailable

from components.framework.study import TooSlow, within
from core.language import tr

T = TypeVar("T")
# Every place in every lane, and some to spare for cached answers and health checks.
THREADS = 48
QUICK_SECONDS = 0.5  # the most that the planner may expect of a job in the quick lane
FULL_LANE = "ucurve.full_lane"


class Lane:
    """Runs a few jobs at a time, lets a few more wait, and refuses the rest.

    The jobs run on the lane's own threads. The allocator keeps freed memory for each thread, so
    big arrays made on every thread of the server would add up to hundreds of megabytes.
    """

    def __init__(self, running: int, waiting: int) -> None:
        self._places = threading.Semaphore(running + waiting)
        self._threads = ThreadPoolExecutor(running)

    def run(self, job: Callable[[], T]) -> T:
        if not self._places.acquire(blocking=False):
            if has_request_context():
                request.environ.get(FULL_LANE, []).append(self)
            raise ServiceUnavailable(tr("The server is busy."), retry_after=random.randint(1, 2))
        try:
            return self._threads.submit(contextvars.copy_context().run, job).result()
        finally:
            self._places.release()


class Lanes:
    """Slow work has lanes of its own, so that it never stands in front of a slider."""

    def __init__(self) -> None:
        self.quick = Lane(running=2, waiting=20)
        self.slow = Lane(running=1, waiting=10)  # studies, thumbnails and ordinary tables
        self.large = Lane(running=1, waiting=1)  # tables of megabytes, which take much memory

    def run(self, job: Callable[[], T]) -> T:
        """In the quick lane, unless its plan shows it to be slow: then it starts again there."""
        try:
            return self.quick.run(lambda: within(QUICK_SECONDS, job))
        except TooSlow:
            return self.slow.run(job)


def usable_cpus(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """A container sees all of its host's processors, but its quota may allow it far fewer."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        if (cgroup / names[0]).exists():
            quota, period = " ".join((cgroup / name).read_text() for name in names).split()
            if quota.isdigit():  # "max" and -1 mean that there is none
                return min(cpus, math.ceil(int(quota) / int(period)))
    return cpus
