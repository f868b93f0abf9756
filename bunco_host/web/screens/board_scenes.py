"""What the board shows now. Each scene is drawn by its macro in templates/parts/board_scene.html."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from bunco_host.display.seating_chart import Chair, SeatingChart
from bunco_host.hosting.night import Draw
from bunco_host.hosting.reading import RoundView, TableView
from bunco_host.hosting.scorebook import Scorebook
from bunco_host.rules import prize_words
from bunco_host.rules.awards import Award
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
    die: int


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
    #: Whether the room is counting down to its move, and if not, why it waits.
    moving: bool = False
    waiting: str = ""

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
    book: Scorebook
    step: int
    who: str
    #: Whether `who` is one name, short enough for the largest type.
    one_short_name: bool
    reason: str


@dataclass(frozen=True)
class Winners:
    macro: ClassVar = "winners"
    head: Head
    #: Each prize's title, and who has it.
    prizes: list[tuple[str, str]]
    leaders: list[Leader] | None


Scene = Interlude | Seats | Rolling | OnPaper | Reveal | Winners


def choose_scene(book: Scorebook, view: RoundView) -> Scene:
    night = book.night
    if night.finished:
        step = book.reveal_step
        if step is None:
            return Interlude("Prize time!", night.name)
        # Each prize takes two steps: its name, then its winner.
        return _reveal(book, step) if step < 2 * len(book.given) else _winners(book)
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
    return Rolling(head, size, tiles, _leaders(book), moving, countdown.words if countdown else "")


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


def _reveal(book: Scorebook, step: int) -> Reveal:
    _, award = book.reveal_order[step // 2]
    who = _who_has(award, book)
    reason = prize_words.reason(award, book.night.rules) if award.winners or award.tied else ""
    return Reveal(book, step, who, len(award.winners) == 1 and len(who) <= 20, reason)


def _winners(book: Scorebook) -> Winners:
    prizes = [(prize_words.title(award, book.night.rules), _who_has(award, book)) for award in book.given]
    return Winners(Head("Tonight’s winners", book.night.name, 6), prizes, _leaders(book))


def _who_has(award: Award, book: Scorebook) -> str:
    if not (people := award.winners or award.tied):
        return "To be decided" if award.open else "Nobody tonight"
    who = book.roster.names(people) if len(people) <= 3 else f"{len(people)} players"
    return f"{who} tie!" if award.tied else who


def _leaders(book: Scorebook) -> list[Leader] | None:
    if not (book.night.room.standings and (book.sheets or book.typed.figures)):
        return None
    top = book.standings[:_LEADERS]
    return [Leader(player.name, totals.wins, totals.buncos) for player, totals in top if totals.wins]


def _size(count: int, sizes: dict[str, int], beyond: str) -> str:
    return next((size for size, most in sizes.items() if count <= most), beyond)
