"""Telling a host what a spreadsheet is, when she opens it in the wrong place."""

import csv
import re

from bunco_host.files.past_nights.headings import role_of
from bunco_host.files.past_nights.tabs import Book, Tab, open_book
from bunco_host.rules.errors import Invalid

_SEASON = (
    "That is a season’s totals, saved from Bunco Host only for reading. It has no nights in it to bring "
    "back. To move a season, choose “Save the group file” on the group’s page, and open that file under "
    "Files and backups."
)
_RESULTS = (
    "That is one night’s results, saved from Bunco Host only for reading. To move the night, choose “Save "
    "the night file” on its More page, and open that file under Files and backups. If this is all that you "
    "have, type it in with “Add an earlier night” on the group’s Season page."
)
#: How our sheets' headings have begun in every release.
_OURS: dict[tuple[str, ...], str] = {
    ("Player", "Nights", "Wins", "Losses", "Win rate (%)", "Buncos"): _SEASON,
    ("Player", "Wins", "Losses", "Buncos", "Points", "Prizes"): _RESULTS,
    ("Player", "Round", "Set", "Rolling for", "Table", "Result"): _RESULTS,
}
_ANY_OTHER = (
    "That is a spreadsheet, not a night file, a group file or a backup. If it holds the scores of earlier "
    "nights, go to your group, then Season, then “Bring in your own spreadsheet”. If it is a guest list, "
    "choose “Open a file” when you plan a night."
)


def as_a_guest_list(text: str) -> list[str]:
    """What to remark on a list that was read from one of our own spreadsheets. Its names are still of use."""
    headings = re.split("[,;\t]", text[:200].partition("\n")[0].replace('"', "").strip())
    sentences = _OURS.get(tuple(headings[:6]))
    return [f"{sentences.partition('. ')[0]}. Only its names are taken."] if sentences else []


def misplaced_spreadsheet(data: bytes) -> str:
    """What it is and what to do with it, where a night file, a group file or a backup was wanted."""
    if re.match(rb"[\0\s\xef\xbb\xbf\xfe\xff]*[{\[]", data[:100]):
        return ""
    if not (book := _opened(data)):
        # A workbook may be too large or too old to open.
        return _ANY_OTHER if b"xl/workbook.xml" in data or "Workbook".encode("utf-16-le") in data else ""
    return about_our_book(book) or (_ANY_OTHER if any(map(_is_table, book.tabs)) else "")


def about_our_book(book: Book) -> str:
    """Not once she has added a column of dates, which makes it a record of her own."""
    for tab in book.tabs:
        headings = tab.rows[0] if tab.rows else []
        if any((role_of(heading) or ("",))[0] == "date" for heading in headings):
            return ""
        # An Excel that expects semicolons saves each of our rows back as one cell.
        cells = next(csv.reader(headings[:1])) if sum(map(bool, headings)) == 1 else headings
        if sentences := _OURS.get(tuple(cells[:6])):
            return sentences
    return ""


def _opened(data: bytes) -> Book | None:
    try:
        return open_book(data)
    except Invalid:
        return None


def _is_table(tab: Tab) -> bool:
    filled = [row for row in tab.rows[:20] if any(row)]
    divided = [row for row in filled if len(row) > 1 or re.search("[,;]", row[0])]
    return bool(tab.title) or (len(divided) > 1 and 2 * len(divided) > len(filled))
