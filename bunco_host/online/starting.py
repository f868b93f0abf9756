"""Who may start a club."""

import hmac
import logging
import math
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from werkzeug.exceptions import Forbidden, TooManyRequests

from bunco_host.online import limits
from bunco_host.online.clubs import NO_ROOM, Clubs
from bunco_host.online.quota import Quota
from bunco_host.online.settings import Settings
from bunco_host.online.sign_in import host_link
from bunco_host.rules.errors import TryLater
from bunco_host.rules.names import counted
from bunco_host.web.pin import REPEAT_SECONDS

_HOUR = 3600

log = logging.getLogger(__name__)


class Started(NamedTuple):
    id: str
    key: str
    link: str


class Starter:
    def __init__(self, clubs: Clubs, settings: Settings, clock: Callable[[], float] = time.monotonic) -> None:
        self._clubs, self._settings, self._clock = clubs, settings, clock
        self._lock = threading.Lock()
        self._starts = Quota(settings.clubs_per_hour, _HOUR, clock)
        self._wrong_invites = Quota(limits.WRONG_INVITES_PER_HOUR, _HOUR, clock)
        #: By caller and tap: what it started, and when a repeat of it stops being one.
        self._lately: dict[tuple[str, str], tuple[Started, float]] = {}

    def start(self, caller: str, invite: str, tap: str = "") -> Started:
        """A `tap` that is repeated gets the same club."""
        with self._lock:
            now = self._clock()
            self._lately = {known: entry for known, entry in self._lately.items() if entry[1] > now}
            if (again := self._lately.get((caller, tap))) and self._clubs.has(again[0].id):
                return again[0]
            self._check(caller, invite)
            club_id, keys = self._clubs.start()
            self._starts.take(caller)
            log.info("Club %s was started.", club_id)
            started = Started(club_id, keys.link_key, host_link(self._settings.address, club_id, keys))
            if tap:
                self._lately[caller, tap] = started, now + REPEAT_SECONDS
            return started

    def _check(self, caller: str, invite: str) -> None:
        if not self._settings.clubs_per_hour:
            raise Forbidden("This Bunco Host is not taking anyone new. If you have a link, it still works.")
        if self._settings.invite_code:
            self._check_invite(caller, invite)
        _refuse_for(self._starts.wait(caller), "Too many new links have been made from your network.")
        if not self._clubs.has_room():
            raise TryLater(NO_ROOM)

    def _check_invite(self, caller: str, invite: str) -> None:
        _refuse_for(self._wrong_invites.wait(caller), "Too many wrong invite codes.")
        if not invite.strip():
            raise Forbidden("You need an invite code. Ask whoever sent you here.")
        if not hmac.compare_digest(_plain(invite), _plain(self._settings.invite_code)):
            self._wrong_invites.take(caller)
            raise Forbidden("That is not the invite code. Check it with whoever sent you here.")


def _plain(code: str) -> bytes:
    """A tablet's keyboard adds capitals and spaces."""
    return "".join(code.split()).casefold().encode(errors="backslashreplace")


def _refuse_for(seconds: int, why: str) -> None:
    if seconds:
        wait = counted(math.ceil(seconds / 60), "minute")
        raise TooManyRequests(f"{why} Wait {wait}, then try again.", retry_after=seconds)
