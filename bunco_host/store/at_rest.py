"""Looking at a data folder, and copying it, without opening it: nothing is upgraded, made or put back."""

from contextlib import closing
from pathlib import Path

from bunco_host.rules.errors import Unavailable
from bunco_host.store import holdings, shelf
from bunco_host.store.connections import (
    Damaged,
    explained,
    is_sound,
    log_files,
    nonsense_is_damage,
    open_file,
)
from bunco_host.store.copies import copy_whole
from bunco_host.store.folder import DATABASE_FILE
from bunco_host.values.holdings import Holdings


def held_in(folder: Path) -> Holdings | None:
    """None if it cannot be read."""
    try:
        with nonsense_is_damage(folder):
            return holdings.in_database(folder / DATABASE_FILE)
    except Unavailable:
        return None


def holds_anything_real(folder: Path) -> bool:
    """A group, or a night that is no demo, now or in a backup. What cannot be read may hold either."""
    if _may_be_real(held_in(folder)):
        return True
    return any(_may_be_real(holdings.in_backup(kept.path)) for kept in shelf.listed(folder / DATABASE_FILE))


def copy_if_sound(folder: Path, to_folder: Path) -> None:
    """Raises `Damaged` rather than put a damaged database over an earlier, good copy."""
    path = folder / DATABASE_FILE
    if held_in(folder) is None:
        raise Damaged(path)
    with nonsense_is_damage(path), explained(path), closing(open_file(path)) as source:
        if not is_sound(source):
            raise Damaged(path)
        copy_whole(source, copy := to_folder / DATABASE_FILE, stale=log_files(copy))


def _may_be_real(found: Holdings | None) -> bool:
    return found is None or bool(found.groups) or not all(night.demo for night in found.nights)
