"""Uploaded files. One that needs her yes waits in the data folder, to spare sending it twice."""

import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from bunco_host.disk import scratch
from bunco_host.rules.errors import Conflict, Unavailable
from bunco_host.store.allowance import Allowance

MOST_WAITING = 10
WAIT_SECONDS = 24 * 60 * 60


class Uploads:
    def __init__(self, folder: Path, allowance: Allowance | None = None) -> None:
        self._folder = folder
        self._most_waiting = min(allowance.uploads, MOST_WAITING) if allowance else MOST_WAITING

    @contextmanager
    def receiving(self, stream: IO[bytes]) -> Iterator[Path]:
        """The file is this request's alone, and goes when the block ends unless it is held."""
        with self._place() as path:
            with path.open("wb") as file:
                shutil.copyfileobj(stream, file)
            yield path

    def hold(self, path: Path) -> str:
        """Gives the key to take it up again by."""
        key = secrets.token_hex(16)
        path.rename(self._folder / f"upload-{key}")
        self.sweep()
        return key

    @contextmanager
    def taking_up(self, key: str) -> Iterator[Path]:
        """Once only, so a second tap does nothing."""
        gone = Conflict("That file is no longer waiting here. If it has not come in yet, open it again.")
        if not re.fullmatch("[0-9a-f]{32}", key):
            raise gone
        with self._place() as path:
            try:
                (self._folder / f"upload-{key}").rename(path)
            except FileNotFoundError:
                raise gone from None
            yield path

    def sweep(self) -> None:
        """Drop those that nobody came back to."""
        with suppress(OSError):
            waiting = sorted(((p.stat().st_mtime, p) for p in self._folder.glob("upload-*")), reverse=True)
            for place, (sent, path) in enumerate(waiting):
                if place >= self._most_waiting or abs(time.time() - sent) > WAIT_SECONDS:
                    path.unlink(missing_ok=True)

    @contextmanager
    def _place(self) -> Iterator[Path]:
        try:
            with scratch(self._folder) as place:
                yield place / "upload"
        except OSError as error:
            raise Unavailable(f"The file could not be taken in: {error.strerror}.", "file") from error
