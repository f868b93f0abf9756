"""Counting a Bunco, or anything else that is rolled, for the person who rolled it."""

from collections.abc import Callable
from dataclasses import replace

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.scoring import check_not_left_out, check_phone_may_write
from bunco_host.hosting.slips import Slip
from bunco_host.rules.checks import whole_number
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.rules.house_rules import GhostBuncos
from bunco_host.rules.results import MAX_TALLY, Result, Table
from bunco_host.rules.room import Ghost, Place, Sitter, across
from bunco_host.rules.roster import Presence
from bunco_host.store.database import Database


def tap(db: Database, night_id: int, slip: Slip, who: Sitter, name: str, step: int, undoes: str = "") -> None:
    """One more, or one fewer. `undoes` is the key of a tap to take back, once, even if it is yet to come."""
    with changing(db, night_id) as night:
        undone = f"undone:{undoes or slip.key}"
        if night.receipt(slip.key) or night.receipt(undone):
            return
        if not undoes or night.receipt(undoes):
            _count(night, slip, who, name, lambda count: max(count + step, 0))
        night.give_receipt(slip.key)
        if undoes:
            night.give_receipt(undone)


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
    if name not in night.rules.countable or not 1 <= number <= night.rules.rounds:
        raise Invalid("That is not counted tonight.")

    def changed(count: int) -> int:
        return whole_number(change(count), night.rules.count(name).heading, 0, MAX_TALLY, name)

    if isinstance(who, Ghost):
        who = _ghost_or_roller(night, slip, who)
    if table := _table_of(night, slip, who):
        _count_at(night, table, table.seats.index(who), name, changed)
    elif isinstance(who, Ghost):
        raise Conflict("That ghost is no longer at that table.")
    elif (player := night.roster().players.get(who)) and player.presence is not Presence.NO_SHOW:
        rolls = night.unseated(number)
        own = rolls.get(who, {})
        night.keep_unseated(number, {**rolls, who: {**own, name: changed(own.get(name, 0))}})
        night.touch()
    else:
        raise NotFound("She is no longer on tonight’s list.")
    keep_draws(night)


def _ghost_or_roller(night: OpenNight, slip: Slip, ghost: Ghost) -> Sitter:
    """Its partner on the slip, if its rolls are hers and the two have since been parted."""
    if night.rules.ghost_buncos is not GhostBuncos.PARTNER or ghost not in slip.seats:
        return ghost
    roller, table = slip.seats[across(slip.seats.index(ghost))], _table_of(night, slip, ghost)
    if table and (
        set(table.seats) == set(slip.seats) or table.seats[across(table.seats.index(ghost))] == roller
    ):
        return ghost
    return ghost if isinstance(roller, Ghost) else roller


def _table_of(night: OpenNight, slip: Slip, who: Sitter) -> Table | None:
    # A ghost's number is used again, so one at another table may be another ghost.
    number = slip.table
    if isinstance(who, int):
        number = night.work.rounds.places(slip.round_number, [who]).get(who, Place(0, 0)).table
    table = night.find_table(slip.round_number, number)
    # Players' ids run across all nights.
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
