"""One data folder's database, and its transactions."""

import datetime as dt
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO
from weakref import WeakSet

from sqlalchemy import Connection

from bunco_host.rules.errors import Unavailable
from bunco_host.store.allowance import Allowance
from bunco_host.store.anchor import Anchor
from bunco_host.store.clock import SteadyClock, utc_now
from bunco_host.store.connections import connect, explained, log_files, open_file
from bunco_host.store.space import Usage
from bunco_host.store.work import Work

#: Longer than SQLite lets another process sleep between tries for the lock.
_LONGEST_REST = 0.15

log = logging.getLogger(__name__)


class Database:
    def __init__(
        self, path: Path, now: Callable[[], dt.datetime] | None = None, allowance: Allowance | None = None
    ) -> None:
        self.path, self._folder = path, path.parent
        #: None on the host's own computer.
        self.allowance = allowance
        self.now = now or SteadyClock()
        #: Copies of it that have been handed out to be sent.
        self.downloads: WeakSet[IO[bytes]] = WeakSet()
        #: For whoever else keeps a file in the folder, which may have gone too.
        self.on_put_back: Callable[[], None] = lambda: None
        self._engine = connect(path, frugal=allowance is not None)
        self._writer = self._engine.execution_options(writing=True)
        self._anchor = Anchor(path, let_go=self._engine.dispose)
        # Our own threads queue here. SQLite's busy handler would have them sleep and retry instead.
        self._turn = threading.RLock()

    @contextmanager
    def reading(self) -> Iterator[Work]:
        """One consistent view, which never waits for a writer."""
        self.keep_hold()
        with self._committed() as work:
            yield work

    @contextmanager
    def writing(self) -> Iterator[Work]:
        """All or nothing, and on the disk by the time that the block ends."""
        with self.paused():
            with explained(self.path), self._writer.begin() as connection:
                yield (work := self._work(connection))
                work.space.refuse_overflow(self._committed_usage)
            self.keep_hold()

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
            self.keep_hold()
            yield

    @contextmanager
    def long_job(self, file_bytes: int) -> Iterator[None]:
        """Around work on a whole file, which on a shared server may have to wait its turn."""
        yield

    def time_limit(self) -> Callable[[], None]:
        """Call what it gives between a job's steps. On a shared server, that raises once time is up."""
        return lambda: None

    def keep_hold(self) -> None:
        """See to it that what we have open is what the next start will find, putting it back if need be."""
        if not self._anchor.holds:
            with self._turn:
                self._put_back_if_adrift()
                if not self._anchor.holds:
                    self._get_ready()
                    self._anchor.take_hold()

    def close(self) -> None:
        with self._turn:
            try:
                self._put_back_if_adrift()
            except Unavailable as error:
                log.warning("%s", error)
            self._anchor.release()

    def stamp(self) -> object:
        """Equal to an earlier one only if no program has saved since. None if that cannot be told."""
        return self._anchor.stamp()

    def size(self) -> int:
        """Of a copy. The log is mostly the same pages again, so it counts only if they are damaged."""
        with suppress(sqlite3.Error, UnicodeDecodeError), closing(open_file(self.path)) as connection:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return int(connection.execute(query).fetchone()[0])
        size = 0
        for part in (self.path, *log_files(self.path)):
            with suppress(OSError):
                size += part.stat().st_size
        return size

    def wall_time(self) -> dt.datetime:
        """For dates that the host reads, which should agree with her computer's clock."""
        return utc_now() if isinstance(self.now, SteadyClock) else self.now()

    def _get_ready(self) -> None:
        """Before taking hold of the file. On a laptop, opening the folder has seen to everything."""

    def _put_back_if_adrift(self) -> None:
        if self._anchor.adrift:
            with explained(self.path):
                self._anchor.put_back(self.wall_time())
            self.on_put_back()

    @contextmanager
    def _committed(self) -> Iterator[Work]:
        """Safe within a write, where putting the file back would strand the transaction."""
        with explained(self.path), self._engine.connect() as connection:
            yield self._work(connection)

    def _committed_usage(self) -> Usage:
        with self._committed() as work:
            return work.space.usage()

    def _work(self, connection: Connection) -> Work:
        return Work(connection, self._folder, self.now(), self._committed, self.allowance)
