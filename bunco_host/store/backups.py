"""Whole backups: the automatic ones, and putting one back."""

import datetime as dt
import logging
import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from bunco_host.rules.errors import HostError, Invalid, Unavailable
from bunco_host.store.database import Database, explained
from bunco_host.store.schema import BACKUPS, back_up_beside, copy_database, upgrade

KEPT = 10
SQLITE_HEADER = b"SQLite format 3\0"

log = logging.getLogger(__name__)


class Backup(NamedTuple):
    path: Path
    reason: str
    made: dt.datetime


def backups(db: Database) -> list[Backup]:
    """The newest first."""
    found = [
        Backup(path, path.stem.rsplit("-", 3)[0], dt.datetime.fromtimestamp(path.stat().st_mtime))
        for path in (db.path.parent / BACKUPS).glob("*.sqlite3")
    ]
    return sorted(found, key=lambda backup: (backup.made, backup.path), reverse=True)


def back_up_finished_night(db: Database) -> None:
    """The night itself is already safe, so a failure here must not spoil prize time."""
    try:
        back_up_beside(db.path, "finished", db.now())
        for old in [backup for backup in backups(db) if backup.reason == "finished"][KEPT:]:
            old.path.unlink(missing_ok=True)
    except (Unavailable, OSError) as error:
        log.warning("The automatic backup failed: %s", error)


def restore(db: Database, backup: Path, try_out: Callable[[Database], None]) -> None:
    """Replace everything, once a copy of the backup has been checked, upgraded and tried out."""
    try:
        with tempfile.TemporaryDirectory(dir=db.path.parent) as scratch:
            copy = Path(shutil.copyfile(backup, Path(scratch, "backup")))
            # A database taken straight from a data folder has its latest play in the log beside it.
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{backup}-wal", f"{copy}-wal")
            _check(copy, try_out)
            with db.paused():
                if _readable(db.path):
                    back_up_beside(db.path, "before-restore", db.now())
                    _outrun(copy, db.path)
                else:
                    _set_aside(db)
                copy_database(copy, db.path)
    except OSError as error:
        raise Unavailable(f"The backup could not be restored: {error.strerror}.") from error


def _readable(path: Path) -> bool:
    with explained(path), closing(sqlite3.connect(path)) as connection:
        try:
            connection.execute("SELECT revision FROM night LIMIT 1")
            return connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
        except sqlite3.Error as error:
            # A database that is only busy is in good health, and must not be set aside.
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise
            return False


def _set_aside(db: Database) -> None:
    """A damaged database is kept, with its log, in case something can be rescued from it."""
    db.close()
    for part in list(db.path.parent.glob(f"{db.path.name}*")):
        if part.stat().st_size:
            part.rename(part.with_name(f"damaged-{db.now():%Y%m%d-%H%M%S}-{part.name}"))


def _check(copy: Path, try_out: Callable[[Database], None]) -> None:
    with copy.open("rb") as file:
        if file.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            raise Invalid("That file is not a Bunco Host backup.")
    damaged = Invalid("That backup is cut short or damaged. Nothing has been changed.")
    try:
        with closing(sqlite3.connect(copy)) as connection:
            if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise damaged
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not tables >= {"alembic_version", "night", "seat"}:
                raise Invalid("That file is a database, but not a Bunco Host backup.")
        upgrade(copy)
        with closing(Database(copy)) as trial:
            try_out(trial)
    except HostError as error:
        raise Invalid(error.message.replace(f"The database {copy}", "That backup")) from error
    except Exception as error:
        # Whatever stops us reading the copy would stop the app too, were it put in place.
        raise damaged from error


def _outrun(copy: Path, live: Path) -> None:
    """Ids and revisions must never come round again, or a page left open could write to the wrong thing."""
    with closing(sqlite3.connect(live)) as old, closing(sqlite3.connect(copy)) as new, new:
        [ahead] = old.execute("SELECT coalesce(max(revision), 0) + 1 FROM night").fetchone()
        new.execute(
            "UPDATE night SET revision = revision + ?, room_revision = room_revision + ?", [ahead] * 2
        )
        new.execute("UPDATE round_table SET revision = revision + ?", [ahead])
        used = dict(new.execute("SELECT name, seq FROM sqlite_sequence"))
        for name, last in old.execute("SELECT name, seq FROM sqlite_sequence"):
            new.execute("DELETE FROM sqlite_sequence WHERE name = ?", [name])
            new.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [name, max(last, used.get(name, 0))])
