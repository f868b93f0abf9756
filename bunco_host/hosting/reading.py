"""What the screens show, each read in one transaction and handed over as plain values."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from bunco_host.hosting.night import Night, OpenNight, Status, looking_at
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.results import Round, Table, questions
from bunco_host.rules.room import Place, Seating, Seats, Sitter, live, places
from bunco_host.rules.roster import Roster
from bunco_host.rules.seating import other_ways
from bunco_host.rules.tally import traveling_die, unseated_lines
from bunco_host.store.database import Database
from bunco_host.values.call import Call, call_of
from bunco_host.values.countdown import Countdown, countdown

#: A night left unfinished for longer than this is taken to be over.
IDLE_NIGHT = dt.timedelta(hours=4)


@dataclass(frozen=True)
class TableView:
    """One table, with just enough around it to be shown."""

    table: Table
    table_count: int
    rules: HouseRules
    roster: Roster
    #: Where people sat in the round before, as far as it matters here.
    came_from: Mapping[Sitter, Place] = field(default_factory=dict)
    #: Whether this is the round being played, rather than one to correct.
    in_play: bool = False

    @property
    def other_ways(self) -> list[Seats]:
        return other_ways(self.table.seats, self.came_from)

    @cached_property
    def team_names(self) -> list[str]:
        return self.roster.team_names(self.table.seats)

    @cached_property
    def questions(self) -> list[str]:
        return questions(self.table, self.rules, self.team_names)


@dataclass(frozen=True)
class RoundView:
    night: Night
    roster: Roster
    round: Round
    #: The seating of the round before, empty for the first.
    previous: Seating
    #: The first seating as last printed, if it has been.
    printed: Seating
    started_at: dt.datetime | None
    seconds_left: float | None
    shifted: list[int]
    #: Whether the move that closed this round can still be taken back.
    can_take_back: bool
    #: Who holds the traveling die, when that is a prize.
    last_bunco: list[int] | None
    #: None unless the tables run the night and this round is being played.
    countdown: Countdown | None = None
    #: The seconds left in the round being played, which may be a later one.
    room_clock: float | None = None

    @property
    def tables(self) -> list[TableView]:
        count, was = len(self.round.tables), places(self.previous)
        in_play = self.night.is_on(self.round.number)
        return [
            TableView(table, count, self.night.rules, self.roster, was, in_play)
            for table in self.round.tables
        ]

    @property
    def left_out(self) -> bool:
        """Half entered when the night was finished."""
        return self.night.leaves_out(self.round)

    @property
    def key(self) -> int:
        return self.night.rules.key(self.round.number)

    @property
    def call(self) -> Call | None:
        """Where a night on paper has got to, if this is its current round."""
        current = self.night.is_on(self.round.number)
        return call_of(self.night, self.started_at is not None) if current else None

    @property
    def on_break(self) -> bool:
        """Whether a counted night is taking the break that comes before this round."""
        number = self.round.number
        return self.night.is_on(number) and not self.started_at and self.night.rules.breaks_before(number)


def all_nights(db: Database) -> list[tuple[Night, int]]:
    """Each night with its head count, the latest first."""
    with db.reading() as work:
        return work.nights.with_head_counts()


def party_is_on(db: Database) -> bool:
    with db.reading() as work:
        return work.nights.any_played_since(work.now - IDLE_NIGHT)


def get_night(db: Database, night_id: int) -> Night:
    with looking_at(db, night_id) as night:
        return night.facts


def get_roster(db: Database, night_id: int) -> Roster:
    with looking_at(db, night_id) as night:
        return night.roster()


def round_view(db: Database, night_id: int, number: int | None = None) -> RoundView:
    """A round, by default the current one."""
    with looking_at(db, night_id) as night:
        return view_round(night, number)


def view_round(night: OpenNight, number: int | None) -> RoundView:
    round_ = night.round(number)
    started_at, first = night.started_at(round_.number), round_.number == 1
    roster, in_play = night.roster(), night.is_on(round_.number)
    clock = seconds_left(night, started_at if in_play else night.started_at())
    return RoundView(
        night.facts,
        roster,
        round_,
        previous=() if first else night.round(round_.number - 1).seating,
        printed=night.work.nights.printed_seats(night.id) if first else (),
        started_at=started_at,
        seconds_left=clock if in_play else None,
        shifted=night.work.rounds.shifted(night.id, round_.number),
        can_take_back=night.is_on(round_.number + 1)
        and not (night.rules.on_paper or night.round().has_results),
        last_bunco=_last_bunco(night, roster) if night.rules.has_traveling_die else None,
        countdown=countdown(night.facts, len(round_.tables), night.now) if in_play else None,
        room_clock=clock,
    )


def seconds_left(night: OpenNight, started_at: dt.datetime | None) -> float | None:
    """On the clock of a timed round that is under way."""
    if not (night.rules.round_seconds and started_at and night.status is Status.PLAYING):
        return None
    # The computer's clock may have been set back while we were not running.
    elapsed = max((night.now - started_at).total_seconds(), 0)
    return max(night.rules.round_seconds - elapsed, 0)


def get_table(db: Database, night_id: int, round_number: int, number: int) -> TableView:
    with looking_at(db, night_id) as night:
        return table_view(night, night.table(round_number, number))


def table_view(night: OpenNight, table: Table) -> TableView:
    count = night.work.rounds.table_count(night.id, table.round_number)
    players = live(table.seats)
    came_from = night.work.rounds.places(table.round_number - 1, players)
    in_play = night.is_on(table.round_number)
    return TableView(table, count, night.rules, night.roster(only=players), came_from, in_play)


def _last_bunco(night: OpenNight, roster: Roster) -> list[int]:
    unseated = unseated_lines(roster.players.values())
    return traveling_die(night.work.rounds.counting(night.id, "buncos"), night.rules, unseated)
