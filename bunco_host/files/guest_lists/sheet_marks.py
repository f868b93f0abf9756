"""What a worksheet shows that its values do not: hidden rows, merged cells, crossed-out names, formulas.

A sheet is read as text, which may wait in the names box for an answer. So a mark is a last cell, in words.
"""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from bunco_host.files.guest_lists.formulas import result_of
from bunco_host.files.guest_lists.found import MAX_LINES, Judgment, Verdict
from bunco_host.rules.errors import Invalid

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_HIDDEN, _CROSSED_OUT = "(hidden row)", "(crossed out)"
MARKS = {
    _HIDDEN: Judgment(Verdict.UNSURE, "This row is hidden in the spreadsheet"),
    _CROSSED_OUT: Judgment(Verdict.UNSURE, "Crossed out in the spreadsheet"),
}
_AREA = re.compile(r"([A-Z]{1,2})([0-9]{1,5}):[A-Z]{1,3}([0-9]{1,7})")
_MOST_FORMULAS = 5000

Rows = list[list[object]]


@dataclass
class _Looks:
    """Rows and columns count from 0."""

    marks: dict[int, str] = field(default_factory=dict)
    #: The first row, the last row and the column of each.
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    #: Those with no result saved, as a program other than a spreadsheet leaves them.
    formulas: dict[tuple[int, int], str] = field(default_factory=dict)


def unmarked(line: str) -> tuple[str, Judgment | None]:
    rest, _, last = line.rpartition("\t")
    return (rest.strip(), MARKS[last]) if rest and last in MARKS else (line, None)


def as_shown(sheet: Any, values: list[tuple[object, ...]]) -> list[tuple[object, ...]]:
    """`values` are the rows of a read-only sheet from the first, all of one width."""
    looks, rows = _looks(sheet), [list(row) for row in values]
    for count, ((row, column), formula) in enumerate(looks.formulas.items()):
        if row < len(rows) and column < len(rows[row]):
            result = result_of(formula, rows) if count < _MOST_FORMULAS else None
            rows[row][column] = f"={formula}" if result is None else result or None
    left = 5 * MAX_LINES
    for first, last, column in looks.merged:
        # Areas that overlap could otherwise take forever.
        for below in rows[first + 1 : min(last, first + left) + 1]:
            left -= 1
            if column < len(below):
                below[column] = rows[first][column]
    for row, mark in looks.marks.items():
        if row < len(rows) and (filled := [at for at, cell in enumerate(rows[row]) if cell is not None]):
            rows[row].insert(filled[-1] + 1, mark)
    return list(map(tuple, rows))


def _looks(sheet: Any) -> _Looks:
    """A read-only sheet tells none of this, and loading it in full can be made to take gigabytes."""
    from defusedxml.ElementTree import iterparse

    looks, number = _Looks(), 0
    with sheet._get_source() as source:  # noqa: SLF001
        for _, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            if tag == "row":
                number = int(float(element.get("r", number + 1)))
                _look_at_row(sheet, element, number - 1, looks)
                element.clear()
            elif tag == "mergeCell" and (area := _AREA.fullmatch(element.get("ref", ""))):
                looks.merged.append((int(area[2]) - 1, int(area[3]) - 1, _column(area[1])))
    return looks


def _look_at_row(sheet: Any, element: "Element", row: int, looks: _Looks) -> None:
    from openpyxl.cell.read_only import ReadOnlyCell

    for position, cell in enumerate(element):
        formula, value = cell.find("{*}f"), cell.findtext("{*}v") or cell.findtext("{*}is//{*}t")
        # Only a formula of the type “str” may have nothing as its result.
        if formula is not None and not value and (value is None or cell.get("t") != "str"):
            letters = cell.get("r", "").rstrip("0123456789")
            looks.formulas[row, _column(letters) if letters else position] = (formula.text or "")[:300]
        if value and row >= MAX_LINES:
            raise Invalid(f"That list is too long: it has more than {MAX_LINES:,} lines.", "players")
        if value and ReadOnlyCell(sheet, 1, 1, None, style_id=int(cell.get("s", 0))).font.strike:
            looks.marks[row] = _CROSSED_OUT
    if element.get("hidden") in ("1", "true"):
        looks.marks[row] = _HIDDEN


def _column(letters: str) -> int:
    from openpyxl.utils import column_index_from_string

    return column_index_from_string(letters) - 1
