"""Counting a Bunco, or anything else that is rolled, for the person who rolled it."""

from collections.abc import Callable
from dataclasses import replace

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.scoring import check_not_left_out, check_phone_may_write
from bunco_host.hosting.slips import Slip
from bunco_host.rules.checks import whole_number
from bunco_host.rules.counts import COUNTS
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.rules.results import MAX_TALLY, Result, Table
from bunco_host.rules.room import Ghost, Sitter
from bunco_host.rules.roster import Presence
from bunco_host.store.database import Database


def tap(db: Database, night_id: int, slip: Slip, who: Sitter, name: str, step: int, undoes: str = "") -> None:
    """One more, or one fewer. `undoes` is the key of a tap to take back, if that one ever counted."""
    with changing(db, night_id) as night:
        if night.receipt(slip.key) or (undoes and not night.receipt(undoes)):
            return
        _count(night, slip, who, name, lambda count: max(count + step, 0))
        night.give_receipt(slip.key)


def retype(db: Database, night_id: int, slip: Slip, who: Sitter, name: str, total: object) -> None:
    """Her count for the round, from a page without scripts."""
    with changing(db, night_id) as night:
        _count(night, slip, who, name, lambda _: total)


def _count(night: OpenNight, slip: Slip, who: Sitter, name: str, change: Callable[[int], object]) -> None:
    number = slip.round_number
    if slip.by_phone:
        check_phone_may_write(night, number)
    night.require(Status.PLAYING, Status.FINISHED)
    check_not_left_out(night, number)
    if name not in COUNTS or not 1 <= number <= night.rules.rounds:
        raise Invalid("That is not counted tonight.")

    def changed(count: int) -> int:
        return whole_number(change(count), COUNTS[name].heading, 0, MAX_TALLY, name)

    if table := _table_of(night, number, who):
        _count_at(night, table, table.seats.index(who), name, changed)
    elif isinstance(who, Ghost):
        raise Conflict("That ghost is no longer in the room.")
    elif (player := night.roster().players.get(who)) and player.presence is not Presence.NO_SHOW:
        rolls = night.unseated(number)
        own = rolls.get(who, {})
        night.keep_unseated(number, {**rolls, who: {**own, name: changed(own.get(name, 0))}})
        night.touch()
    else:
        raise NotFound("She is no longer on tonight’s list.")
    keep_draws(night)


def _table_of(night: OpenNight, number: int, who: Sitter) -> Table | None:
    if isinstance(who, Ghost):
        return next(
            (table for table in night.work.rounds.get(night.id, number).tables if who in table.seats), None
        )
    # Players' ids run across all nights.
    place = night.work.rounds.places(number, [who]).get(who)
    table = night.find_table(number, place.table) if place else None
    return table if table and who in table.seats else None


def _count_at(night: OpenNight, table: Table, seat: int, name: str, changed: Callable[[int], int]) -> None:
    def tallies(of: Table | Result) -> dict[str, tuple[int, ...]]:
        by_seat = tuple(
            changed(count) if index == seat else count for index, count in enumerate(of.tally(name))
        )
        return of.tallies | {name: by_seat}

    # Whichever side of a dispute the host chooses, the tap stands.
    amended = replace(
        table.tallied(tallies(table)), claim=table.claim and table.claim.tallied(tallies(table.claim))
    )
    if amended != table:
        night.put([replace(amended, checked=False)], one_table=True, same_score=True)
