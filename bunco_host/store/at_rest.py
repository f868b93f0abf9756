"""Looking at a data folder, and copying it, without opening it: nothing is upgraded, made or put back."""

from contextlib import closing, suppress
from pathlib import Path

from bunco_host.disk import write_whole
from bunco_host.rules.errors import Unavailable
from bunco_host.store import damage, holdings, shelf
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
from bunco_host.store.ledger import LEDGER_FILE
from bunco_host.values.holdings import Holdings


def held_in(folder: Path) -> Holdings | None:
    """None if any of it cannot be read."""
    path = folder / DATABASE_FILE
    try:
        with nonsense_is_damage(path), explained(path), closing(open_file(path)) as connection:
            return holdings.in_database(path) if is_sound(connection) else None
    except Unavailable:
        return None


def holds_anything_real(folder: Path) -> bool:
    """A group, or a night that is no demo, now or in a backup. What cannot be read may hold either."""
    if _may_be_real(held_in(folder)) or damage.parts_set_aside(folder):
        return True
    return any(_may_be_real(holdings.in_backup(kept.path)) for kept in shelf.listed(folder / DATABASE_FILE))


def copy_if_sound(folder: Path, to_folder: Path) -> None:
    """Raises `Damaged` rather than put a damaged database over an earlier, good copy."""
    path = folder / DATABASE_FILE
    if held_in(folder) is None:
        raise Damaged(path)
    with nonsense_is_damage(path), explained(path), closing(open_file(path)) as source:
        copy_whole(source, copy := to_folder / DATABASE_FILE, stale=log_files(copy))
    with suppress(FileNotFoundError):
        write_whole(to_folder / LEDGER_FILE, (folder / LEDGER_FILE).read_bytes())


def _may_be_real(found: Holdings | None) -> bool:
    return found is None or bool(found.groups) or not all(night.demo for night in found.nights)
