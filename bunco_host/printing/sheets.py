"""Score sheets: who gets which, and where their grid's cells fall. Lengths are in millimeters."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from bunco_host.display.seating_chart import SeatingChart
from bunco_host.hosting.reading import RoundView
from bunco_host.hosting.scorebook import Scorebook
from bunco_host.rules.house_rules import Entry, HouseRules
from bunco_host.rules.room import HEAD, live
from bunco_host.rules.tally import Line, Totals
from bunco_host.rules.typed_totals import asked_for

#: Of what is inside the border.
WIDTH = 79
_DICE_COLUMN = 7.5
_GRID_TOP, _TALLIES_END = 34.0, 108.0
_TALLY_ROW = 6.5
_SETS_ACROSS = 5
_TALLIES_DOWN, _TALLY_GAP = 3, 3


@dataclass(frozen=True)
class Sheet:
    name: str = ""
    note: str = ""
    starred: bool = False
    lines: dict[int, Line] = field(default_factory=dict)
    totals: Totals | None = None


class SetBox(NamedTuple):
    """One set's columns. `top` is above its heading."""

    number: int
    left: float
    top: float


class TallyLine(NamedTuple):
    name: str
    label: str
    left: float
    bottom: float


class Grid:
    """Sets side by side, in two bands once there are too many to write in. Tallies pair up likewise."""

    def __init__(self, rules: HouseRules) -> None:
        self.keys, tallies = rules.set_keys, rules.tallies()
        self.totals = {"wins": "Wins", "losses": "Losses", "buncos": "Buncos"}
        if rules.on_paper and "points" in asked_for(rules):
            self.totals["points"] = "Points"
        self.columns = ["W / L"] if rules.entry is Entry.WINNER_ONLY else ["Points", "W / L"]
        bands = 1 if rules.sets <= _SETS_ACROSS else 2
        across = -(-rules.sets // bands)
        self.tally_row = _TALLY_ROW if bands == 1 else _TALLY_ROW - 1
        abreast = 1 if len(tallies) <= _TALLIES_DOWN else 2
        self.tallies_top = _TALLIES_END - self.tally_row * -(-len(tallies) // abreast)
        self.tally_width = (WIDTH + _TALLY_GAP) / abreast - _TALLY_GAP
        self.tallies = [
            TallyLine(
                name,
                f"{rules.count(name).button} tally" if abreast == 1 else rules.count(name).heading,
                index % abreast * (self.tally_width + _TALLY_GAP),
                self.tallies_top + (index // abreast + 1) * self.tally_row,
            )
            for index, name in enumerate(tallies)
        ]
        band_height = (self.tallies_top - _GRID_TOP) / bands
        self.heading = 8.5 if bands == 1 else 6.0
        self.row = (band_height - self.heading - 1.5) / len(self.keys)
        self.set_width = (WIDTH - _DICE_COLUMN) / across
        self.column = self.set_width / len(self.columns)
        self.band_tops = [_GRID_TOP + band * band_height for band in range(bands)]
        self.sets = [
            SetBox(index + 1, _DICE_COLUMN + index % across * self.set_width, self.band_tops[index // across])
            for index in range(rules.sets)
        ]

    def filled_columns(self, sheet: Sheet, box: SetBox) -> list[list[str]]:
        """A set's columns, with a line for each round."""
        first = (box.number - 1) * len(self.keys) + 1
        lines = [sheet.lines.get(first + offset) for offset in range(len(self.keys))]
        points = ["" if line is None or line.points is None else str(line.points) for line in lines]
        marks = ["" if line is None or line.won is None else "W" if line.won else "L" for line in lines]
        return [points, marks][-len(self.columns) :]


def named_sheets(first: RoundView) -> list[Sheet]:
    """In name order. A latecomer's has no seat on it."""
    chairs = {chair.sitter: chair for chair in SeatingChart.of(first).a_to_z}
    return [
        Sheet(player.name, f"{chair.table}, seat {chair.place.seat}", chair.place.table == HEAD)
        if (chair := chairs.get(player.id))
        else Sheet(player.name)
        for player in first.roster.a_to_z
        if player.id in chairs or player.here
    ]


def blind_sheets(first: RoundView) -> list[Sheet]:
    head, *others = (len(live(seats)) for seats in first.round.seating)
    return star_sheets(head + sum(others), head, first.night.key)


def star_sheets(players: int, stars: int, seed: str) -> list[Sheet]:
    sheets = [Sheet(note="Head table", starred=True)] * stars + [Sheet()] * (players - stars)
    return Random(seed).sample(sheets, len(sheets))


def filled_sheets(book: Scorebook) -> list[Sheet]:
    """Not for those who played rounds that only their own paper knows."""

    def is_whole(player: int, totals: Totals) -> bool:
        known = sum(line.won is not None for line in book.sheets.get(player, {}).values())
        return known >= totals.played if known else not book.typed.beyond_the_counted and bool(totals.buncos)

    return [
        Sheet(book.roster.name(player), lines=book.sheets[player], totals=totals)
        for player, totals in book.totals.items()
        if player in book.sheets and is_whole(player, totals)
    ]
