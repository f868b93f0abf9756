"""Connections and transactions."""

import datetime as dt
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from bunco_host.rules.errors import Unavailable

__all__ = ["Database", "Session", "connect", "explained"]

BUSY_SECONDS = 5.0

_DAMAGED = (
    "The database {path} is damaged. Stop Bunco Host, then run “bunco-host restore FILE” with the newest "
    "file in the backups folder beside it."
)
_UNWRITABLE = (
    "Bunco Host cannot write to {path}. Check the disk and the folder’s permissions, then try again."
)
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "Another program is using the database {path}. Close it, then try again.",
    sqlite3.SQLITE_FULL: "The disk is full, so this was not saved. Make some room, then try again.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_IOERR: _UNWRITABLE,
}


def utc_now() -> dt.datetime:
    return dt.datetime.now(dt.UTC).replace(tzinfo=None)


class Database:
    def __init__(self, path: Path, now: Callable[[], dt.datetime] = utc_now) -> None:
        self.path = path
        self.now = now
        self.engine = connect(path)
        self._writer = self.engine.execution_options(writing=True)
        # Our own threads queue here. SQLite's busy handler would have them sleep and retry instead.
        self._turn = threading.Lock()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One consistent view, which never waits for a writer."""
        with explained(self.path), Session(self.engine) as session:
            yield session

    @contextmanager
    def glancing(self) -> Iterator[Connection]:
        """For a single statement, asked too often to be worth a session."""
        with explained(self.path), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """All or nothing, and on the disk by the time that the block ends."""
        with self._turn, explained(self.path), Session(self._writer) as session, session.begin():
            yield session

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Holds off our own writers."""
        with self._turn:
            yield

    def close(self) -> None:
        self.engine.dispose()


def connect(path: Path, foreign_keys: bool = True) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        max_overflow=-1,
    )

    @event.listens_for(engine, "connect")
    def set_pragmas(connection: sqlite3.Connection, _record: Any) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute(f"PRAGMA foreign_keys={int(foreign_keys)}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A plain BEGIN that later writes fails at once if anyone else has written meanwhile.
        writing = connection.get_execution_options().get("writing")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    return engine


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn trouble with the disk or the file into a sentence. Bugs pass through."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        primary_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if primary_code not in _TROUBLES:
            raise
        raise Unavailable(_TROUBLES[primary_code].format(path=path)) from error
