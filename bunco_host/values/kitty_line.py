"""Money that goes into or out of a group's kitty between nights, and counts of what is in it."""

import datetime as dt
import hashlib
from collections.abc import Iterable
from typing import NamedTuple

MAX_KITTY_LINES = 2000


class KittyLine(NamedTuple):
    #: Made with the line, so that saving it twice keeps one.
    key: str
    date: dt.date
    label: str
    #: Less than nothing for money going out. For a count, all that was in the kitty.
    cents: int
    #: None unless it is a count. Nothing has a time of day, and dates get corrected, so these are the keys
    #: of the latest nights and lines, whose money it had whatever their dates.
    held: tuple[str, ...] | None = None

    @classmethod
    def of_count(cls, date: dt.date, cents: int, held: Iterable[str]) -> "KittyLine":
        """Its key follows from what it says, so the same count made on two computers is one."""
        keys = tuple(sorted(held))
        key = hashlib.sha256(f"{date} {cents} {' '.join(keys)}".encode()).hexdigest()[:32]
        return cls(key, date, "Counted", cents, keys)

    @property
    def is_count(self) -> bool:
        return self.held is not None

    def holds(self, key: str, date: dt.date) -> bool:
        """Whether this is a count that already had the money of that night or line in it."""
        return self.held is not None and (date < self.date or key in self.held)
