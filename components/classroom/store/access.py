"""The way in to the store, which opens on first use."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from components.classroom.store.records import StoreDown

if TYPE_CHECKING:
    from components.classroom.store.classes import Classes

SWEEP_SECONDS = 300


class Store:
    def __init__(self) -> None:
        own_file = user_data_path("ucurve", appauthor=False) / "classes.sqlite3"
        self._address: str | Path = os.environ.get("UCURVE_DATABASE") or own_file
        self._classes: Classes | None = None
        self._opening, self._sweeping = threading.Lock(), threading.Lock()

    @property
    def classes(self) -> "Classes":
        with self._opening:
            from components.classroom.store.classes import Classes
            from components.classroom.store.database import Database

            self._classes = self._classes or Classes(Database(self._address))
            return self._classes

    def keep_tidy(self) -> None:
        """Erase old classes from now on, though nobody visits them. Call it after any fork."""
        if self._sweeping.acquire(blocking=False):
            threading.Thread(target=self._sweep, daemon=True).start()

    def _sweep(self) -> None:
        while True:
            time.sleep(SWEEP_SECONDS)
            if isinstance(self._address, str) or os.path.exists(self._address):
                with suppress(StoreDown):
                    self.classes.erase_expired()
