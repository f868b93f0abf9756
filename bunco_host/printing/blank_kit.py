"""A kit for a number of players, with no names and no night."""

import datetime as dt
from collections.abc import Iterator

from bunco_host.display.masthead import Masthead
from bunco_host.printing.sheets import star_sheets
from bunco_host.printing.typesetter import Page, Typesetter
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.room import tables_for
from bunco_host.rules.seating import star_count
from bunco_host.values.stationery import Stationery

_PRIZE_LINES = 6


class BlankKit(Typesetter):
    def __init__(self, players: int, rules: HouseRules, stationery: Stationery, today: dt.date) -> None:
        masthead = Masthead(stationery.theme_on(today), stationery.title)
        super().__init__(rules, stationery, tables_for(players), masthead)
        self.players, self.stars = players, star_count(players)

    def titles(self, name: str) -> tuple[str, str]:
        return "Blank kit", f"{self.players:,} players"

    def pages(self, name: str = "kit") -> Iterator[Page]:
        yield from self._card_pages(_PRIZE_LINES)
        yield from self._sign_pages()
        yield from self._tally_pages(range(1, self.table_count + 1))
        # The same shuffle each time, so that a PDF asked for twice is made once.
        yield from self._sheet_pages(star_sheets(self.players, self.stars, f"blank:{self.players}"))
