"""Guest lists in rows and columns: exports, and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice, takewhile

from bunco_host.files.guest_lists.found import EMAIL, GuestList, WhichColumn, is_reply, says_no
from bunco_host.files.guest_lists.headings import Heading, describe, find_heading, plain
from bunco_host.files.guest_lists.payments import Payment, mentions_paying, payment
from bunco_host.files.guest_lists.prose import is_title, read_prose, without_marker
from bunco_host.rules.errors import Invalid

Rows = list[list[str]]

_SEPARATORS = "\t;,|"
_ALL = "all"
_TOTAL = re.compile(r"(?i)(grand |sub)?totals?\b|sum$|count$|(exported|generated|printed|page) .*\d|end of ")


def read_columns(text: str, column: str) -> GuestList | None:
    """None if the text is not a table."""
    text = re.sub(r'(?i)\A"?sep=.?"?\n', "", text)
    samples = {separator: _rows(text, separator, 60) for separator in _SEPARATORS}
    headed = {separator: heading for separator, rows in samples.items() if (heading := find_heading(rows))}
    if headed:
        separator = max(headed, key=lambda s: sum(map(bool, samples[s][headed[s].row])))
        rows, heading = _rows(text, separator), headed[separator]
        if sum(map(bool, rows[heading.row])) > 1 and (rows[heading.row + 1 :] or len(heading.ways) == 1):
            return _read(rows, heading, column)
        is_list = not any(_is_table(samples[s][heading.row + 1 :], s) for s in _SEPARATORS)
        if is_list and (found := _one_column(text, heading)):
            return found
    separator = next((s for s, rows in samples.items() if _is_table(rows, s)), "")
    return _without_heading(_rows(text, separator), column) if separator else None


def _rows(text: str, separator: str, most: int | None = None) -> Rows:
    """Blank rows are left out."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = ([cell.strip() for cell in row[:200]] for row in reader)
    try:
        return list(islice(filter(any, rows), most))
    except csv.Error:
        raise Invalid(
            "A line of that list is far too long, or a quotation mark is not closed.", "players"
        ) from None


def _one_column(text: str, heading: Heading) -> GuestList | None:
    """A heading over a plain list. Further down, “Guest” or “(name TBD)” is only an odd name."""
    lines = [line.strip(_SEPARATORS + " ") for line in text.split("\n") if line.strip(_SEPARATORS + ' "')]
    if heading.row > 3 or not lines[heading.row + 1 :] or re.search("[(0-9]", lines[heading.row]):
        return None
    if heading.row and not re.fullmatch("((full|first|guest|player) )?names?", plain(lines[heading.row])):
        return None
    found = read_prose([line for line in lines[heading.row + 1 :] if line != lines[heading.row]])
    for title in lines[: heading.row]:
        found.skip(title)
    return found


def _is_table(rows: Rows, separator: str) -> bool:
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    if separator == "\t":
        return 2 * len(wide) > len(rows)
    if len(wide) < 2 or len(wide) < 0.6 * len(rows) or any("<" in cell for cell in wide[0]):
        return False
    width, count = Counter(map(len, wide)).most_common(1)[0]
    # Three or more names to a line are a list. Two might be “Ortiz, Maria”.
    return count >= 0.8 * len(wide) and (width == 2 or len(_name_columns(wide[1:])) < width)


def _name_columns(rows: Rows) -> list[int]:
    def namelike(cell: str) -> bool:
        letters = sum(map(str.isalpha, cell[:80]))
        return letters > len(cell) / 2 and not is_reply(cell) and bool(EMAIL.sub("", cell).strip())

    sample = rows[:60]
    width = max(map(len, sample), default=0)
    return [c for c in range(width) if 2 * sum(namelike(_cell(row, c)) for row in sample) > len(sample)]


def _without_heading(rows: Rows, column: str) -> GuestList:
    start = next(index for index, row in enumerate(rows) if sum(map(bool, row)) > 1)
    start = start if start <= 3 and sum(map(bool, rows[-1])) > 1 else 0
    rows = [[without_marker(row[0]), *row[1:]] for row in rows]
    rest = rows[start + 1 :]
    columns = _name_columns(rest or rows)
    if len(rows) == 1:
        return _one_row(rows[0], columns)
    # Words above a column of numbers or addresses are a heading, though not one that we know.
    unknown_heading = any(
        c not in columns and 2 * sum(bool(_cell(row, c)) for row in rest[:60]) > len(rest[:60])
        for c in _name_columns([rows[start]])
    )
    ways: list[tuple[int, ...]] = [(c,) for c in columns]
    ways += [way for c in columns if c + 1 in columns for way in ((c, c + 1), (c + 1, c))]
    if not ways:
        raise Invalid("No column in that list looks like names.", "players")
    # With no heading, a short row at the top is a guest with nothing beside her, unless it reads as a title.
    titles = sum(1 for _ in takewhile(lambda row: is_title(" ".join(row)), rows[:start]))
    heading = describe(rows[start], start) if unknown_heading else describe([], titles - 1)
    found = _read(rows, replace(heading, ways=ways), column)
    for row in rows[: heading.row + 1]:
        found.skip(", ".join(filter(None, row)))
    return found


def _one_row(row: list[str], columns: list[int]) -> GuestList:
    found = GuestList()
    for column in columns:
        found.add(row[column])
    return found


def _read(rows: Rows, heading: Heading, column: str) -> GuestList:
    found, titles = GuestList(), rows[heading.row] if heading.row >= 0 else []
    body = [row for row in rows[heading.row + 1 :] if row != titles]
    ways = _choose(body, titles, heading, column)
    entries: dict[object, tuple[str, str, Payment]] = {}
    for index, row in enumerate(body):
        names = [name for way in ways if (name := _joined(row, way) or _cell(row, heading.fallback))]
        if not names or _TOTAL.match(names[0]) or (0 not in ways[0] and _TOTAL.match(row[0])):
            found.skip(next(filter(None, [*names, *row]), ""))
            continue
        addresses = tuple(cell.casefold() for cell in row if "@" in cell)
        paid = payment(_cell(row, c) for c in heading.payments)
        for nth, name in enumerate(names):
            key = (name.casefold(), addresses) if heading.timed else (index, nth)
            if key in entries:
                found.remarks.append(f"{name} replied more than once, and the last reply counts.")
            entries[key] = name, _reply(row, heading), paid
    for entry in entries.values():
        found.add(*entry)
    found.remarks += _unused_answers(body, titles, heading, ways) + _unused_payments(titles, heading)
    return found


def _reply(row: list[str], heading: Heading) -> str:
    if any(plain(_cell(row, column)) not in ("", "no", "n", "false", "0") for column in heading.refusals):
        return "no"
    replies = [_cell(row, column) for column in heading.replies]
    return next(filter(says_no, replies), next(filter(None, replies), ""))


def _unused_answers(
    body: Rows, titles: list[str], heading: Heading, ways: list[tuple[int, ...]]
) -> list[str]:
    """With no column known to be the RSVP, one that holds a “no” might be it."""
    if heading.replies or heading.refusals:
        return []
    noes = {
        c for row in body[:1000] for c, cell in enumerate(row) if plain(cell) in ("no", "declined", "regrets")
    }
    labels = [
        _cell(titles, c)[:60] or f"column {c + 1}" for c in sorted(noes.difference(*ways, heading.payments))
    ]
    return [
        f"Some said no under “{label}”. They are kept, as that may not be about coming." for label in labels
    ]


def _unused_payments(titles: list[str], heading: Heading) -> list[str]:
    """Or she would think that “Paid in May” had been read."""
    labels = [] if heading.payments else [title[:60] for title in titles if mentions_paying(plain(title))]
    return [
        f"Nobody is marked as paid from “{label}”. If it says who has paid, change its heading to “Paid”."
        for label in labels[:1]
    ]


def _choose(body: Rows, titles: list[str], heading: Heading, column: str) -> list[tuple[int, ...]]:
    """For each guest in a row, the columns to join."""
    ways = {"+".join(str(index + 1) for index in way): way for way in heading.ways}
    filled = {label: way for label, way in ways.items() if any(_joined(row, way) for row in body)} or ways
    if re.fullmatch(r"[1-9][0-9]?(\+[1-9][0-9]?)?", column):
        return [tuple(int(number) - 1 for number in column.split("+"))]
    singles: list[tuple[int, ...]] = [way for way in filled.values() if len(way) == 1]
    if column == _ALL and singles:
        return singles
    if len(filled) == 1 and not column:
        return list(filled.values())
    also = {_ALL: "Each of these columns is a different guest"} if len(singles) > 1 else {}

    def sample(way: tuple[int, ...]) -> str:
        names = ", ".join(islice(filter(None, (_joined(row, way)[:40] for row in body)), 3))
        return f"{_joined(titles, way)[:60]}: {names}" if titles else names

    raise WhichColumn({label: sample(way) for label, way in islice(filled.items(), 12)} | also)


def _joined(row: list[str], way: tuple[int, ...]) -> str:
    return " ".join(filter(None, (_cell(row, column) for column in way)))


def _cell(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""
