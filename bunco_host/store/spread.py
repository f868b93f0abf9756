"""Which of the routine backups are worth keeping."""

import datetime as dt
from collections.abc import Callable, Hashable, Sequence

from bunco_host.store.shelf import Backup

LATEST, NIGHTS, DAYS, MONTHS = 10, 10, 7, 12


def spread(newest_first: Sequence[Backup], now: dt.datetime) -> set[Backup]:
    """The latest few, and the last of each of the latest nights, days and months that have one."""
    kept = set(newest_first[:LATEST])
    kept |= _last_of_each([b for b in newest_first if b.night_id], NIGHTS, lambda b: b.night_id)
    # Either those from the future or the clock is wrong, so neither side may crowd the other out.
    for future in (False, True):
        side = [backup for backup in newest_first if (backup.made > now) is future]
        kept |= _last_of_each(side, DAYS, lambda backup: backup.made.date())
        kept |= _last_of_each(side, MONTHS, lambda backup: (backup.made.year, backup.made.month))
    return kept


def _last_of_each(
    newest_first: Sequence[Backup], most: int, kind: Callable[[Backup], Hashable]
) -> set[Backup]:
    last: dict[Hashable, Backup] = {}
    for backup in newest_first:
        last.setdefault(kind(backup), backup)
    return set(list(last.values())[:most])
