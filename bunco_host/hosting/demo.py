"""A night played by simulated dice, for looking round."""

import datetime as dt
from dataclasses import replace

from bunco_host.hosting.moving import advance, leave_planning
from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.planning import new_night, read_plan
from bunco_host.rules.checks import whole_number
from bunco_host.rules.dice import simulate_round
from bunco_host.rules.errors import Conflict
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import MAX_PLAYERS, MIN_PLAYERS
from bunco_host.rules.results import MAX_TALLY, Result, Table
from bunco_host.store.database import Database

_NAMES = (
    *("Maria", "Joyce", "Dee", "Priya", "Carol Ann", "Tess", "Noor", "Bev", "Lucía", "Walt", "Kim", "Omar"),
    *("Hana", "Gus", "Fran", "Ines", "Sam", "Rosa", "Yuki", "Zoë"),
)


def demo_night(
    db: Database, date: dt.date, seed: int, key: str, players: int, rules: HouseRules, rounds: int | None
) -> int:
    """Store a demo with this many rounds played (None for all of them), and give its id."""
    whole_number(players, "The number of players", MIN_PLAYERS, MAX_PLAYERS)
    rounds = rules.rounds if rounds is None else whole_number(rounds, "The rounds to play", 0, rules.rounds)
    plan = read_plan([_name(index) for index in range(players)], date, "Demo night", rules)
    with db.writing() as work:
        if existing := work.nights.with_key(key):
            return existing.id
        night = new_night(work, plan, seed, key)
        night.change(demo=True)
        _play(night, rounds)
        return night.id


def roll_round(db: Database, night_id: int, number: int) -> None:
    """Roll for every table of this round that still owes."""
    with changing(db, night_id) as night:
        _require_demo(night)
        if night.is_on(number):
            _roll(night)


def play_out(db: Database, night_id: int) -> None:
    with changing(db, night_id) as night:
        _require_demo(night)
        if night.status is not Status.FINISHED:
            _play(night, night.rules.rounds)


def _name(index: int) -> str:
    lap, place = divmod(index, len(_NAMES))
    return f"{_NAMES[place]} {lap + 1}" if lap else _NAMES[place]


def _require_demo(night: OpenNight) -> None:
    if not night.facts.demo:
        raise Conflict("Only a demo night is played with simulated dice.")


def _play(night: OpenNight, last_round: int) -> None:
    for _ in range(night.round_number, last_round + 1):
        if night.status is Status.PLANNING:
            leave_planning(night)
        _roll(night)
        advance(night)


def _roll(night: OpenNight) -> None:
    current = night.round()
    rng, key = night.rng(f"dice:{current.number}"), night.rules.key(current.number)
    rolled = zip(current.tables, simulate_round(len(current.tables), key, night.rules, rng), strict=True)
    night.put([_with_result(table, result) for table, result in rolled if table.owes])
    night.start_clock()


def _with_result(table: Table, result: Result) -> Table:
    """Buncos that were tapped before the dice were rolled are kept."""
    both = {
        name: tuple(min(a + b, MAX_TALLY) for a, b in zip(table.tally(name), result.tally(name), strict=True))
        for name in table.tallies | result.tallies
    }
    return replace(table, result=result).tallied(both)
