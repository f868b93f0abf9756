"""What a roll is worth, what rings the bell, and whole rounds of simulated rolls for the demo."""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from bunco_host.rules.house_rules import Entry, HouseRules
from bunco_host.rules.results import MAX_POINTS, MAX_TALLY, Result, decide
from bunco_host.rules.room import SEATS, TEAMS, across

ROLLS_A_MINUTE = 12
POINTS = "points"


class Roll(Enum):
    PLAIN = auto()
    MINI = auto()
    BUNCO = auto()
    WIPEOUT = auto()


_COUNTED = {"buncos": Roll.BUNCO, "minis": Roll.MINI, "wipeouts": Roll.WIPEOUT}


class Bell(NamedTuple):
    """The round ends once a team at the head table has this many."""

    #: `POINTS`, or the name of a count.
    total: str
    at: int


def bells(rules: HouseRules) -> list[Bell]:
    """The one most worth shouting comes first. In a timed round only the clock rings."""
    return [] if rules.round_seconds else [Bell("buncos", 1), Bell(POINTS, rules.target)]


def wiped_out(roller: int) -> tuple[int, ...]:
    """The seats whose points a wipeout takes back to nothing."""
    return roller, across(roller)


def score(dice: Sequence[int], key: int, rules: HouseRules) -> tuple[Roll, int]:
    if len(set(dice)) > 1:
        return Roll.PLAIN, dice.count(key)
    if dice[0] == key:
        return Roll.BUNCO, rules.bunco_points
    if dice[0] == 1 and rules.wipes_out(key):
        return Roll.WIPEOUT, 0
    return Roll.MINI, rules.mini_points


def simulate_round(table_count: int, key: int, rules: HouseRules, rng: Random) -> list[Result]:
    """Every table rolls at one pace until the bell; a turn under way is then played out."""
    head, *others = tables = [_Game(key, rules, rng) for _ in range(table_count)]
    rolls, timed = 0, rules.round_seconds
    while not (60 * rolls >= timed * ROLLS_A_MINUTE if timed else head.rings_the_bell):
        rolls += 1
        for table in tables:
            table.roll()
    for table in tables if timed else others:
        while table.mid_turn:
            table.roll()
    return [table.result() for table in tables]


def _by_team(by_seat: Sequence[int]) -> list[int]:
    return [sum(by_seat[team::2]) for team in TEAMS]


class _Game:
    def __init__(self, key: int, rules: HouseRules, rng: Random) -> None:
        self.key, self.rules, self.rng = key, rules, rng
        self.roller = rng.randrange(SEATS)
        self.mid_turn = False
        self.points = [0] * SEATS
        self.rolled = {kind: [0] * SEATS for kind in Roll}

    @property
    def team_points(self) -> list[int]:
        return _by_team(self.points)

    @property
    def rings_the_bell(self) -> bool:
        totals = {POINTS: self.points} | {name: self.rolled[kind] for name, kind in _COUNTED.items()}
        return any(max(_by_team(totals[bell.total])) >= bell.at for bell in bells(self.rules))

    def roll(self) -> None:
        kind, points = score(self.rng.choices(range(1, 7), k=3), self.key, self.rules)
        self.rolled[kind][self.roller] = min(self.rolled[kind][self.roller] + 1, MAX_TALLY)
        self.points[self.roller] += min(points, MAX_POINTS - self.team_points[self.roller % 2])
        if kind is Roll.WIPEOUT:
            for seat in wiped_out(self.roller):
                self.points[seat] = 0
        self.mid_turn = points > 0
        if not self.mid_turn:
            self.roller = (self.roller + 1) % SEATS

    def result(self) -> Result:
        first, second = self.team_points
        winner = self.rng.choice(TEAMS) if first == second else int(second > first)
        kept = self.rules.tallies(self.key)
        return decide(
            points=None if self.rules.entry is Entry.WINNER_ONLY else self.team_points,
            player_points=self.points if self.rules.entry is Entry.PLAYER_POINTS else None,
            winner=winner,
            counts={name: self.rolled[kind] for name, kind in _COUNTED.items() if name in kept},
        )
