"""Bring a database file up to this release's schema, safely."""

import datetime as dt
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bunco_host.rules.errors import Unavailable
from bunco_host.store.database import connect, explained, utc_now

MIGRATIONS = Path(__file__).with_name("migrations")
BACKUPS = "backups"


def upgrade(path: Path, migrations: Path = MIGRATIONS) -> None:
    """Apply what is missing in one transaction, after a backup. A newer release's file is left alone."""
    # With foreign keys on, rebuilding a table would silently delete its children.
    engine = connect(path, foreign_keys=False)
    try:
        with explained(path), engine.execution_options(writing=True).begin() as connection:
            _migrate(connection, path, alembic_config(connection, migrations))
    finally:
        engine.dispose()


def alembic_config(connection: Connection, migrations: Path = MIGRATIONS) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    return config


def copy_database(source: Path, target: Path) -> None:
    """Through SQLite, because a plain copy misses whatever is still in the write-ahead log."""
    with explained(target), closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def back_up(path: Path, copy: Path) -> None:
    """One file that stands alone, and appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=copy.parent) as scratch:
            draft = Path(scratch, copy.name)
            copy_database(path, draft)
            with explained(copy), closing(sqlite3.connect(draft)) as connection:
                connection.execute("PRAGMA journal_mode=DELETE")
            draft.replace(copy)
    except OSError as error:
        raise Unavailable(f"Bunco Host cannot write the backup {copy}: {error.strerror}.") from error


def back_up_beside(path: Path, reason: str, now: dt.datetime) -> None:
    """Into the data folder's own `backups`."""
    with suppress(OSError):
        (path.parent / BACKUPS).mkdir(exist_ok=True)
    back_up(path, path.parent / BACKUPS / f"{reason}-{now:%Y%m%d-%H%M%S-%f}.sqlite3")


def _migrate(connection: Connection, path: Path, config: Config) -> None:
    scripts = ScriptDirectory.from_config(config)
    version = MigrationContext.configure(connection).get_current_revision()
    if version == scripts.get_current_head():
        return
    if version is not None:
        if version not in {script.revision for script in scripts.walk_revisions()}:
            raise Unavailable(
                f"The database {path} was saved by a newer Bunco Host than this one. "
                "Install the newer release to open it. Nothing has been changed."
            )
        back_up_beside(path, "before-upgrade", utc_now())
    command.upgrade(config, "head")
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Unavailable(f"Upgrading {path} would have lost records, so it has been left as it was.")
