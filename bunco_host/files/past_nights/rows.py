"""What each row of a tab is: a heading, a date, a total, or one player's night."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bunco_host.files.past_nights.dates import may_name_a_night, written
from bunco_host.files.past_nights.headings import Columns, columns_of
from bunco_host.files.past_nights.tabs import Tab
from bunco_host.rules.errors import Invalid
from bunco_host.rules.money import read_amount
from bunco_host.rules.names import guest_name
from bunco_host.rules.typed_totals import MAX_TYPED
from bunco_host.values.past_night import PastScore

_TOTAL = re.compile(r"(?i)(.*\b(sub)?totals?|(sub)?totals?\b.*|sum|averages?|avg|all players)\W*")
_GHOST = re.compile(r"(?i)(the )?ghost( player)?\W*\d*")
_DITTO = re.compile(r"(?i)[\"“”〃]|''|ditto|same")
_BLANK = re.compile(r"(?i)[-–—.]*|n/?a|none|null|[$€£] ?-")
_TITLE_ROWS, _SAMPLED = 30, 200


class Place(NamedTuple):
    tab: str
    #: As her spreadsheet numbers it.
    number: int
    cells: Sequence[str]


class Note(NamedTuple):
    place: Place
    reason: str
    #: Whether the rest of the row is counted.
    counted: bool = False


class Row(NamedTuple):
    place: Place
    #: As it is written, here or above.
    date: str
    score: PastScore


class TabReader:
    """Every filled row but a heading or a night's date becomes a `Row` or a `Note`."""

    def __init__(self, tab: Tab, currency: str) -> None:
        self._tab, self._currency = tab, currency
        self.rows: list[Row] = []
        self.notes: list[Note] = []
        #: Each row of headings that was found.
        self.headings: list[Columns] = []
        #: The date that a row with none of its own has.
        self._running = tab.title if written(tab.title) and not tab.title.isdecimal() else ""
        self._times_written: Counter[str] = Counter()
        self._places = [Place(tab.title, number, row) for number, row in enumerate(tab.rows, 1) if any(row)]
        for index, place in enumerate(self._places):
            if not self.headings and index > _TITLE_ROWS:
                break
            self._read(index, place)

    def _read(self, index: int, place: Place) -> None:
        filled = [cell for cell in place.cells if cell]
        # Headings have no figures, which spares nearly every row the search.
        if not any(map(str.isdecimal, filled)) and (columns := columns_of(place.cells, self._below(index))):
            self._head(columns)
        elif len(filled) == 1 and written(filled[0]):
            self._running = filled[0]
        elif not self.headings:
            self._running = next(filter(may_name_a_night, filled), self._running)
            self.notes.append(Note(place, "Above the headings."))
        else:
            try:
                self._read_score(index, place, self.headings[-1])
            except Invalid as error:
                self.notes.append(Note(place, error.message))

    def _head(self, columns: Columns) -> None:
        if not self.headings:
            self._times_written = Counter(columns.cell(place.cells, "date") for place in self._places)
        # A date above the headings may only be when the sheet was printed, and one that was used is spent.
        if "date" in columns.at or (self.rows and self.rows[-1].date == self._running):
            self._running = ""
        self.headings.append(columns)

    def _below(self, index: int) -> list[Sequence[str]]:
        return [place.cells for place in self._places[index + 1 : index + _SAMPLED]]

    def _read_score(self, index: int, place: Place, columns: Columns) -> None:
        cells, name = place.cells, columns.name(place.cells)
        own_date = columns.cell(cells, "date")
        if _TOTAL.fullmatch(name) or _TOTAL.fullmatch(own_date) or (not name and _TOTAL.fullmatch(cells[0])):
            # What follows a total is another night, or a summary.
            self._running = ""
            raise Invalid("A total. The app adds up its own.")
        if own_date and not _DITTO.fullmatch(own_date):
            self._running = own_date
        elif heading := _night_heading(cells, columns):
            self._running = heading
            raise Invalid("A heading, not a player’s scores.")
        if not self._tab.title and any(cells[len(columns.headings) :]):
            raise Invalid("More cells than there are headings, so its numbers may have slipped sideways.")
        if not name:
            raise Invalid("No player’s name.")
        if _GHOST.fullmatch(name):
            raise Invalid("A ghost has no season.")
        score = PastScore(guest_name(name), *_figures(cells, columns))
        if not (self._running and (own_date or self._is_under_its_date(index, columns))):
            raise Invalid("No date.")
        self.rows.append(Row(place, self._running, score._replace(cents=self._cents(place, columns))))

    def _is_under_its_date(self, index: int, columns: Columns) -> bool:
        """Where dates are repeated on each row, a blank is a gap, and the row may be of any night."""
        if self._times_written[self._running] <= 1:
            return True
        later = (columns.cell(cells, "date") for cells in self._below(index))
        return next(filter(None, later), "") == self._running

    def _cents(self, place: Place, columns: Columns) -> int | None:
        if _BLANK.fullmatch(cell := columns.cell(place.cells, "money")):
            return None
        signs = set(re.findall("[$€£]", cell + columns.headings[columns.at["money"]]))
        try:
            if signs <= set(self._currency):
                return read_amount(cell, self._currency)
            reason = f"“{cell}” is not in the group’s currency"
        except Invalid:
            reason = f"“{cell}” is not an amount of money"
        self.notes.append(Note(place, f"{reason}, so it is not in her winnings.", counted=True))
        return None


def _night_heading(cells: Sequence[str], columns: Columns) -> str:
    """Such as “March at Dee’s”. The rows under it are not of the night before, so she is asked its date."""
    scores = [columns.cell(cells, role) for role in ("wins", "losses", "buncos", "money")]
    filled = [cell for cell in cells if cell]
    if any(cell and len(cell) < 4 for cell in scores) or (any(scores) and len(filled) > 2):
        return ""
    return next((cell for cell in filled if may_name_a_night(cell)), "")


def _figures(cells: Sequence[str], columns: Columns) -> list[int | None]:
    figures = list(_numbers(cells, columns))
    wins, losses, buncos = figures
    if figures == [None] * 3:
        raise Invalid("No wins, losses or Buncos, so she is taken as absent.")
    if losses == 0 and not (wins or buncos):
        raise Invalid("No rounds won or lost, so she is taken as absent.")
    return figures


def _numbers(cells: Sequence[str], columns: Columns) -> Iterator[int | None]:
    for role in ("wins", "losses", "buncos"):
        cell = columns.cell(cells, role)
        whole = re.fullmatch(r"'?\+?([0-9]{1,9})([.,]0{1,2})?", cell)
        if not (_BLANK.fullmatch(cell) or (whole and int(whole[1]) <= MAX_TYPED)):
            heading = columns.headings[columns.at[role]]
            raise Invalid(f"“{cell}” under {heading} is not a whole number from 0 to {MAX_TYPED}.")
        yield int(whole[1]) if whole else None
