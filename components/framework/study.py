"""A long study is seeded batches that add up. The browser carries the running tally."""

import base64
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from core.checks import Floats, InputError
from core.language import N_, tr

Job = TypeVar("Job")
Result = TypeVar("Result")
# All work is reckoned in seconds, by formula: a measurement would make a link's numbers vary.
BATCH_SECONDS, SCENE_SECONDS = 0.3, 0.1
LARGEST_SUM = 1e150
STALE = N_("The saved progress does not belong to this study. Reload the page to start it again.")
_seconds_left: ContextVar[float] = ContextVar("seconds_left")


class TooSlow(Exception):
    """The work that is planned would take longer than `within` allows."""


def within(seconds: float, job: Callable[[], Result]) -> Result:
    """`job()`, which ends in TooSlow as soon as it `expect`s to need more, before it does that."""
    token = _seconds_left.set(seconds)
    try:
        return job()
    finally:
        _seconds_left.reset(token)


def expect(seconds: float) -> None:
    """A view says this ahead of work that may be long and that it cannot cut into batches."""
    if (left := _seconds_left.get(None)) is not None:
        if seconds > left:
            raise TooSlow
        _seconds_left.set(left - seconds)


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    tally: Mapping[str, Floats]  # the sum of the batches so far

    @property
    def finished(self) -> bool:
        return self.done >= self.total

    def packed(self) -> dict[str, Any]:
        sums = {name: base64.b64encode(s.tobytes()).decode() for name, s in self.tally.items()}
        return {"done": self.done, "total": self.total, "tally": sums}


class Study:
    """One request's part in a study: it takes up the progress so far, and adds one batch."""

    def __init__(self, progress: Progress | None, read_so_far: Collection[str]) -> None:
        self.progress = progress
        self._read_so_far = read_so_far
        # A setting that is first read after the batch cannot have shaped it, so the player may
        # change that one and keep the tally.
        self.reads: list[str] = []
        self.least_seconds = SCENE_SECONDS  # a view raises it where a batch cannot be kept short

    def run(self, total: int, batch: Callable[[int], Mapping[str, Any]]) -> Progress:
        """Run the next of `total` batches, and return the sum of all so far.

        `batch(index)` gives named arrays, the same shapes each time, and should take BATCH_SECONDS.
        The player asks again until the study is finished, or until the user moves on.
        """
        before = self.progress
        if before and before.total != total:
            raise InputError(tr(STALE))
        self.progress = advanced(before, total, batch(before.done if before else 0))
        self.reads = sorted(self._read_so_far)
        return self.progress

    def work(
        self, batches: Sequence[Sequence[Job]], do: Callable[[Sequence[Job]], Mapping[str, Any]]
    ) -> tuple[Mapping[str, Floats], list[Job]]:
        """`run` for `planned` batches. Returns the sum so far, and the jobs that are in it."""
        progress = self.run(len(batches), lambda index: do(batches[index]))
        return progress.tally, [job for batch in batches[: progress.done] for job in batch]

    def repeats(self, seeds: Sequence[int], per_batch: int, one: Callable[[int], Floats]) -> Floats:
        """A study that keeps `one(seed)` for each seed. Returns those done so far, stacked."""
        batches = planned(range(len(seeds)), lambda _: BATCH_SECONDS / per_batch)
        tally, done = self.work(batches, lambda places: stacked(seeds, places, one))
        return tally["results"][: len(done)]

    @property
    def pending(self) -> Progress | None:
        """What to send with the next request, if there is more to do."""
        return self.progress if self.progress and not self.progress.finished else None

    @property
    def seconds(self) -> float:
        """About how long the whole view takes, whether or not it is a study."""
        return max(self.least_seconds, self.progress.total * BATCH_SECONDS if self.progress else 0)


def planned(
    jobs: Iterable[Job],
    seconds: Callable[[Job], float],
    room: float = BATCH_SECONDS,
    first: float | None = None,
) -> list[list[Job]]:
    """The jobs in order, in batches of about `room` seconds. The `first` may be given less."""
    batches: list[list[Job]] = [[]]
    left = room if first is None else first
    for job in jobs:
        cost = seconds(job)
        if batches[-1] and cost > left + 1e-9:
            batches.append([])
            left = room
        batches[-1].append(job)
        left -= cost
    return batches


def to_the_end(step: Callable[[Progress | None], Result | Progress]) -> Result:
    """Carries the tally from batch to batch, as a browser does, until `step` gives a result."""
    made = step(None)
    while isinstance(made, Progress):
        made = step(made)
    return made


def stacked(
    seeds: Sequence[int], places: Sequence[int], one: Callable[[int], Floats]
) -> dict[str, Floats]:
    """A batch with a row for each seed: `one(seed)` at these places, and zeros elsewhere."""
    fresh = np.array([one(seeds[place]) for place in places])
    results = np.zeros((len(seeds), *fresh.shape[1:]))
    results[list(places)] = fresh
    return {"results": results}


def repeat_seeds(seed: int, count: int) -> range:
    """Seeds for up to 1,000 repeats, plain enough for a student's script to name."""
    return range(1000 * seed, 1000 * seed + count)


def unpacked(packed: Any) -> Progress:
    """Progress as the browser sent it back. Its arrays are flat until a batch gives their shape."""
    try:
        done, total = packed["done"], packed["total"]
        tally = {name: np.frombuffer(base64.b64decode(s)) for name, s in packed["tally"].items()}
        ordinary = all((np.abs(sums) < LARGEST_SUM).all() for sums in tally.values())
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(tr(STALE)) from None
    if not (type(done) is type(total) is int and 0 < done < total and ordinary):
        raise InputError(tr(STALE))
    return Progress(done, total, tally)


def advanced(before: Progress | None, total: int, batch: Mapping[str, Any]) -> Progress:
    sums = {name: np.asarray(values, dtype=np.float64) for name, values in batch.items()}
    if before is None:
        return Progress(1, total, sums)
    if {n: s.size for n, s in sums.items()} != {n: s.size for n, s in before.tally.items()}:
        raise InputError(tr(STALE))
    added = {name: s + before.tally[name].reshape(s.shape) for name, s in sums.items()}
    return Progress(before.done + 1, total, added)
