"""Which column of a table holds the replies, going by its heading and by what is in it."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property

from bunco_host.files.guest_lists.found import LISTED, Judgment, Verdict, WhichColumn
from bunco_host.files.guest_lists.headings import plain
from bunco_host.files.guest_lists.replies import Reply, is_excuse, judge, read_reply
from bunco_host.files.guest_lists.table import Row

NO_COLUMN = "none"

_ASKS = re.compile(
    r"\b(r ?s ?v ?p|(attendee|guest|registration|invitation) status|attend(ing|ance)?|coming|come"
    r"|going|playing|joining|join us|make it|(will|can) you (be|play)|are you in|availab\w+)\b"
    r"|^(response|reply|replied|answer|confirmed|in|yes|in (or )?out|y n|yes (or )?no)$"
)
_INVERTED = re.compile(r"(declined|cancell?ed|refunded|regrets|not (coming|attending)|out|absent|no|maybe)")
_NAMES_A_NIGHT = re.compile(
    r"\b(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|[eo]?m?ber)?\b"
    r"|\b(\w{3,6}day|bun[ck]o|night|tonight|month|week|game|party)\b|^[0-9 t]+$|^$"
)
_OTHER_MATTERS = re.compile(
    r"\b(total|number|many|count|bring\w*|dish|dinner|help\w*|host\w*|driv\w*|ride|spouse|partner|next time"
    r"|(un|pre)?paid|pay\w*|owes?|dues?|fee|amount|balance|veg\w+|gluten|allerg\w+|diet\w*|member|subs?|regular"
    r"|new|before|first time|newsletter|marketing|opt|consent|subscribed?|e ?mail|phone|sent|check(ed)? in"
    r"|initial|middle|mi|gender|sex|size|state|guests|plus|quantity|qty|tickets|date|time"
    r"|wins?|loss(es)?|buncos|score|points|table)\b"
)
_ONLY_A_REPLY = re.compile(r"(?i)declin|regret|attending|going|coming|accepted|cancel|maybe|tentative")
_ROLE = re.compile(r"(?i)regular|sub(stitute)?|member|guest|new|host(ess)?|(un)?paid|owes")
_HEAD_COUNT = re.compile(r"[1-9]")


class _Kind(IntEnum):
    """How surely a column is the replies."""

    #: Yeses and noes under a heading that we do not know.
    POSSIBLE = auto()
    #: Of an order or a ticket, which gives way to the guest's own answer.
    STATUS = auto()
    #: Yeses and noes under a date, or under no heading.
    LIKELY = auto()
    SURE = auto()


@dataclass(frozen=True)
class _Column:
    index: int
    label: str
    kind: _Kind
    cells: Counter[str]
    inverted: bool = False

    def reply(self, cell: str) -> Reply:
        reply = read_reply(cell)
        if self.inverted:
            if reply in (Reply.NONE, Reply.NO) and not _ONLY_A_REPLY.search(cell):
                return Reply.YES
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

    def judge(self, row: Row) -> Judgment:
        reply = self.reply(row.cell(self.index))
        if self.kind is _Kind.POSSIBLE and reply is not Reply.YES:
            if not self.has_yeses and not reply.understood:
                # It is a column of remarks, and hers is harmless.
                return LISTED
            reason = f"No yes under “{self.label}”, which may not be about coming"
            return Judgment(Verdict.UNSURE, reason, seated=not is_excuse(row.cell(self.index)))
        if self.inverted and reply is Reply.YES:
            return LISTED
        return judge(reply, expected=True, hopeful=not self.has_yeses)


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
            if column.reply(row.cell(column.index)) not in (Reply.NO, Reply.UNDECIDED):
                continue
            if self.main and not row.cell(self.main.index):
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
        main = _Column(index, _label(titles, index), _Kind.SURE, Counter(row.cell(index) for row in body))
    else:
        rivals = _rivals(found)
        if not rivals:
            return Replies()
        if any(len({column.reply(row.cell(column.index)) for column in rivals}) > 1 for row in body):
            raise _question(rivals, body, asked)
        main = rivals[0]
    return Replies(main, tuple(c for c in found if c.kind is _Kind.STATUS and c.index != main.index))


def _rivals(found: list[_Column]) -> list[_Column]:
    """The columns with the best claim. Only one status can have it, since the others still cast doubt."""
    statuses = [column for column in found if column.kind is _Kind.STATUS]
    statuses.sort(key=lambda column: (column.inverted, not column.has_yeses))
    possible = [column for column in found if column.kind is _Kind.POSSIBLE]
    return (
        [column for column in found if column.kind >= _Kind.LIKELY]
        or statuses[:1]
        or [column for column in possible if column.has_yeses]
        or possible[:1]
    )


def _candidate(index: int, titles: Row, body: list[Row]) -> _Column | None:
    heading, cells = plain(titles.cell(index)), Counter(row.cell(index) for row in body)
    inverted = bool(_INVERTED.fullmatch(heading)) and not _is_numbering(cells)
    kind = _Kind.STATUS if inverted else _kind(heading, cells)
    return _Column(index, _label(titles, index), kind, cells, inverted) if kind else None


def _is_numbering(cells: Counter[str]) -> bool:
    """“No.” heads a column of numbers."""
    return any(
        cell.rstrip(".").isdigit() and int(cell.rstrip(".")[:9]) > 1 for cell in cells if cell.isascii()
    )


def _kind(heading: str, cells: Counter[str]) -> _Kind | None:
    filled = {cell: count for cell, count in cells.most_common(60) if cell and not _ROLE.fullmatch(cell)}
    if {"1"} <= filled.keys() <= {"0", "1"}:
        said = {Reply.YES}
    else:
        said = {read_reply(cell) for cell in filled if cell != "0"} - {Reply.NONE, Reply.UNKNOWN}
    elsewhere, asks = _OTHER_MATTERS.search(heading), _ASKS.search(heading)
    if asks and not elsewhere:
        # “RSVP by” and “RSVP to” hold dates and addresses.
        dates = filled and all(re.search("[0-9]{2}|[0-9]/|@", cell) for cell in filled) and not said
        return None if dates else _Kind.SURE
    only_replies = any(map(_ONLY_A_REPLY.search, filled))
    if ("status" in heading and filled and not elsewhere) or (heading == "state" and only_replies):
        return _Kind.STATUS
    if not said or (elsewhere and not asks):
        return None
    mostly = 2 * sum(n for cell, n in filled.items() if read_reply(cell).understood or cell == "1") >= sum(
        filled.values()
    )
    a_night = _NAMES_A_NIGHT.search(heading) and (mostly or len(said) > 1)
    if not elsewhere and (a_night or (only_replies and mostly and Reply.YES in said)):
        return _Kind.LIKELY
    # A column that is the same all the way down tells nobody apart.
    return _Kind.POSSIBLE if len(cells) > 1 else None


def _label(titles: Row, index: int) -> str:
    return " ".join(titles.cell(index)[:60].split()) or f"Column {index + 1}"


def _question(rivals: list[_Column], body: list[Row], asked: str) -> WhichColumn:
    def sample(column: _Column) -> str:
        cells = ", ".join(row.cell(column.index)[:20] or "blank" for row in body[:4])
        return f"{column.label}: {cells}{'…' * (len(body) > 4)}"

    choices = {f"{asked}:{column.index + 1}": sample(column) for column in rivals[:24]}
    return WhichColumn(
        "More than one column could say who is coming. Choose the one for this night.",
        choices | {f"{asked}:{NO_COLUMN}": "None of these: take everyone"},
    )
