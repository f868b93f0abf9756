"""A night played by simulated dice, for looking around."""

import datetime as dt
from dataclasses import replace

from bunco_host.hosting.demo_guests import guest_names
from bunco_host.hosting.moving import advance, leave_planning
from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.planning import new_night, read_plan
from bunco_host.rules.checks import whole_number
from bunco_host.rules.dice import simulate_round
from bunco_host.rules.errors import Conflict
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import MAX_PLAYERS, MIN_PLAYERS
from bunco_host.rules.results import MAX_TALLY, Result, Table
from bunco_host.rules.room import TEAMS
from bunco_host.store.database import Database

#: Percentages, so that the prizes grow with the pot at any size.
RULES = HouseRules().changed(
    {
        "buy_in": 1000,
        "prizes": [
            {"for": "most_buncos", "percent": 50},
            {"for": "most_wins", "percent": 25},
            {"for": "last_bunco", "percent": 15},
            {"for": "most_losses", "percent": 10},
            {"for": "draw", "title": "Door prize", "gift": "A bottle of bubbly"},
        ],
    }
)
#: The round in which a host takes over, with enough behind it for the scorebook to show. It has a tie.
HER_FIRST_ROUND = 4
_NAME = "Maple Street Bunco (demo)"


def demo_night(
    db: Database, date: dt.date, seed: int, key: str, players: int, rules: HouseRules, rounds: int | None
) -> int:
    """Store a demo with this many rounds played (None for all of them), and give its id."""
    whole_number(players, "The number of players", MIN_PLAYERS, MAX_PLAYERS)
    rounds = rules.rounds if rounds is None else whole_number(rounds, "The rounds to play", 0, rules.rounds)
    names = guest_names(players)
    plan = replace(read_plan(names, date, _NAME, rules), paid=set(names) if rules.buy_in else ())
    with db.writing() as work:
        if existing := work.nights.with_key(key):
            return existing.id
        night = new_night(work, plan, seed, key)
        night.change(demo=True)
        _play(night, rounds)
        return night.id


def roll_round(db: Database, night_id: int, number: int, leave_tie: bool = False) -> None:
    """Roll for every table of this round that still owes. `leave_tie` leaves one for the host to roll off."""
    with changing(db, night_id) as night:
        _require_demo(night)
        if night.is_on(number):
            _roll(night, leave_tie)


def play_out(db: Database, night_id: int) -> None:
    with changing(db, night_id) as night:
        _require_demo(night)
        if night.status is not Status.FINISHED:
            _play(night, night.rules.rounds)


def _require_demo(night: OpenNight) -> None:
    if not night.facts.demo:
        raise Conflict("Only a demo night is played with simulated dice.")


def _play(night: OpenNight, last_round: int) -> None:
    for _ in range(night.round_number, last_round + 1):
        if night.status is Status.PLANNING:
            leave_planning(night)
        _roll(night)
        advance(night)


def _roll(night: OpenNight, leave_tie: bool = False) -> None:
    current = night.round()
    rng, key = night.rng(f"dice:{current.number}"), night.rules.key(current.number)
    rolled = zip(current.tables, simulate_round(len(current.tables), key, night.rules, rng), strict=True)
    owing = [(table, result) for table, result in rolled if table.owes]
    # A tie that is already there is the only one that she needs.
    if leave_tie and owing and not any(table.result for table, _ in owing):
        # The second is in view with no scrolling, and the head table's bell makes a tie there unlikely.
        index = min(1, len(owing) - 1)
        table, result = owing[index]
        owing[index] = table, _tied(result)
    night.put([_with_result(table, result) for table, result in owing])
    night.start_clock()


def _tied(result: Result) -> Result:
    """The team behind catches up, so that any Bunco's points still stand."""
    if result.points is None:
        return result
    best, by_seat = max(result.points), list(result.player_points or ())
    for team in TEAMS if by_seat else ():
        by_seat[team] += best - result.points[team]
    return replace(result, points=(best, best), winner=None, player_points=tuple(by_seat) or None)


def _with_result(table: Table, result: Result) -> Table:
    """A tie is only rolled off, and Buncos that were tapped before the dice were rolled are kept."""
    if table.result:
        return replace(table, result=replace(table.result, winner=result.winner))
    both = {
        name: tuple(min(a + b, MAX_TALLY) for a, b in zip(table.tally(name), result.tally(name), strict=True))
        for name in table.tallies | result.tallies
    }
    return replace(table, result=result).tallied(both)
