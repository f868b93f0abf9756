"""Which column of a table holds the replies, and what each row's says.

What a column holds makes it a candidate. Its heading can settle the matter only if it is understood.
"""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import IntEnum, auto
from functools import cached_property

from bunco_host.files.guest_lists.found import LISTED, Judgment, Verdict, WhichColumn
from bunco_host.files.guest_lists.replies import Reply, is_excuse, is_harmless, judge, read_reply
from bunco_host.files.guest_lists.reply_headings import Asks, asked_by, is_dated
from bunco_host.files.guest_lists.table import Row
from bunco_host.rules.dates import long_date

NO_COLUMN = "none"

#: Words that are a reply under any heading, as “yes” and “x” are not.
_ONLY_A_REPLY = re.compile(
    r"(?i)declin|regret|attend|going|coming|accepted|cancel|maybe|tentative"
    r"|make it|be there|count me|wait ?list"
)
_HEAD_COUNT = re.compile(r"[1-9]")
_MIDNIGHT = re.compile(r"([12][0-9]{3}-[01][0-9]-[0-3][0-9]) 00:00:00")


class _Kind(IntEnum):
    """How surely a column is the replies."""

    #: Yeses and noes under a heading that we do not know, so that a yes may even mean that she is away.
    POSSIBLE = auto()
    #: How many of her party are coming.
    COUNT = auto()
    #: Of an order or a ticket, which gives way to the guest's own answer.
    STATUS = auto()
    #: Yeses and noes under a date or no heading, or words that can only be replies.
    LIKELY = auto()
    SURE = auto()


@dataclass(frozen=True)
class _Column:
    index: int
    label: str
    kind: _Kind
    cells: Counter[str]
    inverted: bool = False
    #: Whether we know which way a bare “yes” or “x” points.
    has_direction: bool = True

    def reply(self, cell: str) -> Reply:
        reply = read_reply(cell)
        if self.inverted:
            if reply in (Reply.NONE, Reply.NO) and not _ONLY_A_REPLY.search(cell):
                return Reply.YES
            if reply is Reply.UNKNOWN and not cell[0].isdigit():
                return reply
            return Reply.UNDECIDED if read_reply(self.label) is Reply.UNDECIDED else Reply.NO
        if cell.lower() == "x" and self._has_other_yeses:
            # Beside check marks, it is a cross.
            return Reply.UNKNOWN
        return Reply.YES if _HEAD_COUNT.fullmatch(cell) else reply

    @cached_property
    def _has_other_yeses(self) -> bool:
        return any(cell.lower() != "x" and read_reply(cell) is Reply.YES for cell in self.cells)

    @cached_property
    def has_yeses(self) -> bool:
        return any(self.reply(cell) is Reply.YES for cell in self.cells)

    @property
    def doubt(self) -> str:
        return f"“{self.label}” may or may not be about coming"

    def judge(self, row: Row) -> Judgment:
        reply = self.reply(cell := row.cell(self.index))
        if self.kind is _Kind.POSSIBLE:
            if not self.has_yeses and not reply.understood:
                # It is a column of remarks, and hers is no reply.
                return LISTED
            if not (reply is Reply.YES and _ONLY_A_REPLY.search(cell)):
                return Judgment(Verdict.UNSURE, self.doubt, not (is_excuse(cell) or reply is Reply.UNDECIDED))
        if self.inverted and reply is Reply.YES:
            return LISTED
        judgment = judge(reply, expected=True, hopeful=not self.has_yeses or is_harmless(cell))
        trusted = self.has_direction or _ONLY_A_REPLY.search(cell)
        return judgment if trusted else judgment.doubted(self.doubt, seated=True)


@dataclass(frozen=True)
class Replies:
    main: _Column | None = None
    #: Columns whose no casts doubt on a yes in the main one, such as a refunded order.
    others: tuple[_Column, ...] = ()

    @property
    def columns(self) -> list[int]:
        return [column.index for column in (self.main, *self.others) if column]

    @property
    def remarks(self) -> list[str]:
        guessed = self.main and self.main.kind is _Kind.LIKELY
        return [f"The replies were read from “{self.main.label}”."] if self.main and guessed else []

    def judge(self, row: Row) -> Judgment:
        judgment = self.main.judge(row) if self.main else LISTED
        for column in self.others:
            if not column.reply(row.cell(column.index)).holds_back:
                continue
            if column.kind is _Kind.POSSIBLE:
                judgment = judgment.doubted(column.doubt, seated=True)
            elif self.main and not row.cell(self.main.index):
                judgment = column.judge(row)
            else:
                judgment = judgment.doubted(f"“{column.label}” may mean that this is a no", seated=False)
        return judgment


def find_replies(titles: Row, body: list[Row], taken: Collection[int], answer: str, asked: str) -> Replies:
    """`answer` is the host's choice, if any. `asked` is her choice of names, which the next must repeat."""
    width = max(map(len, [titles, *body]))
    found = [c for index in range(width) if index not in taken and (c := _candidate(index, titles, body))]
    if answer == NO_COLUMN:
        return Replies()
    if answer:
        index = int(answer) - 1
        cells, inverted = (
            Counter(row.cell(index) for row in body),
            any(c.inverted for c in found if c.index == index),
        )
        main = _Column(index, _label(titles, index), _Kind.SURE, cells, inverted)
    else:
        rivals = _rivals(found)
        if not rivals:
            return Replies()
        if any(len({column.reply(row.cell(column.index)) for column in rivals}) > 1 for row in body):
            raise _question(rivals, body, asked)
        main = rivals[0]
    # Her choice settles which of the unknown columns matters.
    doubting = (_Kind.STATUS,) if answer else (_Kind.STATUS, _Kind.POSSIBLE)
    return Replies(main, tuple(c for c in found if c.kind in doubting and c.index != main.index))


def _rivals(found: list[_Column]) -> list[_Column]:
    """The columns with the best claim. Only one status can have it, since the others still cast doubt."""
    statuses = [column for column in found if column.kind is _Kind.STATUS]
    statuses.sort(key=lambda column: (column.inverted, not column.has_yeses))
    possible = [column for column in found if column.kind is _Kind.POSSIBLE]
    likely = [column for column in found if column.kind >= _Kind.LIKELY]
    # A month that is still empty may be tonight's, but is no reason to think that the list has replies.
    has_replies = any(column.kind is _Kind.SURE or any(column.cells) for column in likely)
    return (
        (likely if has_replies else [])
        or statuses[:1]
        or [column for column in found if column.kind is _Kind.COUNT]
        or [column for column in possible if column.has_yeses]
        or possible[:1]
    )


def _candidate(index: int, titles: Row, body: list[Row]) -> _Column | None:
    title, cells = titles.cell(index), Counter(row.cell(index) for row in body)
    asks = asked_by(title)
    if asks is Asks.NOT_COMING:
        return (
            None if _is_numbering(cells) else _Column(index, _label(titles, index), _Kind.STATUS, cells, True)
        )
    kind = _Kind.LIKELY if asks is Asks.WHEN and is_dated(title) and not any(cells) else _kind(asks, cells)
    if not kind and asks is Asks.WHEN and is_dated(title) and _is_her_own_code(cells):
        kind = _Kind.LIKELY
    has_direction = asks in (Asks.COMING, Asks.WHEN, Asks.STATUS)
    return _Column(index, _label(titles, index), kind, cells, has_direction=has_direction) if kind else None


def _is_her_own_code(cells: Counter[str]) -> bool:
    """A few short words over and over, such as P and A, that tell some guests from others."""
    words = [cell for cell in cells if cell]
    repeats = cells.total() > len(cells) > 1
    return repeats and len(words) <= 4 and all(word.isalpha() and len(word) <= 8 for word in words)


def _is_numbering(cells: Counter[str]) -> bool:
    """“No.” heads a column of numbers."""
    return any(
        cell.rstrip(".").isdigit() and int(cell.rstrip(".")[:9]) > 1 for cell in cells if cell.isascii()
    )


def _kind(asks: Asks, cells: Counter[str]) -> _Kind | None:
    filled = {cell: count for cell, count in cells.most_common(60) if cell and not is_harmless(cell)}
    if {"1"} <= filled.keys() <= {"0", "1"}:
        said = {Reply.YES}
    else:
        said = {read_reply(cell) for cell in filled if cell != "0"} - {Reply.NONE, Reply.UNKNOWN}
    if asks is Asks.COMING:
        if filled and all(re.fullmatch("[0-9]", cell) for cell in filled):
            return _Kind.COUNT
        # “RSVP by” and “RSVP to” hold dates and addresses.
        dates = filled and all(re.search("[0-9]{2}|[0-9]/|@", cell) for cell in filled) and not said
        return None if dates else _Kind.SURE
    if asks is Asks.STATUS and filled:
        return _Kind.STATUS
    understood = sum(count for cell, count in filled.items() if read_reply(cell).understood or cell == "1")
    mostly, only_replies = 2 * understood >= sum(filled.values()), any(map(_ONLY_A_REPLY.search, filled))
    if not said or (asks is Asks.SOMETHING_ELSE and not only_replies):
        return None
    if asks is Asks.WHEN and (mostly or len(said) > 1):
        return _Kind.LIKELY
    if only_replies and mostly and Reply.YES in said and asks in (Asks.UNKNOWN, Asks.SOMETHING_ELSE):
        return _Kind.LIKELY if asks is Asks.UNKNOWN else _Kind.STATUS
    # A column that is the same all the way down tells nobody apart.
    return _Kind.POSSIBLE if len(cells) > 1 and (asks is not Asks.REMARKS or Reply.YES in said) else None


def _label(titles: Row, index: int) -> str:
    if midnight := _MIDNIGHT.fullmatch(titles.cell(index)):
        # A workbook's date.
        with suppress(ValueError):
            return long_date(date.fromisoformat(midnight[1]))
    return " ".join(titles.cell(index)[:60].split()) or f"Column {index + 1}"


def _question(rivals: list[_Column], body: list[Row], asked: str) -> WhichColumn:
    def sample(column: _Column) -> str:
        firsts = (row.cell(column.index)[:20] for row in body[:4])
        cells = ", ".join({"": "blank", "True": "yes", "False": "no"}.get(cell, cell) for cell in firsts)
        return f"{column.label}: {cells}{'…' * (len(body) > 4)}"

    choices = {f"{asked}:{column.index + 1}": sample(column) for column in rivals[:24]}
    return WhichColumn(
        "More than one column could say who is coming. Choose the one for this night.",
        choices | {f"{asked}:{NO_COLUMN}": "None of these: take everyone"},
    )
