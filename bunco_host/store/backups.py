"""Backups: the automatic ones, what each holds, and those that the host asks for."""

from contextlib import suppress
from pathlib import Path

from bunco_host.rules.errors import Invalid, Unavailable
from bunco_host.store import holdings, shelf
from bunco_host.store.copies import copy_file, copy_in_memory
from bunco_host.store.database import Database
from bunco_host.store.shelf import Backup, Reason
from bunco_host.store.spread import spread
from bunco_host.values.holdings import Holdings

__all__ = ["Backup", "Reason", "as_bytes", "backups", "held_in", "held_now", "keep", "keep_first", "save_as"]

#: The others are rare, and hold play that was overwritten, so they are kept for good.
_ROUTINE = (Reason.FINISHED, Reason.BEFORE_DELETE, Reason.BEFORE_MERGE)


def backups(db: Database) -> list[Backup]:
    """The newest first."""
    return shelf.listed(db.path)


def keep(db: Database, reason: Reason, night_id: int | None = None) -> None:
    """Back up what has been committed."""
    db.check_file()
    shelf.add(db.path, reason, db.now(), night_id)
    if reason in _ROUTINE:
        _prune(db)


def keep_first(db: Database, reason: Reason) -> None:
    """Call it within the transaction that destroys something, so that no save can slip in between."""
    try:
        keep(db, reason)
    except Unavailable as error:
        raise Unavailable(
            f"Nothing has been changed, because a backup must be made first. {error}"
        ) from error


def save_as(db: Database, file: Path) -> None:
    if file.resolve() == db.path.resolve():
        raise Invalid("That is the database itself. Choose another file for the backup.")
    db.check_file()
    copy_file(db.path, file)


def as_bytes(db: Database) -> bytes:
    db.check_file()
    return copy_in_memory(db.path)


def held_now(db: Database) -> Holdings:
    db.check_file()
    return holdings.in_database(db.path)


def held_in(file: Path) -> Holdings | None:
    """None if it cannot be read."""
    return holdings.in_backup(file)


def _prune(db: Database) -> None:
    routine = [backup for backup in backups(db) if backup.reason in _ROUTINE]
    kept = spread(routine, shelf.local(db.now()))
    if spare := [backup for backup in routine if backup not in kept]:
        for backup in set(spare) - _last_copies(routine, spare, held_now(db)):
            # Windows refuses while a sync program is reading it. It will go next time.
            with suppress(OSError):
                backup.path.unlink()


def _last_copies(routine: list[Backup], spare: list[Backup], now: Holdings) -> set[Backup]:
    """The spare backups that are needed to bring back, as it last was, whatever has been deleted."""
    oldest_first = {backup: (held_in(backup.path) or Holdings([], [])).by_key for backup in routine[::-1]}
    last = {key: held for by_key in oldest_first.values() for key, held in by_key.items()}
    wanted = {last[key] for key in last.keys() - now.by_key.keys() if not last[key].demo}
    needed = set()
    # After a run of deletions, the oldest backup serves for them all.
    for backup in sorted(oldest_first, key=spare.__contains__):
        if found := wanted.intersection(oldest_first[backup].values()):
            wanted -= found
            needed.add(backup)
    return needed
