"""A connection to SQLite or PostgreSQL. All that differs between the two is here."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, insert, make_url, select
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from components.classroom.store import sqlite_file
from components.classroom.store.records import StoreDown
from components.classroom.store.schema import METADATA, VERSION, VERSIONS
from core.language import N_, tr

CONNECTIONS = 4  # of each process
WAIT_SECONDS, PATIENCE_SECONDS = 1, 5  # for a connection, and for an answer
# Another process may be first to set up a new file, to make the table of versions, or to fill it.
RACES = 3
UNREACHABLE = N_("The class store cannot be reached. The labs still work.")
UNWRITABLE = N_("The class store can save nothing: its disk may be full or read-only.")
WRITE_FAILURES = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN")
CHECKPOINT = "PRAGMA wal_checkpoint(TRUNCATE)"
_log = logging.getLogger("ucurve")


class Database:
    def __init__(self, address: str | Path) -> None:
        """`address` is a database's URL, or the file of an SQLite database."""
        self._engine = _engine(address)
        is_file = self._engine.name == "sqlite"
        self._file = Path(str(self._engine.url.database)) if is_file else None
        if file := self._file:
            event.listen(self._engine, "do_connect", lambda *_: sqlite_file.create(file))
            event.listen(self._engine, "connect", partial(_set_up_sqlite, file))
        self._ready = self._jammed = False
        self._places = threading.Semaphore(CONNECTIONS)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """One that changes anything must begin with an UPDATE, which both databases lock for."""
        # Once a wait has been in vain nobody waits, or phones would take every thread of the labs.
        wait = 0 if self._jammed else WAIT_SECONDS
        self._jammed = jammed = not self._places.acquire(timeout=wait)
        if jammed:
            raise StoreDown(tr("The class store is busy. The labs still work."))
        try:
            if not self._ready:
                self._prepare()
            with self._engine.connect() as connection:
                self._require_same_files(connection)
                with connection.begin():
                    yield connection
                self._require_same_files(connection)
        except SQLAlchemyError as error:
            _log.warning("The class store failed: %s", cause := getattr(error, "orig", error))
            self._ready &= not self._file  # it may be a new file, with no tables yet
            unwritable = getattr(cause, "sqlite_errorname", "").startswith(WRITE_FAILURES)
            raise StoreDown(tr(UNWRITABLE if unwritable else UNREACHABLE)) from None
        finally:
            self._places.release()

    def scrub(self) -> None:
        """SQLite's log would keep copies of rows that have been erased."""
        if self._file:
            with self.transaction() as connection:
                connection.exec_driver_sql(CHECKPOINT)

    def close(self) -> None:
        self._engine.dispose()

    def _require_same_files(self, connection: Connection) -> None:
        """What went into a file that has lost its name is not stored. The next try starts anew."""
        if self._file is None or connection.info["files"] == sqlite_file.identity(self._file):
            return
        _log.warning("The class store's files were deleted or replaced: %s", self._file)
        with suppress(sqlite3.Error):  # if only the log has gone, this saves what was in it
            connection.connection.cursor().execute(CHECKPOINT)
        connection.invalidate()
        self._engine.dispose()
        self._ready = False
        raise StoreDown(tr(UNREACHABLE))

    def _prepare(self) -> None:
        version, deadline = None, time.monotonic() + PATIENCE_SECONDS
        for _ in range(RACES):
            if version is None and time.monotonic() < deadline:
                with suppress(SQLAlchemyError):
                    version = self._version()
        if (version := version or self._version()) != VERSION:
            raise StoreDown(
                tr(
                    "The class store has format {version}, and this release of "
                    "U-Curve reads format {other_version}. The labs still work.",
                    version=version,
                    other_version=VERSION,
                )
            )
        self._ready = True

    def _version(self) -> int:
        with self._engine.begin() as connection:
            VERSIONS.create(connection, checkfirst=True)
            if found := connection.scalar(select(VERSIONS.c.version)):
                return int(found)
            connection.execute(insert(VERSIONS).values(id=1, version=VERSION))
            METADATA.create_all(connection)
            return VERSION


def _engine(address: str | Path) -> Engine:
    url = _file_url(address) if isinstance(address, Path) else _given_url(address)
    options = {"pool_size": CONNECTIONS, "hide_parameters": True}
    if url.drivername == "sqlite":
        return create_engine(url, connect_args={"timeout": PATIENCE_SECONDS}, **options)
    waits = {"connect_timeout": PATIENCE_SECONDS, "tcp_user_timeout": 1000 * PATIENCE_SECONDS}
    try:
        engine = create_engine(url, connect_args=waits, pool_pre_ping=True, **options)
    except ImportError:
        raise StoreDown("For PostgreSQL, install U-Curve with its “deploy” extra.") from None
    event.listen(engine, "connect", _set_up_postgresql)
    return engine


def _file_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def _given_url(address: str) -> URL:
    with suppress(ArgumentError, ValueError):
        url = make_url(address)
        if url.get_backend_name() in ("postgres", "postgresql"):
            return url.set(drivername="postgresql+psycopg")
        if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
            return _file_url(Path(str(url.database)))
    raise StoreDown(
        "UCURVE_DATABASE must look like postgresql://user:password@host/name or sqlite:///file. "
        "The labs still work."
    )


def _set_up_sqlite(file: Path, connection: Any, record: Any) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {setting}")
    connection.execute("PRAGMA user_version").fetchall()  # the first reading opens the log
    record.info["files"] = sqlite_file.identity(file)


def _set_up_postgresql(connection: Any, _: object) -> None:
    # A replica that hangs in a transaction must not keep its class locked.
    for limit in ("statement_timeout", "idle_in_transaction_session_timeout"):
        connection.execute(f"SET {limit} = '{PATIENCE_SECONDS}s'")
    connection.commit()
