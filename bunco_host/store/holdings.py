"""Which nights and groups a database file holds, whichever release wrote it."""

import datetime as dt
import sqlite3
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from bunco_host.store.connections import Damaged, explained, open_file
from bunco_host.values.holdings import Held, Holdings
from bunco_host.values.night import Status

_NIGHTS = """
    SELECT key, name, date, status, round_number, demo, changed_at, group_id
    FROM night ORDER BY date DESC, id DESC
"""
_GROUPS = "SELECT id, key, name, rules, stationery FROM bunco_group ORDER BY name"
_MEMBERS = "SELECT name, role, hosts_next FROM member WHERE group_id = ? ORDER BY id"
#: What older databases have no place for. Each gives no rows for a group that has not used it.
_BETWEEN_NIGHTS = (
    "SELECT season_starts FROM bunco_group WHERE id = ? AND season_starts != 1",
    "SELECT name, phone, email FROM member WHERE group_id = ? AND phone || email != '' ORDER BY id",
    """SELECT date, name, place, minutes FROM booking LEFT JOIN member ON id = host_id
        WHERE booking.group_id = ? ORDER BY date""",
    "SELECT name, date, coming FROM reply JOIN member ON id = member_id WHERE group_id = ? ORDER BY id, date",
    "SELECT key, date, label, cents, held FROM kitty_line WHERE group_id = ? ORDER BY key",
)


def in_database(path: Path) -> Holdings:
    with explained(path), closing(open_file(path)) as connection:
        try:
            return _read(connection)
        except (ValueError, TypeError) as error:
            raise Damaged(path) from error


def nights_in_damaged(path: Path) -> list[Held]:
    """Empty if not even the list of them can be read."""
    try:
        with closing(open_file(path)) as connection:
            return _nights(connection)
    except (sqlite3.Error, ValueError, TypeError):
        return []


def in_backup(path: Path) -> Holdings | None:
    """None if it cannot be read."""
    try:
        found = path.stat()
        return _in_backup(path, found.st_mtime_ns, found.st_size)
    except (OSError, sqlite3.Error, ValueError, TypeError):
        return None


@lru_cache(maxsize=64)
def _in_backup(path: Path, _changed: int, _size: int) -> Holdings:
    with closing(open_file(path, "mode=ro&immutable=1")) as connection:
        return _read(connection)


def _nights(connection: sqlite3.Connection) -> list[Held]:
    return [
        Held(
            key,
            name,
            hash((*marks, status, number)),
            dt.date.fromisoformat(date),
            Status(status),
            number,
            demo,
        )
        for key, name, date, status, number, demo, *marks in connection.execute(_NIGHTS)
    ]


def _read(connection: sqlite3.Connection) -> Holdings:
    is_newer = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'booking'").fetchone()
    queries = (_MEMBERS, *(_BETWEEN_NIGHTS if is_newer else ()))
    groups = []
    for group_id, key, name, *details in connection.execute(_GROUPS).fetchall():
        rows = [row for query in queries for row in connection.execute(query, [group_id])]
        # As text, since -1 and -2 have one hash.
        groups.append(Held(key, name, hash(repr((name, details, rows)))))
    return Holdings(_nights(connection), groups)
