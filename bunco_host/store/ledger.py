"""What must never be wound back: which links have been ended, and how far each night's revision got.

It is a file beside the database, since it has to outlast a deletion, a restore, and the database itself.
"""

import json
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from bunco_host.disk import write_whole
from bunco_host.values.night import Night

LEDGER_FILE = "links.json"
#: Nights, the latest noted. No host gets near it, but a program that makes and deletes them would.
_MOST = 10_000

log = logging.getLogger(__name__)


class Entry(NamedTuple):
    links: int = 0
    phones: bool = True
    revision: int = 0


def group_entry(key: str) -> str:
    """What a group's members' link is filed under. No night's key has a colon."""
    return f"group:{key}"


class Ledger:
    """Write it only while holding the database's write lock."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self) -> dict[str, Entry]:
        """By each night's key."""
        try:
            stored = json.loads((self._folder / LEDGER_FILE).read_bytes())
            return {
                key: Entry(int(e["links"]), bool(e["phones"]), int(e["revision"]))
                for key, e in stored.items()
            }
        except (OSError, ValueError, TypeError, KeyError, AttributeError, OverflowError):
            return {}

    def entry(self, key: str) -> Entry:
        return self.read().get(key, Entry())

    def note(self, night: Night) -> None:
        self.brought_up_to({night.key: Entry(night.room.links, night.room.phones, night.revision)})

    def note_group(self, key: str, links: int) -> None:
        self.brought_up_to({group_entry(key): Entry(links)})

    def brought_up_to(self, latest: Mapping[str, Entry]) -> dict[str, Entry]:
        """Gives every entry. A failure to write them is no reason to leave a link working."""
        earlier = {key: entry for key, entry in self.read().items() if key not in latest}
        entries = dict([*earlier.items(), *latest.items()][-max(_MOST, len(latest)) :])
        try:
            text = json.dumps({key: entry._asdict() for key, entry in entries.items()})
            write_whole(self._folder / LEDGER_FILE, text.encode())
        except OSError as error:
            log.warning("The record of ended links could not be written: %s", error)
        return entries
