"""Each player's totals, counted afresh from the results."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bunco_host.rules.house_rules import GhostBuncos, HouseRules
from bunco_host.rules.results import Round, Table
from bunco_host.rules.room import across, is_ghost


class Line(NamedTuple):
    """One player's round, as she would write it on her sheet."""

    player: int
    round_number: int
    table: int
    won: bool | None
    points: int | None
    buncos: int
    minis: int
    wipeouts: int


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

    @property
    def played(self) -> int:
        return self.wins + self.losses


def lines(table: Table, rules: HouseRules) -> Iterator[Line]:
    if (result := table.result) is None:
        return
    for index, sitter in enumerate(table.seats):
        if not isinstance(sitter, int):
            continue
        buncos, minis, wipeouts = result.buncos[index], result.minis[index], result.wipeouts[index]
        if is_ghost(table.seats[partner := across(index)]) and rules.ghost_buncos is GhostBuncos.PARTNER:
            buncos += result.buncos[partner]
            minis += result.minis[partner]
            wipeouts += result.wipeouts[partner]
        points = result.points[index % 2] if result.points else None
        if result.player_points:
            points = result.player_points[index]
        won = None if result.winner is None else result.winner == index % 2
        yield Line(sitter, table.round_number, table.number, won, points, buncos, minis, wipeouts)


def sheets(rounds: Iterable[Round], rules: HouseRules) -> dict[int, dict[int, Line]]:
    """Lines by player, then by round."""
    found: dict[int, dict[int, Line]] = defaultdict(dict)
    for round_ in rounds:
        for table in round_.tables:
            for line in lines(table, rules):
                found[line.player][round_.number] = line
    return dict(found)


def total(sheet: Iterable[Line]) -> Totals:
    played = list(sheet)
    points = [line.points for line in played if line.points is not None]
    return Totals(
        wins=sum(line.won is True for line in played),
        losses=sum(line.won is False for line in played),
        buncos=sum(line.buncos for line in played),
        minis=sum(line.minis for line in played),
        wipeouts=sum(line.wipeouts for line in played),
        points=sum(points) if points else None,
        last_bunco=max((line.round_number for line in played if line.buncos), default=0),
    )
