"""Putting a backup in place of everything."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from sqlalchemy import JSON, Connection

from bunco_host.disk import put_in_place, scratch
from bunco_host.rules.errors import HostError, Invalid, Unavailable
from bunco_host.store import damage, shelf
from bunco_host.store.connections import Unreadable, connect, explained, open_file
from bunco_host.store.database import Database
from bunco_host.store.groups import Groups
from bunco_host.store.ledger import Entry, Ledger, group_entry
from bunco_host.store.models import Base
from bunco_host.store.nights import Nights
from bunco_host.store.schema import TooNew, upgrade

SQLITE_HEADER = b"SQLite format 3\0"
DAMAGED = "That backup is cut short or damaged. Nothing has been changed."
NOT_OURS = "That file is a database, but not a Bunco Host backup."
TOO_NEW_ONLINE = (
    "That backup was saved by a newer Bunco Host than this site has. Ask whoever runs this site to update it."
)


def restore(db: Database, backup: Path, try_out: Callable[[Database], None]) -> None:
    """Replace everything, once a copy of the backup has been checked, upgraded and tried out."""
    try:
        with scratch(db.path.parent) as place:
            copy = Path(shutil.copyfile(backup, place / "backup"))
            # A database taken straight from a data folder has its latest play in the log beside it.
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{backup}-wal", f"{copy}-wal")
            _check(copy, try_out)
            if trouble := damage.trouble_with(db):
                _replace_file(db, copy, trouble)
            else:
                with db.paused():
                    _replace_rows(db, db.path, copy)
    except OSError as error:
        raise Unavailable(f"The backup could not be restored: {error.strerror}.") from error
    finally:
        shelf.keep_within(db.path, db.allowance)


def require_header(backup: Path) -> None:
    with backup.open("rb") as file:
        if file.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            raise Invalid("That file is not a Bunco Host backup.")


def _check(copy: Path, try_out: Callable[[Database], None]) -> None:
    require_header(copy)
    try:
        with explained(copy.parent.parent), closing(open_file(copy)) as connection:
            if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise Invalid(DAMAGED)
            if not _tables(connection) >= {"alembic_version", "night", "seat"}:
                raise Invalid(NOT_OURS)
        upgrade(copy, back_up=False)
        with explained(copy.parent.parent), closing(open_file(copy)) as connection:
            if connection.execute("PRAGMA foreign_key_check").fetchone() or _has_broken_json(connection):
                raise Invalid(DAMAGED)
        with closing(Database(copy)) as trial:
            try_out(trial)
    except TooNew as error:
        sentence = str(error).replace(f"The database {copy}", "That backup")
        raise Invalid(sentence, online=TOO_NEW_ONLINE) from error
    except Exception as error:
        if isinstance(error, HostError) and not isinstance(error, Unreadable):
            raise
        # Whatever else stops us reading the copy would stop the app too, were it put in place.
        raise Invalid(DAMAGED) from error


def _has_broken_json(connection: sqlite3.Connection) -> bool:
    return any(
        connection.execute(
            f'SELECT 1 FROM "{table.name}" WHERE {column.name} IS NOT NULL AND NOT json_valid({column.name})'
        ).fetchone()
        for table in Base.metadata.sorted_tables
        for column in table.columns
        if isinstance(column.type, JSON)
    )


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}


def _replace_file(db: Database, copy: Path, trouble: str) -> None:
    """The new one is made whole first, so that a full disk leaves the old one where it was."""
    upgrade(new := copy.with_name("new"))
    _replace_rows(db, new, copy)
    with explained(db.path), closing(open_file(new)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")
    damage.set_aside(db, trouble)
    put_in_place(new, db.path)
    if db.allowance:
        damage.keep_latest_set_aside(db.path, db.allowance.set_aside)


def _replace_rows(db: Database, path: Path, copy: Path) -> None:
    """The safety backup and the change share one write lock, so no process can save between them."""
    engine = connect(path, foreign_keys=False)
    try:
        with explained(db.path), engine.execution_options(writing=True).begin() as connection:
            if path == db.path:
                shelf.add(path, shelf.Reason.BEFORE_RESTORE, db.wall_time())
            ledger = Ledger(db.path.parent).brought_up_to(Nights(connection).ledger_entries())
            _copy_rows(connection, copy)
            _outrun(connection, ledger)
    finally:
        engine.dispose()


def _copy_rows(connection: Connection, copy: Path) -> None:
    run = connection.exec_driver_sql
    run("ATTACH ? AS backup", (str(copy),))
    for table in Base.metadata.sorted_tables:
        columns = ", ".join(f'"{column.name}"' for column in table.columns)
        run(f'DELETE FROM main."{table.name}"')
        run(f'INSERT INTO main."{table.name}" ({columns}) SELECT {columns} FROM backup."{table.name}"')
    for name, last in run(
        "SELECT name, max(seq) FROM (SELECT * FROM main.sqlite_sequence "
        "UNION ALL SELECT * FROM backup.sqlite_sequence) GROUP BY name"
    ).all():
        run("DELETE FROM main.sqlite_sequence WHERE name = ?", (name,))
        run("INSERT INTO main.sqlite_sequence VALUES (?, ?)", (name, last))


def _outrun(connection: Connection, ledger: dict[str, Entry]) -> None:
    """Revisions and links must never come round again, or an old page could write to the wrong thing."""
    run, nights = connection.exec_driver_sql, Nights(connection)
    used = [entry.revision for entry in (*ledger.values(), *nights.ledger_entries().values())]
    ahead = max(used, default=0) + 1
    run("UPDATE main.night SET revision = ?, room_revision = ?", (ahead, ahead))
    run("UPDATE main.round_table SET revision = ?, score_revision = ?", (ahead, ahead))
    for night in nights.all():
        if entry := ledger.get(night.key):
            room = replace(night.room, links=max(entry.links, night.room.links), phones=entry.phones)
            nights.change(night.id, room=room)
    groups = Groups(connection)
    for group in groups.all():
        if entry := ledger.get(group_entry(group.key)):
            groups.change(group.id, links=max(entry.links, group.links))
