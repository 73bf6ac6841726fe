"""What every phone asks for again and again: the same few bytes, so no phone holds a thread."""

import threading
import time
from collections.abc import Callable
from typing import Any

import orjson
from cachetools import LRUCache

from components.classroom.store.records import MOST_CLASSES, Class

FRESH_SECONDS = 0.2


def public_state(room: Class) -> dict[str, Any]:
    """All that a phone may know of a class."""
    task = room.task if room.phase != "closed" else None
    state = {"revision": room.revision, "view": room.view, "round": room.round}
    return state | {"phase": room.phase, "task": task}


class Bulletins:
    """The store is asked a few times a second for each class, however many phones there are."""

    def __init__(self, read: Callable[[str], Class]) -> None:
        self._read, self._lock = read, threading.Lock()
        self._latest: LRUCache[str, tuple[float, bytes]] = LRUCache(MOST_CLASSES)

    def of(self, id: str) -> bytes:
        now = time.monotonic()
        with self._lock:
            read_at, text = self._latest.get(id, (0.0, b""))
            if text and now < read_at + FRESH_SECONDS:
                return text
            if text:  # while this request reads the store, others make do with the last answer
                self._latest[id] = now, text
        try:
            text = orjson.dumps(public_state(self._read(id)))
        except BaseException:
            self.forget(id)
            raise
        with self._lock:
            self._latest[id] = now, text
        return text

    def forget(self, id: str) -> None:
        with self._lock:
            self._latest.pop(id, None)
