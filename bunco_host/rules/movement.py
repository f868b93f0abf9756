"""Where teams go after a round, and how each table's four are then paired.

Every table receives two old teams and splits both. That leaves two pairings, of which the less
repeated one is taken. The exception is a head table whose winners are kept together.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import chain
from random import Random

from bunco_host.rules.room import (
    HEAD,
    SEATS,
    TEAMS,
    Place,
    Seating,
    Seats,
    Sitter,
    across,
    has_ghost_team,
    is_ghost,
    live,
    table_word,
    team,
)

Partnerships = Counter[frozenset[Sitter | None]]


class Movement(StrEnum):
    LADDER = "ladder"
    CIRCLE = "circle"
    CLIMB = "climb"
    LOSERS_MOVE = "losers_move"
    WINNERS_MOVE = "winners_move"


def destinations(movement: Movement, table: int, table_count: int) -> tuple[int, int]:
    """The tables that this one's winners and losers go to."""
    at_head, low = table == HEAD, table_count
    up, down = max(table - 1, HEAD), min(table + 1, low)
    match movement:
        case Movement.LADDER:
            return up, down
        case Movement.CIRCLE:
            return (HEAD, down) if at_head else (table % low + 1, table)
        case Movement.CLIMB:
            return up, low if at_head else table
        case Movement.LOSERS_MOVE:
            return table, low if at_head else up
        case Movement.WINNERS_MOVE:
            return low if at_head else up, table


def partnerships(tables: Iterable[Seats]) -> Partnerships:
    return Counter(_pair(team(seats, number)) for seats in tables for number in TEAMS)


class Partners:
    """Answers as `partnerships` does, without making a set for each of a big night's 30,000 teams."""

    def __init__(self, chairs: Sequence[int | None]) -> None:
        """Every round's seats laid end to end, with None for a ghost."""
        teams = (zip(chairs[seat::SEATS], chairs[across(seat) :: SEATS], strict=True) for seat in TEAMS)
        self._times: Counter[tuple[Sitter | None, Sitter | None]] = Counter(chain(*teams))

    def __getitem__(self, pair: frozenset[Sitter | None]) -> int:
        if len(pair) == 1:
            return self._times[None, None]
        one, other = pair
        return self._times[one, other] + self._times[other, one]


def move(
    seating: Seating,
    winners: Sequence[int],
    movement: Movement,
    history: Partnerships | Partners,
    rng: Random,
    kept: Collection[int] = (),
) -> Seating:
    """Those in the `kept` chairs of the head table, a team that is staying there, do not move."""
    staying: list[list[int]] = [[] for _ in seating]
    arriving: list[list[Seats]] = [[] for _ in seating]
    for table, (seats, winner) in enumerate(zip(seating, winners, strict=True), 1):
        going_to = destinations(movement, table, len(seating))
        for number, destination in zip((winner, 1 - winner), going_to, strict=True):
            if destination == table:
                staying[table - 1].append(number)
            else:
                arriving[destination - 1].append(team(seats, number))
    options = [_pairings(*at_table) for at_table in zip(seating, staying, arriving, strict=True)]
    # If both have gone home there is nobody to keep together.
    if live(seating[0][index] for index in kept):
        winning_team = {index: seating[0][index] for index in kept}
        options[0] = _seated_around(winning_team, arriving[0][0]) if arriving[0] else [seating[0]]
    return tuple(_least_repeated(pairings, history, rng) for pairings in options)


def _pairings(seats: Seats, staying: list[int], arriving: list[Seats]) -> list[Seats]:
    if not arriving:
        a, b, c, d = seats
        return [(a, b, d, c), (a, c, b, d)]
    newcomers = arriving[-1]
    if not staying:
        return [(*arriving[0], *order) for order in (newcomers, newcomers[::-1])]
    keeps = staying[0]
    return _seated_around({keeps: seats[keeps], (across(keeps) + 1) % SEATS: seats[across(keeps)]}, newcomers)


def _seated_around(taken: Mapping[int, Sitter], newcomers: Seats) -> list[Seats]:
    """Both ways for two newcomers to fill the chairs that are free."""
    return [
        tuple(taken[index] if index in taken else next(order) for index in range(SEATS))
        for order in (iter(newcomers), reversed(newcomers))
    ]


def _least_repeated(pairings: list[Seats], history: Partnerships | Partners, rng: Random) -> Seats:
    def cost(seats: Seats) -> tuple[bool, int]:
        return has_ghost_team(seats), sum(history[_pair(team(seats, number))] ** 2 for number in TEAMS)

    # One coin for every table, level or not, so a correction here cannot re-pair the other tables.
    return min(pairings if rng.random() < 0.5 else pairings[::-1], key=cost)


def _pair(partners: Seats) -> frozenset[Sitter | None]:
    """All ghosts count as one partner."""
    return frozenset(None if is_ghost(sitter) else sitter for sitter in partners)


def direction(before: Place | None, now: Place, table_count: int) -> str:
    """How someone gets from last round's chair to this one, in the names that the tables have now."""
    if before is None:
        return "joining in"
    if before.table != now.table:
        way = "up" if now.table < before.table else "down"
        return f"{way} from {table_word(before.table, table_count)}"
    steps = (now.seat - before.seat) % SEATS
    return ("same chair", "one to the left", "across the table", "one to the right")[steps]
