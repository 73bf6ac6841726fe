"""The way in to the store. It opens on first use, and when it hangs it holds few threads."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from components.classroom.store.records import CONNECTIONS, StoreDown

if TYPE_CHECKING:
    from components.classroom.store.classes import Classes

WAIT_SECONDS = 1.0
SWEEP_SECONDS = 300


class Store:
    def __init__(self, address: str | None = None) -> None:
        """`address` defaults to UCURVE_DATABASE, or else a file in the user's data folder."""
        own_file = user_data_path("ucurve", appauthor=False) / "classes.sqlite3"
        self._address: str | Path = address or os.environ.get("UCURVE_DATABASE") or own_file
        self._classes: Classes | None = None
        self._places = threading.Semaphore(CONNECTIONS)
        self._opening = threading.Lock()
        self._sweeping = threading.Lock()
        self._jammed = False

    @contextmanager
    def visit(self) -> Iterator["Classes"]:
        # Once a wait has been in vain nobody waits, or phones would take every thread of the labs.
        self._jammed = jammed = not self._places.acquire(
            timeout=0 if self._jammed else WAIT_SECONDS
        )
        if jammed:
            raise StoreDown("The class store is busy. The labs still work.")
        try:
            yield self._classes or self._opened()
        finally:
            self._places.release()

    def keep_tidy(self) -> None:
        """Erase old classes from now on, though nobody visits them. Call it after any fork."""
        if self._sweeping.acquire(blocking=False):
            threading.Thread(target=self._sweep, daemon=True).start()

    def _opened(self) -> "Classes":
        with self._opening:
            from components.classroom.store.classes import Classes
            from components.classroom.store.database import Database

            self._classes = self._classes or Classes(Database(self._address))
            return self._classes

    def _sweep(self) -> None:
        while True:
            time.sleep(SWEEP_SECONDS)
            if isinstance(self._address, str) or os.path.exists(self._address):
                with suppress(StoreDown), self.visit() as classes:
                    classes.erase_expired()
