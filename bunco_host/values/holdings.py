"""What a backup holds, and what restoring it would do."""

import datetime as dt
from typing import NamedTuple

from bunco_host.values.digests import digest
from bunco_host.values.night import Status


class Held(NamedTuple):
    """A night, or, with no date, a group."""

    key: str
    name: str
    #: Differs between two copies of which one has been changed.
    mark: int
    date: dt.date | None = None
    status: Status | None = None
    round_number: int = 0
    demo: bool = False


class Changes(NamedTuple):
    brought_back: list[Held]
    removed: list[Held]
    #: Each as it is now, and as it would be.
    changed: list[tuple[Held, Held]]

    @property
    def losses(self) -> str:
        """Differs whenever another night or group would be removed or replaced."""
        keys = [sorted(held.key for held in self.removed), sorted(held.key for held, _ in self.changed)]
        return digest(keys)


class Holdings(NamedTuple):
    #: The latest first.
    nights: list[Held]
    groups: list[Held]

    @property
    def by_key(self) -> dict[str, Held]:
        return {held.key: held for held in (*self.groups, *self.nights)}

    def changes_to(self, backup: "Holdings") -> Changes:
        here, there = self.by_key, backup.by_key
        return Changes(
            [held for key, held in there.items() if key not in here],
            [held for key, held in here.items() if key not in there],
            [(held, there[key]) for key, held in here.items() if there.get(key, held).mark != held.mark],
        )
