"""One data folder's database, and its transactions."""

import datetime as dt
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection

from bunco_host.store.anchor import Anchor
from bunco_host.store.clock import SteadyClock
from bunco_host.store.connections import connect, explained
from bunco_host.store.work import Work

#: Longer than SQLite lets another process sleep between tries for the lock.
_LONGEST_REST = 0.15


class Database:
    def __init__(self, path: Path, now: Callable[[], dt.datetime] | None = None) -> None:
        self.path = path
        self.now = now or SteadyClock()
        self._engine = connect(path)
        self._writer = self._engine.execution_options(writing=True)
        self._anchor = Anchor(path, let_go=self._engine.dispose)
        # Our own threads queue here. SQLite's busy handler would have them sleep and retry instead.
        self._turn = threading.RLock()

    @contextmanager
    def reading(self) -> Iterator[Work]:
        """One consistent view, which never waits for a writer."""
        self.check_file()
        with explained(self.path), self._engine.connect() as connection:
            yield self._work(connection)

    @contextmanager
    def writing(self) -> Iterator[Work]:
        """All or nothing, and on the disk by the time that the block ends."""
        with self.paused():
            with explained(self.path), self._writer.begin() as connection:
                yield self._work(connection)
            self.check_file()

    @contextmanager
    def writing_in_turns(self) -> Iterator[Work]:
        """One step of a long job. It rests afterward, or the next step would take the lock before a save."""
        with self.writing() as work:
            began = time.monotonic()
            yield work
        time.sleep(min((time.monotonic() - began) / 2, _LONGEST_REST))

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Holds off our own writers."""
        with self._turn:
            self.check_file()
            yield

    def check_file(self) -> None:
        """Make sure that what we have open is what the next start will find."""
        if not self._anchor.holds():
            with self._turn:
                self._anchor.secure(self.now())

    def close(self) -> None:
        with self._turn:
            self._anchor.release()

    def _work(self, connection: Connection) -> Work:
        return Work(connection, self.path.parent, self.now(), committed=self.reading)
