"""What was entered at each table, and what it adds up to for each player."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from tests.support.oracle.seats import is_person

TALLIES = ("buncos", "minis", "wipeouts")
NONE = (0, 0, 0, 0)


class Entered(NamedTuple):
    """`named` is the team that was tapped as the winner. Team 0 is the first seat and the third."""

    team_points: tuple | None = None
    player_points: tuple | None = None
    named: int | None = None
    buncos: tuple = NONE
    minis: tuple = NONE
    wipeouts: tuple = NONE

    @property
    def way(self):
        return "player_points" if self.player_points else "team_points" if self.team_points else "winner_only"

    @property
    def points(self):
        if self.player_points:
            first, second, third, fourth = self.player_points
            return first + third, second + fourth
        return self.team_points

    @property
    def winner(self):
        if self.points and len(set(self.points)) == 2:
            return self.points.index(max(self.points))
        return self.named

    def reseated(self, old_seats, new_seats):
        """What a player rolled follows her. The teams' points stay by seat."""
        own = {name: getattr(self, name) for name in ("player_points", *TALLIES) if getattr(self, name)}
        by_sitter = {name: dict(zip(old_seats, values, strict=True)) for name, values in own.items()}
        moved = self._replace(
            **{name: tuple(map(rolled.get, new_seats)) for name, rolled in by_sitter.items()}
        )
        return moved if moved._replace(named=None).winner is None else moved._replace(named=None)


@dataclass
class Table:
    seats: tuple
    result: Entered | None = None
    from_phone: bool = False
    claim: Entered | None = None
    #: The app's name for how the table stands.
    revision: int | None = None

    @property
    def decided(self):
        return self.result is not None and self.result.winner is not None


@dataclass
class Sheet:
    wins: int = 0
    losses: int = 0
    buncos: int = 0
    minis: int = 0
    wipeouts: int = 0
    points: int | None = None
    last_bunco: int = 0
    #: In a round where another table gave its points.
    points_missing: bool = False


def score_sheets(rounds, ghost_buncos):
    """A sheet for everyone who has a result in these rounds."""
    sheets = defaultdict(Sheet)
    for number, tables in enumerate(rounds, 1):
        any_points = any(table.result and table.result.points for table in tables)
        for table in tables:
            for seat, sitter in enumerate(table.seats):
                if table.result and is_person(sitter):
                    partner = (seat + 2) % 4
                    sheets[sitter].points_missing |= any_points and not table.result.points
                    for_ghost = ghost_buncos == "partner" and not is_person(table.seats[partner])
                    _write(
                        sheets[sitter], number, table.result, seat, [seat, partner] if for_ghost else [seat]
                    )
    return dict(sheets)


def _write(sheet, round_number, result, seat, rolled_for):
    if (winner := result.winner) is not None:
        sheet.wins += winner == seat % 2
        sheet.losses += winner != seat % 2
    for chair in rolled_for:
        sheet.buncos += result.buncos[chair]
        sheet.minis += result.minis[chair]
        sheet.wipeouts += result.wipeouts[chair]
        if result.buncos[chair]:
            sheet.last_bunco = round_number
    if result.points:
        scored = result.player_points[seat] if result.player_points else result.points[seat % 2]
        sheet.points = (sheet.points or 0) + scored
