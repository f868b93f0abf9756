"""Backing up and restoring everything."""

from contextlib import closing
from pathlib import Path
from typing import IO, NamedTuple

from bunco_host.hosting.groups import all_groups
from bunco_host.hosting.night import looking_at
from bunco_host.hosting.reading import all_nights
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.transfer.fact_versions import changes_json, read_changes, worth_listing
from bunco_host.hosting.transfer.group_record import read_group
from bunco_host.hosting.transfer.night_record import read_parts
from bunco_host.hosting.transfer.night_storing import record_of
from bunco_host.hosting.transfer.noting import look_at
from bunco_host.rules.errors import Invalid, Unavailable
from bunco_host.store import backups, restoring
from bunco_host.store.database import Database
from bunco_host.store.folder import DATABASE_FILE, usable_folder
from bunco_host.values.group import Group
from bunco_host.values.holdings import Changes, Holdings
from bunco_host.values.night import Night

NOT_A_BACKUP = "That file is cut short or damaged, or is not a Bunco Host backup."


class Shelved(NamedTuple):
    backup: backups.Backup
    #: Both are None if it cannot be read.
    holds: Holdings | None
    changes: Changes | None


def is_backup(opening: bytes) -> bool:
    return opening.startswith(restoring.SQLITE_HEADER)


def back_up(db: Database, file: Path) -> None:
    backups.save_as(db, file)


def backup_bytes(db: Database) -> bytes:
    return backups.as_bytes(db)


def backup_to_send(db: Database) -> IO[bytes]:
    return backups.to_send(db)


def automatic_backups(db: Database) -> list[Shelved]:
    """The newest first, each with what restoring it would do."""
    now, found = _held_now(db), [(backup, backups.held_in(backup.path)) for backup in backups.backups(db)]
    return [Shelved(backup, holds, holds and now.changes_to(holds)) for backup, holds in found]


def changes_on_restoring(db: Database, file: Path) -> Changes:
    with backups.made_safe(db, file) as safe:
        if (holds := backups.held_in(safe)) is None:
            raise Invalid(NOT_A_BACKUP)
    return _held_now(db).changes_to(holds)


def restore(db: Database, file: Path) -> None:
    """What is here now is itself backed up first, or set aside if it is damaged."""
    with backups.made_safe(db, file) as safe:
        put_in_place(db, safe, uploaded=safe != file)


def put_in_place(db: Database, safe: Path, uploaded: bool) -> None:
    """As `restore`, for what `backups.made_safe` has given."""
    check_time = db.time_limit()

    def try_out(trial: Database) -> None:
        for group in all_groups(trial):
            check_time()
            _check_group(trial, group, as_a_file=uploaded)
        for night, _ in all_nights(trial):
            check_time()
            if uploaded:
                _check_as_a_file(trial, night)
            if not scorebook(trial, night.id).rounds:
                raise Invalid(f"That backup is damaged: “{night.name}” has lost its rounds.")

    with db.long_job(safe.stat().st_size if safe.exists() else 0):
        restoring.restore(db, safe, try_out)


def restore_folder(folder: Path, file: Path) -> None:
    """As `restore`, even if the folder's own database is too damaged to open."""
    with closing(Database(usable_folder(folder) / DATABASE_FILE)) as db:
        restore(db, file)


def _held_now(db: Database) -> Holdings:
    try:
        return backups.held_now(db)
    except Unavailable:
        # A damaged database is when the backups are most wanted.
        return Holdings([], [])


def _check_group(trial: Database, group: Group, as_a_file: bool) -> None:
    """Reading all of it is check enough for a laptop's own backup."""
    with trial.reading() as work:
        noted = look_at(work, group.id)
    try:
        if as_a_file:
            read_group(noted.record.to_json())
            read_changes(changes_json(worth_listing(noted.histories)))
    except Invalid as error:
        raise Invalid(f"That backup is damaged, in “{group.name}”. {error.message}") from error


def _check_as_a_file(trial: Database, night: Night) -> None:
    """A number far out of its range could cost a shared server dearly on some later screen."""
    with looking_at(trial, night.id) as opened:
        try:
            read_parts(record_of(opened).to_json())
        except Invalid as error:
            raise Invalid(f"That backup is damaged, in “{night.name}”. {error.message}") from error
