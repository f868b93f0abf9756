"""Each player's totals, counted afresh from the results."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bunco_host.rules.counts import OWN_FIELDS, Counts, other_counts
from bunco_host.rules.house_rules import GhostBuncos, HouseRules
from bunco_host.rules.results import Result, Round, Table
from bunco_host.rules.room import Ghost, Seats, across, is_ghost
from bunco_host.rules.roster import Player


class Line(NamedTuple):
    """One player's round, as she would write it on her sheet."""

    player: int
    round_number: int
    #: 0 if she rolled something in a round where she has no seat.
    table: int
    #: None during a tie, or with no result.
    won: bool | None
    points: int | None
    buncos: int
    minis: int
    wipeouts: int
    counts: Counts[int] = ()

    @property
    def rolled(self) -> bool:
        return bool(self.buncos or self.minis or self.wipeouts or self.counts)

    @property
    def tied(self) -> bool:
        return self.won is None and self.points is not None

    @property
    def points_unknown(self) -> bool:
        return self.won is not None and self.points is None


#: Lines by player, then by round.
Sheets = dict[int, dict[int, Line]]


@dataclass(frozen=True)
class Totals:
    wins: int = 0
    losses: int = 0
    buncos: int = 0
    minis: int = 0
    wipeouts: int = 0
    #: None if no round of hers was entered with points.
    points: int | None = None
    #: The last round in which she rolled one, or 0.
    last_bunco: int = 0
    counts: Counts[int] = ()
    #: Whether her table once gave just its winners, in a round where others gave points.
    points_missing: bool = False
    #: For each count that she has, the first and the last round in which she rolled it.
    spans: Counts[tuple[int, int]] = field(default=(), compare=False, repr=False)

    @property
    def played(self) -> int:
        return self.wins + self.losses

    def tally(self, name: str) -> int:
        """Any count by its name, or `wins`, `losses` or `points`."""
        if name in (*OWN_FIELDS, "wins", "losses", "points"):
            return getattr(self, name) or 0
        return dict(self.counts).get(name, 0)

    def span(self, name: str) -> tuple[int, int] | tuple[None, None]:
        return dict(self.spans).get(name, (None, None))


def lines(table: Table, rules: HouseRules) -> Iterator[Line]:
    """With no result, only for those who have rolled something."""
    if not table.has_entries:
        return
    result = table.result or Result(None, None).tallied(table.tallies)
    if rules.ghost_buncos is GhostBuncos.PARTNER and Ghost in map(type, table.seats):
        result = _credited(result, table.seats)
    for index, sitter in enumerate(table.seats):
        if not isinstance(sitter, int):
            continue
        points = result.points[index % 2] if result.points else None
        if result.player_points:
            points = result.player_points[index]
        won = None if result.winner is None else result.winner == index % 2
        own = result.buncos[index], result.minis[index], result.wipeouts[index]
        counts = other_counts({n: by_seat[index] for n, by_seat in result.counts}, 0) if result.counts else ()
        line = Line(sitter, table.round_number, table.number, won, points, *own, counts)
        if table.result or line.rolled:
            yield line


def unseated_lines(players: Iterable[Player]) -> Iterator[Line]:
    rolled: dict[tuple[int, int], dict[str, int]] = defaultdict(dict)
    for player in players:
        for number, name, times in player.unseated:
            rolled[player.id, number][name] = times
    for (player_id, number), own in rolled.items():
        buncos, minis, wipeouts = (own.get(name, 0) for name in OWN_FIELDS)
        yield Line(player_id, number, 0, None, None, buncos, minis, wipeouts, other_counts(own, 0))


def _credited(result: Result, seats: Seats) -> Result:
    """With what each ghost rolled added to its partner's."""

    def credit(by_seat: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(own + by_seat[across(i)] * is_ghost(seats[across(i)]) for i, own in enumerate(by_seat))

    return result.tallied({name: credit(by_seat) for name, by_seat in result.tallies.items()})


def sheets(rounds: Iterable[Round], rules: HouseRules, unseated: Iterable[Line] = ()) -> Sheets:
    found: Sheets = defaultdict(dict)
    for round_ in rounds:
        for table in round_.tables:
            for line in lines(table, rules):
                found[line.player][round_.number] = line
    for line in unseated:
        found[line.player] = dict(sorted({**found[line.player], line.round_number: line}.items()))
    return dict(found)


def total(sheet: Iterable[Line], with_points: Collection[int] = ()) -> Totals:
    """`with_points` is the rounds in which any table gave points."""
    played = list(sheet)
    points = [line.points for line in played if line.points is not None]
    counts: dict[str, int] = {}
    rolled_in = {"buncos": [line.round_number for line in played if line.buncos]}
    for line in played:
        for name, count in line.counts:
            counts[name] = counts.get(name, 0) + count
            rolled_in.setdefault(name, []).append(line.round_number)
    return Totals(
        wins=sum(line.won is True for line in played),
        losses=sum(line.won is False for line in played),
        buncos=sum(line.buncos for line in played),
        minis=sum(line.minis for line in played),
        wipeouts=sum(line.wipeouts for line in played),
        points=sum(points) if points else None,
        last_bunco=max(rolled_in["buncos"], default=0),
        counts=other_counts(counts, 0),
        points_missing=len(points) < len(played)
        and any(line.points_unknown and line.round_number in with_points for line in played),
        spans=tuple((name, (min(rounds), max(rounds))) for name, rounds in rolled_in.items() if rounds),
    )


def traveling_die(
    latest_first: Iterable[Round], rules: HouseRules, unseated: Iterable[Line] = ()
) -> list[int]:
    """Who holds it: everyone who would tie for the last Bunco if the night ended now."""
    rolled = [line for line in unseated if line.buncos]
    for round_ in latest_first:
        if seated := [line for table in round_.tables for line in lines(table, rules) if line.buncos]:
            rolled = seated + rolled
            break
    last = max((line.round_number for line in rolled), default=0)
    return [line.player for line in rolled if line.round_number == last]
