"""What was entered at each table, and what it adds up to for each player."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.support.oracle.rolls import TALLIES
from tests.support.oracle.seats import is_person, people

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

    def agrees_with(self, other):
        """Whatever was rolled."""
        score = "points", "player_points", "winner"
        return other is not None and all(getattr(self, name) == getattr(other, name) for name in score)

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
    #: By tally and seat: a copy of what the ledger has for these four.
    rolled: dict = field(default_factory=dict)
    #: The app's name for how the table stands, and for how it stood when more than a tap last changed it.
    revision: int | None = None
    scored_at: int | None = None
    last_change: tuple = ()

    @property
    def winner(self):
        return self.result and self.result.winner

    @property
    def decided(self):
        """A table that everyone has left has nothing to decide."""
        return self.winner is not None or not people(self.seats)

    @property
    def is_rolling(self):
        """With something counted already."""
        return self.result is None and any(map(any, self.rolled.values()))

    def is_known_at(self, revision):
        """Whether a device that last saw this revision has seen every score that there is."""
        return revision >= self.scored_at or not (self.result or self.claim)

    def completed(self, entered):
        """A first result keeps each tally that it has none of."""
        if entered is None or self.result:
            return entered
        return entered._replace(**{n: self.rolled[n] for n in TALLIES if getattr(entered, n) == NONE})

    def watch(self, revision, request):
        self.revision, self.last_change = revision, request
        if request[0] != "tap":
            self.scored_at = revision


@dataclass
class Sheet:
    wins: int = 0
    losses: int = 0
    buncos: int = 0
    minis: int = 0
    wipeouts: int = 0
    points: int | None = None
    first_bunco: int = 0
    last_bunco: int = 0
    #: In a round where another table gave its points.
    points_missing: bool = False


def score_sheets(rounds, rolled):
    """For everyone with a result in these rounds, or in `rolled`: each a round, name, tally and count."""
    sheets = defaultdict(Sheet)
    for tables in rounds:
        results = [(table.seats, table.result) for table in tables if table.result]
        any_points = any(result.points for _, result in results)
        for seats, result in results:
            for seat, sitter in enumerate(seats):
                if is_person(sitter):
                    _write(sheets[sitter], result, seat)
                    sheets[sitter].points_missing |= any_points and not result.points
    for round_number, name, tally, times in rolled:
        sheet = sheets[name]
        setattr(sheet, tally, getattr(sheet, tally) + times)
        if tally == "buncos":
            sheet.first_bunco = min(sheet.first_bunco or round_number, round_number)
            sheet.last_bunco = max(sheet.last_bunco, round_number)
    return dict(sheets)


def played(sheets):
    return {name for name, sheet in sheets.items() if sheet.wins or sheet.losses}


def _write(sheet, result, seat):
    if (winner := result.winner) is not None:
        sheet.wins += winner == seat % 2
        sheet.losses += winner != seat % 2
    if result.points:
        scored = result.player_points[seat] if result.player_points else result.points[seat % 2]
        sheet.points = (sheet.points or 0) + scored


class Slip(NamedTuple):
    """A device's view of the table that it writes about. The same key again is a resend."""

    round_number: int
    number: int
    revision: int
    seats: tuple
    key: str
    by_phone: bool
