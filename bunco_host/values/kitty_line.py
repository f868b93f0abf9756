"""Money that goes into or out of a group's kitty between nights, and counts of what is in it."""

import datetime as dt
import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

MAX_KITTY_LINES = 2000
COUNT_LABEL = "Counted"
#: A key has 64 characters.
MOST_MARKED = 8

_COUNT_KEY = re.compile("count[0-9]{8}((?:[0-9a-f]{6})*)")


class KittyLine(NamedTuple):
    #: Chosen before it is stored, so that sending it twice makes one line.
    key: str
    date: dt.date
    label: str
    #: Less than nothing for money going out. For a count, all that was in the kitty.
    cents: int

    @classmethod
    def of_count(cls, date: dt.date, cents: int, held: Iterable[str]) -> "KittyLine":
        """Nothing has a time of day, so its key marks the nights and lines of its own day that it `held`."""
        marks = "".join(sorted(map(_mark, held)))
        return cls(f"count{date:%Y%m%d}{marks}", date, COUNT_LABEL, cents)

    @property
    def is_count(self) -> bool:
        return bool(_COUNT_KEY.fullmatch(self.key))

    def holds(self, key: str, date: dt.date) -> bool:
        """Whether this is a count that already had the money of that night or line in it."""
        found = _COUNT_KEY.fullmatch(self.key)
        return bool(found and (date < self.date or _mark(key) in re.findall(".{6}", found[1])))


def _mark(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:6]
