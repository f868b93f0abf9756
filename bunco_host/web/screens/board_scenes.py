"""What the board shows now. Each scene is drawn by its macro in templates/parts/board_scene.html."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from bunco_host.display.reveal import Prize, Stage, closing_roll, stage_at
from bunco_host.display.seating_chart import Chair, SeatingChart
from bunco_host.hosting.night import Draw
from bunco_host.hosting.reading import RoundView, TableView
from bunco_host.hosting.scorebook import Scorebook
from bunco_host.rules.names import counted
from bunco_host.rules.room import table_name
from bunco_host.rules.tally import lines
from bunco_host.rules.wording import next_round_line
from bunco_host.values.call import Call

_LEADERS = 8
_NAMED_BUNCOS = 4
#: The most that each of the stylesheet's layouts holds.
_SEAT_SIZES = {"few": 12, "some": 24}
_TABLE_SIZES = {"few": 4, "some": 30, "many": 110}


class Head(NamedTuple):
    title: str
    line: str
    #: None for a crown.
    die: int | None


class Leader(NamedTuple):
    name: str
    wins: int
    buncos: int


class Tile(NamedTuple):
    number: int
    name: str
    is_in: bool
    doing: str
    points: str
    #: Who has rolled one here, as “Maria” or “Maria × 2”, whether or not the result is in.
    buncos: tuple[str, ...] = ()


@dataclass(frozen=True)
class Interlude:
    macro: ClassVar = "interlude"
    title: str
    line: str


@dataclass(frozen=True)
class Seats:
    macro: ClassVar = "seats"
    head: Head
    size: str
    chairs: list[Chair]


@dataclass(frozen=True)
class Rolling:
    macro: ClassVar = "rolling"
    head: Head
    size: str
    tiles: list[Tile]
    #: None when the standings are not shown.
    leaders: list[Leader] | None
    #: Who plays whom at each table.
    teams: Mapping[int, Sequence[str]]
    timed: bool
    #: Whether the room is counting down to its move, and if not, why it waits.
    moving: bool = False
    waiting: str = ""

    @property
    def columns(self) -> list[int]:
        """For the script to choose from. Tiles that hold no names are about square."""
        if self.size == "few":
            return [1] if self.leaders else [1, 2]
        square = round(math.sqrt(len(self.tiles) * (1.5 if self.leaders else 2.3)))
        return [square, square - 1, square + 1]

    @property
    def buncos(self) -> str:
        """The whole room's in one line, for tiles too small to hold names."""
        names = [name for tile in self.tiles for name in tile.buncos]
        more = len(names) - _NAMED_BUNCOS
        return ", ".join(names[:_NAMED_BUNCOS]) + (f" and {more} more" if more > 0 else "")


@dataclass(frozen=True)
class OnPaper:
    """The app knows no seats or tables, only what the host has called."""

    macro: ClassVar = "on_paper"
    call: Call


@dataclass(frozen=True)
class Reveal:
    """One step of the host's reveal, on the same stage as her own screen's."""

    macro: ClassVar = "reveal"
    stage: Stage


@dataclass(frozen=True)
class Winners:
    macro: ClassVar = "winners"
    head: Head
    step: int
    prizes: list[Prize]
    leaders: list[Leader] | None


Scene = Interlude | Seats | Rolling | OnPaper | Reveal | Winners


def choose_scene(book: Scorebook, view: RoundView) -> Scene:
    night = book.night
    if night.finished:
        if not book.awards:
            return Interlude("That’s the night!", "Thank you for playing.")
        step = book.reveal_step
        if step is None:
            return Interlude("Prize time!", "Gather around for tonight’s winners.")
        return Reveal(stage_at(book, step)) if step < 2 * len(book.given) else _winners(book, step)
    if call := view.call:
        return Interlude(call.title, call.line) if call.on_break else OnPaper(call)
    if night.draw is Draw.STARS_WANTED:
        return Interlude("Draw a sheet!", "A star takes you to the head table.")
    if not night.seats_known:
        return Interlude("Take a seat!", "Stars sit at the head table. Everyone else, pick any other table.")
    return _rolling(book, view) if view.started_at else _seats(view)


def _seats(view: RoundView) -> Seats:
    chairs = SeatingChart.of(view).a_to_z
    head = Head("Find your seat", next_round_line(view.night.rules, view.round.number), view.key)
    if view.on_break:
        head = Head("Break time!", f"Afterward, find your seat below. Next: rolling {view.key}s", view.key)
    return Seats(head, _size(len(chairs), _SEAT_SIZES, "many"), chairs)


def _rolling(book: Scorebook, view: RoundView) -> Rolling:
    tiles = [_tile(table) for table in view.tables]
    tables_in = f"{sum(tile.is_in for tile in tiles)} of {counted(len(tiles), 'table')} in"
    line = f"Round {view.round.number} of {view.night.rules.rounds} · {tables_in}"
    head = Head(f"Rolling {view.key}s", line, view.key)
    size, countdown = _size(len(tiles), _TABLE_SIZES, "crowd"), view.countdown
    moving = countdown is not None and countdown.seconds is not None
    teams = {table.table.number: table.team_names for table in view.tables}
    timed = view.seconds_left is not None
    return Rolling(
        head, size, tiles, _leaders(book), teams, timed, moving, countdown.words if countdown else ""
    )


def _tile(view: TableView) -> Tile:
    table, result = view.table, view.table.result
    if table.winner is not None:
        doing = f"{view.team_names[table.winner]} won"
    else:
        doing = "Rolling off…" if result and table.owes else "Still rolling…"
    points = "–".join(map(str, sorted(result.points, reverse=True))) if result and result.points else ""
    buncos = tuple(
        view.roster.name(line.player) + (f" × {line.buncos}" if line.buncos > 1 else "")
        for line in lines(table, view.rules)
        if line.buncos
    )
    name = table_name(table.number, view.table_count)
    return Tile(table.number, name, not table.owes, doing, points, buncos)


def _winners(book: Scorebook, step: int) -> Winners:
    head = Head("Tonight’s winners", "Thank you all for playing!", None)
    return Winners(head, step, closing_roll(book), _leaders(book))


def _leaders(book: Scorebook) -> list[Leader] | None:
    if not (book.night.room.standings and (book.sheets or book.typed.figures)):
        return None
    top = book.standings[:_LEADERS]
    return [Leader(player.name, totals.wins, totals.buncos) for player, totals in top if totals.wins]


def _size(count: int, sizes: dict[str, int], beyond: str) -> str:
    return next((size for size, most in sizes.items() if count <= most), beyond)
