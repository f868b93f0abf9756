"""A night's own facts. Its players and rounds are read apart, since a save needs so few of them."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import NamedTuple

from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.jar import MoneyLine
from bunco_host.rules.money import MAX_CENTS
from bunco_host.rules.results import Round
from bunco_host.values.bookkeeping import Bookkeeping
from bunco_host.values.stationery import Stationery

#: How the key begins of a night that was added after it was played.
EARLIER = "earlier"
_WINNINGS = "winnings"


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
    #: Which prize that step was of, since the steps shift when prizes are shared or reordered.
    reveal_of: str = ""
    #: For programs, the last table signs printed: their address, `links`, table count and movement.
    signs_address: str = ""
    signs_links: int = 0
    signs_tables: int = 0
    signs_movement: str = ""
    #: After a star draw, those who have not yet been tapped into their seats.
    to_seat: tuple[int, ...] = ()
    #: The host's switch, “Let the tables run it”.
    tables_run: bool = False
    #: When the room will move by itself, in seconds since 1970.
    move_at: float | None = None
    #: The round in which someone stopped that.
    stopped_in: int = 0
    #: What stands in its way although every table has reported, and where.
    snag: str = ""
    snag_table: int = 0
    #: Whether the host's own screen hides the winners that she has not revealed.
    covered: bool = False
    #: On paper, the round that the host last rang in, and whether she has called the break after it.
    called: int = 0
    on_break: bool = False
    #: The way of entering results that she had before going over to paper.
    counted_by: str = ""
    #: Whether a night on paper began with a star draw whose stars were never tapped in.
    stars_unasked: bool = False
    #: The spreadsheet that it was read from on this computer, so that those nights can be undone together.
    batch: str = ""

    @property
    def running_itself(self) -> bool:
        return self.tables_run and self.phones


class Receipt(NamedTuple):
    """For something that a device sent, and may send again."""

    #: Of the table, once it had been dealt with.
    revision: int
    #: Whether it was set aside for the host to choose.
    disputed: bool = False


class Pulse(NamedTuple):
    """All that a poll needs, to check its link and learn whether anything is new."""

    key: str
    room: Room
    revision: int
    #: Changes only with what one table's phone shows.
    table_mark: int


def usual_name(date: dt.date) -> str:
    """For a night that the host has not named."""
    return f"{date:%B} Bunco"


def own_name(name: str, date: dt.date) -> str:
    """Empty for a night that is only named for its month, so that its name follows a new date."""
    return "" if name == usual_name(date) else name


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
    seed: int = 0
    ghost_names: Mapping[int, str] = field(default_factory=dict, hash=False)
    bookkeeping: Bookkeeping = field(default_factory=Bookkeeping)

    @property
    def planning(self) -> bool:
        return self.status is Status.PLANNING

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def finished(self) -> bool:
        return self.status is Status.FINISHED

    @property
    def added_later(self) -> bool:
        return self.key.startswith(EARLIER)

    @property
    def seats_known(self) -> bool:
        """Not until a star draw has been held, and the host has said who sat where."""
        return not self.planning or (self.draw is not Draw.STARS_WANTED and not self.room.to_seat)

    def lines_under(self, rules: HouseRules) -> tuple[MoneyLine, ...]:
        """With no buy-in, an earlier night's pot is exactly its prizes, so the kitty is left alone."""
        if not self.added_later:
            return self.bookkeeping.lines
        own = tuple(line for line in self.bookkeeping.lines if line.key != _WINNINGS)
        cents = 0 if rules.buy_in else min(sum(prize.cents or 0 for prize in rules.prizes), MAX_CENTS)
        return (MoneyLine(_WINNINGS, "Prize money", cents, pot=True), *own) if cents else own

    def is_secret_on(self, today: dt.date) -> bool:
        """Whether its winners are yet to be revealed. Not for long: many hosts never lift the cover."""
        return self.room.covered and bool(self.rules.prizes) and abs((today - self.date).days) <= 1

    def is_on(self, round_number: int) -> bool:
        """Whether this is the round being played."""
        return self.playing and round_number == self.round_number

    def leaves_out(self, last: Round) -> bool:
        """Whether finishing dropped this, its last round. On paper it counts as far as it got."""
        return self.finished and not last.complete and not (self.rules.on_paper and last.has_entries)

    def luck(self, purpose: str) -> Random:
        """The same purpose gives the same luck, so a move taken back comes out the same again."""
        return Random(f"{self.seed}:{purpose}")
