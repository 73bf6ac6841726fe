"""An SQLite database's files, which someone may delete or replace while they are open.

SQLite would go on writing to the old ones, and report success.
"""

import logging
import os
from pathlib import Path

from components.classroom.store.records import StoreDown
from core.language import tr

COMPANIONS = ("-wal", "-shm")


def create(file: Path) -> None:
    """If it is not there."""
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists():
            for ending in COMPANIONS:  # those of a deleted database would damage this one
                Path(f"{file}{ending}").unlink(missing_ok=True)
            file.touch(mode=0o600)
    except OSError as error:
        logging.getLogger("ucurve").warning("The class store cannot be made: %s", error)
        said = tr(
            "This server has nowhere to keep a class: it needs a data folder that it can write "
            "to, or UCURVE_DATABASE. The labs still work."
        )
        raise StoreDown(said) from None


def identity(file: Path) -> list[int | None]:
    """Which files have the database's names at this moment."""
    real = os.path.realpath(file)  # SQLite follows links before it adds an ending
    return [_inode(f"{real}{ending}") for ending in ("", *COMPANIONS)]


def _inode(name: str) -> int | None:
    try:
        return os.stat(name).st_ino
    except OSError:
        return None
