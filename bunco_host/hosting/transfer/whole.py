"""Backing up and restoring everything."""

from contextlib import closing
from pathlib import Path

from bunco_host.hosting.groups import all_groups
from bunco_host.hosting.reading import all_nights
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.errors import Invalid
from bunco_host.store import backups, schema
from bunco_host.store.database import Database
from bunco_host.store.folder import DATABASE_FILE, usable_folder


def back_up(db: Database, file: Path) -> None:
    if file.resolve() == db.path.resolve():
        raise Invalid("That is the database itself. Choose another file for the backup.")
    schema.back_up(db.path, file)


def restore(db: Database, file: Path) -> None:
    """What is here now is itself backed up first."""
    backups.restore(db, file, _open_everything)


def restore_folder(folder: Path, file: Path) -> None:
    """As `restore`, even if the folder's own database is too damaged to open."""
    with closing(Database(usable_folder(folder) / DATABASE_FILE)) as db:
        restore(db, file)


def _open_everything(db: Database) -> None:
    all_groups(db)
    for night, _ in all_nights(db):
        if not scorebook(db, night.id).rounds:
            raise Invalid(f"That backup is damaged: “{night.name}” has lost its rounds.")
