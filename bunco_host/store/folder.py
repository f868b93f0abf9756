"""Opening a data folder."""

import tempfile
from pathlib import Path

from bunco_host.disk import sweep
from bunco_host.rules.errors import Unavailable
from bunco_host.store import shelf
from bunco_host.store.connections import make_do_with_a_full_disk
from bunco_host.store.database import Database
from bunco_host.store.schema import upgrade
from bunco_host.store.uploads import Uploads

DATABASE_FILE = "bunco.sqlite3"


def open_database(folder: Path) -> Database:
    path = usable_folder(folder) / DATABASE_FILE
    for place in (folder, folder / shelf.FOLDER):
        sweep(place)
    Uploads(folder).sweep()
    make_do_with_a_full_disk(path)
    upgrade(path)
    db = Database(path)
    db.keep_hold()
    return db


def open_as_it_is(folder: Path) -> Database:
    """Only for copying whole, which needs no upgrade, and so no room for one."""
    if not (path := folder / DATABASE_FILE).exists():
        return open_database(folder)
    make_do_with_a_full_disk(path)
    return Database(path)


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
