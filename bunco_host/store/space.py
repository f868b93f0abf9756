"""How full a database is, against its allowance."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection

from bunco_host.rules.errors import TryLater
from bunco_host.store.allowance import HEADROOM, Allowance
from bunco_host.store.connections import begun

#: Pages that a deletion has freed stay in the file, and are not counted.
USAGE = """
    SELECT (page_count - freelist_count) * page_size,
        (SELECT count(*) FROM night),
        (SELECT count(*) FROM bunco_group),
        (SELECT count(*) FROM player) + (SELECT count(*) FROM member)
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""

_WHAT_TO_DO = "Save a backup under Files and backups, then delete old nights, demos or groups to make room."


class Usage(NamedTuple):
    size: int
    nights: int
    groups: int
    people: int

    def shares_of(self, allowance: Allowance) -> list[float]:
        most = (allowance.database_bytes, allowance.nights, allowance.groups, allowance.people)
        return [used / allowed for used, allowed in zip(self, most, strict=True)]


class Space:
    """With no allowance there is always room."""

    def __init__(self, connection: Connection, allowance: Allowance | None) -> None:
        self._connection, self._allowance = connection, allowance

    def usage(self) -> Usage:
        return Usage(*begun(self._connection).execute(USAGE).fetchone())

    def require_room(self) -> None:
        """Before anything that a party in play can do without."""
        if self._allowance and max(self.usage().shares_of(self._allowance)) >= 1:
            raise TryLater(f"Your link holds as much as it can, so nothing new can be added. {_WHAT_TO_DO}")

    def refuse_overflow(self, earlier: Callable[[], Usage]) -> None:
        """At the end of every write. A deletion always passes."""
        if not self._allowance or max(shares := (now := self.usage()).shares_of(self._allowance)) <= HEADROOM:
            return
        was = earlier()
        if now.nights < was.nights or now.groups < was.groups:
            return
        if any(share > HEADROOM and new > old for share, new, old in zip(shares, now, was, strict=True)):
            raise TryLater(f"Your link is completely full, so this was not saved. {_WHAT_TO_DO}")
