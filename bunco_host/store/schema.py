"""Bring a database file up to this release's schema, safely."""

import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bunco_host.store import shelf
from bunco_host.store.clock import utc_now
from bunco_host.store.connections import (
    Damaged,
    Unreadable,
    connect,
    explained,
    nonsense_is_damage,
    open_to_write,
)

MIGRATIONS = Path(__file__).with_name("migrations")

#: Alembic keeps the migration in hand in a global.
_alembic = threading.Lock()


class TooNew(Unreadable):
    """Saved by a later release than this one."""


def upgrade(path: Path, migrations: Path = MIGRATIONS, back_up: bool = True, create: bool = True) -> None:
    """Apply what is missing in one transaction, after a backup. A newer release's file is left alone."""
    head = _versions(migrations)[-1]
    # Looking needs no lock, so a database that is up to date opens while another program writes.
    with nonsense_is_damage(path), explained(path), closing(open_to_write(path, create=create)) as looking:
        if version_of(looking, path, migrations) == head:
            return
    with _changing(path) as connection:
        # Another program may have got in first.
        with closing(open_to_write(path)) as looking:
            version = version_of(looking, path, migrations)
        if back_up and version not in (None, head):
            shelf.add(path, shelf.Reason.BEFORE_UPGRADE, utc_now())
        _migrate(connection, migrations, "head")
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Unreadable(f"Upgrading {path} would have lost records, so it has been left as it was.")


def create_at(path: Path, version: str) -> None:
    """An empty database, as the release with that schema would have made it."""
    with explained(path):
        open_to_write(path, create=True).close()
    with _changing(path) as connection:
        _migrate(connection, MIGRATIONS, version)


def version_of(connection: sqlite3.Connection, path: Path, migrations: Path = MIGRATIONS) -> str | None:
    """None for a new database."""
    run = connection.execute
    tables = {name for (name,) in run("SELECT name FROM sqlite_master WHERE type = 'table'")}
    stamped = "alembic_version" in tables
    versions = run("SELECT version_num FROM alembic_version LIMIT 2").fetchall() if stamped else []
    if not versions and "night" not in tables:
        return None
    if len(versions) != 1 or not re.fullmatch("[0-9]{4}", version := str(versions[0][0])):
        raise Damaged(path)
    if version not in _versions(migrations):
        raise TooNew(
            f"The database {path} was saved by a newer Bunco Host than this one. "
            "Install the newer release to open it. Nothing has been changed.",
            online="Your nights were saved by a newer Bunco Host than this site has, and are untouched. "
            "Ask whoever runs this site to update it.",
        )
    return version


@contextmanager
def _changing(path: Path) -> Iterator[Connection]:
    # With foreign keys on, rebuilding a table would silently delete its children.
    engine = connect(path, foreign_keys=False)
    try:
        with explained(path), engine.execution_options(writing=True).begin() as connection:
            yield connection
    finally:
        engine.dispose()


@cache
def _versions(migrations: Path) -> tuple[str, ...]:
    """The oldest first."""
    with _alembic:
        scripts = ScriptDirectory.from_config(_config(migrations)).walk_revisions()
        return tuple(script.revision for script in scripts)[::-1]


def _migrate(connection: Connection, migrations: Path, version: str) -> None:
    config = _config(migrations)
    config.attributes["connection"] = connection
    with _alembic:
        command.upgrade(config, version)


def _config(migrations: Path) -> Config:
    config = Config()
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    return config
