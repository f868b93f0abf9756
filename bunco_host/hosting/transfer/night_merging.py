"""Two copies of a night that have both changed, where one has only been given another name or date."""

from dataclasses import replace
from itertools import product
from typing import TypeVar

from bunco_host.hosting.transfer.night_record import NightRecord
from bunco_host.hosting.transfer.versions import advanced, followed_by, last_shared

Value = TypeVar("Value")


def merged(ours: NightRecord, theirs: NightRecord) -> NightRecord | None:
    """Of two whose histories are up to date. None if the changes clash.

    No earlier copy is kept. But if putting back a name and a date gives one of these the fingerprint
    that they last shared, then nothing else in it has changed.
    """
    shared = last_shared(ours.history, theirs.history)
    labels = list(product({ours.name, theirs.name}, {ours.date, theirs.date}))
    for renamed, played in ((theirs, ours), (ours, theirs)) if shared else ():
        for name, date in labels:
            if replace(renamed, name=name, date=date).fingerprint[:32] == shared:
                name, date = _newer(name, ours.name, theirs.name), _newer(date, ours.date, theirs.date)
                both = replace(played, name=name, date=date)
                history = followed_by(renamed.history, played.history)
                return replace(both, history=advanced(history, both.fingerprint))
    return None


def _newer(was: Value, ours: Value, theirs: Value) -> Value:
    return theirs if ours == was else ours
