"""What each row of a tab is: a heading, a date, a total, or one player's night."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bunco_host.files.past_nights.dates import When, is_only_words, may_name_a_night, written
from bunco_host.files.past_nights.headings import Columns, columns_of
from bunco_host.files.past_nights.questions import Questions
from bunco_host.files.past_nights.tabs import Tab
from bunco_host.rules.errors import Invalid
from bunco_host.rules.money import read_amount
from bunco_host.rules.names import guest_name
from bunco_host.rules.typed_totals import MAX_TYPED
from bunco_host.values.past_night import PastScore

_TOTAL = re.compile(r"(?i)(.*\b(sub)?totals?|(sub)?totals?\b.*|sum|averages?|avg|all players)\W*")
_SUMS = re.compile(
    r"(?i)\b((season|year|running|grand) totals?|ytd|to date|as of|so far|cumulative|overall)\b"
)
_SUMS_TAB = re.compile(r"(?i)\b(totals?|summary|standings|leaderboard|season|all time)\b")
_SEASON = re.compile(r"(?i)(19|20)\d\d( ?[-–/] ?(19|20)?\d\d)?( season)?")
_MONEY = re.compile(r"(?i)(the )?((jack)?pot|kitty|dues|buy[- ]?ins?|prizes?|prize money|bank|balance)\W*")
_GHOST = re.compile(r"(?i)(the )?ghost( player)?\W*\d*")
_DITTO = re.compile(r"(?i)[\"“”〃]|''|ditto|same")
_BLANK = re.compile(r"(?i)[-–—.]*|n/?a|none|null|[$€£] ?-")
_A_TOTAL, _HEADING = "A total. The app adds up its own.", "A heading, not a player’s scores."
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
    date: When
    score: PastScore


class TabReader:
    """Every filled row but a heading or a night's date becomes a `Row` or a `Note`."""

    def __init__(self, tab: Tab, currency: str, questions: Questions) -> None:
        self._tab, self._currency, self._questions = tab, currency, questions
        self.rows: list[Row] = []
        self.notes: list[Note] = []
        #: Each row of headings that was found.
        self.headings: list[Columns] = []
        #: The date that a row with none of its own has, and the cells that gave it.
        self._running, self._running_cells = tab.title, ("", "", "")
        #: The last that were written in columns of their own, and the last season to head a row.
        self._month = self._year = self._season = ""
        #: The last row that had a date, or a remark straight under one.
        self._dated_at = -2
        #: Words since the last player that speak of a season's totals, and whether these rows are those.
        self._summing, self._are_sums = "", False
        self._times_written: Counter[tuple[str, ...]] = Counter()
        self._places = [Place(tab.title, number, row) for number, row in enumerate(tab.rows, 1) if any(row)]
        for index, place in enumerate(self._places):
            if not self.headings and index > _TITLE_ROWS:
                break
            self._read(index, place)

    def _read(self, index: int, place: Place) -> None:
        filled = [cell for cell in place.cells if cell]
        # Headings have no figures, which spares nearly every row the search.
        if not any(map(str.isdecimal, filled)) and (
            columns := columns_of(place.cells, self._below(index), self._questions)
        ):
            self._head(columns)
            return
        self._summing = next(filter(_SUMS.search, filled), self._summing)
        if len(filled) == 1 and written(filled[0]):
            self._run(filled[0])
        elif len(filled) == 1 and _SEASON.fullmatch(filled[0]):
            self._season = filled[0]
            self.notes.append(Note(place, _HEADING))
        elif not self.headings:
            self._run(next(filter(may_name_a_night, filled), self._running))
            self.notes.append(Note(place, "Above the headings."))
        else:
            try:
                self._read_score(index, place, self.headings[-1])
            except Invalid as error:
                self.notes.append(Note(place, error.message))

    def _run(self, date: str, cells: tuple[str, str, str] = ("", "", "")) -> None:
        self._running, self._running_cells = date, cells

    def _head(self, columns: Columns) -> None:
        if not self.headings:
            self._times_written = Counter(_date_cells(place.cells, columns) for place in self._places)
        # A date above the headings may only be when the sheet was printed, and one that was used is spent.
        if "date" in columns.at or (self.rows and self.rows[-1].date.text == self._running):
            self._run("")
        self._are_sums = "date" not in columns.at and self._ask_if_sums()
        self.headings.append(columns)

    def _ask_if_sums(self) -> bool:
        title = self._tab.title
        if not (words := title if _SUMS.search(title) or _SUMS_TAB.search(title) else self._summing):
            return False
        choices = {"sums": "Totals. Leave them out", "night": "One night’s scores"}
        return self._questions.ask(f"sums:{words}", f"What are the rows under “{words}”?", choices) != "night"

    def _below(self, index: int) -> list[Sequence[str]]:
        return [place.cells for place in self._places[index + 1 : index + _SAMPLED]]

    def _read_score(self, index: int, place: Place, columns: Columns) -> None:
        cells, name = place.cells, columns.name(place.cells)
        if self._are_sums:
            raise Invalid(_A_TOTAL)
        if any(map(_TOTAL.fullmatch, (name or cells[0], columns.cell(cells, "date")))):
            # What follows a total is another night, or a summary.
            self._run("")
            raise Invalid(_A_TOTAL)
        dated = self._take_date(index, place, columns)
        if not self._tab.title and any(cells[len(columns.headings) :]):
            raise Invalid("More cells than there are headings, so its numbers may have slipped sideways.")
        if not name:
            raise Invalid("No player’s name.")
        if _GHOST.fullmatch(name):
            raise Invalid("A ghost has no season.")
        if _MONEY.fullmatch(name):
            raise Invalid("The group’s money, not a player.")
        score = PastScore(guest_name(name), *_figures(cells, columns))
        if not (self._running and (dated or self._is_under_its_date(index, columns))):
            raise Invalid("No date.")
        score = score._replace(cents=self._cents(place, columns))
        if not any(score[1:]):
            raise Invalid("Only zeros, so she is taken as absent.")
        # Tabs that are each one night are of one season, but a tab of many may be any year's.
        under = self._season or (self._tab.title if "date" in columns.at else "")
        self.rows.append(Row(place, When.of(self._running, self._year, under), score))
        self._summing = ""

    def _take_date(self, index: int, place: Place, columns: Columns) -> bool:
        """Whether the row says which night it is of."""
        cells = place.cells
        own = columns.date(cells, self._month)
        self._month = columns.cell(cells, "date") or self._month
        self._year = columns.cell(cells, "year") or self._year
        if own and self._is_a_remark(index, own, columns):
            self._dated_at = index
            reason = f"“{own}” is no date, so the row goes with the date above it."
            self.notes.append(Note(place, reason, counted=True))
        elif own and not _DITTO.fullmatch(own):
            self._run(own, _date_cells(cells, columns))
            self._dated_at = self._dated_at if is_only_words(own) else index
        elif heading := _night_heading(cells, columns):
            self._run(heading)
            raise Invalid(_HEADING)
        return bool(own)

    def _is_a_remark(self, index: int, text: str, columns: Columns) -> bool:
        """Such as the place, straight under a date that is written only once."""
        follows = self._dated_at == index - 1 and self._times_written[self._running_cells] == 1
        if not (follows and is_only_words(text)) or _DITTO.fullmatch(text):
            return False
        return [columns.date(cells) for cells in self._below(index)[:1]] != [text]

    def _is_under_its_date(self, index: int, columns: Columns) -> bool:
        """Where dates are repeated on each row, a blank is a gap, and the row may be of any night."""
        if not any(self._running_cells) or self._times_written[self._running_cells] <= 1:
            return True
        later = (cells for cells in self._below(index) if columns.date(cells))
        return _date_cells(next(later, []), columns) == self._running_cells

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


def _date_cells(cells: Sequence[str], columns: Columns) -> tuple[str, str, str]:
    return columns.cell(cells, "date"), columns.cell(cells, "day"), columns.cell(cells, "year")


def _night_heading(cells: Sequence[str], columns: Columns) -> str:
    """Such as “March at Dee’s”. The rows under it are not of the night before, so she is asked its date."""
    scores = [columns.cell(cells, role) for role in ("wins", "losses", "buncos", "money")]
    filled = [cell for cell in cells if cell]
    if any(cell and len(cell) < 4 for cell in scores) or (any(scores) and len(filled) > 2):
        return ""
    return next((cell for cell in filled if may_name_a_night(cell)), "")


def _figures(cells: Sequence[str], columns: Columns) -> list[int | None]:
    figures = list(_numbers(cells, columns))
    if figures == [None] * 3:
        raise Invalid("No wins, losses or Buncos, so she is taken as absent.")
    return figures


def _numbers(cells: Sequence[str], columns: Columns) -> Iterator[int | None]:
    for role in ("wins", "losses", "buncos"):
        cell = columns.cell(cells, role)
        whole = re.fullmatch(r"'?\+?([0-9]{1,9})([.,]0{1,2})?", cell)
        if not (_BLANK.fullmatch(cell) or (whole and int(whole[1]) <= MAX_TYPED)):
            heading = columns.headings[columns.at[role]]
            raise Invalid(f"“{cell}” under {heading} is not a whole number from 0 to {MAX_TYPED}.")
        yield int(whole[1]) if whole else None
