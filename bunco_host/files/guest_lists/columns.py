"""Whether a list is a table, as exports and pasted cells are, and where its names are."""

import re
from collections import Counter
from dataclasses import replace
from itertools import dropwhile, islice, takewhile

from bunco_host.files.guest_lists.bare_headings import MAY_BE_A_HEADING
from bunco_host.files.guest_lists.blocks import counterparts
from bunco_host.files.guest_lists.found import HEADING, TITLE, Entry, GuestList, WhichColumn, side_by_side
from bunco_host.files.guest_lists.headings import Heading, describe, find_heading, plain
from bunco_host.files.guest_lists.payments import mentions_paying
from bunco_host.files.guest_lists.people import EMAIL, looks_like_a_name, unsure
from bunco_host.files.guest_lists.prose import is_typed, read_prose, without_marker
from bunco_host.files.guest_lists.replies import read_reply
from bunco_host.files.guest_lists.reply_columns import NO_COLUMN, find_replies
from bunco_host.files.guest_lists.rows import Layout, add_rows, names_nobody
from bunco_host.files.guest_lists.sections import are_sections, is_title
from bunco_host.files.guest_lists.statements import is_chat
from bunco_host.files.guest_lists.table import Row, Way, split_rows
from bunco_host.rules.errors import Invalid

_SEPARATORS = "\t;,|"
_ALL = "all"
_NUMBER = "[1-9][0-9]{0,2}"
#: A line that only a person would type: “Not coming: Dee, Bev”, or “Dee - yes, bringing wine”.
_TYPED = re.compile(r"[^\t;,|]{1,60}(:|\s[-–—])\s+[^\W\d]")


def read_columns(text: str, column: str) -> GuestList | None:
    """None if the text is not a table."""
    if is_chat(text):
        return None
    text = re.sub(r'(?i)\A"?sep=.?"?\n', "", text)
    samples = {separator: split_rows(text, separator, 60) for separator in _SEPARATORS}
    for separator, rows in samples.items():
        if len(rows) > 1 and are_sections([cell for cell in rows[0] if cell]):
            return _side_by_side(split_rows(text, separator))
    headed = {separator: heading for separator, rows in samples.items() if (heading := find_heading(rows))}
    if headed:
        separator = max(
            headed, key=lambda s: (samples[s][headed[s].row].filled, _width(samples[s], headed[s], s))
        )
        rows, heading = split_rows(text, separator), headed[separator]
        if _width(rows, heading, separator) > 1 and (rows[heading.row + 1 :] or len(heading.ways) == 1):
            return _read(rows, heading, column)
        is_list = not any(_is_table(samples[s][heading.row + 1 :], s) for s in _SEPARATORS)
        if is_list and (found := _one_column(text, heading)):
            return found
    separator = next((s for s, rows in samples.items() if _is_table(rows, s)), "")
    if not separator or is_typed(text.split("\n")):
        return None
    return _without_heading(split_rows(text, separator), column)


def _side_by_side(rows: list[Row]) -> GuestList:
    """A column of those coming, and another of those who are not."""
    columns = range(max(map(len, rows)))
    return read_prose([cell for column in columns for row in rows if (cell := row.cell(column))])


def _width(rows: list[Row], heading: Heading, separator: str) -> int:
    """How many columns a heading shows. The replies beside the names may have no heading of their own."""
    titles, wide = rows[heading.row], [row for row in rows[heading.row + 1 :] if row.filled > 1]
    if titles.filled > 1 or not wide or heading.row > 3 or is_typed([separator.join(row) for row in rows]):
        return titles.filled
    has_replies = any(read_reply(cell).understood for row in wide[:60] for cell in row)
    return 2 if len(titles) > 1 or separator == "\t" or has_replies else 1


def _one_column(text: str, heading: Heading) -> GuestList | None:
    """A heading over a plain list. Further down, “Guest” or “(name TBD)” is only an odd name."""
    spaced = [
        line.strip(_SEPARATORS + " ") if line.strip(_SEPARATORS + ' "') else "" for line in text.split("\n")
    ]
    lines = list(filter(None, spaced))
    if heading.row > 3 or not lines[heading.row + 1 :] or re.search("[(0-9]", lines[heading.row]):
        return None
    if heading.row and not re.fullmatch("((full|first|guest|player) )?names?", plain(lines[heading.row])):
        return None
    found, top = GuestList(), lines[heading.row]
    for title in lines[: heading.row]:
        is_name = looks_like_a_name(title) and not is_title(title)
        found.pass_over(title, unsure("Above the heading", seated=False) if is_name else TITLE)
    found.pass_over(top, HEADING)
    below = dropwhile(lambda line: not line, spaced[spaced.index(top) + 1 :])
    for entry in read_prose([line for line in below if line != top]).entries:
        found.add(entry)
    return found


def _is_table(rows: list[Row], separator: str) -> bool:
    wide = [row for row in rows if row.filled > 1]
    if separator == "\t":
        return 2 * len(wide) > len(rows) or _has_replies(wide)
    if any("<" in cell for row in wide[:1] for cell in row) or any(_TYPED.match(row[0]) for row in wide):
        return False
    if len(wide) < 2 or len(wide) < 0.6 * len(rows):
        return False
    width, count = Counter(map(len, wide)).most_common(1)[0]
    # Three or more names to a line are a list. Two might be “Ortiz, Maria”.
    return count >= 0.8 * len(wide) and (width == 2 or len(_name_columns(wide[1:])) < width)


def _has_replies(rows: list[Row]) -> bool:
    """Only a few of the names may have a mark beside them."""
    return bool(rows) and all(read_reply(row.cell(1)).understood for row in rows)


def _name_columns(rows: list[Row]) -> list[int]:
    def namelike(cell: str) -> bool:
        letters = sum(map(str.isalpha, cell[:80]))
        return (
            letters > len(cell) / 2 and not read_reply(cell).understood and bool(EMAIL.sub("", cell).strip())
        )

    sample = rows[:60]
    width = max(map(len, sample), default=0)
    return [c for c in range(width) if 2 * sum(namelike(row.cell(c)) for row in sample) > len(sample)]


def _without_heading(rows: list[Row], column: str) -> GuestList:
    start = next(index for index, row in enumerate(rows) if row.filled > 1)
    start = start if start <= 3 and rows[-1].filled > 1 else 0
    for row in rows:
        row[0] = without_marker(row[0]) or row[0]
    rest = rows[start + 1 :]
    columns = _name_columns(rest or rows)
    if len(rows) == 1 and len(columns) > 1:
        return read_prose(["\t".join(rows[0])])
    # Words above a column of numbers or addresses are a heading, though not one that we know.
    unknown_heading = any(
        c not in columns
        and 2 * sum(bool(row.cell(c)) for row in rest[:60]) > len(rest[:60])
        and rows[start].cell(c)[:1].isupper()
        for c in _name_columns([rows[start]])
    )
    ways: list[Way] = [(c,) for c in columns]
    ways += [way for c in columns if c + 1 in columns for way in ((c, c + 1), (c + 1, c))]
    if not ways:
        raise Invalid("No column in that list looks like names.", "players")
    # With no heading, a short row at the top is a guest with nothing beside her, unless it reads as a title.
    titles = sum(1 for _ in takewhile(lambda row: is_title(" ".join(row)), rows[:start]))
    heading = describe(rows[start], start) if unknown_heading else describe([], titles - 1)
    return _read(rows, replace(heading, ways=ways), column, headed=unknown_heading, guessed=True)


def _read(
    rows: list[Row], heading: Heading, column: str, headed: bool = True, guessed: bool = False
) -> GuestList:
    for_names, _, for_replies = column.partition(":")
    if not re.fullmatch(f"({_NUMBER}|{NO_COLUMN})?", for_replies):
        for_replies = ""
    titles, body = rows[heading.row] if headed else Row(), rows[heading.row + 1 :]
    ways = _choose([row for row in body if row != titles], titles, heading, for_names)
    guests = [row for row in body if not names_nobody(row, titles, ways)]
    layouts = []
    for block, theirs in _blocks(titles, ways, heading, max(map(len, rows))):
        taken = {*heading.payments, *heading.extras, *theirs}.union(*ways)
        # An answer about one guest's column goes for the same column of the others.
        answer = (
            str(theirs.get(int(for_replies) - 1, int(for_replies) - 1) + 1)
            if for_replies.isdigit()
            else for_replies
        )
        replies = find_replies(titles, guests, taken, answer, for_names)
        others = {*theirs}.union(*ways).difference(*block)
        layouts.append(Layout(heading, titles, block, replies, frozenset(others)))
    found = GuestList(remarks=layouts[0].replies.remarks + _unused_payments(titles, heading))
    for row in rows[: heading.row + 1]:
        found.add(_above(row, titles, ways[0], guessed))
    add_rows(found, body, layouts)
    return found


def _blocks(
    titles: Row, ways: list[Way], heading: Heading, width: int
) -> list[tuple[list[Way], dict[int, int]]]:
    """The guests of a row who share their replies, with the columns that are other guests'."""
    several = len(ways) > 1
    theirs = [
        counterparts(titles, way, ways if several else heading.ways, width, untitled=several) for way in ways
    ]
    return [([way], each) for way, each in zip(ways, theirs, strict=True)] if any(theirs) else [(ways, {})]


def _above(row: Row, titles: Row, way: Way, guessed: bool) -> Entry:
    """The heading, or a row over it, which sorting a sheet can leave a guest in."""
    name = row.joined(way)
    if row is titles and not guessed:
        return Entry(side_by_side(row), HEADING)
    if row.filled > 1 and looks_like_a_name(name) and not is_title(name):
        reason = MAY_BE_A_HEADING.reason if row is titles else "Above the heading"
        return Entry(side_by_side([name]), unsure(reason, seated=False), side_by_side(row))
    return Entry(side_by_side(row), TITLE)


def _unused_payments(titles: Row, heading: Heading) -> list[str]:
    """Or she would think that “Paid in May” had been read."""
    labels = [] if heading.payments else [title[:60] for title in titles if mentions_paying(plain(title))]
    return [
        f"Nobody is marked as paid from “{label}”. If it says who has paid, change its heading to “Paid”."
        for label in labels[:1]
    ]


def _choose(body: list[Row], titles: Row, heading: Heading, column: str) -> list[Way]:
    """For each guest in a row, the columns to join."""
    ways = {"+".join(str(index + 1) for index in way): way for way in heading.ways}
    filled = {label: way for label, way in ways.items() if any(row.joined(way) for row in body)} or ways
    if re.fullmatch(rf"{_NUMBER}(\+{_NUMBER})?", column):
        return [tuple(int(number) - 1 for number in column.split("+"))]
    apart = list(filled.values())
    if sum(map(len, apart)) > len(set().union(*apart)):
        apart = [way for way in apart if len(way) == 1]
    if apart and (column == _ALL or (not column and (len(filled) == 1 or heading.several))):
        return apart
    also = {_ALL: "Each of these columns is a different guest"} if len(apart) > 1 else {}

    def sample(way: Way) -> str:
        names = ", ".join(islice(filter(None, (row.joined(way)[:40] for row in body)), 3))
        return f"{titles.joined(way)[:60]}: {names}" if titles else names

    raise WhichColumn(
        "It is not clear where the names are. Choose the one that looks right.",
        {label: sample(way) for label, way in islice(filled.items(), 12)} | also,
    )
