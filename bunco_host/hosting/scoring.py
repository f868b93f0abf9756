"""Recording and correcting what happened at one table."""

from collections.abc import Sequence
from dataclasses import replace

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.reading import TableView, table_view
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.house_rules import Entry
from bunco_host.rules.results import NeedsRollOff, Result, Table, rearranged
from bunco_host.rules.room import Place, Seats, Sitter, places
from bunco_host.rules.seating import check_partners, swap
from bunco_host.store.database import Database

PHONES_OFF = "The host has switched the tables’ phones off. Give your result to the host."


class MovedOn(Conflict):
    """A phone's report came after its round was over."""


class Stale(Conflict):
    """The table changed after the host last saw it. `current` is how it stands."""

    def __init__(self, current: TableView) -> None:
        super().__init__(
            "This table was changed on another screen. Look at what it says now, then try again."
        )
        self.current = current


def record(
    db: Database, night_id: int, round_number: int, number: int, revision: int, result: Result | None
) -> TableView:
    """Record, correct or (with None) clear a table's result. No other round's seats ever change."""
    with changing(db, night_id) as night:
        night.require(Status.PLAYING, Status.FINISHED)
        table = night.table(round_number, number)
        _check_entry(night, table, result)
        # A resend is no answer to a claim that has come in since.
        claim = None if revision == table.revision else table.claim
        return _amend(
            night, table, revision, replace(table, result=result, noted=(), by_phone=False, claim=claim)
        )


def report(
    db: Database, night_id: int, round_number: int, number: int, revision: int, seats: Seats, result: Result
) -> TableView:
    """A table's own report. It never overrules the host: where they differ, it is kept for her to choose."""
    with changing(db, night_id) as night:
        table = night.table(min(round_number, night.round_number), number)
        if _is_resend(table, revision, Table(round_number, number, seats, result)):
            return table_view(night, table)
        _check_phone_may_write(night, round_number)
        if seats != table.seats:
            raise Stale(table_view(night, table))
        _check_entry(night, table, result)
        if revision == table.revision and _phone_may_replace(table, result):
            amended = replace(table, result=result, by_phone=table.by_phone or not table.result, claim=None)
        else:
            amended = replace(table, claim=result)
        return _amend(night, table, table.revision, amended)


def _is_resend(table: Table, revision: int, sent: Table) -> bool:
    already_in = (table.round_number, table.seats, table.result) == (
        sent.round_number,
        sent.seats,
        sent.result,
    )
    # Agreeing with the host, having seen the dispute, is news: it withdraws the claim.
    withdraws_claim = table.claim is not None and revision == table.revision
    return already_in and not withdraws_claim


def _phone_may_replace(table: Table, result: Result) -> bool:
    """A phone may correct its own result. To the host's it may only add the winner of a roll-off."""
    return table.by_phone or table.result in (None, result, replace(result, winner=None))


def rearrange(
    db: Database,
    night_id: int,
    round_number: int,
    number: int,
    revision: int,
    seats: Sequence[Sitter],
    winner: object = None,
    by_phone: bool = False,
) -> TableView:
    """The same four partnered another way."""
    with changing(db, night_id) as night:
        table = night.table(round_number, number)
        if by_phone:
            _check_phone_may_write(night, round_number)
            if table.result and not table.by_phone:
                raise Conflict("The host has entered this result. Ask the host to change the partners.")
        if len(seats) != len(table.seats) or set(seats) != set(table.seats):
            if revision != table.revision:
                raise Stale(table_view(night, table))
            raise Invalid("The seats must hold the four who are at this table.", "seats")
        check_partners(tuple(seats))
        view = _amend(night, table, revision, rearranged(table, tuple(seats), winner))
        night.remember_seats([], round_number)
        return view


def swap_players(db: Database, night_id: int, round_number: int, seen: dict[Sitter, Place]) -> None:
    """Swap two sitters. `seen` is where the host saw them, so that a repeat does not swap them back."""
    with changing(db, night_id) as night:
        night.require(Status.PLANNING, Status.PLAYING)
        if len(seen) != 2:
            raise Invalid("Choose two people to swap.", "swap")
        round_ = night.round(round_number)
        one, other = seen
        now = places(round_.seating)
        chairs = now.get(one), now.get(other)
        if chairs == (seen[other], seen[one]):
            return
        if chairs != (seen[one], seen[other]) or round_number != night.round_number:
            raise Conflict("The seats have changed since you looked. Check them and try again.")
        if any(round_.tables[place.table - 1].result for place in seen.values()):
            raise Conflict("One of those tables already has a result. Clear it first, then swap.")
        night.seat_afresh(swap(round_.seating, one, other))


def _amend(night: OpenNight, table: Table, revision: int, amended: Table) -> TableView:
    if amended == table:
        return table_view(night, table)
    if revision != table.revision:
        raise Stale(table_view(night, table))
    if night.status is Status.FINISHED or table.round_number < night.round_number:
        _check_correction(night, amended)
    elif amended.result and night.started_at() is None:
        night.start_clock()
        night.touch()
    [saved] = night.put([amended], one_table=amended.seats == table.seats)
    keep_draws(night)
    return table_view(night, saved)


def _check_entry(night: OpenNight, table: Table, result: Result | None) -> None:
    winner_will_do = Entry.WINNER_ONLY in (night.rules.entry, table.entry(night.rules))
    if result and result.points is None and not winner_will_do:
        raise Invalid("Give both teams’ points.", "points")


def _check_phone_may_write(night: OpenNight, round_number: int) -> None:
    if not night.room.phones:
        raise Conflict(PHONES_OFF)
    if night.status is Status.PLANNING:
        raise Conflict("Play has not started yet.")
    if not night.is_on(round_number):
        raise MovedOn(f"The room has moved on from round {round_number}.")


def _check_correction(night: OpenNight, table: Table) -> None:
    if table.round_number == night.round_number and not night.round().complete:
        raise Conflict(f"Round {table.round_number} was left out. Reopen the night to play it.")
    if table.result is None:
        raise Conflict("This round is over, so its result can be corrected but not cleared.")
    if table.winner is None:
        raise NeedsRollOff("That makes the points level. Say who won the roll-off.", "winner")
