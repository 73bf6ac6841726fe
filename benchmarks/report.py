"""What a benchmark yields, and how it is timed. Each benchmark module has a `measure()`."""

import multiprocessing
import os
import re
import resource
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from threadpoolctl import threadpool_limits


@dataclass(frozen=True)
class Result:
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def holds(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )

    def __str__(self) -> str:
        bounds = {"≤": self.at_most, "≥": self.at_least}
        target = " ".join(
            f"{sign} {bound:,g}" for sign, bound in bounds.items() if bound is not None
        )
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        verdict = "MISS" if not self.holds else "ok  " if target else "    "
        measured = f"{self.what:<66} {value:>7} {self.unit:<9}"
        return f"{verdict} {measured} {target:<8} {self.detail}".rstrip()


def cpu_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median processor time of `work`."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


def ratio(ours: Callable[[], float], theirs: Callable[[], float], turns: int) -> tuple[float, str]:
    """They take turns, so that a busy moment slows both."""
    pairs = [(ours(), theirs()) for _ in range(turns)]
    own, other = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    return statistics.median(a / b for a, b in pairs), f"{own:,.0f} ms against {other:,.0f} ms"


def peak_megabytes(pid: int | str = "self") -> float:
    """The most resident memory that a process has ever had. Linux only."""
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def in_own_process(work: Callable[..., float], *arguments: object) -> tuple[float, float]:
    """What `work` returns, and the peak megabytes of a fresh process that does only that."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak, work, *arguments).result()


def _with_peak(work: Callable[..., float], *arguments: object) -> tuple[float, float]:
    with threadpool_limits(1):
        result = work(*arguments)
    # A workbook is unpacked by a child process.
    return result, peak_megabytes() + resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


def medians(run: Callable[[], Iterable[Result]]) -> Iterator[Result]:
    """Each row's median over RUNS runs, by default three. A row that must be 0 gives its worst."""
    runs = [list(run()) for _ in range(int(os.environ.get("RUNS", 3)))]
    for rows in zip(*runs, strict=True):
        ordered = sorted(rows, key=lambda row: row.value)
        yield ordered[-1 if rows[0].at_most == 0 else len(rows) // 2]
