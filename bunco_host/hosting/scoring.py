"""Recording and correcting what happened at one table."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.reading import TableView, table_view
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.results import NeedsRollOff, Result, Table, rearranged
from bunco_host.rules.room import Place, Seats, Sitter, places
from bunco_host.rules.seating import check_partners, swap
from bunco_host.store.database import Database
from bunco_host.values.night import Receipt

PHONES_OFF = "The host has turned the tables’ phones off. Give your result to the host."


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
    db: Database,
    night_id: int,
    round_number: int,
    number: int,
    revision: int,
    result: Result | None,
    exact: Collection[str] = (),
) -> TableView:
    """Record, correct or (with None) clear a table's result. No other round's seats ever change.

    A first result keeps each count that was noted and that it has none of, unless `exact` names it.
    """
    with changing(db, night_id) as night:
        night.require(Status.PLAYING, Status.FINISHED)
        table = night.table(round_number, number)
        if night.receipt(key := _key(table, revision, result)) == Receipt(table.revision):
            return table_view(night, table)
        whole = result and _with_noted(table, result, exact)
        # With no result to clear, what has been rolled stays.
        amended = table.decided(whole) if whole or table.result else table
        # A resend is no answer to a claim that has come in since.
        claim = None if revision == table.revision else table.claim
        table = amend(night, table, replace(amended, claim=claim), revision)
        if whole != result:
            night.give_receipt(key)
        return table_view(night, table)


def note(
    db: Database,
    night_id: int,
    round_number: int,
    number: int,
    revision: int,
    tallies: Mapping[str, tuple[int, ...]],
) -> TableView:
    """Set these counts, by seat, at a table that is still rolling."""
    with changing(db, night_id) as night:
        night.require(Status.PLAYING, Status.FINISHED)
        table = night.table(round_number, number)
        if (amended := table.tallied(table.tallies | dict(tallies))) == table and not table.result:
            return table_view(night, table)
        if revision != table.revision:
            raise Stale(table_view(night, table))
        if table.result:
            raise Invalid("Give both teams’ points, or say who won.", "points")
        check_not_left_out(night, round_number)
        [table] = night.put([amended], one_table=True, same_score=True)
        return table_view(night, table)


def report(
    db: Database, night_id: int, round_number: int, number: int, revision: int, seats: Seats, result: Result
) -> TableView:
    """A table's own report, counts and all, for programs. A phone's screen sends `slips`."""
    with changing(db, night_id) as night:
        table = night.table(min(round_number, night.round_number), number)
        key = _key(sent := Table(round_number, number, seats, result), revision, result)
        if _is_resend(table, revision, sent) or night.receipt(key):
            return table_view(night, table)
        check_phone_may_write(night, round_number)
        if seats != table.seats:
            raise Stale(table_view(night, table))
        seen = revision >= table.score_revision if table.noted else revision == table.revision
        table = take_report(night, table, whole := _with_noted(table, result), seen)
        if whole != result:
            night.give_receipt(key)
        return table_view(night, table)


def take_report(night: OpenNight, table: Table, result: Result, seen: bool) -> Table:
    """A phone never overrules the host, or a score that it has not `seen`. She is asked to choose."""
    if seen and _phone_may_replace(table, result):
        return amend(
            night, table, replace(table.decided(result), by_phone=table.by_phone or not table.result)
        )
    return amend(night, table, replace(table, claim=result))


def _with_noted(table: Table, result: Result, exact: Collection[str] = ()) -> Result:
    kept = {
        name: by_seat for name, by_seat in table.noted if name not in exact and not any(result.tally(name))
    }
    return result.tallied(result.tallies | kept) if kept else result


def _key(table: Table, revision: int, result: Result | None) -> str:
    """A result that takes in noted counts is not what was sent, so only a receipt can tell its resend."""
    return f"{table.round_number}/{table.number}/{revision}/{result}"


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
    """A phone may correct a phone's result. To the host's it may only add the winner of a roll-off."""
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
        return table_view(night, repartner(night, table, revision, seats, winner, by_phone))


def repartner(
    night: OpenNight, table: Table, revision: int, seats: Sequence[Sitter], winner: object, by_phone: bool
) -> Table:
    if by_phone:
        check_phone_may_write(night, table.round_number)
        if table.result and not table.by_phone:
            raise Conflict("The host has entered this result. Ask the host to change the partners.")
    if len(seats) != len(table.seats) or set(seats) != set(table.seats):
        if revision != table.revision:
            raise Stale(table_view(night, table))
        raise Invalid("The seats must hold the four who are at this table.", "seats")
    check_partners(tuple(seats))
    table = amend(night, table, rearranged(table, tuple(seats), winner), revision)
    night.remember_seats([], table.round_number)
    return table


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


def amend(night: OpenNight, table: Table, amended: Table, revision: int | None = None) -> Table:
    """`revision`, if given, is the one that the change was made against."""
    if amended == table:
        return table
    if revision not in (None, table.revision):
        raise Stale(table_view(night, table))
    if night.status is Status.FINISHED or table.round_number < night.round_number:
        _check_correction(night, amended)
    elif amended.result and night.started_at() is None:
        night.start_clock()
        night.touch()
    [saved] = night.put([amended], one_table=amended.seats == table.seats, was=table)
    keep_draws(night)
    return saved


def check_phone_may_write(night: OpenNight, round_number: int) -> None:
    if not night.room.phones:
        raise Conflict(PHONES_OFF)
    if night.status is Status.PLANNING:
        raise Conflict("Play has not started yet.")
    if night.status is Status.FINISHED:
        raise MovedOn("The night has finished. Tell the host.")
    if round_number > night.round_number:
        raise MovedOn(f"The move to round {round_number} was taken back. Tell the host.")
    if round_number < night.round_number:
        raise MovedOn(f"The room has moved on from round {round_number}. Tell the host.")


def check_not_left_out(night: OpenNight, number: int) -> None:
    last = night.round_number
    if night.facts.finished and number >= last and (number > last or night.facts.leaves_out(night.round())):
        raise Conflict(f"Round {number} was left out. Reopen the night to play it.")


def _check_correction(night: OpenNight, table: Table) -> None:
    check_not_left_out(night, table.round_number)
    if table.result is None:
        raise Conflict("This round is over, so its result can be corrected but not cleared.")
    if table.winner is None:
        raise NeedsRollOff("That ties the points. Say who won the roll-off.", "winner")
