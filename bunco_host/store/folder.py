"""Opening a data folder."""

import tempfile
from pathlib import Path

from bunco_host.disk import sweep
from bunco_host.rules.errors import Unavailable
from bunco_host.store import shelf
from bunco_host.store.database import Database
from bunco_host.store.schema import upgrade
from bunco_host.store.uploads import Uploads

DATABASE_FILE = "bunco.sqlite3"


def open_database(folder: Path) -> Database:
    upgrade(usable_folder(folder) / DATABASE_FILE)
    for place in (folder, folder / shelf.FOLDER):
        sweep(place)
    Uploads(folder).sweep()
    db = Database(folder / DATABASE_FILE)
    db.check_file()
    return db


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
