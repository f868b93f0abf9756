"""Opening a data folder."""

import tempfile
from pathlib import Path

from bunco_host.rules.errors import Unavailable
from bunco_host.store.database import Database
from bunco_host.store.schema import upgrade

DATABASE_FILE = "bunco.sqlite3"


def open_database(folder: Path) -> Database:
    upgrade(usable_folder(folder) / DATABASE_FILE)
    return Database(folder / DATABASE_FILE)


def usable_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Unavailable(
            f"Bunco Host cannot keep its data in {folder}: {error.strerror}. "
            "Choose another folder with --data."
        ) from error
    return folder
