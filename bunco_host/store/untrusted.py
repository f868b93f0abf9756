"""A stranger's backup. Only its rows are taken, into a database that our own migrations have made."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from bunco_host.rules.checks import LARGEST, LEEWAY
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import MAX_SETS, HouseRules
from bunco_host.rules.names import MAX_NAME
from bunco_host.store import schema, shapes
from bunco_host.store.allowance import HEADROOM, Allowance
from bunco_host.store.connections import Unreadable, explained, open_file
from bunco_host.store.restoring import DAMAGED, NOT_OURS, TOO_NEW_ONLINE, require_header
from bunco_host.store.space import USAGE, Usage
from bunco_host.values.booking import MAX_BOOKINGS
from bunco_host.values.history import MAX_FACTS
from bunco_host.values.invariants import MAX_LISTED
from bunco_host.values.kitty_line import MAX_KITTY_LINES

ALTERED = "That backup has been altered by another program, so it cannot be used. Nothing has been changed."
TOO_MUCH = (
    "That backup holds more than one link can, so nothing has been changed. Bring in its groups or nights "
    "one file at a time instead."
)

_KB, _MB = 2**10, 2**20
#: SQLite writes these openings itself, and goes by them, whatever the schema's other columns claim.
_PLAIN = ("CREATE TABLE ", "CREATE INDEX ", "CREATE UNIQUE INDEX ")
#: Enough for a few hundred tables and indexes.
_STEPS_TO_READ_A_SCHEMA = 2000

# Each bound is well past what the largest night has, and keeps reading any one night cheap.
_ROUNDS = HouseRules(sets=MAX_SETS).rounds
_ROWS_A_NIGHT = {"player": MAX_LISTED, "round": LEEWAY * _ROUNDS, "paper": 100}
_OTHER_ROWS_A_NIGHT = MAX_LISTED * _ROUNDS
_TEXT_A_NIGHT = 3 * _MB
#: The column that says whose a row is, and the most that any one can have.
_ROWS_EACH = {
    "booking": ("group_id", LEEWAY * MAX_BOOKINGS),
    "kitty_line": ("group_id", LEEWAY * MAX_KITTY_LINES),
    "reply": ("member_id", LEEWAY * MAX_BOOKINGS),
    "fact": ("group_id", MAX_FACTS),
}
#: These are never read for a whole night at once.
_READ_ROW_BY_ROW = ("receipt", "round")
#: These are parsed for every night or person at once, so what counts is their sum.
_READ_ALL_AT_ONCE = ("room", "ghost_names", "keys", "unseated", "bookkeeping", "held")
_LONGEST = {
    "name": LEEWAY * MAX_NAME,
    "counts": _KB,
    "typed": 4 * _KB,
    "heads": 4 * _KB,
    "past": 4 * _KB,
    "held": 256 * _KB,
} | dict.fromkeys(("rules", "bookkeeping", "facts", "accepted", "earlier_seats", "taken_back"), _MB)
_LONGEST_OTHER = {"JSON": 64 * _KB, "VARCHAR": _KB, "DATE": 40, "DATETIME": 40}
#: An id is never used twice, so one near the largest would stop the next night from being made.
_HIGHEST = dict.fromkeys(("id", "seq"), 2**40) | dict.fromkeys(
    ("number", "round_number", "table_number", "ghost", "place", "points"), LEEWAY * MAX_LISTED
)

_OFF_ITS_ROUND = """
    SELECT 1 FROM night WHERE round_number != (SELECT max(number) FROM round WHERE night_id = night.id)
"""
_ANOTHER_GROUPS_HOST = """
    SELECT 1 FROM booking JOIN member ON member.id = host_id WHERE member.group_id != booking.group_id
"""

_Row = tuple[Any, ...]


class _Column(NamedTuple):
    name: str
    is_text: bool
    #: Its length, or its value.
    most: int


def rebuild(upload: Path, fresh: Path, allowance: Allowance) -> None:
    """Make `fresh`, of this release's schema, with the rows of `upload`. Or say why not."""
    require_header(upload)
    if (size := upload.stat().st_size) > allowance.upload_bytes:
        raise Invalid(TOO_MUCH)
    with _its_own_fault(), closing(open_file(upload, "mode=ro&immutable=1")) as source:
        schema.create_at(fresh, _version(source, upload))
        with explained(fresh), closing(open_file(fresh)) as target:
            _copy(source, target, _Tally(size, int(HEADROOM * allowance.database_bytes)))
        schema.upgrade(fresh, back_up=False)
        with explained(fresh), closing(open_file(fresh)) as target:
            if any(
                target.execute(query).fetchone()
                for query in ("PRAGMA foreign_key_check", _ANOTHER_GROUPS_HOST)
            ):
                raise Invalid(DAMAGED)
            if target.execute(_OFF_ITS_ROUND).fetchone() or not shapes.all_fit(target):
                raise Invalid(DAMAGED)
            if max(Usage(*target.execute(USAGE).fetchone()).shares_of(allowance)) > HEADROOM:
                raise Invalid(TOO_MUCH)


@contextmanager
def _its_own_fault() -> Iterator[None]:
    """Trouble with our disk has been explained by then, and passes through."""
    try:
        yield
    except schema.TooNew as error:
        raise Invalid(TOO_NEW_ONLINE) from error
    except (Unreadable, sqlite3.Error, UnicodeDecodeError) as error:
        raise Invalid(DAMAGED) from error


def _version(source: sqlite3.Connection, upload: Path) -> str:
    """No view, trigger or virtual table gets past it, so reading a table can run nothing of the file's."""
    source.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 3 * _MB)
    source.setlimit(sqlite3.SQLITE_LIMIT_SQL_LENGTH, 8 * _KB)
    source.set_progress_handler(lambda: True, _STEPS_TO_READ_A_SCHEMA)
    source.execute("PRAGMA trusted_schema=OFF")
    source.execute("PRAGMA cell_size_check=ON")
    for (sql,) in source.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL"):
        if not (isinstance(sql, str) and sql.startswith(_PLAIN)):
            raise Invalid(ALTERED)
    source.set_progress_handler(None, 0)
    if _stored_columns(source, "alembic_version") != {"version_num"} or not _stored_columns(source, "night"):
        raise Invalid(NOT_OURS)
    if not (version := schema.version_of(source, upload)):
        raise Invalid(DAMAGED)
    return version


def _stored_columns(source: sqlite3.Connection, table: str) -> set[str]:
    columns = source.execute(f'PRAGMA table_xinfo("{table}")').fetchall()
    if any(generated for *_, generated in columns):
        raise Invalid(ALTERED)
    return {name for _, name, *_ in columns}


def _copy(source: sqlite3.Connection, target: sqlite3.Connection, tally: "_Tally") -> None:
    """Our own keys and checks judge each row, so pages that are listed twice fail at their first row."""
    target.execute("PRAGMA journal_mode=OFF")
    target.execute("PRAGMA synchronous=OFF")
    target.execute("BEGIN")
    ours = target.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'alembic_version'")
    # The record of ids used goes last, since adding rows writes to it.
    tables = sorted((name for (name,) in ours), key=lambda name: name == "sqlite_sequence")
    for table in tables:
        columns = [_column(*about[1:3]) for about in target.execute(f'PRAGMA table_info("{table}")')]
        if _stored_columns(source, table) != {column.name for column in columns}:
            raise Invalid(ALTERED)
        names = ", ".join(f'"{column.name}"' for column in columns)
        rows = tally.checked(table, columns, source.execute(f'SELECT {names} FROM "{table}" NOT INDEXED'))
        if table == "sqlite_sequence":
            _carry_ids_on(target, rows, tables)
        else:
            target.executemany(f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(columns))})', rows)
    target.execute("COMMIT")


def _carry_ids_on(target: sqlite3.Connection, rows: Iterable[_Row], tables: list[str]) -> None:
    last = dict(target.execute("SELECT name, seq FROM sqlite_sequence"))
    for name, seq in rows:
        if name in tables:
            last[name] = max(last.get(name, 0), seq or 0)
    target.execute("DELETE FROM sqlite_sequence")
    target.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last.items())


def _column(name: str, kind: str) -> _Column:
    if longest := _LONGEST.get(name) or _LONGEST_OTHER.get(kind):
        return _Column(name, True, longest)
    return _Column(name, False, _HIGHEST.get(name, LARGEST))


class _Tally:
    """Stops the copying as soon as there is too much of anything."""

    def __init__(self, file_bytes: int, allowed_bytes: int) -> None:
        self._file_bytes, self._allowed_bytes = file_bytes, allowed_bytes
        self._bytes = self._read_at_once = 0

    def checked(self, table: str, columns: list[_Column], rows: Iterable[_Row]) -> Iterator[_Row]:
        names = [column.name for column in columns]
        night_at = names.index("night_id") if "night_id" in names else None
        most_rows = _ROWS_A_NIGHT.get(table, LARGEST if table in _READ_ROW_BY_ROW else _OTHER_ROWS_A_NIGHT)
        most_text = LARGEST if table in _READ_ROW_BY_ROW else _TEXT_A_NIGHT
        counts, texts = Counter[object](), Counter[object]()
        owner, most_each = _ROWS_EACH.get(table, ("", 0))
        owner_at = names.index(owner) if owner else None
        for row in rows:
            text = sum(map(self._length, columns, row))
            self._bytes += text + len(row)
            # Rows that come to more than the file have been made from defaults, or from pages read again.
            if self._bytes > self._file_bytes:
                raise Invalid(DAMAGED)
            if self._bytes > self._allowed_bytes or self._read_at_once > _TEXT_A_NIGHT:
                raise Invalid(TOO_MUCH)
            if night_at is not None:
                counts[night := row[night_at]] += 1
                texts[night] += text
                if counts[night] > most_rows or texts[night] > most_text or len(counts) > _OTHER_ROWS_A_NIGHT:
                    raise Invalid(DAMAGED)
            elif owner_at is not None:
                counts[row[owner_at]] += 1
                if counts[row[owner_at]] > most_each:
                    raise Invalid(DAMAGED)
            yield row

    def _length(self, column: _Column, value: object) -> int:
        if value is None or (not column.is_text and isinstance(value, int) and abs(value) <= column.most):
            return 0
        if not (column.is_text and isinstance(value, str) and len(value) <= column.most):
            raise Invalid(DAMAGED)
        if column.name in _READ_ALL_AT_ONCE:
            self._read_at_once += len(value)
        return len(value)
