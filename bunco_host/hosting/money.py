"""Marking who has paid, and the other money that goes in and out."""

from collections.abc import Collection
from dataclasses import replace

from bunco_host.hosting.night import changing
from bunco_host.rules.errors import Conflict
from bunco_host.rules.jar import MAX_LINES, MoneyLine
from bunco_host.store.database import Database


def mark_paid(db: Database, night_id: int, player_ids: Collection[int], paid: bool = True) -> None:
    """These people themselves, whoever's buy-in they are on. Any who are no longer listed are passed over."""
    with changing(db, night_id) as night:
        wanted, listed = set(player_ids), night.roster().players.values()
        night.save_players(
            *(replace(p, paid=paid, to_pot=p.to_pot and paid) for p in listed if p.id in wanted)
        )
        night.touch()


def keep_line(db: Database, night_id: int, line: MoneyLine) -> None:
    """In place of any with its key."""
    with changing(db, night_id) as night:
        lines = {old.key: old for old in night.facts.bookkeeping.lines}
        if line.key not in lines and len(lines) >= MAX_LINES:
            raise Conflict(f"A night can have at most {MAX_LINES} lines. Add some of them together.")
        night.keep_books(lines=tuple((lines | {line.key: line}).values()))


def remove_line(db: Database, night_id: int, key: str) -> None:
    with changing(db, night_id) as night:
        night.keep_books(lines=tuple(line for line in night.facts.bookkeeping.lines if line.key != key))
