"""Telling whether a database is whole, and moving one that is not out of the way."""

import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bunco_host.rules.errors import Unavailable
from bunco_host.store import holdings, shelf
from bunco_host.store.connections import (
    Damaged,
    Unreadable,
    explained,
    is_sound,
    nonsense_is_damage,
    open_file,
)
from bunco_host.store.database import Database
from bunco_host.store.models import Base
from bunco_host.store.schema import TooNew, upgrade

#: SQLite takes a file shorter than its header for a new database.
_HEADER_BYTES = 100
_SET_ASIDE = re.compile("[a-z]+-([0-9]{8}-[0-9]{6}-[0-9]{6})-")


class Missing(Unreadable):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The database {path} is missing or empty, but there are backups of it.",
            online="The file that holds your nights is missing. Restore a backup under Files and backups.",
        )


def is_gone(path: Path) -> bool:
    """Missing, or with nothing at all in it."""
    try:
        if path.stat().st_size < _HEADER_BYTES:
            return True
        with closing(open_file(path)) as connection:
            return connection.execute("SELECT 1 FROM sqlite_master").fetchone() is None
    except (FileNotFoundError, NotADirectoryError):
        return True
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def refuse_if_missing(path: Path) -> None:
    """Opening it would make a new one, which would look to the host as if her nights had never been."""
    if (backups := shelf.listed(path)) and is_gone(path):
        held = (holdings.in_backup(backup.path) for backup in backups)
        if any(holds and holds.by_key for holds in held):
            raise Missing(path)


def look_over(path: Path) -> None:
    """Finds damage in parts that nothing has read yet. It must be of this release's schema."""
    with nonsense_is_damage(path), explained(path), closing(open_file(path)) as connection:
        for name, table in Base.metadata.tables.items():
            found = {column for _, column, *_ in connection.execute(f'PRAGMA table_info("{name}")')}
            if not found.issuperset(table.columns.keys()):
                raise Damaged(path)
        if not is_sound(connection):
            raise Damaged(path)


def trouble_with(db: Database) -> str:
    """A word for why it cannot be used, or none if it can. That may upgrade it."""
    # A file that has been deleted while we hold it can be put back whole.
    with suppress(Unavailable):
        db.keep_hold()
    if is_gone(path := db.path):
        return "damaged"
    try:
        upgrade(path, create=False)
        look_over(path)
    except Unreadable as error:
        return "newer" if isinstance(error, TooNew) else "damaged"
    return ""


def set_aside(db: Database, why: str) -> None:
    """It is kept, with its log, in case something can be rescued from it. All of it moves, or none."""
    db.close()
    stamp = f"{why}-{db.wall_time():%Y%m%d-%H%M%S-%f}"
    moved: dict[Path, Path] = {}
    try:
        for part in sorted(db.path.parent.glob(f"{db.path.name}*")):
            moved[part] = part.rename(part.with_name(f"{stamp}-{part.name}"))
    except OSError:
        for part, aside in moved.items():
            aside.rename(part)
        raise


def parts_set_aside(folder: Path) -> list[tuple[str, Path]]:
    """Each with when that was."""
    return [(found[1], part) for part in folder.iterdir() if (found := _SET_ASIDE.match(part.name))]


def keep_latest_set_aside(path: Path, most: int) -> None:
    parts = parts_set_aside(path.parent)
    latest = sorted({when for when, _ in parts}, reverse=True)[:most]
    for when, part in parts:
        if when not in latest:
            part.unlink(missing_ok=True)
