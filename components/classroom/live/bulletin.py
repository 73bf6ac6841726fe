"""What every phone keeps asking for. One that has the latest waits for news, but on no thread."""

import asyncio
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, NamedTuple

import orjson
from cachetools import LRUCache

from components.classroom.store.records import MOST_CLASSES, Class, Ended, StoreDown

FRESH_SECONDS = 0.15
LONGEST_WAIT_SECONDS = 20  # well within what proxies allow


def public_state(room: Class) -> dict[str, Any]:
    """All that a phone may know of a class."""
    task = room.task if room.phase != "closed" else None
    state = {"revision": room.revision, "view": room.view, "round": room.round}
    return state | {"phase": room.phase, "task": task}


class Bulletin(NamedTuple):
    revision: int
    text: bytes


class Bulletins:
    """Any process may change a class, so each asks the store: a few times a second for a class,
    however many phones it has."""

    def __init__(self, read: Callable[[str], Class]) -> None:
        self._read, self._lock = read, threading.Lock()
        self._latest: LRUCache[str, tuple[float, Bulletin]] = LRUCache(MOST_CLASSES)
        # These two belong to the event loop. Each waiting phone has a class and a revision.
        self._waiting: dict[asyncio.Future[bytes | None], tuple[str, int]] = {}
        self._watcher: asyncio.Task[None] | None = None

    def of(self, id: str) -> Bulletin:
        now = time.monotonic()
        with self._lock:
            if kept := self._latest.get(id):
                if now < kept[0] + FRESH_SECONDS:
                    return kept[1]
                self._latest[id] = now, kept[1]  # while this one reads, others make do
        try:
            room = self._read(id)
        except BaseException:
            self.forget(id)
            raise
        bulletin = Bulletin(room.revision, orjson.dumps(public_state(room)))
        with self._lock:
            self._latest[id] = now, bulletin
        return bulletin

    def forget(self, id: str) -> None:
        with self._lock:
            self._latest.pop(id, None)

    async def news(self, id: str, after: int) -> bytes | None:
        """None after a quiet while, or if the class cannot be read: asking again tells why."""
        phone: asyncio.Future[bytes | None] = asyncio.get_running_loop().create_future()
        self._waiting[phone] = id, after
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        try:
            return await asyncio.wait_for(phone, LONGEST_WAIT_SECONDS)
        except TimeoutError:
            return None
        finally:
            del self._waiting[phone]

    async def _watch(self) -> None:
        while self._waiting:
            await asyncio.sleep(FRESH_SECONDS)
            ids = {id for id, _ in self._waiting.values()}
            latest = await asyncio.to_thread(self._readable, ids)
            for phone, (id, after) in self._waiting.items():
                if phone.done() or id not in ids:
                    continue
                if id not in latest:
                    phone.set_result(None)
                elif latest[id].revision > after:
                    phone.set_result(latest[id].text)

    def _readable(self, ids: Collection[str]) -> dict[str, Bulletin]:
        found = {}
        for id in ids:
            with suppress(Ended, StoreDown):
                found[id] = self.of(id)
        return found
