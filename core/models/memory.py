"""Predictions that this process made lately, so that a slow path fills in without starting over.

It only saves work: whatever is missing is computed again, with the same result.
"""

import threading
from collections.abc import Callable, Hashable

from cachetools import LRUCache, cached

from core.checks import Floats

MOST_BYTES = 48 * 2**20
ENTRY_OVERHEAD = 600


@cached(
    LRUCache(MOST_BYTES, lambda array: array.nbytes + ENTRY_OVERHEAD),
    key=lambda key, make: key,
    lock=threading.Lock(),
)
def recalled(key: Hashable, make: Callable[[], Floats]) -> Floats:
    return make()
