"""Opening a data folder."""

import secrets
from pathlib import Path

from bunco_host.disk import sweep
from bunco_host.rules.errors import Unavailable
from bunco_host.store import shelf
from bunco_host.store.allowance import Allowance
from bunco_host.store.connections import Damaged, Unreadable, make_do_with_a_full_disk
from bunco_host.store.damage import Missing
from bunco_host.store.database import Database
from bunco_host.store.schema import TooNew, upgrade
from bunco_host.store.shared import SharedDatabase
from bunco_host.store.uploads import Uploads

__all__ = [
    "DATABASE_FILE",
    "Allowance",
    "Damaged",
    "Missing",
    "TooNew",
    "Unreadable",
    "UnusableFolder",
    "open_as_it_is",
    "open_database",
    "open_on_shared_server",
    "usable_folder",
]

DATABASE_FILE = "bunco.sqlite3"


class UnusableFolder(Unavailable):
    """It cannot be made, or written in."""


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


def open_on_shared_server(folder: Path, allowance: Allowance) -> Database:
    """Of a folder that exists. It touches nothing yet: any trouble is raised by each use, until mended."""
    return SharedDatabase(folder / DATABASE_FILE, allowance)


def open_as_it_is(folder: Path) -> Database:
    """Only for copying whole, which needs no upgrade, and so no room for one."""
    if not (path := folder / DATABASE_FILE).exists():
        return open_database(folder)
    make_do_with_a_full_disk(path)
    return Database(path)


def usable_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Not `tempfile`, which on Windows answers a refusal by trying two billion other names.
        (probe := folder / f"probe-{secrets.token_hex(8)}").touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise UnusableFolder(f"Bunco Host cannot keep its data in {folder}: {error.strerror}.") from error
    return folder
