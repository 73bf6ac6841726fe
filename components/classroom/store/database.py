"""A connection to SQLite or PostgreSQL. All that differs between the two is here."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, insert, make_url, select
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from components.classroom.store.records import StoreDown
from components.classroom.store.schema import METADATA, VERSION, VERSIONS

CONNECTIONS = 4  # of each process
WAIT_SECONDS, PATIENCE_SECONDS = 1, 5  # for a connection, and for an answer
# Another process may be first to set up a new file, to make the table of versions, or to fill it.
RACES = 3
UNREACHABLE = "The class store cannot be reached. The labs still work."
_log = logging.getLogger("ucurve")


class Database:
    def __init__(self, address: str | Path) -> None:
        """`address` is a database's URL, or the file of an SQLite database."""
        self._engine = _engine(address)
        self._ready = self._jammed = False
        self._places = threading.Semaphore(CONNECTIONS)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """One that changes anything must begin with an UPDATE, which both databases lock for."""
        # Once a wait has been in vain nobody waits, or phones would take every thread of the labs.
        wait = 0 if self._jammed else WAIT_SECONDS
        self._jammed = jammed = not self._places.acquire(timeout=wait)
        if jammed:
            raise StoreDown("The class store is busy. The labs still work.")
        try:
            if not self._ready:
                self._prepare()
            with self._engine.begin() as connection:
                yield connection
        except SQLAlchemyError as error:
            _log.warning("The class store failed: %s", getattr(error, "orig", error))
            raise StoreDown(UNREACHABLE) from None
        finally:
            self._places.release()

    def scrub(self) -> None:
        """SQLite's log would keep copies of rows that have been erased."""
        if self._engine.name == "sqlite":
            with self.transaction() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()

    def _prepare(self) -> None:
        version, deadline = None, time.monotonic() + PATIENCE_SECONDS
        for _ in range(RACES):
            if version is None and time.monotonic() < deadline:
                with suppress(SQLAlchemyError):
                    version = self._version()
        if (version := version or self._version()) != VERSION:
            raise StoreDown(
                f"The class store has format {version}, and this release of U-Curve reads "
                f"format {VERSION}. The labs still work."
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
        engine = create_engine(url, connect_args={"timeout": PATIENCE_SECONDS}, **options)
        event.listen(engine, "connect", _set_up_sqlite)
        return engine
    waits = {"connect_timeout": PATIENCE_SECONDS, "tcp_user_timeout": 1000 * PATIENCE_SECONDS}
    try:
        engine = create_engine(url, connect_args=waits, pool_pre_ping=True, **options)
    except ImportError:
        raise StoreDown("For PostgreSQL, install U-Curve with its “deploy” extra.") from None
    event.listen(engine, "connect", _set_up_postgresql)
    return engine


def _file_url(file: Path) -> URL:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists():
            file.touch(mode=0o600)
    except OSError as error:
        _log.warning("The class store cannot be made: %s", error)
        raise StoreDown(
            "This server has nowhere to keep a class: it needs a data folder that it can write "
            "to, or UCURVE_DATABASE. The labs still work."
        ) from None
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


def _set_up_sqlite(connection: Any, _: object) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {setting}")


def _set_up_postgresql(connection: Any, _: object) -> None:
    # A replica that hangs in a transaction must not keep its class locked.
    for limit in ("statement_timeout", "idle_in_transaction_session_timeout"):
        connection.execute(f"SET {limit} = '{PATIENCE_SECONDS}s'")
    connection.commit()
