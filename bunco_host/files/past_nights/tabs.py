"""From a spreadsheet's bytes to its cells as text, with every row in its place so that it can be named."""

import csv
import datetime as dt
import io
import json
import warnings
import zipfile
from contextlib import closing
from typing import Any, NamedTuple

from bunco_host.files.guest_lists.decoding import MAX_UNPACKED_BYTES, open_list
from bunco_host.files.past_nights.headings import role_of
from bunco_host.rules.checks import tidy
from bunco_host.rules.errors import Invalid

MAX_BYTES = 2**20
MAX_ROWS = 5000
MAX_TABS = 60
MAX_COLUMNS = 50
#: A workbook often has empty rows that are formatted, far below its last filled one.
_MOST_LOOKED_AT = 4 * MAX_ROWS
_MAX_CELL = 200

_SPLIT_IT = "Save a few seasons at a time, and open each file."
_SAVE_AS = "Save it as an Excel workbook (xlsx) or as CSV, and open that."


class Tab(NamedTuple):
    #: Empty for a CSV.
    title: str
    rows: list[list[str]]


class Book(NamedTuple):
    tabs: list[Tab]
    #: Any guess that was made in opening it.
    remarks: list[str]

    def packed(self) -> str:
        """For a form to carry, so that the file need not be chosen again after each question."""
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def unpacked(cls, text: str) -> "Book":
        try:
            tabs, remarks = json.loads(text)
            book = cls([Tab(_text(t), [list(map(_text, row)) for row in rows]) for t, rows in tabs], [])
            return _within_limits(book._replace(remarks=list(map(_text, remarks))))
        except (ValueError, TypeError, RecursionError):
            raise refusal("That page no longer has your spreadsheet. Open the file again.") from None


def refusal(message: str) -> Invalid:
    return Invalid(message, "file")


def open_book(data: bytes) -> Book:
    if len(data) > MAX_BYTES:
        raise refusal(f"That file is too large. It can have at most {MAX_BYTES // 2**20} MB. {_SPLIT_IT}")
    return _within_limits(_workbook(data) if data.startswith(b"PK\x03\x04") else _delimited(data))


def _within_limits(book: Book) -> Book:
    rows = [row for tab in book.tabs for row in tab.rows]
    if len(rows) > _MOST_LOOKED_AT or sum(map(any, rows)) > MAX_ROWS:
        raise _too_many_rows()
    if len(book.tabs) > MAX_TABS:
        raise refusal(f"That workbook has over {MAX_TABS} tabs. {_SPLIT_IT}")
    if sum(len(cell) + 1 for row in rows for cell in row[:MAX_COLUMNS]) > MAX_BYTES:
        raise refusal(f"That spreadsheet holds too much text. {_SPLIT_IT}")
    return Book([Tab(title, [row[:MAX_COLUMNS] for row in rows]) for title, rows in book.tabs], book.remarks)


def _too_many_rows() -> Invalid:
    return refusal(f"That spreadsheet has over {MAX_ROWS:,} rows. {_SPLIT_IT}")


def _delimited(data: bytes) -> Book:
    try:
        text, remarks = open_list(data)
    except Invalid as error:
        # The rest of its message is advice about guest lists.
        raise refusal(f"{error.message.partition('. ')[0]}. {_SAVE_AS}") from error
    text = text.replace("\0", "").rstrip("\x1a")
    try:
        delimiter = max(",\t;|", key=lambda mark: _heading_width(text, mark))
        rows = list(csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise refusal(f"That file has a quotation mark that is never closed. {_SAVE_AS}") from error
    for number, row in enumerate(rows, 1):
        if any("\n" in cell and cell.count(delimiter) >= max(2, len(rows[number - 2]) - 1) for cell in row):
            raise refusal(f"Row {number:,} has a quotation mark that hides the rows after it. Take it out.")
    while rows and not any(rows[-1]):
        rows.pop()
    return Book([Tab("", [list(map(_text, row)) for row in rows])], remarks)


def _heading_width(text: str, delimiter: str) -> int:
    """csv.Sniffer is misled by title rows, and by the commas in dates and in European amounts."""
    rows = csv.reader(io.StringIO(text[:20_000], newline=None), delimiter=delimiter, skipinitialspace=True)
    return max((sum(map(bool, map(role_of, row))) for row in rows), default=0)


def _workbook(data: bytes) -> Book:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise refusal(f"That workbook is too large. {_SPLIT_IT}")
            if "xl/workbook.xml" not in archive.namelist():
                raise refusal(f"That file is not an Excel workbook. {_SAVE_AS}")
        return _tabs(data)
    except Invalid:
        raise
    except Exception as error:
        # zipfile and openpyxl raise a dozen kinds of error for a damaged file.
        raise refusal(f"That workbook is damaged or cut short. {_SAVE_AS}") from error


def _tabs(data: bytes) -> Book:
    # Loaded only when wanted, which keeps the server small.
    from openpyxl import load_workbook

    book, filled, seen = Book([], []), 0, 0
    with (
        warnings.catch_warnings(action="ignore"),
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook,
    ):
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible":
                book.remarks.append(f"The hidden tab “{sheet.title}” was not read.")
                continue
            # Some programs write a size that is wrong.
            sheet.reset_dimensions()
            rows: list[list[str]] = []
            for number, cells in enumerate(sheet.iter_rows(), 1):
                if any(row := [_shown(cell) for cell in cells[:MAX_COLUMNS]]):
                    seen, filled = seen + number - len(rows), filled + 1
                    if filled > MAX_ROWS or seen > _MOST_LOOKED_AT:
                        raise _too_many_rows()
                    rows += [*([] for _ in range(number - len(rows) - 1)), row]
            if rows:
                book.tabs.append(Tab(sheet.title, rows))
    return book


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, dt.date):
        return value.isoformat()[:10]
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A column headed “Won” holds money or wins, and only its format tells which.
        sign = next((sign for sign in "€£$" if sign in cell.number_format.replace("[$-", "")), "")
        return sign + (str(int(value)) if value == int(value) else f"{value:.2f}")
    return "" if value is None else _text(str(value))


def _text(cell: object) -> str:
    if not isinstance(cell, str):
        raise TypeError(cell)
    return tidy(cell[:_MAX_CELL])
