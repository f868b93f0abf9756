"""What the operator's commands do. They work whether or not the server is running."""

import shutil
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from bunco_host.disk import write_whole
from bunco_host.hosting.transfer import whole
from bunco_host.online.clubs import Clubs
from bunco_host.online.sign_in import host_link
from bunco_host.rules.errors import Invalid, NotFound, Unavailable
from bunco_host.store import at_rest
from bunco_host.store.folder import DATABASE_FILE, Damaged, usable_folder
from bunco_host.web.keys import KEYS_FILE, Keys

_NO_KEYS = f"Its {KEYS_FILE} is missing or damaged."


class BackedUp(NamedTuple):
    copied: list[str]
    #: By id, what was done in place of a sound copy.
    troubles: dict[str, str]
    #: In the folder from an earlier backup, and no longer on the server.
    left: list[str]


def clubs_in(data: Path) -> Clubs:
    if not (clubs := Clubs(data)).folder.is_dir():
        raise NotFound(f"No online server keeps its clubs in {data}. Name its data folder with --data.")
    return clubs


def listing(clubs: Clubs) -> Iterator[tuple[str, ...]]:
    """Headings, then a row for each club. What its hosts have typed is not the operator's business."""
    yield "ID", "CHANGED", "NIGHTS", "GROUPS", "MB"
    for club_id in clubs.ids():
        folder = clubs.folder / club_id
        held = at_rest.held_in(folder)
        counts: tuple[object, object] = ("no keys" if held else "damaged", "-")
        if held and _sound_keys(folder):
            counts = sum(not night.demo for night in held.nights), len(held.groups)
        if clubs.has(club_id):
            changed = f"{clubs.changed_at(club_id):%Y-%m-%d}"
            yield club_id, changed, *map(str, counts), f"{_bytes_in(folder) / 2**20:.1f}"


def link_of(clubs: Clubs, club_id: str, new: bool = False) -> str:
    _check_id(clubs, club_id)
    if not clubs.address:
        raise Unavailable("The server’s address is not known. Start it once with --online, then ask again.")
    if not (new or _sound_keys(clubs.folder / club_id)):
        raise Unavailable(f"{_NO_KEYS} Copy it from a backup, or add --new for another link.")
    keys = Keys(clubs.folder / club_id)
    if new:
        keys.renew()
    return host_link(clubs.address, club_id, keys)


def delete(clubs: Clubs, club_id: str) -> None:
    _check_id(clubs, club_id)
    clubs.delete(club_id)


def back_up(clubs: Clubs, folder: Path) -> BackedUp:
    """Into what is then a data folder. Nothing there is removed, lest a mistake cost the backup too."""
    if folder == clubs.data or folder.is_relative_to(clubs.folder):
        raise Invalid(f"{folder} is where the clubs themselves are. Choose another folder for the backup.")
    copies, done = Clubs(folder), BackedUp([], {}, [])
    try:
        usable_folder(folder)
    except Unavailable as error:
        raise Unavailable(f"The backup cannot be written. {error}") from error
    with copies.served():
        copies.prepare(clubs.address)
        for club_id in clubs.ids():
            _back_up_one(clubs, copies, club_id, done)
    done.left.extend(sorted(set(copies.ids()).difference(clubs.ids())))
    return done


def restore(clubs: Clubs, folder: Path, club_id: str) -> None:
    """A club that is still here keeps its link, and gets what it has now as an automatic backup."""
    if folder == clubs.data or not (copies := Clubs(folder)).has(club_id):
        raise NotFound(f"There is no backup of club “{club_id}” in {folder}. Nothing has been changed.")
    copy = copies.folder / club_id
    try:
        if clubs.has(club_id):
            whole.restore_folder(original := clubs.folder / club_id, copy / DATABASE_FILE)
            if not _sound_keys(original):
                _copy_keys(copy, original)
        else:
            with clubs.arriving(club_id) as draft:
                # With today's dates, or it might count as unused at once.
                shutil.copytree(copy, draft, copy_function=shutil.copy, dirs_exist_ok=True)
    except OSError as error:
        raise Unavailable(f"The club could not be restored. {error}") from error


def _sound_keys(folder: Path) -> bool:
    with suppress(Unavailable):
        return bool(Keys(folder, mend=False))
    return False


def _copy_keys(folder: Path, to_folder: Path) -> bool:
    """Unless they are damaged, since those that are there may be the only good ones."""
    if sound := _sound_keys(folder):
        write_whole(to_folder / KEYS_FILE, (folder / KEYS_FILE).read_bytes())
    return sound


def _back_up_one(clubs: Clubs, copies: Clubs, club_id: str, done: BackedUp) -> None:
    original, is_new = clubs.folder / club_id, not copies.has(club_id)
    try:
        with copies.arriving(club_id) if is_new else nullcontext(copies.folder / club_id) as copy:
            try:
                at_rest.copy_if_sound(original, copy)
                done.copied.append(club_id)
            except Damaged:
                if is_new:
                    # With its own backups, from which its host can restore it.
                    shutil.copytree(original, copy, dirs_exist_ok=True)
                kept = "It was copied as it is." if is_new else "The earlier copy was kept."
                done.troubles[club_id] = f"Its database is damaged. {kept}"
            if not _copy_keys(original, copy):
                done.troubles[club_id] = f"{done.troubles.get(club_id, '')} {_NO_KEYS}".lstrip()
    except (OSError, Unavailable) as error:
        done.troubles[club_id] = f"It could not be copied. {error}"
    if not clubs.has(club_id):
        # Its host deleted it meanwhile.
        done.troubles.pop(club_id, None)


def _check_id(clubs: Clubs, club_id: str) -> None:
    if not clubs.has(club_id):
        raise NotFound(
            f"There is no club “{club_id}”. Its id is the eight characters after /c/ in its address."
        )


def _bytes_in(folder: Path) -> int:
    total = 0
    with suppress(OSError):
        for path in folder.rglob("*"):
            with suppress(OSError):
                total += path.stat().st_size
    return total
