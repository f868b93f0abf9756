"""One of the many databases on a shared server, whose folder others may take away at any moment."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bunco_host.disk import sweep
from bunco_host.rules.errors import NotFound, TryLater
from bunco_host.store import shelf
from bunco_host.store.allowance import Allowance
from bunco_host.store.connections import make_do_with_a_full_disk
from bunco_host.store.damage import Missing, is_gone
from bunco_host.store.database import Database
from bunco_host.store.schema import upgrade
from bunco_host.store.uploads import Uploads

#: A large file takes tens of megabytes of the memory that all share.
_large_job = threading.RLock()


class SharedDatabase(Database):
    """It opens on first use. Whatever has gone was meant to go, so nothing is ever put back."""

    allowance: Allowance

    def __init__(self, path: Path, allowance: Allowance) -> None:
        super().__init__(path, allowance=allowance)

    @contextmanager
    def long_job(self, file_bytes: int) -> Iterator[None]:
        with ExitStack() as turn:
            if file_bytes >= self.allowance.large_bytes:
                if not _large_job.acquire(timeout=self.allowance.turn_seconds):
                    raise TryLater("Another large file is being worked on. Try again in a minute.")
                turn.callback(_large_job.release)
            yield

    def time_limit(self) -> Callable[[], None]:
        began = time.monotonic()

        def check() -> None:
            if time.monotonic() - began >= self.allowance.job_seconds:
                raise TryLater("That was taking too long, and has been stopped.")

        return check

    def _put_back_if_adrift(self) -> None:
        if self._anchor.adrift:
            self._anchor.abandon()

    def _get_ready(self) -> None:
        folder = self.path.parent
        make_do_with_a_full_disk(self.path)
        if is_gone(self.path):
            if not folder.exists():
                raise NotFound("Everything at this link has been deleted.")
            raise Missing(self.path)
        upgrade(self.path, create=False)
        shelf.keep_within(self.path, self.allowance)
        for place in (folder, folder / shelf.FOLDER):
            sweep(place)
        Uploads(folder).sweep()
