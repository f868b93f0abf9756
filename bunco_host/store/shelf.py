"""The `backups` folder: what its files are called, and which came first."""

import datetime as dt
import re
import sqlite3
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from bunco_host.store.allowance import Allowance
from bunco_host.store.copies import copy_file, copy_whole

FOLDER = "backups"

_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(
    r"(?P<reason>[a-z-]+)-(?P<made>[0-9]{8}-[0-9]{6}-[0-9]{6})"
    r"(-no(?P<number>[0-9]{1,9}))?(-night(?P<night>[0-9]{1,18}))?"
)


class Reason(StrEnum):
    FINISHED = "finished"
    BEFORE_DELETE = "before-delete"
    BEFORE_MERGE = "before-merge"
    BEFORE_IMPORT = "before-import"
    BEFORE_RESTORE = "before-restore"
    BEFORE_UPGRADE = "before-upgrade"
    RESCUED = "rescued"


class Backup(NamedTuple):
    path: Path
    #: Empty for a file that someone else put here.
    reason: str
    #: By this computer's local time.
    made: dt.datetime
    #: Counts up, and so gives the order even if the clock has been wrong.
    number: int = 0
    #: The night whose finish it marks.
    night_id: int | None = None


def listed(database: Path) -> list[Backup]:
    """The newest first."""
    found = []
    for path in (database.parent / FOLDER).glob("*.sqlite3"):
        # Another process may prune it meanwhile.
        with suppress(FileNotFoundError):
            found.append(described(path))
    return sorted(found, key=lambda backup: (backup.number, backup.made, backup.path), reverse=True)


def add(
    database: Path,
    reason: Reason,
    now: dt.datetime,
    night_id: int | None = None,
    source: sqlite3.Connection | None = None,
) -> Path:
    with suppress(OSError):
        (database.parent / FOLDER).mkdir(exist_ok=True)
    number = max((backup.number for backup in listed(database)), default=0) + 1
    name = f"{reason}-{now:{_STAMP}}-no{number}" + (f"-night{night_id}" if night_id else "")
    path = database.parent / FOLDER / f"{name}.sqlite3"
    if source:
        copy_whole(source, path)
    else:
        copy_file(database, path)
    return path


def keep_within(database: Path, allowance: Allowance | None) -> None:
    """The oldest go first, whatever they were made for. The newest always stays."""
    if allowance:
        size = 0
        for place, backup in enumerate(listed(database)):
            with suppress(OSError):
                size += backup.path.stat().st_size
                if place and (place >= allowance.backups or size > allowance.backups_bytes):
                    backup.path.unlink()


def local(utc: dt.datetime) -> dt.datetime:
    return utc.replace(tzinfo=dt.UTC).astimezone().replace(tzinfo=None)


def described(path: Path) -> Backup:
    if name := _NAME.fullmatch(path.stem):
        with suppress(ValueError, OverflowError, OSError):
            made = local(dt.datetime.strptime(name["made"], _STAMP))
            return Backup(
                path, name["reason"], made, int(name["number"] or 0), int(name["night"] or 0) or None
            )
    return Backup(path, "", dt.datetime.fromtimestamp(path.stat().st_mtime))
