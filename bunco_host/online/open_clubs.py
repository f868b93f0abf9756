"""The clubs that are in use, of which only so many are kept open."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bunco_host.online import limits
from bunco_host.online.clubs import Clubs, NoSuchClub
from bunco_host.web.site import Site

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Open:
    site: Site
    #: Its folder's. The operator may delete a club, or put another copy in its place, while it is open.
    inode: int
    users: int = 0
    wanted_at: float = 0


class OpenClubs:
    def __init__(
        self, clubs: Clubs, open_site: Callable[[Path], Site], clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`open_site` must be quick, since every request waits for it."""
        self._clubs, self._open_site, self._clock = clubs, open_site, clock
        self._lock = threading.Lock()
        #: The longest unwanted comes first.
        self._open: OrderedDict[str, _Open] = OrderedDict()
        #: No new request gets these, and each is closed once its last has been answered.
        self._leaving: list[_Open] = []

    def __len__(self) -> int:
        return len(self._open)

    @contextmanager
    def using(self, club_id: str) -> Iterator[Site]:
        """It stays open until the block ends."""
        held = None
        try:
            with self._lock:
                held = self._take(club_id)
            yield held.site
        finally:
            with self._lock:
                if held:
                    held.users -= 1
            self._close_leavers()

    def delete(self, club_id: str) -> None:
        self._clubs.delete(club_id)
        with self._lock:
            self._let_go(club_id)
        self._close_leavers()

    def delete_if(self, club_id: str, still_due: Callable[[], bool]) -> bool:
        """Unless it is open. Nobody can open it between the question and the deletion."""
        with self._lock:
            if due := club_id not in self._open and still_due():
                self._clubs.delete(club_id)
            return due

    def close_idle(self, seconds: float = limits.IDLE_SECONDS) -> None:
        """Also those that the operator has deleted, whose files stay on the disk while we hold them."""
        with self._lock:
            since = self._clock() - seconds
            for club_id, held in list(self._open.items()):
                if (held.wanted_at <= since and not held.users) or not self._clubs.has(club_id):
                    self._let_go(club_id)
        self._close_leavers()

    def _take(self, club_id: str) -> _Open:
        folder = self._clubs.folder / club_id
        try:
            inode = folder.stat().st_ino
        except FileNotFoundError as error:
            self._let_go(club_id)
            raise NoSuchClub from error
        if not (held := self._open.get(club_id)) or held.inode != inode:
            self._let_go(club_id)
            self._make_room()
            held = self._open[club_id] = _Open(self._open_site(folder), inode)
        self._open.move_to_end(club_id)
        held.users += 1
        held.wanted_at = self._clock()
        return held

    def _make_room(self) -> None:
        # One in use stays, or its next request would write past the lock that its writers queue on.
        unused = [club_id for club_id, held in self._open.items() if not held.users]
        for club_id in unused[: max(len(self._open) + 1 - limits.OPEN_CLUBS, 0)]:
            self._let_go(club_id)

    def _let_go(self, club_id: str) -> None:
        if held := self._open.pop(club_id, None):
            self._leaving.append(held)

    def _close_leavers(self) -> None:
        """Outside the lock, since closing writes to the disk."""
        with self._lock:
            done = [held for held in self._leaving if not held.users]
            self._leaving = [held for held in self._leaving if held.users]
        for held in done:
            # One club's trouble must not fail the request of another that happened to close it.
            try:
                held.site.db.close()
            except Exception:
                log.exception("A club could not be closed.")
