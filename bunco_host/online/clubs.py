"""The clubs on the disk. The server and the operator's commands may both be at work on them."""

import datetime as dt
import json
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bunco_host.disk import scratch, sweep, sync_folder, write_whole
from bunco_host.online import limits
from bunco_host.rules.errors import NotFound, TryLater, Unavailable
from bunco_host.store.folder import DATABASE_FILE, open_database, usable_folder
from bunco_host.web.keys import KEYS_FILE, Keys

ID = re.compile("[a-z0-9]{8}")
#: An id is no secret, and is typed on a TV's remote. These spell no word, and none looks like another.
_LETTERS = "bcdfghjkmnpqrstvwxz23456789"
_ABOUT = "online.json"

NO_ROOM = "Bunco Host has no room for anyone new right now. Please try again later."


class NoSuchClub(NotFound):
    def __init__(self) -> None:
        super().__init__(
            "There is nothing at this link. Check that you have all of it. If you do, a host has deleted "
            f"what was here, or it held no night or group for {limits.EMPTY_DAYS} days."
        )


class Clubs:
    def __init__(self, data: Path) -> None:
        self.data, self.folder = data, data / "clubs"

    @contextmanager
    def served(self) -> Iterator[None]:
        """By one process at a time, since each keeps the clubs' keys in memory."""
        lock = FileLock(usable_folder(self.data) / "online.lock", blocking=False)
        try:
            lock.acquire()
        except Timeout as error:
            raise Unavailable(f"Another Bunco Host is already using the clubs in {self.data}.") from error
        try:
            yield
        finally:
            lock.release()

    def prepare(self, address: str) -> None:
        """Nothing here looks at the clubs, so that starting takes no longer when there are thousands."""
        usable_folder(self.folder)
        sweep(self.data)
        # The parties being played can do without it, and a full disk must not stop them.
        with suppress(OSError):
            write_whole(self.data / _ABOUT, json.dumps({"address": address}).encode())

    @property
    def address(self) -> str:
        """Where they were last served, or nothing if that is not known."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            return str(json.loads((self.data / _ABOUT).read_bytes())["address"])
        return ""

    def ids(self) -> list[str]:
        return sorted(path.name for path in self.folder.glob("*/") if ID.fullmatch(path.name))

    def has(self, club_id: str) -> bool:
        return bool(ID.fullmatch(club_id)) and (self.folder / club_id).is_dir()

    def folder_of(self, club_id: str) -> Path:
        if not self.has(club_id):
            raise NoSuchClub
        return self.folder / club_id

    def changed_at(self, club_id: str) -> dt.datetime:
        """Only looking at a club makes an empty log, which is no change."""
        times = [0.0]
        for name in (DATABASE_FILE, f"{DATABASE_FILE}-wal", KEYS_FILE):
            with suppress(OSError):
                if (found := (self.folder / club_id / name).stat()).st_size:
                    times.append(found.st_mtime)
        return dt.datetime.fromtimestamp(max(times), dt.UTC)

    def has_room(self) -> bool:
        try:
            return shutil.disk_usage(self.folder).free >= limits.SPARE_DISK_BYTES
        except OSError:
            return False

    def start(self) -> tuple[str, Keys]:
        club_id = "".join(secrets.choice(_LETTERS) for _ in range(8))
        try:
            with self.arriving(club_id) as draft:
                open_database(draft).close()
                Keys(draft)
            return club_id, Keys(self.folder / club_id)
        except (OSError, Unavailable) as error:
            raise TryLater(NO_ROOM) from error

    @contextmanager
    def arriving(self, club_id: str) -> Iterator[Path]:
        """A folder to fill, which then becomes the club's, whole or not at all."""
        with scratch(self.data) as place:
            (draft := place / club_id).mkdir(mode=0o700)
            yield draft
            # Should the id be taken, this fails: a folder is never renamed over one that holds files.
            draft.rename(self.folder / club_id)
        sync_folder(self.folder)

    def delete(self, club_id: str) -> None:
        """It is gone at once, and needs no room. If we are killed, `finish_deleting` removes its files."""
        gone = self.folder / f"deleted-{secrets.token_hex(8)}"
        try:
            self.folder_of(club_id).rename(gone)
        except FileNotFoundError as error:
            raise NoSuchClub from error
        except OSError as error:
            raise Unavailable(f"Nothing could be deleted: {error.strerror}.") from error
        sync_folder(self.folder)
        _remove(gone)

    def finish_deleting(self) -> None:
        for gone in self.folder.glob("deleted-*"):
            _remove(gone)


def _remove(folder: Path) -> None:
    """An operator may have moved it to another disk, and left a link."""
    shutil.rmtree(folder.resolve(), ignore_errors=True)
    with suppress(OSError):
        folder.unlink()
