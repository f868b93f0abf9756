"""From a file's bytes to text, whatever saved it."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from itertools import islice
from typing import NamedTuple

from bunco_host.files.guest_lists.found import MAX_LINES as MAX_LINES
from bunco_host.files.guest_lists.headings import find_heading
from bunco_host.files.guest_lists.sheet_marks import as_shown
from bunco_host.rules.errors import Invalid

MAX_BYTES = 5 * 2**20
MAX_UNPACKED_BYTES = 20 * 2**20
_MAX_COLUMNS, _MAX_SHEETS = 100, 10

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAVE_AS = "Save it as CSV or xlsx, or copy the names and paste them."
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old-style or password-protected Office file",
    b"%PDF": "a PDF",
    b"{\\rtf": "a formatted document",
}


class Opened(NamedTuple):
    text: str
    #: Any guess that was made in opening it.
    remarks: list[str]


def open_list(data: bytes, marked: bool = False) -> Opened:
    """A workbook comes back as the text that copying its cells would give, or `marked` by `sheet_marks`."""
    if len(data) > MAX_BYTES:
        raise _refusal(f"That file is too large. A guest list has at most {MAX_BYTES // 2**20} MB.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_text(data, marked)
    for mark, kind in _OTHER_KINDS.items():
        if data.startswith(mark):
            raise _refusal(f"That is {kind}. {_SAVE_AS}")
    opened = _decoded(data)
    text = opened.text
    if len(re.findall("[\0-\x08\x0e-\x19\ufffd]", text[:2000].rstrip("\0"))) > 2:
        raise _refusal(f"That file is not text or a spreadsheet. {_SAVE_AS}")
    return opened


def _refusal(message: str) -> Invalid:
    return Invalid(message, "players")


def _decoded(data: bytes) -> Opened:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return Opened(data.decode(encoding, "replace"), [])
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) > len(data[:400]) // 4:
        return Opened(data.decode("utf-16-be" if even > odd else "utf-16-le", "replace"), [])
    try:
        return Opened(data.decode("utf-8-sig"), [])
    except UnicodeDecodeError:
        remark = "This file does not say how its accents are written, so check them."
        return Opened(data.decode(_old_encoding(data[:100_000]), "replace"), [remark])


def _old_encoding(sample: bytes) -> str:
    """A list of names is too short for statistics, so the usual code pages are judged by spelling first."""
    usual = ("cp1252", "mac_roman", "cp1250", "cp850", "cp1251")
    oddness = {encoding: _oddness(sample.decode(encoding, "replace")) for encoding in usual}
    best = min(usual, key=oddness.__getitem__)
    if oddness[best] * 4 <= sum(byte > 127 for byte in sample):
        return best
    from charset_normalizer import from_bytes

    guess = from_bytes(sample).best()
    return guess.encoding if guess else best


def _oddness(text: str) -> int:
    """How many characters sit where no name would have them."""
    odd = len(re.findall("[À-ž]{4}|[a-zA-Z][А-я]|[А-я][a-zA-Z]", text))  # noqa: RUF001
    for match in re.finditer("[^\0-\x7f]", text):
        letter, at = match[0], match.start()
        before, after = text[at - 1 : at], text[at + 1 : at + 3]
        if letter.isalpha():
            odd += letter.isupper() and before.islower()
        elif letter == "’":
            odd += before.islower() and after[:1].islower() and not re.match(r"(s|t|ll|re|ve|m|d)\b", after)
        else:
            odd += letter not in "\xa0•–—“”‘€£·…" or (before.isalpha() and after[:1].isalpha())  # noqa: RUF001
    return odd


def _workbook_text(data: bytes, marked: bool = False) -> Opened:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than these declared sizes, so they can be trusted.
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise _refusal(
                    "That workbook is far too large for a guest list. Copy the names and paste them."
                )
            if "xl/workbook.xml" not in archive.namelist():
                raise _refusal(f"That file is not an Excel workbook. {_SAVE_AS}")
        sheets = {title: rows for title, rows in _sheets(data, marked).items() if rows}
    except Invalid:
        raise
    except Exception as error:
        # zipfile and openpyxl raise a dozen kinds of error for a damaged file.
        raise _refusal(f"That workbook is damaged or cut short. {_SAVE_AS}") from error
    text = io.StringIO()
    lists = (title for title, rows in sheets.items() if len(rows) > 2 or find_heading(rows))
    title = next(lists, next(iter(sheets), ""))
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(sheets.get(title, []))
    return Opened(text.getvalue(), [f"Only the sheet “{title}” was read."] if len(sheets) > 1 else [])


def _sheets(data: bytes, marked: bool = False) -> dict[str, list[list[str]]]:
    """The filled rows of each visible sheet, the one that was showing first."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        found = {}
        for sheet in sorted(visible, key=lambda sheet: sheet is not workbook.active)[:_MAX_SHEETS]:
            # Some programs write a size that is wrong.
            sheet.reset_dimensions()
            rows: list[tuple[object, ...]] = list(
                islice(sheet.iter_rows(max_col=_MAX_COLUMNS, values_only=True), MAX_LINES)
            )
            rows = as_shown(sheet, rows) if marked else rows
            filled = [row for row in rows if row.count(None) < len(row)]
            found[sheet.title] = [
                ["" if cell is None else str(cell)[:1000] for cell in _trimmed(row)] for row in filled
            ]
    return found


def _trimmed(row: tuple[object, ...]) -> tuple[object, ...]:
    return row[: max(index for index, cell in enumerate(row) if cell is not None) + 1]
