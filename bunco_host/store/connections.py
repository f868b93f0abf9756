"""Opening SQLite with the settings that make a commit last, and saying what its troubles mean."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

from sqlalchemy import Connection, Engine, NullPool, QueuePool, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.util import LRUCache

from bunco_host.rules.errors import Unavailable

BUSY_SECONDS = 5.0
_FRUGAL_CACHE_KB = 128
_FRUGAL_LOG_BYTES = 4 * 2**20

_UNWRITABLE = (
    "Bunco Host cannot write to {path}. Check that the disk has room and the folder can be changed, "
    "then try again."
)
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_NO_ROOM_FOR_INDEX = (sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "Another program is using the database {path}. Close it, then try again.",
    sqlite3.SQLITE_FULL: "The disk is full, so this was not saved. Make some room, then try again.",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_IOERR: _UNWRITABLE,
}
_NO_SAVING_ONLINE = (
    "The server cannot save anything right now. What was saved before is safe. Try again later, and if it "
    "goes on, tell whoever runs this site."
)
_TROUBLES_ONLINE = {
    sqlite3.SQLITE_BUSY: "Your nights are busy with something else for a moment. Try again.",
    sqlite3.SQLITE_FULL: "The server is out of room, so this was not saved. Tell whoever runs this site.",
}

#: Databases whose log is indexed in memory. Every connection of a process must agree about that.
_indexed_in_memory: set[Path] = set()

#: A compiled statement is remembered by its dialect, so all engines share this one's, and compile each once.
_MODEL = create_engine("sqlite://", poolclass=NullPool)
_MODEL.connect().close()
_COMPILED: LRUCache[Any, Any] = LRUCache(500)


class Unreadable(Unavailable):
    """The file itself is at fault, and not the disk or another program."""


class Damaged(Unreadable):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The database {path} is damaged. Restore a backup, in the Bunco Host window or under "
            "Files and backups.",
            online="The file that holds your nights is damaged. Restore a backup under Files and backups.",
        )


def log_files(path: Path) -> list[Path]:
    """The write-ahead log and its index."""
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm")]


def _address(path: Path, query: str) -> str:
    """Not `Path.as_uri`, whose form of a Windows network path SQLite refuses."""
    whole = path.absolute().as_posix()
    return f"file://{'' if whole.startswith('/') else '/'}{quote(os.fsencode(whole))}?{query}"


def open_file(path: Path, query: str = "mode=rw") -> sqlite3.Connection:
    """By default a missing file is an error: a new, empty one would pass for the host's data."""
    if path in _indexed_in_memory:
        query += "&vfs=unix-excl"
    return sqlite3.connect(
        _address(path, query), BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def open_to_write(path: Path, foreign_keys: bool = True, create: bool = False) -> sqlite3.Connection:
    connection = open_file(path, "mode=rwc" if create else "mode=rw")
    try:
        # On a Mac, a plain sync stops at the drive's own cache, which a power cut empties.
        connection.execute("PRAGMA fullfsync=ON")
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute(f"PRAGMA foreign_keys={int(foreign_keys)}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def is_sound(connection: sqlite3.Connection) -> bool:
    try:
        return connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF in _CORRUPT:
            return False
        raise


def make_do_with_a_full_disk(path: Path) -> None:
    """Even reading needs room for the log's index. Without it we can still go on, as the file's only user."""
    try:
        open_to_write(path).close()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorcode", 0) in _NO_ROOM_FOR_INDEX and os.name == "posix":
            _indexed_in_memory.add(path)


def connect(path: Path, foreign_keys: bool = True, create: bool = False, frugal: bool = False) -> Engine:
    """A `frugal` one is for a process that has hundreds open."""

    def opened() -> Any:
        connection = open_to_write(path, foreign_keys, create)
        if frugal:
            connection.execute(f"PRAGMA cache_size=-{_FRUGAL_CACHE_KB}")
            connection.execute(f"PRAGMA journal_size_limit={_FRUGAL_LOG_BYTES}")
        return connection

    pool = QueuePool(opened, pool_size=1 if frugal else 5, max_overflow=-1, dialect=_MODEL.dialect)
    engine = Engine(pool, _MODEL.dialect, _MODEL.url, execution_options={"compiled_cache": _COMPILED})
    event.listen(engine, "begin", begun)
    return engine


def begun(connection: Connection) -> sqlite3.Connection:
    """SQLite's own connection, within a transaction that ends as `connection`'s does."""
    driver = cast("sqlite3.Connection", connection.connection.dbapi_connection)
    if not driver.in_transaction:
        # A plain BEGIN that later writes fails at once if anyone else has written meanwhile.
        driver.execute("BEGIN IMMEDIATE" if connection.get_execution_options().get("writing") else "BEGIN")
    return driver


@contextmanager
def nonsense_is_damage(path: Path) -> Iterator[None]:
    """Around `explained`, for questions that any sound database can answer."""
    try:
        yield
    except (DBAPIError, sqlite3.Error, UnicodeDecodeError) as error:
        raise Damaged(path) from error


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn trouble with the disk or the file into a sentence. Bugs pass through."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        primary_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if primary_code in _CORRUPT:
            raise Damaged(path) from error
        if primary_code not in _TROUBLES:
            raise
        online = _TROUBLES_ONLINE.get(primary_code, _NO_SAVING_ONLINE)
        raise Unavailable(_TROUBLES[primary_code].format(path=path), online=online) from error
