"""A night as others see it, and a night held open within one transaction."""

import datetime as dt
import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from bunco_host.hosting.stationery import Stationery
from bunco_host.rules.errors import Conflict, NotFound
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import MAX_PLAYERS
from bunco_host.rules.results import Round, Table
from bunco_host.rules.room import Seating, tables_for
from bunco_host.rules.roster import Roster
from bunco_host.store import nights, rounds
from bunco_host.store.backups import back_up_finished_night
from bunco_host.store.database import Database, Session
from bunco_host.store.models import NightRow, RoundRow


class Status(StrEnum):
    PLANNING = "planning"
    PLAYING = "playing"
    FINISHED = "finished"


class Draw(StrEnum):
    APP = "app"
    STARS_WANTED = "stars_wanted"
    STARS_DRAWN = "stars_drawn"


@dataclass(frozen=True)
class Room:
    """How the tables' phones and the board stand. None of it is part of the game's record."""

    phones: bool = True
    standings: bool = True
    #: Goes up when the links are renewed, which ends the old ones.
    links: int = 0
    #: How often the bell has rung.
    bells: int = 0
    #: The step of the prize reveal that the board shows, once it has begun.
    reveal: int | None = None
    #: What the table signs last printed say: their address, their `links`, the table count and the movement.
    signs_address: str = ""
    signs_links: int = 0
    signs_tables: int = 0
    signs_movement: str = ""


@dataclass(frozen=True)
class Night:
    id: int
    key: str
    group_id: int | None
    name: str
    date: dt.date
    demo: bool
    status: Status
    draw: Draw
    rules: HouseRules
    stationery: Stationery
    room: Room
    round_number: int
    revision: int

    @classmethod
    def of(cls, row: NightRow) -> "Night":
        return cls(
            id=row.id,
            key=row.key,
            group_id=row.group_id,
            name=row.name,
            date=row.date,
            demo=row.demo,
            status=Status(row.status),
            draw=Draw(row.draw),
            rules=stored_rules(row.rules),
            stationery=Stationery().changed(row.stationery),
            room=Room(**row.room),
            round_number=row.round_number,
            revision=row.revision,
        )

    @property
    def planning(self) -> bool:
        return self.status is Status.PLANNING

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def finished(self) -> bool:
        return self.status is Status.FINISHED

    def is_on(self, round_number: int) -> bool:
        """Whether this is the round being played."""
        return self.playing and round_number == self.round_number


_WRONG_TIME = {
    Status.PLANNING: "Play has not started yet. Start the night first.",
    Status.PLAYING: "That cannot be done while the night is being played.",
    Status.FINISHED: "This night is finished. Reopen it first.",
}


class OpenNight:
    def __init__(self, session: Session, row: NightRow, now: dt.datetime) -> None:
        self.session, self.row, self.now = session, row, now

    @cached_property
    def rules(self) -> HouseRules:
        return stored_rules(self.row.rules)

    def set_rules(self, rules: HouseRules) -> None:
        self.rules, self.row.rules = rules, rules.to_json()

    @property
    def status(self) -> Status:
        return Status(self.row.status)

    def is_on(self, round_number: int) -> bool:
        """As `Night.is_on`."""
        return self.status is Status.PLAYING and round_number == self.row.round_number

    def require(self, *allowed: Status) -> None:
        if self.status not in allowed:
            raise Conflict(_WRONG_TIME[self.status])

    def rng(self, purpose: str) -> Random:
        return luck(self.row, purpose)

    @property
    def room(self) -> Room:
        return Room(**self.row.room)

    def set_room(self, **changes: Any) -> None:
        self.row.room = vars(replace(self.room, **changes))
        self.touch()

    def touch(self, one_table: bool = False) -> int:
        """Note a change, and give its revision."""
        self.row.revision += 1
        self.row.changed_at = self.now
        if not one_table:
            self.row.room_revision = self.row.revision
        return self.row.revision

    def roster(self, only: Collection[int] | None = None) -> Roster:
        return nights.read_roster(self.session, self.row, only)

    def check_round(self, number: int) -> None:
        if not 1 <= number <= self.row.round_number:
            raise NotFound(f"There is no round {number}. This night is at round {self.row.round_number}.")

    def round(self, number: int | None = None) -> Round:
        number = self.row.round_number if number is None else number
        self.check_round(number)
        return rounds.read_round(self.session, self.row.id, number)

    def round_row(self, number: int | None = None) -> RoundRow:
        return rounds.round_row(self.session, self.row.id, number or self.row.round_number)

    def rounds(self) -> list[Round]:
        return rounds.read_rounds(self.session, self.row.id)

    def table(self, round_number: int, number: int) -> Table:
        self.check_round(round_number)
        possible = 1 <= number <= tables_for(MAX_PLAYERS)
        table = rounds.read_table(self.session, self.row.id, round_number, number) if possible else None
        if table is None:
            raise NotFound(f"Round {round_number} has no table {number}.")
        return table

    def put(self, tables: Sequence[Table], one_table: bool = False) -> list[Table]:
        """Store changed tables under a new revision."""
        revision = self.touch(one_table)
        tables = [replace(table, revision=revision) for table in tables]
        rounds.write_tables(self.session, self.row.id, tables)
        return tables

    def seat(self, seating: Seating) -> None:
        """Make this the current round's seating. Tables that stay the same keep their results."""
        current = self.round()
        rounds.delete_tables(self.session, self.row.id, current.tables[len(seating) :])
        was = dict(enumerate(current.seating, 1))
        self.put(
            [Table(current.number, n, seats) for n, seats in enumerate(seating, 1) if seats != was.get(n)]
        )

    def seat_afresh(self, seating: Seating) -> None:
        """As `seat`, for seats that reversing an arrival or departure must not undo."""
        self.seat(seating)
        self.round_row().earlier_seats = []

    def open_round(self, seating: Seating) -> None:
        self.row.round_number += 1
        rounds.add_round(self.session, self.row.id, self.row.round_number)
        self.seat(seating)


@contextmanager
def changing(db: Database, night_id: int) -> Iterator[OpenNight]:
    with db.writing() as session:
        night = OpenNight(session, nights.night_row(session, night_id), db.now())
        was_playing = night.status is Status.PLAYING
        yield night
        just_finished = was_playing and night.status is Status.FINISHED and not night.row.demo
    if just_finished:
        back_up_finished_night(db)


@contextmanager
def looking_at(db: Database, night_id: int) -> Iterator[OpenNight]:
    with db.reading() as session:
        yield OpenNight(session, nights.night_row(session, night_id), db.now())


def stored_rules(settings: dict[str, Any]) -> HouseRules:
    return _read_rules(json.dumps(settings))


@lru_cache(maxsize=64)
def _read_rules(text: str) -> HouseRules:
    """Every request needs the rules, and they seldom change."""
    return HouseRules().changed(json.loads(text))


def luck(row: NightRow, purpose: str) -> Random:
    """The same purpose gives the same luck, so a move taken back comes out the same again."""
    return Random(f"{row.seed}:{purpose}")
