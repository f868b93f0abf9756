"""Marking who has paid, and the other money that goes in and out."""

from collections.abc import Collection
from dataclasses import replace

from bunco_host.hosting.night import OpenNight, changing
from bunco_host.hosting.scorebook import add_up
from bunco_host.rules.buy_ins import heir_to_buy_in
from bunco_host.rules.errors import Conflict
from bunco_host.rules.jar import MAX_LINES, MoneyLine
from bunco_host.rules.roster import Presence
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


def unmark_buy_in(night: OpenNight, player_id: int) -> None:
    """A substitute may then be on her seat's earlier buy-in, which a repeat must leave paid."""

    def spared(payer: int) -> str:
        return f"spared:{player_id}/{payer}"

    if night.receipt(spared(payer := add_up(night).payer(player_id))):
        return
    night.amend_player(payer, paid=False, to_pot=False)
    book = add_up(night)
    earlier = book.roster[book.payer(player_id)]
    if earlier.paid and not night.receipt(spared(earlier.id)):
        night.give_receipt(spared(earlier.id))


def pass_on_payments(night: OpenNight, going: Collection[int]) -> list[int]:
    """Each goes to whoever plays on it. Gives those whose payments nobody does."""
    roster = night.roster()
    if not (paid := [player for player in going if roster[player].paid]):
        return []
    night.save_players(*(replace(roster[player], presence=Presence.NO_SHOW) for player in going))
    # Those who are going count as paying their own way, so that none of them is left with a payment.
    payers = add_up(night).on_buy_in_of | {player: player for player in going}
    unused = []
    for player in paid:
        if heir := heir_to_buy_in(night.roster(), player, payers):
            night.amend_player(heir.id, paid=True)
        else:
            unused.append(player)
    return unused
