"""Bring a database file up to this release's schema, safely."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bunco_host.rules.errors import Unavailable
from bunco_host.store.database import connect, explained, utc_now

MIGRATIONS = Path(__file__).with_name("migrations")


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


def back_up(path: Path, copy: Path) -> None:
    """Through SQLite, because a plain copy misses whatever is still in the write-ahead log."""
    try:
        copy.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise Unavailable(f"Bunco Host cannot make a backup in {copy.parent}: {error.strerror}.") from error
    with explained(copy), closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)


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
        back_up(path, path.parent / "backups" / f"before-upgrade-{version}-{utc_now():%Y%m%d-%H%M%S}.sqlite3")
    command.upgrade(config, "head")
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Unavailable(f"Upgrading {path} would have lost records, so it has been left as it was.")
