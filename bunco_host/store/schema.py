"""Bring a database file up to this release's schema, safely."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bunco_host.store import shelf
from bunco_host.store.clock import utc_now
from bunco_host.store.connections import Unreadable, connect, explained

MIGRATIONS = Path(__file__).with_name("migrations")


class TooNew(Unreadable):
    """Saved by a later release than this one."""


def upgrade(path: Path, migrations: Path = MIGRATIONS, back_up: bool = True) -> None:
    """Apply what is missing in one transaction, after a backup. A newer release's file is left alone."""
    config = Config()
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    # With foreign keys on, rebuilding a table would silently delete its children.
    engine = connect(path, foreign_keys=False, create=True)
    try:
        with explained(path):
            # Looking needs no lock, so a database that is up to date opens while another program writes.
            with engine.connect() as connection:
                if _version(connection, path, scripts) == scripts.get_current_head():
                    return
            with engine.execution_options(writing=True).begin() as connection:
                if back_up and _version(connection, path, scripts) not in (None, scripts.get_current_head()):
                    shelf.add(path, shelf.Reason.BEFORE_UPGRADE, utc_now())
                _migrate(connection, path, config)
    finally:
        engine.dispose()


def _version(connection: Connection, path: Path, scripts: ScriptDirectory) -> str | None:
    version = MigrationContext.configure(connection).get_current_revision()
    if version not in {None, *(script.revision for script in scripts.walk_revisions())}:
        raise TooNew(
            f"The database {path} was saved by a newer Bunco Host than this one. "
            "Install the newer release to open it. Nothing has been changed."
        )
    return version


def _migrate(connection: Connection, path: Path, config: Config) -> None:
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Unreadable(f"Upgrading {path} would have lost records, so it has been left as it was.")
