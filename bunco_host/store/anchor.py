"""Noticing that the database has been deleted or moved while it is open, and putting it back.

On Linux and macOS such a file goes on taking commits, and loses them all when the app stops.
"""

import datetime as dt
import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path

from bunco_host.rules.errors import Unavailable
from bunco_host.store import shelf
from bunco_host.store.connections import explained, open_to_write
from bunco_host.store.copies import copy_whole

log = logging.getLogger(__name__)


class Anchor:
    """Keeps one connection open, which can still read everything whatever becomes of the files' names."""

    def __init__(self, path: Path, let_go: Callable[[], None]) -> None:
        """`let_go` closes every other connection."""
        self._path, self._let_go = path, let_go
        self._log_files = [path.with_name(path.name + ending) for ending in ("-wal", "-shm")]
        self._files: list[Path] = []
        self._connection: sqlite3.Connection | None = None
        self._inodes: dict[Path, int] = {}
        self._rescued: Path | None = None

    def holds(self) -> bool:
        return self._connection is not None and all(map(self._is_ours, self._files))

    def secure(self, now: dt.datetime) -> None:
        """Only one thread at a time may call this, and none may be writing."""
        if self._connection and not self.holds():
            self._put_back(self._connection, now)
        if self._connection is None:
            with explained(self._path):
                connection = open_to_write(self._path)
                # The log is opened by the first read.
                connection.execute("PRAGMA schema_version")
            self._files = [self._path, *filter(Path.exists, self._log_files)]
            self._connection = connection
            # This notes which files they are.
            self.holds()

    def release(self) -> None:
        self._let_go()
        if self._connection:
            self._connection.close()
        self._connection, self._inodes, self._rescued = None, {}, None

    def _is_ours(self, file: Path) -> bool:
        try:
            found = file.stat()
        except OSError:
            return False
        # On a memory stick, an empty file has no lasting number yet.
        if found.st_size:
            self._inodes.setdefault(file, found.st_ino)
        return self._inodes.get(file, found.st_ino) == found.st_ino

    def _put_back(self, connection: sqlite3.Connection, now: dt.datetime) -> None:
        if not (self._rescued and self._rescued.exists()):
            self._rescued = shelf.add(self._path, shelf.Reason.RESCUED, now, source=connection)
        if self._path.exists() and not self._is_ours(self._path):
            raise Unavailable(
                f"The database {self._path} was replaced while Bunco Host was running. Stop Bunco Host and "
                "start it again. Everything that was saved until now is under Files and backups."
            )
        copy_whole(connection, self._path, stale=self._log_files)
        self.release()
        log.warning("%s was deleted or moved while in use, and has been put back.", self._path)
