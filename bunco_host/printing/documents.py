"""What can be printed for a night, page by page."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from bunco_host.display.masthead import masthead_of
from bunco_host.display.seating_chart import SeatingChart
from bunco_host.hosting.paper_facts import PAPERS, WITH_SEATS
from bunco_host.hosting.paper_words import standings_headings
from bunco_host.hosting.reading import RoundView
from bunco_host.hosting.scorebook import Scorebook
from bunco_host.printing import door_list, money_pages, sheets
from bunco_host.printing.typesetter import Page, Typesetter, batches
from bunco_host.rules.errors import Conflict, NotFound
from bunco_host.values.papers import Extras
from bunco_host.values.stationery import Stationery


class Printout(Typesetter):
    """One night's documents on one kind of stationery."""

    def __init__(
        self,
        book: Scorebook,
        first: RoundView,
        stationery: Stationery,
        table_link: Callable[[int], str] | None = None,
        only: Sequence[str] = (),
        extras: Extras | None = None,
        group_name: str = "",
    ) -> None:
        """With `table_link`, the signs carry a QR code for each table's phone. `only` makes up the kit."""
        self.table_link = None if book.night.rules.on_paper else table_link
        self.only, self.extras = only, extras or Extras()
        self.book, self.first, self.night, self.group_name = book, first, book.night, group_name
        # As the room is now, so that signs can be printed again after a table is added.
        table_count = len(book.rounds[-1].tables)
        masthead = masthead_of(self.night, stationery, group_name)
        super().__init__(self.night.rules, stationery, table_count, masthead, book=book)

    def pages(self, name: str) -> Iterator[Page]:
        if name not in DOCUMENTS:
            raise NotFound(f"There is no such printout. Choose from: {', '.join(DOCUMENTS)}.")
        return DOCUMENTS[name].pages(self)

    def papers(self, name: str) -> Sequence[str]:
        """The documents that this one is made of."""
        if name != "kit":
            return [name]
        if self.only:
            return self.only
        left_out = ["star-draw"] if self.night.seats_known else WITH_SEATS
        return [paper for paper in PAPERS if paper not in (*left_out, "door-list", "results")]

    def titles(self, name: str) -> tuple[str, str]:
        return DOCUMENTS[name].title, self.night.name

    def score_sheets(self) -> Iterator[Page]:
        if players := self.extras.players:
            return self._sheet_pages([sheets.Sheet(self.book.roster.name(player)) for player in players])
        return self._sheet_pages([*sheets.named_sheets(self.first), *self._spares])

    def star_draw(self) -> Iterator[Page]:
        return self._sheet_pages([*sheets.blind_sheets(self.first), *self._spares])

    def seating(self) -> Iterator[Page]:
        macros, chart = self._macros("seating"), SeatingChart.of(self.first)
        blank = self._frame("Find your seat")
        if (count := len(chart.tables)) <= 4:
            yield Page(
                macros.tables(chart.tables, count) + macros.a_to_z(chart.a_to_z, tables_above=count), blank
            )
            return
        yield from (Page(macros.tables(tables, count), blank) for tables in batches(chart.tables, 6))
        yield from (Page(macros.a_to_z(chairs), blank) for chairs in batches(chart.a_to_z, 50))

    def table_signs(self) -> Iterator[Page]:
        return self._sign_pages(self.table_link)

    def tally_sheets(self) -> Iterator[Page]:
        had, count = self.extras.had_tables, self.table_count
        if had >= count:
            raise Conflict("No table has been added since then, so no more tally sheets are needed.")
        # She has the head table's sheet and the low table's, which is always the last.
        return self._tally_pages(range(had, count) if had > 1 else range(had + 1, count + 1))

    def rule_card(self) -> Iterator[Page]:
        return self._card_pages()

    def door_list(self) -> Iterator[Page]:
        macros, with_tables = self._macros("door_list"), self.night.seats_known
        guests = door_list.entries(self.book, self.first.round.seating)
        pages, row = door_list.in_pages(guests)
        frame = self._frame("Door list")
        blanks = {count: frame + macros.ruling(count, row, with_tables) for count in set(map(len, pages))}
        for number, page in enumerate(pages, 1):
            yield Page(
                macros.page(page, row, with_tables, len(guests), number, len(pages)), blanks[len(page)]
            )

    def kit(self) -> Iterator[Page]:
        for name in self.papers("kit"):
            yield from self.pages(name)

    def results(self) -> Iterator[Page]:
        if not self.night.finished:
            raise Conflict("The results can be printed once the night is finished.")
        yield from self._summary()
        if self.book.jar.has_money:
            macros, frame = self._macros("money"), self._frame("The money")
            ledger = money_pages.in_pages(self.book)
            yield from (Page(macros.page(rows, n, len(ledger)), frame) for n, rows in enumerate(ledger, 1))
        yield from self._certificates()
        yield from self._sheet_pages(sheets.filled_sheets(self.book))

    def _summary(self) -> Iterator[Page]:
        macros, frame = self._macros("results"), self._frame("The results")
        awards, standings = self.book.given, self.book.standings
        pages = [(list(some), standings[:0]) for some in batches(awards, 12)]
        pages += [([], list(rows)) for rows in batches(standings, 27)]
        # In millimeters, as the template has them.
        if len(awards) * 16 + len(standings) * 7.2 <= 188:
            pages = [(awards, standings)]
        headings = standings_headings(self.book)
        for some, rows in pages:
            columns = [
                (label, [self.book.shown(p.id, name) for p, _ in rows]) for name, label in headings.items()
            ]
            yield Page(macros.summary(some, rows, columns), frame)

    def _certificates(self) -> Iterator[Page]:
        macros = self._macros("results")
        blank = macros.certificate_blank()
        for award in self.book.given:
            for winner, cents in zip(award.winners, award.cents, strict=True):
                yield Page(macros.certificate(award, winner, cents), blank, wide=True)
            if award.open:
                # With a line to write the winner on.
                yield Page(macros.certificate(award, None, None), blank, wide=True)

    @cached_property
    def _spares(self) -> list[sheets.Sheet]:
        return [sheets.Sheet(note="Spare")] * self.stationery.spares


class Document(NamedTuple):
    title: str
    about: str
    pages: Callable[[Printout], Iterator[Page]]
    #: Whether it puts named people in the first round's seats.
    shows_seats: bool = False


DOCUMENTS = {
    "kit": Document("The whole kit", "All you need to play, even with no computer.", Printout.kit, True),
    "score-sheets": Document("Score sheets", "Named, with each first seat.", Printout.score_sheets, True),
    "star-draw": Document("Star-draw sheets", "No names. Deal them face down.", Printout.star_draw),
    "seating": Document("Seating chart", "By table, and from A to Z.", Printout.seating, True),
    "table-signs": Document("Table signs", "Fold over. They say who goes where.", Printout.table_signs),
    "tally-sheets": Document("Tally sheets", "For each table’s running score.", Printout.tally_sheets),
    "rules": Document("Rule card", "Tonight’s rules on one page.", Printout.rule_card),
    "door-list": Document("Door list", "Check off guests as they come.", Printout.door_list),
    "results": Document("Results", "Standings, payouts and certificates.", Printout.results),
}
