"""Backups: the automatic ones, what each holds, and those that the host asks for."""

from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import IO

from bunco_host.disk import scratch
from bunco_host.rules.errors import Invalid, TryLater, Unavailable
from bunco_host.store import holdings, shelf
from bunco_host.store.connections import log_files
from bunco_host.store.copies import copy_file, copy_in_memory
from bunco_host.store.database import Database
from bunco_host.store.shelf import Backup, Reason, described
from bunco_host.store.spread import spread
from bunco_host.store.untrusted import rebuild
from bunco_host.values.holdings import Held, Holdings
from bunco_host.values.night import Status

__all__ = [
    "Backup",
    "Reason",
    "as_bytes",
    "backups",
    "described",
    "held_in",
    "held_now",
    "keep",
    "keep_first",
    "made_safe",
    "nights_now",
    "save_as",
    "to_send",
]

#: The others are rare, and hold play that was overwritten, so they are kept for good.
_ROUTINE = (Reason.FINISHED, Reason.BEFORE_DELETE, Reason.BEFORE_MERGE)


def backups(db: Database) -> list[Backup]:
    """The newest first."""
    return shelf.listed(db.path)


def keep(db: Database, reason: Reason, night_id: int | None = None) -> None:
    """Back up what has been committed, during or straight after a write, which has checked the file."""
    shelf.add(db.path, reason, db.wall_time(), night_id)
    try:
        if reason in _ROUTINE:
            _prune(db)
    finally:
        shelf.keep_within(db.path, db.allowance)


def keep_first(db: Database, reason: Reason) -> None:
    """Call it within the transaction that destroys something, so that no save can slip in between."""
    try:
        keep(db, reason)
    except Unavailable as error:
        raise error.within("Nothing has been changed, because a backup must be made first. {}") from error


def save_as(db: Database, file: Path) -> None:
    target, ours = file.resolve(), db.path.resolve()
    if target in (ours, *log_files(ours)):
        raise Invalid("That is the database itself. Choose another file for the backup.")
    db.keep_hold()
    copy_file(db.path, target)


def as_bytes(db: Database) -> bytes:
    db.keep_hold()
    return copy_in_memory(db.path)


def to_send(db: Database) -> IO[bytes]:
    """A backup to read once. On a shared server a large one is on the disk, since its reader may be slow."""
    db.keep_hold()
    if not db.allowance or (size := db.size()) < db.allowance.large_bytes:
        return BytesIO(as_bytes(db))
    with db.long_job(size):
        if sum(not file.closed for file in list(db.downloads)) >= db.allowance.downloads:
            raise TryLater("Your last backups are still being downloaded. Try again when they have finished.")
        try:
            with scratch(db.path.parent) as place:
                copy_file(db.path, place / "backup")
                file: IO[bytes] = (place / "backup").open("rb")
        except (OSError, Unavailable):
            file = BytesIO(as_bytes(db))
        db.downloads.add(file)
        return file


@contextmanager
def made_safe(db: Database, file: Path) -> Iterator[Path]:
    """On a shared server, a stand-in for any backup but the folder's own. Open nothing else of an upload."""
    if not db.allowance or file.parent == db.path.parent / shelf.FOLDER:
        yield file
        return
    try:
        with db.long_job(file.stat().st_size), scratch(db.path.parent) as place:
            rebuild(file, place / "rebuilt", db.allowance)
            yield place / "rebuilt"
    except OSError as error:
        raise Unavailable(f"The backup could not be looked at: {error.strerror}.") from error


def held_now(db: Database) -> Holdings:
    db.keep_hold()
    return holdings.in_database(db.path)


def nights_now(db: Database) -> list[Held]:
    """As far as a damaged database can tell."""
    return holdings.nights_in_damaged(db.path)


def held_in(file: Path) -> Holdings | None:
    """None if it cannot be read."""
    return holdings.in_backup(file)


def _prune(db: Database) -> None:
    routine = [backup for backup in backups(db) if backup.reason in _ROUTINE]
    kept = spread(routine, shelf.local(db.wall_time()))
    if not (spare := [backup for backup in routine if backup not in kept]):
        return
    holds = {backup: (held_in(backup.path) or Holdings([], [])).by_key for backup in routine}
    deleted = _deleted(list(holds.values()), holdings.in_database(db.path))
    at_risk = deleted.difference(*(holds[backup].values() for backup in kept))
    # Oldest first, since after a run of deletions the oldest backup serves for them all.
    for backup in reversed(spare):
        if at_risk.isdisjoint(holds[backup].values()):
            # Windows refuses while a sync program is reading it. It will go next time.
            with suppress(OSError):
                backup.path.unlink()
        at_risk.difference_update(holds[backup].values())


def _deleted(newest_first: list[dict[str, Held]], now: Holdings) -> set[Held]:
    """The groups and really played nights that are gone, each as it last was."""
    last = dict(ChainMap(*newest_first))
    gone = (last[key] for key in last.keys() - now.by_key.keys())
    return {held for held in gone if not held.demo and held.status is not Status.PLANNING}
