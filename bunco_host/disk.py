"""Files that appear whole or not at all, and leave nothing behind even if we are killed."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

if sys.platform != "win32":
    import fcntl

_SCRATCH = "bunco-scratch-"


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """A folder of our own within `folder`. Its lock tells other processes that it is still in use."""
    # On Windows the lock would make a missing folder, and hide a mistyped name.
    folder.stat()
    sweep(folder)
    with _claimed(folder / f"{_SCRATCH}{secrets.token_hex(8)}", wait=True) as place:
        place.mkdir()
        yield place


def sweep(folder: Path) -> None:
    """Remove the scratch folders of processes that are gone."""
    for name in {path.stem for path in folder.glob(f"{_SCRATCH}*")}:
        with suppress(OSError), _claimed(folder / name, wait=False):
            pass


def write_whole(path: Path, data: bytes) -> None:
    """Readable by its owner alone."""
    with scratch(path.parent) as place:
        draft = place / path.name
        draft.touch(mode=0o600)
        draft.write_bytes(data)
        put_in_place(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    _sync(draft, os.O_RDWR)
    draft.replace(path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some network drives cannot sync one.
    with suppress(OSError):
        _sync(folder, os.O_RDONLY)


@contextmanager
def _claimed(place: Path, wait: bool) -> Iterator[Path]:
    lock = place.with_suffix(".lock")
    with _locked(lock, wait):
        try:
            yield place
        finally:
            shutil.rmtree(place, ignore_errors=True)
            # Windows refuses while we hold it. There the library removes it.
            with suppress(OSError):
                lock.unlink()


@contextmanager
def _locked(lock: Path, wait: bool) -> Iterator[None]:
    """The library's lock makes its folder, which elsewhere than on Windows may have just been deleted."""
    if sys.platform == "win32":
        with FileLock(lock, blocking=wait):
            yield
    else:
        with lock.open("ab") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            except OSError:
                # On a drive that has no locks we can still work, and nothing is swept.
                if not wait:
                    raise
            yield


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
        if sys.platform == "darwin":
            with suppress(OSError):
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)
