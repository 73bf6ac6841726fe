"""A long study is seeded batches that add up. The browser carries the running tally."""

import base64
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.checks import Floats, InputError

LARGEST_SUM = 1e150
STALE = "The saved progress does not belong to this study. Reload the page to start it again."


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

    def run(self, total: int, batch: Callable[[int], Mapping[str, Any]]) -> Progress:
        """Run the next of `total` batches, and return the sum of all so far.

        `batch(index)` gives named arrays, the same shapes each time, and should take about 0.2 s.
        The player asks again until the study is finished, or until the user moves on.
        """
        before = self.progress
        if before and before.total != total:
            raise InputError(STALE)
        self.progress = advanced(before, total, batch(before.done if before else 0))
        self.reads = sorted(self._read_so_far)
        return self.progress

    def repeats(self, seeds: Sequence[int], per_batch: int, one: Callable[[int], Floats]) -> Floats:
        """A study that keeps `one(seed)` for each seed. Returns those done so far, stacked."""

        def batch(index: int) -> dict[str, Floats]:
            share = slice(index * per_batch, (index + 1) * per_batch)
            fresh = np.array([one(seed) for seed in seeds[share]])
            results = np.zeros((len(seeds), *fresh.shape[1:]))
            results[share] = fresh
            return {"results": results}

        progress = self.run(-(-len(seeds) // per_batch), batch)
        return progress.tally["results"][: progress.done * per_batch]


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
        raise InputError(STALE) from None
    if not (type(done) is type(total) is int and 0 < done < total and ordinary):
        raise InputError(STALE)
    return Progress(done, total, tally)


def advanced(before: Progress | None, total: int, batch: Mapping[str, Any]) -> Progress:
    sums = {name: np.asarray(values, dtype=np.float64) for name, values in batch.items()}
    if before is None:
        return Progress(1, total, sums)
    if {n: s.size for n, s in sums.items()} != {n: s.size for n, s in before.tally.items()}:
        raise InputError(STALE)
    added = {name: s + before.tally[name].reshape(s.shape) for name, s in sums.items()}
    return Progress(before.done + 1, total, added)
