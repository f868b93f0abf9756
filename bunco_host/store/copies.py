"""Copies of a database that stand alone. They go through SQLite, since a plain copy misses the log."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from bunco_host.disk import put_in_place, scratch
from bunco_host.rules.errors import Unavailable
from bunco_host.store.connections import explained, open_file

#: Where the file's header says whether it uses a write-ahead log, and the value for no.
_LOG_FLAGS, _NO_LOG = slice(18, 20), b"\1\1"


def copy_file(path: Path, copy: Path) -> None:
    with explained(path), closing(open_file(path)) as source:
        copy_whole(source, copy)


def copy_whole(source: sqlite3.Connection, copy: Path, stale: Sequence[Path] = ()) -> None:
    """`stale` are files that belong to whatever the copy replaces."""
    try:
        with scratch(copy.parent) as place:
            draft = place / copy.name
            with explained(copy), closing(open_file(draft, "mode=rwc")) as target:
                # Reading first means that a locked source times out. The copy itself would wait for ever.
                source.execute("PRAGMA schema_version")
                source.backup(target)
                target.execute("PRAGMA journal_mode=DELETE")
            for file in stale:
                file.unlink(missing_ok=True)
            put_in_place(draft, copy)
    except OSError as error:
        raise Unavailable(f"Bunco Host cannot write the backup {copy}: {error.strerror}.") from error


def copy_in_memory(path: Path) -> bytes:
    """Needs no room on the disk, since a full one is when a backup is wanted."""
    with explained(path), closing(open_file(path)) as source, closing(sqlite3.connect(":memory:")) as target:
        source.execute("PRAGMA schema_version")
        source.backup(target)
        image = bytearray(target.serialize())
    image[_LOG_FLAGS] = _NO_LOG
    return bytes(image)
