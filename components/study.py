"""A long study is seeded batches that add up. The browser carries the running tally."""

import base64
from collections.abc import Mapping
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
