"""Getting a data folder back into use when its database is damaged or missing."""

import logging
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bunco_host.hosting.night import OpenNight
from bunco_host.hosting.transfer import nights, whole
from bunco_host.hosting.transfer.night_record import NightRecord, read_night
from bunco_host.hosting.transfer.night_storing import record_of
from bunco_host.rules.errors import HostError, Invalid, Unavailable
from bunco_host.store import backups, damage
from bunco_host.store.database import Database
from bunco_host.store.folder import DATABASE_FILE, open_database, usable_folder
from bunco_host.values.holdings import Held, Holdings
from bunco_host.values.night import Night

log = logging.getLogger(__name__)


class Offer(NamedTuple):
    backup: backups.Backup
    holds: Holdings


class Mended(NamedTuple):
    """The nights that were newer than the backup, the latest first."""

    kept: list[Held]
    lost: list[Held]


def refuse_if_missing(folder: Path) -> None:
    damage.refuse_if_missing(folder / DATABASE_FILE)


def look_over(db: Database) -> None:
    """Raises `Unavailable` if the database is damaged, or cannot be reached."""
    db.keep_hold()
    damage.look_over(db.path)


def offers(folder: Path) -> list[Offer]:
    """The automatic backups that can be read, newest first."""
    with closing(Database(folder / DATABASE_FILE)) as db:
        return [Offer(each, holds) for each in backups.backups(db) if (holds := backups.held_in(each.path))]


def offer_of(file: Path) -> Offer:
    if (holds := backups.held_in(file)) is None:
        raise Invalid(whole.NOT_A_BACKUP)
    return Offer(backups.described(file), holds)


def is_damaged(db: Database) -> bool:
    return damage.trouble_with(db) == "damaged"


def mend(db: Database, file: Path) -> Mended | None:
    """Restore the backup, and then every newer night that can still be read. None if nothing is damaged."""
    if not is_damaged(db):
        return None
    with backups.made_safe(db, file) as safe, db.long_job(db.size()):
        in_backup = offer_of(safe).holds.by_key
        newer = [held for held in backups.nights_now(db) if in_backup.get(held.key) != held]
        salvaged = {held: found for held in newer if (found := _salvage(db, held))}
        whole.put_in_place(db, safe, uploaded=safe != file)
    # In the order that they were made, so that their players are numbered as before.
    oldest_first = sorted(salvaged, key=lambda held: salvaged[held][0].id)
    kept = {held for held in oldest_first if _put_back(db, *salvaged[held])}
    return Mended([held for held in newer if held in kept], [held for held in newer if held not in kept])


def mend_folder(folder: Path, file: Path) -> Mended | None:
    with closing(Database(usable_folder(folder) / DATABASE_FILE)) as db:
        return mend(db, file)


def start_afresh(folder: Path) -> None:
    """For when there is no backup. A database that is whole is left as it is."""
    with closing(Database(usable_folder(folder) / DATABASE_FILE)) as db:
        try:
            if trouble := damage.trouble_with(db):
                damage.set_aside(db, trouble)
        except OSError as error:
            raise Unavailable(f"The damaged file could not be set aside: {error.strerror}.") from error
    open_database(folder).close()


def _salvage(db: Database, held: Held) -> tuple[Night, NightRecord] | None:
    try:
        with db.reading() as work:
            if not (night := work.nights.with_key(held.key)):
                return None
            record = nights.as_sent(record_of(OpenNight(work, night)))
        # Checked as a stranger's file would be.
        return night, read_night(record.to_json())
    # Damaged rows can fail in any way at all.
    except Exception:
        log.warning("A night could not be read from the damaged database", exc_info=True)
        return None


def _put_back(db: Database, was: Night, record: NightRecord) -> bool:
    try:
        with db.writing() as work:
            nights.put_back(work, record, was, nights.SafetyNet(db))
    except HostError as error:
        log.warning("A night could not be put back: %s", error)
        return False
    return True
