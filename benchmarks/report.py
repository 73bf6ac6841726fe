"""What a benchmark yields, and how it is timed. Each benchmark module has a `measure()`."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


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
        verdict = "ok  " if self.holds else "MISS"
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
