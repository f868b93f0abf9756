"""One table's result in one round: who won, what is refused, and what is only questioned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bunco_host.rules.checks import whole_number
from bunco_host.rules.counts import OWN_FIELDS, Counts, other_counts
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import Entry, HouseRules
from bunco_host.rules.names import counted
from bunco_host.rules.room import HEAD, SEATS, TEAMS, Seating, Seats, live

MAX_POINTS = 999
MAX_TALLY = 99
NONE_ROLLED = (0,) * SEATS


class NeedsRollOff(Invalid):
    """Level points in a round that is over, where nothing can stay undecided."""


@dataclass(frozen=True)
class Result:
    """`points` is by team, the rest by seat. `winner` is a team, or None until a tie is rolled off."""

    points: tuple[int, ...] | None
    winner: int | None
    buncos: tuple[int, ...] = NONE_ROLLED
    minis: tuple[int, ...] = NONE_ROLLED
    wipeouts: tuple[int, ...] = NONE_ROLLED
    player_points: tuple[int, ...] | None = None
    counts: Counts[tuple[int, ...]] = ()

    @property
    def tallies(self) -> dict[str, tuple[int, ...]]:
        """Everything that was counted, by name and then by seat."""
        return {"buncos": self.buncos, "minis": self.minis, "wipeouts": self.wipeouts} | dict(self.counts)

    def tally(self, name: str) -> tuple[int, ...]:
        return self.tallies.get(name, NONE_ROLLED)

    def tallied(self, tallies: Mapping[str, tuple[int, ...]]) -> "Result":
        """The same points and winner, with these tallies in place of its own."""
        buncos, minis, wipeouts = (tallies.get(name, NONE_ROLLED) for name in OWN_FIELDS)
        counts = other_counts(tallies, NONE_ROLLED)
        return Result(self.points, self.winner, buncos, minis, wipeouts, self.player_points, counts)

    def scores_as(self, other: "Result | None") -> bool:
        """The same points and winner, whatever was rolled."""
        return other is not None and self.tallied({}) == other.tallied({})

    def to_json(self) -> dict[str, object]:
        """The arguments of `decide`."""
        reported = {name: getattr(self, name) for name in REPORTED}
        return reported | ({"counts": dict(self.counts)} if self.counts else {})

    @property
    def level(self) -> bool:
        return self.points is not None and self.points[0] == self.points[1]

    @property
    def entry(self) -> Entry:
        if self.points is None:
            return Entry.WINNER_ONLY
        return Entry.TEAM_POINTS if self.player_points is None else Entry.PLAYER_POINTS


@dataclass(frozen=True)
class Table:
    round_number: int
    number: int
    seats: Seats
    result: Result | None = None
    revision: int = 0
    by_phone: bool = field(default=False, compare=False)
    #: What the table's phone says instead, until the host chooses between the two.
    claim: Result | None = None
    #: What has been rolled while there is no result to hold it, by name and then by seat.
    noted: Counts[tuple[int, ...]] = ()
    #: The revision that last changed more than what was rolled. Whoever has seen it has seen the score.
    score_revision: int = field(default=0, compare=False)
    #: Whether the table has said that its questioned result is right.
    checked: bool = field(default=False, compare=False)

    @property
    def tallies(self) -> dict[str, tuple[int, ...]]:
        """What has been rolled, whether or not the result is in."""
        return self.result.tallies if self.result else dict(self.noted)

    def tally(self, name: str) -> tuple[int, ...]:
        return self.tallies.get(name, NONE_ROLLED)

    def tallied(self, tallies: Mapping[str, tuple[int, ...]]) -> "Table":
        if self.result:
            return replace(self, result=self.result.tallied(tallies), noted=())
        return replace(self, noted=tuple(sorted(item for item in tallies.items() if any(item[1]))))

    def decided(self, result: Result | None) -> "Table":
        """With the host's word on its result, which ends any dispute."""
        return replace(self, result=result, noted=(), by_phone=False, claim=None)

    @property
    def has_entries(self) -> bool:
        """A result, or at least a roll that was noted."""
        return bool(self.result or self.noted)

    @property
    def winner(self) -> int | None:
        return self.result.winner if self.result else None

    @property
    def owes(self) -> bool:
        """Still to give its points or its roll-off. A table that everyone has left owes nothing."""
        return self.winner is None and bool(live(self.seats))

    def entry(self, rules: HouseRules) -> Entry:
        """Points are corrected in the way that they were entered, whatever the rule has become."""
        if self.result and self.result.points:
            return self.result.entry
        return Entry.TEAM_POINTS if rules.on_paper else rules.entry


@dataclass(frozen=True)
class Round:
    number: int
    tables: tuple[Table, ...]

    @property
    def seating(self) -> Seating:
        return tuple(table.seats for table in self.tables)

    @property
    def has_results(self) -> bool:
        return any(table.result for table in self.tables)

    @property
    def has_entries(self) -> bool:
        return any(table.has_entries for table in self.tables)

    @property
    def complete(self) -> bool:
        return self.has_results and not any(table.owes for table in self.tables)


SCORED = ("points", "player_points", "winner")
#: What a table may report, in the API and in a night file: the arguments of `decide`.
REPORTED = (*SCORED, *OWN_FIELDS)


def decide(
    points: object = None,
    winner: object = None,
    buncos: object = None,
    minis: object = None,
    wipeouts: object = None,
    player_points: object = None,
    counts: object = (),
) -> Result:
    """Check what a table reports, and work out who won. A tie is left for the host to roll off.

    `counts` takes any tally by its name.
    """
    by_seat = _numbers(player_points, "player_points", SEATS, MAX_POINTS)
    by_team = _numbers(points, "points", len(TEAMS), MAX_POINTS)
    if by_seat:
        added = tuple(sum(by_seat[number::2]) for number in TEAMS)
        if by_team not in (None, added):
            raise Invalid("The players’ points do not add up to the teams’ points.", "points")
        by_team = _numbers(added, "points", len(TEAMS), MAX_POINTS)
    named = None if winner is None else whole_number(winner, "The winning team", 0, 1, "winner")
    tallies = read_tallies(buncos, minis, wipeouts, counts)
    return Result(by_team, _winner(by_team, named), player_points=by_seat).tallied(tallies)


def read_tallies(
    buncos: object = None, minis: object = None, wipeouts: object = None, counts: object = ()
) -> dict[str, tuple[int, ...]]:
    """Those that are given, checked."""
    given = {"buncos": buncos, "minis": minis, "wipeouts": wipeouts} | _by_name(counts)
    checked = {name: _numbers(values, name, SEATS, MAX_TALLY) for name, values in given.items()}
    return {name: by_seat for name, by_seat in checked.items() if by_seat}


def _by_name(counts: object) -> dict[str, object]:
    named = dict(counts) if isinstance(counts, Mapping | tuple) else None
    if named is None or not all(isinstance(name, str) and name.isprintable() for name in named):
        raise Invalid("Give “counts” as four numbers under each name.", "counts")
    return named


def _numbers(values: object, name: str, count: int, most: int) -> tuple[int, ...] | None:
    if values is None:
        return None
    if not isinstance(values, list | tuple) or len(values) != count:
        each = "seat" if count == SEATS else "team"
        raise Invalid(f"Give “{name}” as {count} numbers, one for each {each}.", name)
    label = "Points" if name.endswith("points") else name.capitalize()
    return tuple(whole_number(value, label, 0, most, name) for value in values)


def _winner(points: Sequence[int] | None, named: int | None) -> int | None:
    if points is None and named is None:
        raise Invalid("Give both teams’ points, or say who won.", "points")
    if points is None or points[0] == points[1]:
        return named
    ahead = int(points[1] > points[0])
    if named not in (None, ahead):
        raise Invalid("The team named as the winner has fewer points. Check the points.", "winner")
    return ahead


def rearranged(table: Table, seats: Seats, winner: object = None) -> Table:
    """The same four in other chairs. What a player rolled goes with her; team points stay by seat.

    `winner` settles the tie, should the players' own points now add up level.
    """
    order = [table.seats.index(sitter) for sitter in seats]
    result, claim = (_reordered(old, order) if old else None for old in (table.result, table.claim))
    if result and result.winner is None:
        result = decide(**vars(result) | {"winner": winner})
    noted = tuple((name, tuple(by_seat[index] for index in order)) for name, by_seat in table.noted)
    return replace(table, seats=seats, result=result, claim=claim, noted=noted)


def _reordered(old: Result, order: list[int]) -> Result:
    def follow(values: Sequence[int]) -> tuple[int, ...]:
        return tuple(values[index] for index in order)

    scored = old
    if old.player_points:
        scored = decide(player_points=follow(old.player_points))
        scored = replace(scored, winner=old.winner) if scored.level and old.level else scored
    return scored.tallied({name: follow(by_seat) for name, by_seat in old.tallies.items()})


def questions(table: Table, rules: HouseRules, team_names: Sequence[str]) -> list[str]:
    """Reasons to look again at a result that has been saved."""
    if table.result is None or (points := table.result.points) is None:
        return []
    buncos, asked = table.result.buncos, []
    if table.number == HEAD and not rules.round_seconds and max(points) < rules.target and not any(buncos):
        asked.append(f"Neither team reached {rules.target} or rolled a Bunco. Are these points right?")
    for number in TEAMS:
        rolled = sum(buncos[number::2])
        if points[number] < rolled * rules.bunco_points and not rules.wipeouts:
            asked.append(
                f"{team_names[number]} have {counted(rolled, 'Bunco')}, worth {rolled * rules.bunco_points}, "
                f"but only {counted(points[number], 'point')}. Is that right?"
            )
    return asked
