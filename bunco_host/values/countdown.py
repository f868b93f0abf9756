"""When the tables run the night: whether the room is about to move, and if not, why."""

import datetime as dt
from dataclasses import replace
from typing import NamedTuple

from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.results import Round, Table, questions
from bunco_host.rules.room import the_table
from bunco_host.values.night import Night, Room

SECONDS = 10

_SNAGS = {
    "dispute": "Waiting for the host to choose {table}’s result.",
    "tie": "Waiting for {table}’s roll-off.",
    "question": "Waiting for {table} to check its points.",
}


class Countdown(NamedTuple):
    #: Until the room moves, or None while it waits.
    seconds: float | None
    #: Why it waits, unless tables are simply still rolling.
    words: str = ""
    stopped: bool = False


def countdown(night: Night, table_count: int, now: dt.datetime) -> Countdown | None:
    room = night.room
    if not (room.running_itself and night.playing) or night.rules.on_paper:
        return None
    if room.snag:
        return Countdown(None, _SNAGS[room.snag].format(table=the_table(room.snag_table, table_count)))
    if room.stopped_in == night.round_number:
        return Countdown(None, "The move is on hold.", stopped=True)
    return Countdown(None if room.move_at is None else seconds_to_go(room.move_at, now))


def seconds_to_go(move_at: float, now: dt.datetime) -> float:
    left = move_at - _seconds(now)
    # Any more than the whole countdown means that the computer's clock was set back.
    return left if 0 < left <= SECONDS else 0


def at_rest(room: Room) -> Room:
    resting = room.move_at is None and not room.snag and not room.snag_table
    return room if resting else replace(room, move_at=None, snag="", snag_table=0)


def paced(room: Room, round_: Round, rules: HouseRules, now: dt.datetime, afresh: bool) -> Room:
    """`afresh` gives everyone the whole countdown again, since a table has just changed."""
    resting = at_rest(room)
    if rules.on_paper:
        return resting
    if not round_.has_results or any(table.owes and not table.result for table in round_.tables):
        return resting
    for table in round_.tables:
        if snag := _snag(table, rules):
            return replace(resting, snag=snag, snag_table=table.number)
    if room.stopped_in == round_.number:
        return resting
    return room if room.move_at and not afresh else replace(resting, move_at=_seconds(now) + SECONDS)


def _snag(table: Table, rules: HouseRules) -> str:
    if table.claim:
        return "dispute"
    if table.owes:
        return "tie"
    return "question" if not table.checked and questions(table, rules, ("", "")) else ""


def _seconds(now: dt.datetime) -> float:
    return now.replace(tzinfo=dt.UTC).timestamp()
