"""The verdict on each row of a table, once its columns are known."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from bunco_host.files.guest_lists.bare_headings import MAY_BE_A_HEADING, Line, bare_headings, under
from bunco_host.files.guest_lists.company import Company
from bunco_host.files.guest_lists.found import (
    HEADING,
    Entry,
    GuestList,
    Judgment,
    Verdict,
    check_size,
    quoted,
    side_by_side,
)
from bunco_host.files.guest_lists.headings import Heading
from bunco_host.files.guest_lists.payments import payment
from bunco_host.files.guest_lists.people import (
    BRINGS_SOMEONE,
    EMAIL,
    PHONE,
    Mention,
    looks_like_a_name,
    mentioned,
    unsure,
)
from bunco_host.files.guest_lists.repeats import (
    addresses_in,
    as_namesake,
    as_one,
    as_replied_again,
    is_earlier,
)
from bunco_host.files.guest_lists.replies import SAID_YES, Reply, is_excuse, is_harmless, judge, read_reply
from bunco_host.files.guest_lists.reply_columns import Replies
from bunco_host.files.guest_lists.reply_headings import Asks, asked_by
from bunco_host.files.guest_lists.sections import Section, section_in
from bunco_host.files.guest_lists.subs import sub_cells, subs_in
from bunco_host.files.guest_lists.table import Row, Way
from bunco_host.rules.names import MAX_NAME, MAX_PLAYERS, name_key

_TOTAL = re.compile(r"(?i)(grand |sub)?totals?\b|sum$|count$|(exported|generated|printed|page) .*\d|end of ")


@dataclass(frozen=True)
class Layout:
    heading: Heading
    titles: Row
    #: For each guest in a row, the columns to join.
    ways: list[Way]
    replies: Replies
    #: The columns of other guests, who stand beside these with replies of their own.
    others: frozenset[int]

    @cached_property
    def remarks(self) -> set[int]:
        return {column for column, title in enumerate(self.titles) if asked_by(title) is Asks.REMARKS}

    @cached_property
    def other_matters(self) -> set[int]:
        topics = {
            column for column, title in enumerate(self.titles) if asked_by(title) is Asks.SOMETHING_ELSE
        }
        return topics.union(self.heading.payments)


def names_nobody(row: Row, titles: Row, ways: list[Way]) -> Judgment | None:
    """Such a row must not count toward what its columns hold, either."""
    if row == titles or _section_of(row):
        return HEADING
    if _TOTAL.match(row.joined(ways[0])) or (0 not in ways[0] and _TOTAL.match(row[0])):
        return Judgment(Verdict.NOT_A_NAME, "A total or a footer")
    return None


def add_rows(found: GuestList, body: list[Row], layouts: list[Layout]) -> None:
    entries: list[Entry] = []
    #: Where each name first came with each set of addresses, and when its reply was sent.
    places: dict[tuple[str, frozenset[str]], tuple[int, str]] = {}
    section, seated, passed, stamps = Section(), 0, 0, layouts[0].heading.stamps
    company = Company(_everyone(body[:MAX_PLAYERS], layouts))
    for whole, doubt in zip(body, _doubts_from_headings(body, layouts[0]), strict=True):
        section, stamp = _section_of(whole) or section, whole.joined(tuple(stamps[:1]))
        for row, layout in _parts(whole, layouts):
            addresses = addresses_in(row)
            for entry in _entries(row, layout, section, company, doubt):
                passed += entry.judgment.verdict is Verdict.NOT_A_NAME
                check_size(seated, passed, len(entries))
                key = name_key(entry.name), addresses
                if entry.judgment.verdict is Verdict.NOT_A_NAME:
                    entries.append(entry)
                    continue
                at, then = places.setdefault(key, (len(entries), stamp))
                if at == len(entries):
                    seated += entry.judgment.seated
                    entries.append(entry)
                elif stamps and is_earlier(stamp, then):
                    entries[at] = as_replied_again(entry, entries[at], has_address=bool(addresses))
                elif stamps:
                    entries[at] = as_replied_again(entries[at], entry, has_address=bool(addresses))
                    places[key] = at, stamp
                elif addresses:
                    entries[at] = as_one(entries[at], entry)
                else:
                    entries.append(as_namesake(entries[at], entry))
    for entry in [*entries, *_only_subs(body, layouts, entries)]:
        found.add(entry)


def _doubts_from_headings(body: list[Row], layout: Layout) -> Iterator[Judgment | None]:
    """For each row, since one with only a word in it may be a heading."""
    names = [row.joined(layout.ways[0]) or side_by_side(row) for row in body]
    headings = {at for at in bare_headings([Line(name) for name in names]) if body[at].filled == 1}
    below = None
    for at, row in enumerate(body):
        if at in headings:
            yield MAY_BE_A_HEADING
            below = None if headings == {0} else under(names[at])
        else:
            below = None if _section_of(row) else below
            yield below


def _only_subs(body: list[Row], layouts: list[Layout], entries: list[Entry]) -> Iterator[Entry]:
    """Those with no row of their own, once each. A row that says no may be a namesake's."""
    named = {name_key(entry.name) for entry in entries if entry.judgment.verdict is not Verdict.NOT_COMING}
    subs = (
        sub
        for whole in body
        for row, layout in _parts(whole, layouts)
        for cell in _sub_cells(row, layout)
        for sub in subs_in(cell, quoted(row.joined(layout.ways[0]))[:MAX_NAME])
    )
    for sub in subs:
        if name_key(sub.name) not in named:
            named.add(name_key(sub.name))
            yield sub


def _sub_cells(row: Row, layout: Layout) -> list[str]:
    ways = [way for way in layout.heading.subs if way not in layout.ways]
    return sub_cells(row, ways) if ways and not names_nobody(row, layout.titles, layout.ways) else []


def _everyone(body: list[Row], layouts: list[Layout]) -> Iterator[Mention]:
    for whole in body:
        for row, layout in _parts(whole, layouts):
            if not names_nobody(row, layout.titles, layout.ways):
                yield from (person for _, person in _people(row, layout))


def _parts(row: Row, layouts: list[Layout]) -> list[tuple[Row, Layout]]:
    """The row as each block of guests in it has it. Never empty."""
    first = layouts[0]
    named = [layout for layout in layouts if any(map(row.joined, layout.ways))]
    if not named or names_nobody(row, first.titles, first.ways):
        return [(row, first)]
    return [(row.without(layout.others), layout) for layout in named]


def _section_of(row: Row) -> Section | None:
    heading = section_in(next(filter(None, row)), first=False) if row.filled == 1 else None
    # A lone “Yes” further along is a reply that has lost its name.
    return heading[0] if heading and not heading[1] and row[0] else None


def _entries(
    row: Row, layout: Layout, section: Section, company: Company, doubt: Judgment | None
) -> Iterator[Entry]:
    if judgment := names_nobody(row, layout.titles, layout.ways):
        yield Entry(side_by_side(row), judgment)
        return
    people = _people(row, layout)
    by_reply = _judged(row, layout, section)
    if doubt == MAY_BE_A_HEADING:
        by_reply = MAY_BE_A_HEADING
    elif doubt and by_reply != SAID_YES:
        by_reply = by_reply.doubted(doubt.reason, seated=doubt.seated)
    if _sub_cells(row, layout):
        by_reply = by_reply.doubted("May have a sub in her place", seated=True)
    paid = payment(row.cell(column) for column in layout.heading.payments)
    brings = BRINGS_SOMEONE if _head_count(row, layout) > len(people) else ""
    with_surnames = {row.joined(way) for way in layout.ways if len(way) > 1 and " " not in row.cell(way[-1])}
    for cell, mention in people:
        has_surname = cell in with_surnames
        # With a yes in its own column, the “No” is no reply, unless she has a last name without it.
        is_surname = mention.name.endswith(" No") and (has_surname or " " not in mention.before_no)
        is_settled = is_surname and by_reply == SAID_YES
        person = mention if is_settled else company.settled(mention, has_surname=has_surname)
        judgment, own = by_reply, judge(person.reply, expected=False, hopeful=True)
        if own.verdict is not Verdict.COMING:
            judgment = by_reply.doubted(own.reason, seated=own.seated) if layout.replies.main else own
        judgment = person.judged(judgment)
        if row.mark:
            judgment = judgment.doubted(row.mark.reason, seated=False)
        quoting = cell if cell != person.name and (person.doubt or person.reply is not Reply.NONE) else ""
        said = side_by_side([section.label, quoting, *_rest(row, layout)])
        note = (person.note or brings) if judgment.verdict is not Verdict.NOT_COMING else ""
        yield Entry(person.name, judgment, said, note, paid)


def _people(row: Row, layout: Layout) -> list[tuple[str, Mention]]:
    """Each with the cell that names her. Never empty."""
    cells = [cell for way in layout.ways if (cell := row.joined(way))]
    cells = cells or [cell for cell in [row.cell(layout.heading.fallback)] if cell]
    if cells:
        return [(cell, person) for cell in cells for person in _in_cell(cell)]
    for way in layout.heading.buyers:
        if cell := row.joined(way):
            doubt = unsure("The row names only who bought the ticket", seated=True)
            return [(cell, replace(person, doubt=person.doubt or doubt)) for person in mentioned(cell)]
    address = next((cell for cell in row if "@" in cell), "")
    someone = address or any(read_reply(row.cell(c)) is Reply.YES for c in layout.replies.columns)
    doubt = Judgment(Verdict.UNSURE if someone else Verdict.NOT_A_NAME, "No name in this row")
    return [("", Mention(quoted(address) or side_by_side(row), doubt=doubt))]


def _in_cell(cell: str) -> Iterator[Mention]:
    """A further line of a cell may be the rest of her name, another guest, or a remark."""
    first, *others = [line.strip() for line in cell.split("\n") if line.strip()]
    if others and " " not in first:
        first, others = " ".join([first, *others]), []
    yield from mentioned(first)
    for line in others:
        doubt = unsure("Another line of the same cell", seated=looks_like_a_name(line))
        yield from (replace(person, doubt=person.doubt or doubt) for person in mentioned(line))


def _judged(row: Row, layout: Layout, section: Section) -> Judgment:
    judgment = layout.replies.judge(row)
    under = judge(section.reply, expected=False, hopeful=True)
    if under.verdict is not Verdict.COMING:
        judgment = judgment.doubted(under.reason, seated=under.seated) if layout.replies.main else under
    elsewhere = set(layout.replies.columns).union(*layout.ways)
    for column, cell in enumerate(row):
        if not cell or column in elsewhere or cell.isdigit():
            continue
        is_away = column in layout.other_matters and cell.casefold() in ("out", "away", "sick")
        if column in layout.heading.payments and not (is_away or _is_excuse_for_payment(cell)):
            continue
        reply, is_remark = read_reply(cell), column in layout.remarks
        # A bare “no” answers its own heading, and a remark beside a yes is mostly a greeting.
        warns = is_away or is_excuse(cell) or reply is Reply.UNDECIDED or (is_remark and reply.holds_back)
        unread = is_remark and judgment != SAID_YES and reply is not Reply.YES and not is_harmless(cell)
        if warns or unread:
            seated = judgment == SAID_YES or not warns
            judgment = judgment.doubted(f"The row also says “{quoted(cell)[:60]}”", seated=seated)
    return judgment


def _is_excuse_for_payment(cell: str) -> bool:
    """“Not coming” is one. “Refunded” is only about the money."""
    return is_excuse(cell) and not re.search("(?i)refund", cell)


def _head_count(row: Row, layout: Layout) -> int:
    def number(column: int) -> int:
        cell = row.cell(column)
        return int(cell[0]) if re.fullmatch(r"[0-9](\.0+)?", cell) else int(read_reply(cell) is Reply.YES)

    extras = (1 + number(column) for column in layout.heading.extras)
    counts = (number(column) for column in (*layout.heading.parties, *layout.replies.columns))
    in_words = (2 for column in layout.replies.columns if re.search(r"\+ ?[1-9]|plus one", row.cell(column)))
    return max([1, *extras, *counts, *in_words])


def _rest(row: Row, layout: Layout) -> Iterator[str]:
    """The cells that the verdict hangs on, then the others, but for addresses and phone numbers."""
    heading = layout.heading
    first = [*layout.replies.columns, *heading.extras, *heading.parties, *heading.payments]

    def titled(column: int) -> str:
        title = layout.titles.cell(column)[:40].removesuffix(" 00:00:00").rstrip(":")
        return f"{title}{'' if title.endswith('?') else ':'} {row.cell(column) or 'blank'}".lstrip(": ")

    yield from (titled(c) for c in dict.fromkeys(first) if row.cell(c) or c in layout.replies.columns[:1])
    done = set(first).union(*layout.ways)
    for column, cell in enumerate(row[:30]):
        if column in done:
            continue
        if cell.isalpha() and len(cell) <= 5 and read_reply(cell).understood:
            yield titled(column)
        elif re.search(r"[^\W\d]{2}", cell[:200]):
            yield PHONE.sub("", EMAIL.sub("", cell[:200])).strip()
