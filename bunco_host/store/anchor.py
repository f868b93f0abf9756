"""Noticing that the database has been deleted or moved while it is open, and putting it back.

On Linux and macOS such a file goes on taking commits, and loses them all when the app stops.
"""

import datetime as dt
import logging
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bunco_host.rules.errors import Unavailable
from bunco_host.store import shelf
from bunco_host.store.connections import explained, is_sound, log_files, nonsense_is_damage, open_to_write
from bunco_host.store.copies import copy_whole

log = logging.getLogger(__name__)


class Anchor:
    """Keeps one connection open, which can still read everything whatever becomes of the files' names."""

    def __init__(self, path: Path, let_go: Callable[[], None]) -> None:
        """`let_go` closes every other connection."""
        self._path, self._let_go = path, let_go
        self._log_files = log_files(path)
        self._connection: sqlite3.Connection | None = None
        #: The files that it has open, each with its inode once that is known.
        self._files: dict[Path, int | None] = {}
        self._rescued: Path | None = None
        #: Stands for the connection, since each counts changes from its own beginning.
        self._hold = object()
        self._asking = threading.Lock()

    @property
    def adrift(self) -> bool:
        return not all(map(self._is_ours, list(self._files)))

    @property
    def holds(self) -> bool:
        return self._connection is not None and not self.adrift

    def stamp(self) -> object:
        """SQLite counts what other connections commit, and this one never writes."""
        with self._asking, suppress(sqlite3.Error):
            if self._connection and not self.adrift:
                return self._hold, self._connection.execute("PRAGMA data_version").fetchall()
        return None

    def take_hold(self) -> None:
        """This and `put_back` are for one thread at a time, with none writing."""
        if self._connection is None:
            with nonsense_is_damage(self._path), explained(self._path):
                connection = open_to_write(self._path)
                # The log is opened by the first read.
                connection.execute("PRAGMA schema_version")
            self._files = {file: _inode(file) for file in (self._path, *self._log_files) if file.exists()}
            self._connection = connection

    def release(self) -> None:
        self._let_go()
        with self._asking:
            if self._connection:
                self._connection.close()
            self._connection, self._files, self._rescued, self._hold = None, {}, None, object()

    def abandon(self) -> None:
        """Let go of files that were taken away, leaving whatever has their names now."""
        if self._path.exists() and not self._is_ours(self._path):
            with suppress(OSError):
                self._drop_our_log()
        self.release()

    def put_back(self, now: dt.datetime) -> None:
        assert self._connection
        replaced = self._path.exists() and not self._is_ours(self._path)
        if replaced and not is_sound(self._connection):
            # A restore has set our damaged file aside, and what it put in its place is the one to use.
            self.release()
            return
        if not (self._rescued and self._rescued.exists()):
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
            self._rescued = shelf.add(self._path, shelf.Reason.RESCUED, now, source=self._connection)
        if replaced:
            self._drop_our_log()
            raise Unavailable(
                f"The database {self._path} was replaced while Bunco Host was running. Stop Bunco Host and "
                "start it again. Everything that was saved until now is under Files and backups."
            )
        copy_whole(self._connection, self._path, stale=self._log_files)
        self.release()
        log.warning("%s was deleted or moved while in use, and has been put back.", self._path)

    def _drop_our_log(self) -> None:
        """SQLite would play it into the database that has replaced ours, and wreck that."""
        for file in filter(self._is_ours, self._log_files):
            file.unlink(missing_ok=True)

    def _is_ours(self, file: Path) -> bool:
        files = self._files
        try:
            found = _inode(file)
        except OSError:
            return False
        if file in files and files[file] is None:
            files[file] = found
        return file in files and files[file] == found


def _inode(file: Path) -> int | None:
    """None while it is empty, since on a memory stick it then has no lasting number."""
    found = file.stat()
    return found.st_ino if found.st_size else None
